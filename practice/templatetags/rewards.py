from uuid import UUID

from django import template

from classrooms.models import Pupil
from practice.models import Run
from practice.rewards.progress import card_of, news_of, run_in_hand
from practice.rewards.standing import refusal, standing_of

register = template.Library()


@register.inclusion_tag("practice/rewards/_card.html")
def ticket_card(pupil: Pupil) -> dict[str, object]:
    standing = standing_of(pupil)
    if standing.off:
        return {}
    card = card_of(standing, None if standing.free else run_in_hand(pupil))
    return {"pupil": pupil, "card": card, "refusal": refusal(pupil, standing)}


@register.inclusion_tag("practice/rewards/_meter.html")
def ticket_meter(pupil: Pupil, run: Run | None = None) -> dict[str, object]:
    standing = standing_of(pupil)
    return {} if standing.off or standing.free else {"card": card_of(standing, run)}


@register.inclusion_tag("practice/rewards/_news.html")
def ticket_news(run: Run) -> dict[str, object]:
    return game_stamps(run.pupil, run.uid)


@register.inclusion_tag("practice/rewards/_news.html")
def game_stamps(pupil: Pupil, occasion: UUID) -> dict[str, object]:
    standing = standing_of(pupil)
    if standing.off or standing.free or not (news := news_of(pupil, occasion)):
        return {}
    card = card_of(standing)
    return {"pupil": pupil, "news": news, "card": card, "refusal": refusal(pupil, standing)}
