"""The teacher's side: a class's rules, and who holds how many tickets."""

from dataclasses import dataclass

from django.db.models import Count
from django.utils import timezone

from classrooms.enrolment import in_order
from classrooms.models import Classroom, Group, Pupil
from practice.models.rewards import TicketRules
from practice.rewards.accounts import TicketAccount, accounts_of, seats_taken


@dataclass(frozen=True)
class Row:
    pupil: Pupil
    account: TicketAccount
    games_today: int


def set_rules(
    *,
    classroom: Classroom,
    mode: str,
    stamps_a_ticket: int,
    tickets_a_day: int,
    games_a_day: int | None,
) -> None:
    TicketRules.objects.update_or_create(
        classroom=classroom,
        defaults={
            "mode": mode,
            "stamps_a_ticket": stamps_a_ticket,
            "tickets_a_day": tickets_a_day,
            "games_a_day": games_a_day,
        },
    )


def class_rows(classroom: Classroom, group: Group | None = None) -> list[Row]:
    accounts = accounts_of((group or classroom).pupils.all())
    seats = seats_taken(timezone.localdate()).filter(pupil__classroom=classroom)
    games = dict(seats.order_by().values_list("pupil").annotate(Count("pk")))
    return [Row(p, accounts[p], games.get(p.pk, 0)) for p in in_order(accounts)]
