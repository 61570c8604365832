from django import template

from games.models import Table
from games.tables.catalogue import state_of
from games.tables.secret_code.museum import Museum

register = template.Library()


@register.inclusion_tag("games/secret_code/_museum.html")
def museum(table: Table) -> dict[str, object]:
    """The board of a Secret Code table that has started, for a page about several tables."""
    return {"table": table, "museum": Museum(state_of(table), list(table.seats.all()))}
