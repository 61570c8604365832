"""What holds for every mission. `-k wing2` or `-k across-ten` runs a part."""

import json
import random
import re
from io import StringIO

import pytest
from django.contrib.staticfiles import finders
from django.core.management import call_command
from django.utils import timezone

from games.arithmetic import parser
from games.arithmetic.calculation import value_of
from games.pad import Entry
from games.working_out.asking import asked
from practice.course.missions import CURRICULA, MISSIONS, STRANDS
from practice.course.notepad import drawing_of, way_named
from practice.course.order import CORRIDOR
from practice.course.progress import How, next_on, route_from
from practice.course.teaching import NO
from practice.exercises.catalogue import KINDS
from practice.exercises.mixes import deal, kept_pools, wording
from practice.models.course import CoursePlan
from practice.simulation.answers import right_answer
from practice.simulation.copier import Copier, Trick, go_at, outcome_of

MOST_WORDS = 14


def each(missions):
    return pytest.mark.parametrize("mission", missions, ids=lambda m: f"wing{m.wing}-{m.key}")


every_mission = each(list(MISSIONS.values()))
with_questions = each([mission for mission in MISSIONS.values() if mission.mix])


def words(text):
    return len(re.findall(r"\w[\w’',]*", text))


def is_true(note):
    if "?" in note and not note.replace(" ", "").endswith("=?"):
        found = asked(note)
        return bool(found) and found.fact.result >= 0 and found.fact.result % 1 == 0
    values = {value_of(side.calculation) for side in parser.sides(note.rstrip("=? "))}
    return len(values) == 1 and None not in values


def entry_of(question, taps):
    """What the pad would send after these taps."""
    taps = list(filter(None, taps))
    if question.kind == "missing_signs":
        return Entry(" ".join(taps))
    on_tiles = question.kind in ("case_notes", "follow_plan")
    if question.brackets or not (KINDS[question.kind].is_roll or on_tiles):
        return Entry("".join(taps))
    steps = ""
    for tap in taps:
        steps += (", " if re.search(r"=[^,]+$", steps) else "") + tap
    return Entry(steps, tapped=True)


@every_mission
def test_it_has_its_place_in_the_course(mission):
    assert finders.find(mission.art)
    assert mission.strand in STRANDS
    assert 7 <= mission.age <= 12
    assert len(mission.title) <= 22
    assert all(mission.objectives[curriculum] for curriculum in CURRICULA)
    assert mission.needs or mission.number <= 2
    for need in mission.needs:
        assert MISSIONS[need].number < mission.number
        assert MISSIONS[need].age <= mission.age


@every_mission
def test_it_teaches_in_few_words(mission):
    assert 1 <= len(mission.watch) <= 2
    assert all(3 <= len(example.moments) <= 6 for example in mission.watch)
    assert len(mission.together) in ((0,) if mission.is_game else (2, 3))
    taught = [text for example in (*mission.watch, *mission.together) for text in example.texts]
    assert [text for text in taught if words(text) > MOST_WORDS] == []
    assert words(mission.tip) <= 20
    assert [text for text in mission.texts if re.search(r"[%*]|\d ?/ \d| - ", text)] == []


@every_mission
def test_its_examples_are_right(mission):
    for example in mission.watch:
        question, last = example.question, example.moments[-1]
        if last.tap == NO or NO in last.tapped:
            assert question.fewest is None
            continue
        entry = entry_of(question, (*last.tapped, last.tap))
        judged = KINDS[question.kind].judge(question, entry)
        assert judged.correct, (entry, judged.message and judged.message.text())
        assert question.kind != "fewest" or judged.dice_used == question.fewest


@every_mission
def test_its_notes_are_true_and_its_pictures_can_be_drawn(mission):
    for example in (*mission.watch, *mission.together):
        for moment in example.moments:
            assert [note for note in moment.notes if not is_true(note)] == []
            assert len(moment.notes) <= 5
            if moment.way:
                assert way_named(asked(moment.picture).fact, moment.way), moment.way
        entry = example.entry
        for step, moment in zip(entry.get("steps", [entry]), example.moments, strict=True):
            assert drawing_of(moment) or not step.get("picture"), step


