from uuid import UUID

from django import template

from classrooms.models import Pupil
from practice.models import Run
from practice.rewards.accounts import account_of, refusal
from practice.rewards.progress import card_of, news_of, run_in_hand

register = template.Library()


@register.inclusion_tag("practice/rewards/_card.html")
def ticket_card(pupil: Pupil) -> dict[str, object]:
    account = account_of(pupil)
    if account.off:
        return {}
    card = card_of(account, None if account.free else run_in_hand(pupil))
    return {"pupil": pupil, "card": card, "refusal": refusal(pupil, account)}


@register.inclusion_tag("practice/rewards/_purse.html")
def ticket_purse(pupil: Pupil) -> dict[str, object]:
    account = account_of(pupil)
    return {} if account.off or account.free else {"card": card_of(account, run_in_hand(pupil))}


@register.inclusion_tag("practice/rewards/_meter.html")
def ticket_meter(pupil: Pupil, run: Run | None = None) -> dict[str, object]:
    account = account_of(pupil)
    return {} if account.off or account.free else {"card": card_of(account, run)}


@register.inclusion_tag("practice/rewards/_news.html")
def ticket_news(run: Run) -> dict[str, object]:
    return game_stamps(run.pupil, run.uid)


@register.inclusion_tag("practice/rewards/_news.html")
def game_stamps(pupil: Pupil, occasion: UUID) -> dict[str, object]:
    account = account_of(pupil)
    if account.off or account.free or not (news := news_of(pupil, occasion)):
        return {}
    card = card_of(account)
    return {"pupil": pupil, "news": news, "card": card, "refusal": refusal(pupil, account)}
