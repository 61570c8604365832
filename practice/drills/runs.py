"""A pupil starts a drill or free practice, and is dealt its puzzles."""

import random
from collections.abc import Callable, Sequence
from datetime import datetime

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone

from classrooms.models import Pupil
from classrooms.prepared import prepared
from games.arithmetic import puzzles
from games.arithmetic.calculation import ALL, spell
from practice.course.ratings import choose_for
from practice.drills.presets import PRESETS, standing_pool
from practice.models import Drill, Puzzle, Run
from practice.reports.recent import missed_facts

PRACTICE_LENGTH = 8
ADAPTIVE_LENGTH = 10
_TURNS_OF_A_FACT = 2


def start_drill(
    *,
    pupil: Pupil,
    drill: Drill,
    graded: bool = True,
    rng: random.Random | None = None,
    now: datetime | None = None,
) -> Run:
    """Only the first go is graded. An unfinished go is carried on."""
    run = Run(pupil=pupil, drill=drill, graded=graded, hints=drill.hints, length=drill.length)
    try:
        return start(run, drill.settings, lambda: _deal_drill(pupil, drill, rng), now)
    except IntegrityError:
        # Withdrawing deletes a drill that nobody has begun.
        if Drill.objects.filter(pk=drill.pk).exists():
            raise
        raise Http404 from None


def start_practice(
    *, pupil: Pupil, preset: str, rng: random.Random | None = None, now: datetime | None = None
) -> Run:
    recipe = PRESETS[preset].recipe
    run = Run(pupil=pupil, preset=preset, graded=False, hints=True, length=PRACTICE_LENGTH)
    return start(run, recipe, lambda: deal_from(recipe, run.length, rng), now)


def start_adaptive(*, pupil: Pupil, now: datetime | None = None) -> Run:
    run = Run(pupil=pupil, adaptive=True, graded=False, hints=True, length=ADAPTIVE_LENGTH)
    return start(run, None, list, now)


def deal_from(
    recipe: puzzles.Recipe | puzzles.TileRecipe, length: int, rng: random.Random | None
) -> list[puzzles.Puzzle]:
    return puzzles.deal(standing_pool(recipe), length, rng or random.Random())


def start(
    run: Run,
    recipe: puzzles.Recipe | puzzles.TileRecipe | None,
    deal: Callable[[], Sequence[puzzles.Puzzle]],
    now: datetime | None,
) -> Run:
    """Saves the run with its puzzles, or returns the one of its sort that was begun before."""
    same = same_sort(run, run.pupil).filter(graded=run.graded)
    if not run.graded:
        same = same.filter(finished_at=None)
    if begun := same.first():
        return begun
    run.operations = spell(recipe.operations if recipe else ALL)
    run.brackets = isinstance(recipe, puzzles.Recipe) and recipe.brackets
    run.started_at = now or timezone.now()
    # Dealing may take a search, so it is done before the lock is taken.
    dealt = deal()
    with transaction.atomic():
        get_object_or_404(Pupil.objects.select_for_update().only("pk"), pk=run.pupil_id)
        if begun := same.first():
            return begun
        run.save()
        Puzzle.objects.bulk_create(
            Puzzle(run=run, position=position, **_columns(puzzle))
            for position, puzzle in enumerate(dealt, start=1)
        )
    return run


def same_sort(run: Run, pupil: Pupil) -> QuerySet[Run]:
    return pupil.runs.filter(
        drill=run.drill_id, preset=run.preset, mission=run.mission, adaptive=run.adaptive
    )


@prepared
def _first_open(run: int) -> QuerySet[Puzzle]:
    return Puzzle.objects.filter(run=run, outcome=Puzzle.Outcome.OPEN)[:1]


def current_puzzle(run: Run, rng: random.Random | None = None) -> Puzzle | None:
    """In an adaptive run this chooses the next one, if the last is over."""
    puzzle = next(iter(_first_open(run.pk)), None)
    if puzzle:
        puzzle.run = run
    if puzzle or not run.adaptive or run.done == run.length:
        return puzzle
    chosen, difficulty = choose_for(pupil=run.pupil, rng=rng or random.Random())
    columns = _columns(chosen) | {"difficulty": difficulty}
    return run.puzzles.get_or_create(position=run.done + 1, defaults=columns)[0]


def _deal_drill(pupil: Pupil, drill: Drill, rng: random.Random | None) -> list[puzzles.Puzzle]:
    rng = rng or random.Random()
    own: list[puzzles.Puzzle] = []
    if facts := missed_facts(pupil)[: drill.length] if drill.own_facts else []:
        count = min(drill.length, _TURNS_OF_A_FACT * len(facts))
        found = puzzles.pool(
            puzzles.TileRecipe(tuple(facts)), seed=rng.getrandbits(32), limit=count
        )
        own = puzzles.deal(found.puzzles, count, rng)
    dealt = puzzles.deal(drill.certified, drill.length - len(own), rng)
    # Spread out, so that a fact has to be remembered and not just repeated.
    for place, puzzle in enumerate(own):
        dealt.insert(place * drill.length // len(own), puzzle)
    return dealt


def _columns(puzzle: puzzles.Puzzle) -> dict[str, object]:
    return {
        "kind": puzzle.kind.value,
        "dice": list(puzzle.dice),
        "tiles": puzzle.tiles,
        "code": puzzle.code,
        "must_use": puzzle.must_use.value if puzzle.must_use else "",
        "fewest": puzzle.fewest,
        "invited": spell(puzzle.invited),
        "needed": spell(puzzle.needed),
    }