@with_questions
def test_together_leaves_the_answer_to_the_pupil(mission):
    for example in mission.together:
        [moment] = example.moments
        question, kind = moment.question, KINDS[moment.question.kind]
        answer = right_answer(question)
        assert kind.judge(question, Entry(answer)).correct if answer else kind.may_be_refused
        if moment.tapped:
            begun = kind.judge(question, entry_of(question, moment.tapped))
            assert not begun.correct
            assert question.brackets or not begun.slips
        if not kind.is_roll and question.kind != "missing_signs":
            number = answer.split("=")[-1].strip()
            stated = [note.split("=")[-1].strip() for note in moment.notes if "?" not in note]
            assert number not in stated
            assert number not in map(str, getattr(drawing_of(moment), "results", ()))
    asked_about = [wording(example.question) for example in (*mission.watch, *mission.together)]
    assert len(set(asked_about)) == len(asked_about)


@with_questions
def test_a_second_go_is_new(mission):
    mix, length, rng = mission.mix, mission.length, random.Random(1)
    pools = kept_pools(mix)
    assert length / 2 < mission.goal < length
    assert set(mix.turns(length)) == set(range(len(mix.parts)))
    for _ in range(3):
        first = deal(mix, pools, length, rng)
        both = [*first, *deal(mix, pools, length, rng, seen=first)]
        assert len(set(map(wording, both))) == 2 * length, [len(p.questions) for p in pools]


@with_questions
def test_a_go_does_not_ask_a_fact_both_ways_round(mission):
    rng = random.Random(2)
    for _ in range(10):
        dealt = deal(mission.mix, kept_pools(mission.mix), mission.length, rng)
        facts = {(q.kind, q.fact.left, q.fact.operation, q.fact.right) for q in dealt if q.fact}
        assert not [(a, b) for kind, a, sign, b in facts if a < b and (kind, b, sign, a) in facts]


@with_questions
def test_the_place_of_a_story_does_not_tell_its_signs(mission):
    rng, signs = random.Random(3), {}
    for _ in range(30):
        dealt = deal(mission.mix, kept_pools(mission.mix), mission.length, rng)
        for place, question in enumerate(dealt):
            if question.kind == "case_notes":
                signs.setdefault(place, set()).add(re.sub(r"\d", "", question.details["line"]))
    if len(set().union(*signs.values())) > 1:
        assert all(len(seen) > 1 for seen in signs.values())


@with_questions
def test_it_is_no_copy_of_another(mission):
    def sentences(other):
        return {text for text in other.texts if words(text) > 8}

    for other in MISSIONS.values():
        if other != mission:
            assert other.mix != mission.mix
            assert other.title != mission.title
            assert not sentences(other) & sentences(mission)


@with_questions
def test_copying_does_not_master_it(mission):
    rng = random.Random(1)
    tricks = [trick for trick in Trick if trick is not Trick.GUESSES]
    goes = [go_at(Copier(trick, rng), mission.mix, mission.length, rng) for trick in tricks * 2]
    assert outcome_of(goes, mission.goal).mastered == 0


def test_every_mission_is_reached_in_turn():
    mastered = {}
    while stop := next_on(route_from(CoursePlan(), {}, mastered, lambda: None)):
        mastered[stop.mission.key] = {How.TEACHER: timezone.now()}
    assert list(mastered) == list(MISSIONS)
    assert [key for key in mastered if key in CORRIDOR] == list(CORRIDOR)


def test_the_command_lists_the_course_without_a_database():
    call_command("course", "--json", stdout=(out := StringIO()))
    listed = {each["key"]: each for each in json.loads(out.getvalue())["missions"]}
    assert list(listed) == list(MISSIONS)
    assert listed["divide"]["needs"] == list(MISSIONS["divide"].needs)
    assert set(listed["divide"]["objectives"]) == set(CURRICULA)
