"""A pupil starts a drill or free practice, and is dealt its puzzles."""

import random
from collections.abc import Sequence

from django.db import transaction

from classrooms.models import Pupil
from games.arithmetic import puzzles
from games.arithmetic.calculation import spell
from practice.drills.presets import PRESETS, puzzles_of
from practice.drills.setting import drills_for
from practice.models import Drill, Puzzle, Run

PRACTICE_LENGTH = 8


def start_drill(
    *, pupil: Pupil, drill: Drill, graded: bool = True, rng: random.Random | None = None
) -> Run:
    """Only the first go is graded. An unfinished go is carried on."""
    run = Run(
        pupil=pupil,
        drill=drill,
        graded=graded,
        operations=spell(drill.operations),
        hints=drill.hints,
        length=drill.length,
    )
    return _start(run, [puzzles.Puzzle.from_json(puzzle) for puzzle in drill.pool], rng)


def start_practice(*, pupil: Pupil, preset: str, rng: random.Random | None = None) -> Run:
    run = Run(
        pupil=pupil,
        preset=preset,
        graded=False,
        operations=spell(PRESETS[preset].recipe.operations),
        hints=True,
        length=PRACTICE_LENGTH,
    )
    return _start(run, puzzles_of(preset), rng)


def _start(run: Run, pool: Sequence[puzzles.Puzzle], rng: random.Random | None) -> Run:
    dealt = puzzles.deal(pool, run.length, rng or random.Random())
    with transaction.atomic():
        Pupil.objects.select_for_update().get(pk=run.pupil.pk)
        same = run.pupil.runs.filter(drill=run.drill, preset=run.preset, graded=run.graded)
        if begun := (same if run.graded else same.filter(finished_at=None)).first():
            return begun
        run.save()
        Puzzle.objects.bulk_create(
            Puzzle(
                run=run,
                position=position,
                kind=puzzle.kind,
                dice=list(puzzle.dice),
                code=puzzle.code,
                must_use=puzzle.must_use or "",
                fewest=puzzle.fewest,
                invited=spell(puzzle.invited),
                needed=spell(puzzle.needed),
            )
            for position, puzzle in enumerate(dealt, start=1)
        )
    return run


def current_puzzle(run: Run) -> Puzzle | None:
    return run.puzzles.filter(outcome=Puzzle.Outcome.OPEN).first()


def join_in(*, partner: Pupil, run: Run) -> Run | None:
    """What a tablet partner works on when it is their turn: the same as `run` if they can."""
    drill = drills_for(partner).filter(pk=run.drill_id).first() if run.drill_id else None
    if drill and not (own := start_drill(pupil=partner, drill=drill)).finished_at:
        return own
    if run.preset:
        return start_practice(pupil=partner, preset=run.preset)
    unfinished = partner.runs.filter(finished_at=None).exclude(drill__withdrawn=True)
    return unfinished.order_by("started_at").last()
