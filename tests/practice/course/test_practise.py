import random
from dataclasses import asdict
from io import StringIO
from statistics import fmean

import pytest
from django.core.management import call_command
from django.urls import reverse

from games.arithmetic.calculation import ALL, Operation, Step, read_operations
from games.arithmetic.facts import Fact
from games.arithmetic.puzzles import Kind
from games.pad import Entry
from practice.course.choice import choose
from practice.course.difficulty import first_guess, question
from practice.course.learner import Learner
from practice.course.plans import change_plan
from practice.course.practise import current_puzzle, start_adaptive
from practice.course.ratings import update_rating
from practice.drills.starting import start_practice
from practice.models import Puzzle, Run
from practice.models.course import Difficulty, Rating
from practice.runs import answers
from tests.practice.course.work import crack, finish

SLIP = Step(8, Operation.MULTIPLY, 7, 54)


def chosen(learner, seed=0, target=0.75, shifts=None, **options):
    rng = random.Random(seed)
    return choose(learner, target=target, shifts=lambda _: shifts or {}, rng=rng, **options)


def work(learner, count, *, flawless=True, used="+-*/", **options):
    puzzles = []
    for seed in range(count):
        puzzle, difficulty = chosen(learner, seed, **options)
        learner.note_work(used, [])
        learner.note_result(puzzle, difficulty, flawless=flawless, adaptive=True)
        puzzles.append(puzzle)
    return puzzles


def test_success_brings_harder_puzzles_and_failure_easier_ones():
    assert work(Learner(), 12)[-1].fewest >= 3
    assert len(work(Learner(), 12, flawless=False)[-1].dice) == 2


def test_a_higher_target_brings_easier_puzzles():
    def mean_at(target):
        return fmean(chosen(Learner(), seed, target)[1] for seed in range(20))

    assert mean_at(0.9) + 0.5 < mean_at(0.75) < mean_at(0.6) - 0.5


def test_an_answer_moves_the_rating_of_its_operation_most():
    learner = Learner()
    [puzzle] = work(learner, 1, flawless=False, operations=read_operations("/"))
    assert puzzle.invited == {Operation.DIVIDE}
    assert learner.ratings["/"] < learner.ratings["+"] < Learner().ratings["+"]


def test_a_puzzle_that_proved_hard_is_passed_over():
    puzzle, difficulty = chosen(Learner())
    assert difficulty == first_guess(puzzle)
    assert question(chosen(Learner(), shifts={question(puzzle): 2})[0]) != question(puzzle)


def test_a_missed_fact_comes_back_after_a_short_gap_and_a_long_one():
    learner = Learner()
    learner.note_work("*", [SLIP])
    facts = [(place, each.fact) for place, each in enumerate(work(learner, 40)) if each.fact]
    assert facts == [(4, Fact(7, Operation.MULTIPLY, 8)), (17, Fact(7, Operation.MULTIPLY, 8))]


def test_a_fact_that_stays_wrong_keeps_coming_back_but_does_not_take_over():
    learner = Learner()
    learner.note_work("*", [SLIP, Step(9, Operation.ADD, 8, 16), Step(6, Operation.ADD, 7, 12)])
    assert sum(each.tiles for each in work(learner, 24, flawless=False)) == 5


def test_a_neglected_operation_is_demanded_after_a_gap():
    puzzles = work(Learner(), 20, used="+-*")
    demands = [(place, each.must_use) for place, each in enumerate(puzzles) if each.must_use]
    assert demands == [(8, Operation.DIVIDE), (17, Operation.DIVIDE)]
    assert puzzles[8].kind is Kind.USE
    assert Operation.DIVIDE in puzzles[8].needed


@pytest.mark.parametrize("signs", ["+", "-", "*", "/", "+-"])
def test_only_the_teachers_operations_are_practised(classroom, mia, signs):
    change_plan(classroom=classroom, doors={}, target=75, operations=read_operations(signs))
    assert all(set(each.invited) <= set(signs) for each in finish(start_adaptive(pupil=mia)))


def test_the_teachers_target_is_used(classroom, mia, linh):
    change_plan(classroom=classroom, doors={}, target=90, operations=ALL)
    easier, usual = (
        current_puzzle(start_adaptive(pupil=pupil), random.Random(0)) for pupil in (mia, linh)
    )
    assert easier.difficulty < usual.difficulty - 0.5


def test_double_taps_and_reloads_deal_one_puzzle(mia, as_mia):
    url = reverse("practice:practise", args=[mia.uid])
    assert (
        as_mia.post(url, follow=True).redirect_chain == as_mia.post(url, follow=True).redirect_chain
    )
    stale = Run.objects.get()
    crack(Puzzle.objects.get())
    assert current_puzzle(stale).position == 1
    assert current_puzzle(Run.objects.get()).position == 2


def test_a_slip_in_other_work_comes_back_in_practise_on_tiles(mia):
    puzzle = current_puzzle(start_practice(pupil=mia, preset="times"))
    Puzzle.objects.filter(pk=puzzle.pk).update(dice=[7, 8], code=56)
    puzzle.refresh_from_db()
    answers.submit_answer(puzzle=puzzle, entry=Entry("8 × 7 = 54", tapped=True))
    [again] = [each for each in finish(start_adaptive(pupil=mia)) if each.tiles]
    assert again.code == 56
    assert {7, 8} < set(again.dice)


def test_ratings_and_difficulties_can_be_rebuilt_from_attempts(mia, ben):
    for misses in (2, 7):
        for pupil in (mia, ben):
            run = start_adaptive(pupil=pupil)
            answers.submit_answer(puzzle=current_puzzle(run), entry=Entry("7 × 8 = 54"))
            finish(run, misses)
        finish(start_practice(pupil=mia, preset="decide"))
    learners = {pupil.pk: asdict(update_rating(pupil=pupil)) for pupil in (mia, ben)}
    shifts = dict(Difficulty.objects.values_list())
    assert (learners[mia.pk]["done"], learners[ben.pk]["done"]) == (36, 20)
    assert min(shifts.values()) < 0 < max(shifts.values())

    Rating.objects.update(learner=asdict(Learner(done=999)))
    Difficulty.objects.update(shift=9)
    call_command("rebuild_ratings", stdout=StringIO())
    assert dict(Rating.objects.values_list("pupil", "learner")) == learners
    assert dict(Difficulty.objects.values_list()) == pytest.approx(shifts)
