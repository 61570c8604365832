"""When a fact counts as known. docs/reports.md gives the reasons for these numbers."""

from collections import Counter
from enum import StrEnum

from django.db.models import QuerySet
from django.utils import timezone

from classrooms.models import Pupil
from games.arithmetic.calculation import Operation
from games.arithmetic.facts import Fact
from practice.attempts.counting import Counts
from practice.attempts.facts import RECALLED, fact_marks, read_fact
from practice.attempts.stretches import ALL_TIME, stretch_of
from practice.attempts.tries import Try
from practice.models import Attempt

LEAST_RECALLS = 2
RECALLS_A_MISS = 3
# In all the facts of an operation. With fewer, or with more misses, a recall may be luck.
LEAST_IN_OPERATION = 5
_MOST_UNTALLIED = 100


class Knowledge(StrEnum):
    KNOWN = "known"
    SHAKY = "shaky"
    # Recalled, but too seldom to tell.
    BEGUN = "begun"
    UNSEEN = "unseen"


def knowledge_in(counts: Counts) -> dict[Fact, Knowledge]:
    """Of one pupil. It leaves out the facts that are not yet seen."""
    recalls: Counter[Fact | Operation] = Counter()
    misses: Counter[Fact | Operation] = Counter()
    seen = set()
    for mark, times in counts.facts.items():
        if not mark[-1].isdigit():
            seen.add(fact := read_fact(mark[:-1]))
            goes = recalls if mark[-1] == RECALLED else misses
            goes[fact] += times
            goes[fact.operation] += times

    def knowledge(fact: Fact) -> Knowledge:
        if recalls[fact] < RECALLS_A_MISS * misses[fact]:
            return Knowledge.SHAKY
        beats_luck = recalls[fact.operation] >= max(LEAST_IN_OPERATION, misses[fact.operation])
        return Knowledge.KNOWN if beats_luck and recalls[fact] >= LEAST_RECALLS else Knowledge.BEGUN

    return {fact: knowledge(fact) for fact in seen}


def known_in(counts: Counts) -> frozenset[Fact]:
    return frozenset(f for f, state in knowledge_in(counts).items() if state is Knowledge.KNOWN)


def known_facts(pupil: Pupil) -> frozenset[Fact]:
    """For pages that a pupil waits for: two bounded reads, and no tallying."""
    counts = Counts()
    all_time = pupil.tallies.filter(stretch=stretch_of(timezone.localdate(), ALL_TIME))
    for facts in all_time.values_list("facts", flat=True):
        counts.facts.update(facts)
    for fields in _untallied_first_tries(pupil).values_list(*Try._fields)[:_MOST_UNTALLIED]:
        counts.facts.update(fact_marks([Try(*fields)]))
    return known_in(counts)


def _untallied_first_tries(pupil: Pupil) -> QuerySet[Attempt]:
    return pupil.attempts.filter(tallied=False, opens_roll=True).order_by()
