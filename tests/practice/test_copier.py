"""A few seeded goes at everything. `python -m bench.copier` measures the rates."""

import random
from dataclasses import replace

import pytest

from games.arithmetic.facts import TABLES, table_facts
from games.arithmetic.puzzles import TileRecipe
from practice.drills.copying import can_be_copied
from practice.drills.presets import PRESETS
from practice.drills.preview import preview
from practice.exercises.catalogue import KINDS
from practice.exercises.mixes import Mix, Part, kept_pools
from practice.exercises.recall import questions_about
from practice.simulation.copier import Copier, Trick, go_at, outcome_of
from practice.simulation.pupil import SimulatedPupil
from practice.simulation.ready_made import practise_goes, ready_made
from tests.practice.known_puzzle import rolls_in

COPYING = [trick for trick in Trick if trick is not Trick.GUESSES]
# The other single tables are made in the same way, and free practice deals a drill's first eight.
WORK = [
    work
    for work in ready_made()
    if ("table-" not in work.name and "practice" not in work.name) or work.name.endswith("table-2")
]


@pytest.mark.parametrize("work", WORK, ids=lambda work: work.name)
def test_copying_earns_nothing_and_knowing_earns_stars(work):
    rng = random.Random(1)
    goes = [go_at(Copier(trick, rng), work.mix, work.length, rng) for trick in COPYING]
    copied = outcome_of(goes, work.goal)
    assert (copied.with_star, copied.mastered, copied.known_facts) == (0, 0, 0)
    honest = outcome_of([go_at(SimulatedPupil(1, rng), work.mix, work.length, rng)], work.goal)
    assert honest.best_percent >= 70
    assert honest.mastered or not work.goal


@pytest.mark.parametrize("signs", ["+", "+-*/"])
def test_copying_earns_nothing_in_practise(signs):
    rng = random.Random(1)
    copied = outcome_of(practise_goes(Copier(Trick.SHREWD, rng), 3, signs, rng))
    assert (copied.with_star, copied.known_facts) == (0, 0)


def test_a_guesser_who_is_often_lucky_at_one_table_knows_no_fact():
    rng, mix = random.Random(1), next(work.mix for work in WORK if work.name.endswith("table-2"))
    goes = [go_at(Copier(Trick.GUESSES, rng), mix, 10, rng) for _ in range(20)]
    assert sum(tries[0].correct for go in goes for tries in go) > 5
    assert outcome_of(goes).known_facts == 0


@pytest.mark.parametrize(
    ("recipe", "trick", "warned"),
    [
        (replace(rolls_in("times"), dice_count=2), Trick.LINES, True),
        (rolls_in("plus-minus"), Trick.SHREWD, True),
        (rolls_in("decide"), Trick.REFUSES, True),
        (TileRecipe(table_facts([7])), Trick.SHREWD, True),
        (rolls_in("mixed"), Trick.SHREWD, False),
        (replace(rolls_in("big"), highest=60), Trick.SHREWD, False),
    ],
)
def test_the_warning_comes_where_a_copier_gets_stars(recipe, trick, warned):
    rng, mix = random.Random(1), Mix.cracking(recipe)
    copied = outcome_of(go_at(Copier(trick, rng), mix, 10, rng) for _ in range(8))
    assert can_be_copied(mix, kept_pools(mix), 10) == bool(copied.with_star) == warned


@pytest.mark.parametrize(
    ("lowest", "highest", "warned"), [(6, 6, True), (6, 8, True), (2, 20, False)]
)
def test_the_warning_comes_where_a_few_answers_pass(lowest, highest, warned):
    recipe = replace(rolls_in("plus-minus"), lowest=lowest, highest=highest)
    shown = preview(Mix((Part("hidden_code", recipe),)), 5)
    assert (shown.can_be_copied, shown.few_answers) == (warned, warned)


def test_no_ready_made_drill_is_warned_of():
    assert not any(can_be_copied(each.mix, kept_pools(each.mix), 10) for each in PRESETS.values())


def test_every_fact_can_be_asked_with_its_answer_off_the_screen():
    rng = random.Random(1)
    for fact in table_facts(TABLES):
        asked = questions_about(fact, rng)
        assert asked
        assert not any(KINDS[each.kind].shows_its_answer(each) for each in asked)
