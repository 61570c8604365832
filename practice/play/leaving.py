"""Seats that change hands, and games that end before their time."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import groupby

from django.db.models import Q, QuerySet
from django.utils import timezone

from classrooms.models import Pupil
from games.models import Move, Seat, Table
from games.models.tables import FEWEST_SEATS, OPEN
from games.tables import seating
from games.tables.catalogue import turn_at
from games.tables.gate import Refused, locked
from practice.models.rewards import LedgerEntry
from practice.play.idling import wait_at
from practice.play.offers import offer_at
from practice.rewards.ledger import refund_ticket

TURNS_WORTH_A_TICKET = 6


def leave_table(*, table: Table, pupil: Pupil) -> None:
    """Also turns down an invitation. The pupil's guests leave too."""
    with suppress(Refused):
        _give_up(table=table, seats=list(table.seats.filter(Q(pupil=pupil) | Q(host=pupil))))


def leave_all_tables(*, pupil: Pupil) -> None:
    for table in Table.objects.filter(status__in=OPEN, seats__pupil=pupil):
        leave_table(table=table, pupil=pupil)


def clear_deserted_seats(*, table: Table) -> None:
    if table.is_open and (deserted := seating.deserted_seats(table)):
        with suppress(Refused):
            _give_up(table=table, seats=deserted)


def _give_up(*, table: Table, seats: Sequence[Seat]) -> None:
    """The computer plays them from here on, as long as anyone is left to play with."""
    with locked(table, status__in=OPEN):
        going = table.seats.filter(pk__in=[seat.pk for seat in seats])
        going.update(left=True, invited=False)
        if table.status == Table.Status.WAITING:
            _refund(table, going)
            start_if_ready(table=table)
        elif table.seats.filter(left=False, pupil__isnull=False).exists():
            seating.hand_over(table=table, seats=seats, to_computer=True)
        else:
            _end(table)


def start_if_ready(*, table: Table) -> None:
    """Starts a waiting table once all have answered, or calls it off. The caller holds it."""
    staying = list(table.seats.filter(left=False))
    if len(staying) < FEWEST_SEATS or staying[0].number != 0:
        _end(table)
    elif not any(seat.invited for seat in staying):
        seating.start(table=table)


def start_without_invited(*, table: Table, or_call_off: bool) -> None:
    """Those who have not answered stay out."""
    with suppress(Refused), locked(table, status=Table.Status.WAITING):
        if or_call_off or can_start(table):
            table.seats.filter(invited=True).update(left=True, invited=False)
            start_if_ready(table=table)


def can_start(table: Table) -> bool:
    return sum(not (seat.invited or seat.left) for seat in table.all_seats) >= FEWEST_SEATS


def hand_over(*, table: Table, number: int, to_computer: bool) -> None:
    """Lets the computer stand in for someone who is away, or gives the seat back."""
    with suppress(Refused), locked(table, status=Table.Status.PLAYING):
        seats = table.seats.filter(number=number, left=False).exclude(kind=Seat.Kind.COMPUTER)
        seating.hand_over(table=table, seats=seats, to_computer=to_computer)


def play_without(*, table: Table) -> None:
    """Lets the computer stand in for the player whose turn it is, if signed out or idle."""
    if (turn := turn_at(table)) is None:
        return
    seat, wait = table.all_seats[turn], wait_at(table, table.all_seats)
    if is_away(seat) or (wait and wait.is_idle):
        # The revision changes if the player is back at this very moment.
        with suppress(Refused), locked(table, revision=table.revision):
            seating.hand_over(table=table, seats=[seat], to_computer=True)


def is_away(seat: Seat) -> bool:
    """Whether nobody is signed in who could play the seat, as when a child is ill."""
    until = seat.signed_in_until
    return not seat.by_computer and (until is None or until <= timezone.now())


def end_table(*, table: Table) -> None:
    """For the teacher. Everyone who is still at the table gets their ticket back."""
    with suppress(Refused), locked(table, status__in=OPEN):
        _end(table)
        _refund(table, table.seats.filter(left=False))


def refund_if_cut_short(*, table: Table) -> None:
    """To those who have had only a few turns. The caller holds the table."""
    if offer_at(table).takes_tickets:
        movers = table.moves.exclude(seat=None).values_list("seat", flat=True)
        turns = Counter(seat for seat, _moves in groupby(movers))
        played = [seat for seat, count in turns.items() if count >= TURNS_WORTH_A_TICKET]
        _refund(table, table.seats.filter(left=False).exclude(number__in=played))


def has_ticket_back(table: Table, seat: Seat) -> bool:
    refunds = LedgerEntry.objects.filter(kind=LedgerEntry.Kind.REFUND, tickets__gt=0)
    return refunds.filter(pupil=seat.pupil_id, occasion=table.uid).exists()


def _end(table: Table) -> None:
    seating.stop(table=table)
    if not table.moves.filter(kind=Move.Kind.PLAY, by_computer=False).exists():
        _refund(table, table.seats.all())


def _refund(table: Table, seats: QuerySet[Seat]) -> None:
    if offer_at(table).takes_tickets:
        for pupil in Pupil.objects.filter(seats__in=seats).order_by("pk"):
            refund_ticket(pupil=pupil, game=table.uid)
