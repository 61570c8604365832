from contextlib import suppress
from datetime import UTC, datetime, timedelta
from uuid import uuid4

import pytest
from django.db import IntegrityError, transaction
from django.db.models import Sum
from django.utils import timezone

from practice.models.rewards import LedgerEntry, Purse, TicketRules
from practice.rewards.accounts import account_of
from practice.rewards.ledger import (
    MayNotPlay,
    add_stamps,
    grant_tickets,
    refund_ticket,
    spend_ticket,
)
from tests.practice.rewards.parallel import at_once

GAME = uuid4()


def holds(pupil):
    """Tickets and stamps, which must be the sums of the ledger."""
    purse = account_of(pupil).purse
    sums = pupil.ledger.aggregate(t=Sum("tickets", default=0), s=Sum("stamps", default=0))
    assert (purse.tickets, purse.stamps) == (sums["t"], sums["s"])
    return purse.tickets, purse.stamps


def earn(pupil, stamps, now=None, occasion=None):
    now, occasion = now or timezone.now(), occasion or uuid4()
    add_stamps(pupil=pupil, occasion=occasion, reasons={"worked": stamps}, now=now)


def grant(pupil, count=1):
    grant_tickets(pupils=[pupil], count=count, occasion=uuid4())


def rule(classroom, **rules):
    TicketRules.objects.update_or_create(classroom=classroom, defaults=rules)


def test_a_full_card_becomes_a_ticket_and_the_rest_starts_the_next(mia):
    earn(mia, 9)
    assert holds(mia) == (0, 9)
    earn(mia, 4)
    assert holds(mia) == (1, 3)


def test_the_teacher_sets_the_rate(mia, classroom):
    rule(classroom, stamps_a_ticket=5)
    earn(mia, 12)
    assert holds(mia) == (2, 2)


def test_a_lower_rate_costs_no_stamps(mia, classroom):
    earn(mia, 9)
    rule(classroom, stamps_a_ticket=4)
    earn(mia, 0)
    earn(mia, 1)
    assert holds(mia) == (2, 2)


@pytest.mark.parametrize(
    "midnight", [datetime(2027, 3, 27, 23, tzinfo=UTC), datetime(2027, 3, 28, 22, tzinfo=UTC)]
)
def test_the_daily_limit_ends_at_the_schools_midnight(mia, classroom, midnight):
    rule(classroom, tickets_a_day=1)
    earn(mia, 12, midnight - timedelta(hours=20))
    earn(mia, 30, midnight - timedelta(seconds=1))
    assert holds(mia) == (1, 9)
    earn(mia, 1, midnight)
    assert holds(mia) == (2, 0)


def test_grants_do_not_count_towards_the_daily_limit(mia):
    grant(mia, 5)
    earn(mia, 10)
    assert holds(mia) == (6, 0)


def test_one_ticket_pays_for_one_seat_in_one_game(mia):
    grant(mia)
    spend_ticket(pupil=mia, game=GAME)
    spend_ticket(pupil=mia, game=GAME)
    with pytest.raises(MayNotPlay, match="Mia needs a ticket"):
        spend_ticket(pupil=mia, game=uuid4())
    assert holds(mia) == (0, 0)


def test_a_ticket_is_given_back_once_and_sitting_down_again_costs_again(mia):
    grant(mia)
    for _ in range(2):
        spend_ticket(pupil=mia, game=GAME)
        assert holds(mia) == (0, 0)
        refund_ticket(pupil=mia, game=GAME)
        refund_ticket(pupil=mia, game=GAME)
        assert holds(mia) == (1, 0)


def test_a_free_seat_costs_nothing_and_gives_nothing_back(mia, classroom):
    rule(classroom, mode="free")
    spend_ticket(pupil=mia, game=GAME)
    rule(classroom, mode="tickets")
    refund_ticket(pupil=mia, game=GAME)
    assert holds(mia) == (0, 0)


def test_while_the_game_is_off_tickets_are_earned_but_not_spent(mia, classroom):
    rule(classroom, mode="off")
    earn(mia, 10)
    with pytest.raises(MayNotPlay, match="switched off"):
        spend_ticket(pupil=mia, game=GAME)
    assert holds(mia) == (1, 0)


@pytest.mark.parametrize("mode", ["tickets", "free"])
def test_the_limit_on_games_counts_those_of_today_that_started(mia, classroom, mode):
    rule(classroom, mode=mode, games_a_day=1)
    grant(mia, 5)
    spend_ticket(pupil=mia, game=GAME)
    refund_ticket(pupil=mia, game=GAME)
    spend_ticket(pupil=mia, game=uuid4())
    with pytest.raises(MayNotPlay, match="No more games today"):
        spend_ticket(pupil=mia, game=uuid4())
    spend_ticket(pupil=mia, game=uuid4(), now=timezone.now() + timedelta(hours=25))


def test_the_database_refuses_a_second_booking_and_a_debt(mia):
    earn(mia, 1, occasion=GAME)
    with pytest.raises(IntegrityError), transaction.atomic():
        LedgerEntry.objects.create(pupil=mia, kind="work", occasion=GAME)
    with pytest.raises(IntegrityError), transaction.atomic():
        Purse.objects.update(tickets=-1)


@pytest.mark.django_db(transaction=True)
def test_parallel_bookings_earn_spend_and_refund_once(mia):
    at_once([lambda: earn(mia, 10, occasion=GAME)] * 4)
    assert holds(mia) == (1, 0)

    def sit_down():
        with suppress(MayNotPlay):
            spend_ticket(pupil=mia, game=uuid4())

    at_once([sit_down] * 4)
    assert holds(mia) == (0, 0)
    game = mia.ledger.get(kind="seat").occasion
    at_once([lambda: refund_ticket(pupil=mia, game=game)] * 4)
    assert holds(mia) == (1, 0)
