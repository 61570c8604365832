"""What particular missions promise about their questions, and the form of the objectives."""

import random
import re
from collections import Counter

import pytest

from games.arithmetic.calculation import value_of
from practice.course.missions import MISSIONS
from practice.exercises.calculations import read_line
from practice.exercises.mixes import deal_kept, kept_pools

CODES = {
    "common_core": r"[1-7]\.(OA|NBT|NF|NS|EE)\.[A-D]\.\d(\.[a-d])?",
    "england": r"[1-6][NCFA]\d",
    "germany": r"P \d\.\d\.[a-g]|S \d\.\d\d[hm]?",
}


def questions(key, kind):
    found = [q for pool in kept_pools(MISSIONS[key].mix) for q in pool.questions if q.kind == kind]
    assert found
    return found


def order_matters(question):
    side = read_line(question.details["line"])
    return value_of(side.left_to_right or side.calculation) != question.code


@pytest.mark.parametrize(("curriculum", "form"), CODES.items())
def test_objectives_are_codes(curriculum, form):
    codes = {code for mission in MISSIONS.values() for code in mission.objectives[curriculum]}
    assert [code for code in codes if not re.fullmatch(form, code)] == []


def test_every_room_has_its_own_exhibit():
    used = Counter(mission.art for mission in MISSIONS.values())
    assert [art for art, count in used.items() if count > 1] == []


@pytest.mark.parametrize(("key", "signs"), [("join-and-compare", "+-"), ("share-and-group", "*/")])
def test_one_sign_for_every_story_masters_nothing(key, signs):
    mission, rng = MISSIONS[key], random.Random(1)
    for _ in range(10):
        lines = [q.details["line"] for q in deal_kept(mission.mix, mission.length, rng)]
        assert all(sum(sign in line for line in lines) < mission.goal for sign in signs)


def test_the_numbers_do_not_tell_sharing_from_multiplying():
    assert all(max(q.dice) % min(q.dice) == 0 for q in questions("share-and-group", "case_notes"))


def test_the_order_of_operations_is_needed_in_its_mission_and_in_no_line_before():
    assert all(map(order_matters, questions("order", "hidden_code")))
    earlier = [m for m in MISSIONS.values() if m.number < MISSIONS["order"].number]
    asked = [q for m in earlier for pool in kept_pools(m.mix) for q in pool.questions]
    assert [q.details["line"] for q in asked if "line" in q.details and order_matters(q)] == []


def test_no_example_misses_a_shorter_way():
    examples = [e for m in MISSIONS.values() for e in (*m.watch, *m.together) if m.wing < 4]
    rolls = [e for e in examples if e.question.kind in ("crack", "decide") and "line" in e.entry]
    assert rolls
    for example in rolls:
        line = example.entry["line"]
        assert example.question.fewest == len(re.findall("[0-9]+", line)), line
