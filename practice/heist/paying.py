"""Stamps for a heist that is over, won or lost. Time runs out unseen, so whoever looks pays."""

from uuid import UUID, uuid5

from django.db import transaction
from django.utils import timezone

from classrooms.models import Pupil
from practice.models.heists import Heist, HeistAgent
from practice.rewards.earning import reward_rolls


def roll_id(heist: Heist, agent: HeistAgent, number: int) -> UUID:
    return uuid5(heist.uid, f"{agent.pupil_id}:{number}")


@transaction.atomic
def pay(*, heist: Heist, agent: HeistAgent, pupil: Pupil) -> None:
    if HeistAgent.objects.filter(pk=agent.pk, paid=False).update(paid=True):
        rolls = [roll_id(heist, agent, number) for number in range(agent.rolls + 1)]
        reward_rolls(
            pupil=pupil, game=heist.uid, rolls=rolls, started_at=agent.joined_at, now=timezone.now()
        )


def pay_everyone(*, heist: Heist) -> None:
    unpaid = heist.agents.filter(paid=False, pupil__erased=False).select_related("pupil")
    for agent in unpaid.order_by("pupil"):
        pay(heist=heist, agent=agent, pupil=agent.pupil)
