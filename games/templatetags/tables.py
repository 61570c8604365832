from django import template

from games.models import Table
from games.tables.catalogue import game_named

register = template.Library()


@register.filter
def game_title(table: Table) -> str:
    return str(game_named(table.game).title)
