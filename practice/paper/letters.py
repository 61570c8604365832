"""What a report for parents says. It never compares a child with classmates."""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from functools import cache

from classrooms.models import Pupil
from games.arithmetic.calculation import NONE, Operation, Operations, Step, read_operations
from games.arithmetic.puzzles import Kind, Puzzle, Recipe, deal, pool
from practice.attempts.counting import Counts
from practice.attempts.reading import Scope, counts_of, midnight
from practice.exercises.kinds.crack import asked
from practice.exercises.question import Question
from practice.models import Run
from practice.reports.findings import Habit, findings_in
from practice.reports.operations import Row, Use, row_of

# Percent of an operation's results that were recalled, and of its rolls that were cracked alone.
SECURE_FROM = 85
GROWING_FROM = 65
# These keep the report on one page.
MOST_FACTS = 6
MOST_DRILLS = 4


class Strength(StrEnum):
    TOO_EARLY = "too_early"
    SECURE = "secure"
    GROWING = "growing"
    PRACTISING = "practising"
    AVOIDED = "avoided"


@dataclass(frozen=True)
class Letter:
    pupil: Pupil
    work: Row
    skills: list[tuple[Use, Strength]]
    facts: list[Step]
    drills: list[Run]
    missions: int
    for_home: Question


def letters(pupils: Sequence[Pupil], since: date | None) -> list[Letter]:
    counts = counts_of(pupils, Scope(first=since))
    finished = Run.objects.filter(pupil__in=pupils, finished_at__isnull=False)
    if since:
        finished = finished.filter(finished_at__gte=midnight(since))
    finished = finished.exclude(graded=False, mission="").order_by("-finished_at")
    runs: defaultdict[int, list[Run]] = defaultdict(list)
    for run in finished.select_related("drill").defer("drill__pool"):
        runs[run.pupil_id].append(run)
    return [_letter(pupil, counts[pupil], runs[pupil.pk]) for pupil in pupils]


def strength(use: Use, *, struggles: bool) -> Strength:
    """Praise needs results that could not be copied, and no finding of hints or giving up."""
    if use.avoided:
        return Strength.AVOIDED
    weaker = _weaker_share(use)
    if weaker is not None and weaker < GROWING_FROM:
        return Strength.PRACTISING
    if weaker is None or use.recalled.percent is None:
        return Strength.TOO_EARLY
    return Strength.SECURE if weaker >= SECURE_FROM and not struggles else Strength.GROWING


def _weaker_share(use: Use) -> int | None:
    percents = (use.recalled.percent, use.alone.percent)
    return min((percent for percent in percents if percent is not None), default=None)


def _letter(pupil: Pupil, counts: Counts, runs: list[Run]) -> Letter:
    work = row_of(pupil, counts)
    struggles = any(found.habit in (Habit.HINTS, Habit.GIVES_UP) for found in findings_in(counts))
    return Letter(
        pupil=pupil,
        work=work,
        skills=[(use, strength(use, struggles=struggles)) for use in work.uses],
        facts=_facts(counts),
        drills=[run for run in runs if run.drill and run.graded][:MOST_DRILLS],
        missions=len({run.mission for run in runs if run.mastered}),
        for_home=_for_home(pupil, work.uses),
    )


def _facts(counts: Counts) -> list[Step]:
    """One slip is no reason to write home, nor are a few among many right answers."""
    missed = counts.missed()
    shaky = [f for f, wrong in missed.items() if wrong.part >= 2 and 3 * wrong.part >= wrong.whole]
    shaky.sort(key=lambda fact: (-missed[fact].part, fact))
    return [Step(f.left, f.operation, f.right, f.result or 0) for f in shaky[:MOST_FACTS]]


def _for_home(pupil: Pupil, uses: list[Use]) -> Question:
    """It needs the weakest operation that the child has met, and none that is still to come."""
    met = [use for use in uses if use.avoided or _weaker_share(use) is not None]
    weakest = min(met, key=lambda use: (not use.avoided, _weaker_share(use) or 0), default=None)
    focus = weakest.operation if weakest else Operation.ADD
    operations = read_operations("+-") | {use.operation for use in met}
    [puzzle] = deal(home_puzzles(operations, focus), 1, random.Random(pupil.uid.int))
    return asked(puzzle, operations)


@cache
def home_puzzles(operations: Operations, focus: Operation) -> tuple[Puzzle, ...]:
    recipe = Recipe(operations, NONE | {focus}, 3, 6, 4, 20, frozenset({Kind.CRACK}), least_dice=3)
    return pool(recipe, seed=0, limit=20).puzzles
