"""Who may see a table: the tablets of those who sit at it, and the teachers of its class."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from classrooms import languages
from classrooms.access import PupilRequest, classrooms_of
from classrooms.models import Pupil, Teacher
from classrooms.prepared import prepared
from games.models import Table
from games.tables.catalogue import game_named
from games.tables.game import Game
from games.tables.scene import seats_kept_by


def own_table(request: PupilRequest, table_id: UUID) -> Table:
    """Those who have left it may still ask, and are sent home."""
    for pupil in request.pupils:
        for table in _table_of(pupil.pk, request.pupils[0].classroom_id, table_id):
            table.classroom = pupil.classroom
            return table
    raise Http404


@prepared
def _table_of(pupil: int, classroom: int, uid: UUID) -> QuerySet[Table]:
    return Table.objects.filter(uid=uid, classroom=classroom, seats__pupil=pupil)


def started_table(request: PupilRequest, table_id: UUID, game: Game[Any]) -> Table:
    """For a game's own views: a table at which it has started, and this tablet has a seat."""
    table = own_table(request, table_id)
    if table.snapshot is None or game_named(table.game) is not game:
        raise Http404
    if not (reader := reader_at(table, request.pupils)):
        raise Http404
    languages.speak_to_pupil(reader)
    return table


def reader_at(table: Table, pupils: Sequence[Pupil]) -> Pupil | None:
    """Whose language and supports the page has. It does not change from turn to turn."""
    kept = seats_kept_by(table, pupils)
    playing = [seat for seat in kept if not seat.by_computer] or kept
    return max(
        (pupil for seat in playing if (pupil := seat.pupil or seat.host)),
        key=lambda pupil: pupil.large_type + pupil.no_motion + pupil.read_aloud,
        default=None,
    )


def class_table(teacher: Teacher, table_id: UUID) -> Table:
    tables = Table.objects.filter(classroom__in=classrooms_of(teacher))
    return get_object_or_404(tables.select_related("classroom"), uid=table_id)
