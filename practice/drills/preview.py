"""Shows a teacher what some settings would give."""

import random
from dataclasses import dataclass

from practice.drills.copying import can_be_copied, has_few_answers
from practice.exercises.mixes import Mix, deal, gather
from practice.exercises.question import Question
from practice.models import Drill

SAMPLES = 4
SMALL_POOL = 30


@dataclass(frozen=True)
class Preview:
    samples: list[Question]
    size: int
    complete: bool
    length: int
    can_be_copied: bool
    few_answers: bool

    @property
    def repeats(self) -> bool:
        return self.size < self.length

    @property
    def small(self) -> bool:
        return self.size < max(SMALL_POOL, self.length)


def preview(mix: Mix, length: int) -> Preview:
    """Raises NoPuzzles."""
    pools = gather(mix, seed=0)
    size = sum(len(pool.questions) for pool in pools)
    samples = deal(mix, pools, sample_count(mix, size), random.Random(0))
    return Preview(
        samples,
        size,
        all(pool.complete for pool in pools),
        length,
        can_be_copied(mix, pools, length),
        has_few_answers(pools),
    )


def samples_of(drill: Drill) -> list[Question]:
    return drill.deal(sample_count(drill.mix, sum(map(len, drill.pool))), random.Random(0))


def sample_count(mix: Mix, size: int) -> int:
    return min(max(SAMPLES, len(mix.parts)), size)
