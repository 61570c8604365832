from django import template
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.arithmetic.calculation import Operation
from games.arithmetic.facts import Fact
from games.templatetags.arithmetic import sign
from practice.attempts.counting import Share
from practice.attempts.grading import STARS_FROM

register = template.Library()

NAMES = {
    Operation.ADD: _("Addition"),
    Operation.SUBTRACT: _("Subtraction"),
    Operation.MULTIPLY: _("Multiplication"),
    Operation.DIVIDE: _("Division"),
}


@register.filter
def operation_name(operation: str) -> str:
    return str(NAMES[Operation(operation)])


@register.filter
def fact_text(fact: Fact) -> str:
    return f"{fact.left}\u00a0{sign(fact.operation)}\u00a0{fact.right}"


@register.filter
def out_of(share: Share) -> str:
    return gettext("%(part)d of %(whole)d") % {"part": share.part, "whole": share.whole}


@register.filter
def percentage(number: int) -> str:
    return gettext("%(number)d%%") % {"number": number}


@register.filter
def percent_or_few(share: Share) -> str:
    if share.percent is None:
        return format_html('<span class="few">{}</span>', gettext("too few"))
    return percentage(share.percent)


@register.filter
def gauge(share: Share, look: str = "") -> str:
    """A bar for a share that the page also gives in words."""
    return format_html(
        '<svg class="gauge {}" aria-hidden="true"><rect width="{}%" height="100%"/></svg>',
        look,
        100 * share.part // max(share.whole, 1),
    )


@register.filter
def grade_gauge(percent: int) -> str:
    return gauge(Share(percent, 100), "low" if percent < STARS_FROM[0] else "")
