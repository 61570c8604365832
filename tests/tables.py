"""Tables for tests."""

from uuid import uuid4

from django.db import transaction
from django.utils import timezone

from classrooms.models import Pupil
from games.models import Seat, Table
from games.tables import seating
from games.tables.options import Options


def seated(*players, game="secret_code", **options) -> Table:
    """A game that has started, unpaid. Each player is a pupil, "guest" or a computer's level."""
    host = next(player for player in players if isinstance(player, Pupil))

    def seat(player):
        if isinstance(player, Pupil):
            return Seat(kind="pupil", pupil=player)
        if player == "guest":
            return Seat(kind="guest", host=host)
        return Seat(kind="computer", level=player)

    with transaction.atomic():
        table, _ = seating.lay_table(
            uid=uuid4(),
            classroom=host.classroom,
            game=game,
            options=Options(**options),
            seats=[seat(player) for player in players],
        )
        seating.start(table=table)
    return table


def hurry(table) -> None:
    """What was to happen later, a computer's move or an invitation's end, is due now."""
    Table.objects.filter(pk=table.pk, due_at__isnull=False).update(due_at=timezone.now())
