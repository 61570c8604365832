from typing import Any

from django import template
from django.utils.translation import gettext as _

from classrooms.models import Pupil
from games.models import Table
from games.tables.options import Options
from games.templatetags.arithmetic import signs
from practice.models.assignments import Level
from practice.play.option_forms import VARIANT_NAMES
from practice.play.waiting_games import waiting_games

register = template.Library()


@register.inclusion_tag("practice/play/_game_calls.html", takes_context=True)
def game_calls(
    context: template.Context, pupil: Pupil, in_lobby: bool = False, work: list[Level] | None = None
) -> dict[str, Any]:
    at_tablet = context["request"].pupils
    games = waiting_games(pupil, at_tablet=at_tablet, in_lobby=in_lobby, work=work, arriving=True)
    return games | {"first_showing": True}


@register.simple_tag
def was_set(table: Table, pupil: Pupil) -> bool:
    """Whether the finished game was the teacher's, and so a piece of the pupil's day."""
    return pupil.game_results.filter(table=table).exclude(set_game=None).exists()


@register.filter
def in_words(options: Options) -> str:
    """The board, and whatever else is not as usual."""
    parts = [_("Short board") if options.short else _("Full board")]
    parts += [str(VARIANT_NAMES[name]) for name in options.variants]
    if options.operations != Options.operations:
        parts.append(_("Only %(signs)s") % {"signs": signs(options.operations)})
    if options.faces != Options.faces:
        parts.append(_("Dice 1–%(faces)d") % {"faces": options.faces})
    return ", ".join(parts)
