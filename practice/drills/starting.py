"""A pupil starts a drill or a preset, and is dealt its puzzles."""

import random
from datetime import datetime

from django.db import IntegrityError
from django.http import Http404

from classrooms.models import Pupil
from games.arithmetic import puzzles
from practice.attempts.recent import missed_facts
from practice.drills.presets import PRESETS
from practice.exercises.mixes import Mix, deal, deal_kept, gather
from practice.exercises.question import Question
from practice.models import Drill, Run
from practice.runs.starting import start

PRACTICE_LENGTH = 8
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
        return start(run, lambda: _deal_drill(pupil, drill, rng), now)
    except IntegrityError:
        # Withdrawing deletes a drill that nobody has begun.
        if Drill.objects.filter(pk=drill.pk).exists():
            raise
        raise Http404 from None


def start_practice(
    *, pupil: Pupil, preset: str, rng: random.Random | None = None, now: datetime | None = None
) -> Run:
    mix = PRESETS[preset].mix
    run = Run(pupil=pupil, preset=preset, graded=False, hints=True, length=PRACTICE_LENGTH)
    return start(run, lambda: deal_kept(mix, run.length, rng), now)


def _deal_drill(pupil: Pupil, drill: Drill, rng: random.Random | None) -> list[Question]:
    rng = rng or random.Random()
    own: list[Question] = []
    if facts := missed_facts(pupil)[: drill.length] if drill.own_facts else []:
        count = min(drill.length, _TURNS_OF_A_FACT * len(facts))
        mix = Mix.cracking(puzzles.TileRecipe(tuple(facts)))
        own = deal(mix, gather(mix, seed=rng.getrandbits(32), limit=count), count, rng)
    dealt = drill.deal(drill.length - len(own), rng)
    # Spread out, so that a fact has to be remembered and not just repeated.
    for place, puzzle in enumerate(own):
        dealt.insert(place * drill.length // len(own), puzzle)
    return dealt
