"""A pupil's latest work, for pages that a pupil waits for. Each reader is one bounded query."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime

from classrooms.models import Pupil
from games.arithmetic.calculation import Operation, Operations
from games.arithmetic.facts import Fact
from practice.reports.counting import WRONG, Try, count, fact_marks, read_fact
from practice.reports.tallying import recorded

LATEST = 200
# A missed fact is learnt once it has been right this many times in a row.
RIGHT_TO_CLEAR = 2
INVITATIONS = 5


def latest_rolls(pupil: Pupil, before: datetime | None = None) -> list[Sequence[Try]]:
    """The tries at each roll, oldest roll first."""
    attempts = pupil.attempts.filter(created_at__lt=before) if before else pupil.attempts.all()
    latest = recorded(attempts.order_by("-created_at")[:LATEST])
    return list({attempt.roll: attempt.tries for attempt in latest}.values())


def missed_facts(pupil: Pupil) -> list[Fact]:
    """Those that went wrong and are not yet learnt, the most often wrong first."""
    return still_missed(latest_rolls(pupil))


def still_missed(rolls: Iterable[Sequence[Try]]) -> list[Fact]:
    wrong_at: defaultdict[str, list[bool]] = defaultdict(list)
    for tries in rolls:
        found = fact_marks(tries)
        for key in sorted(found):
            if not key.endswith(WRONG):
                wrong_at[key].append(key + WRONG in found)
    missed = [key for key, goes in wrong_at.items() if any(goes[-RIGHT_TO_CLEAR:])]
    return [read_fact(key) for key in sorted(missed, key=lambda key: -sum(wrong_at[key]))]


def avoided_operations(pupil: Pupil, before: datetime | None = None) -> Operations:
    """Often invited and seldom taken. A lower bar than a finding's, since it only earns praise."""
    counts = count(latest_rolls(pupil, before))
    shares = {sign: counts.share("taken" + sign, "invited" + sign) for sign in Operation}
    return frozenset(
        sign
        for sign, share in shares.items()
        if share.whole >= INVITATIONS and 5 * share.part < share.whole
    )
