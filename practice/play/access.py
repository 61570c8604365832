"""Who may see a table: the tablets of those who sit at it, and the teachers of its class."""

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
from games.tables.game import Scene
from games.tables.scene import scene_for
from practice.models.play import SetGame


def own_table(request: PupilRequest, table_id: UUID) -> Table:
    """Those who have left it may still ask, and are sent home."""
    for pupil in request.pupils:
        for table in _table_of(pupil.pk, request.pupils[0].classroom_id, table_id):
            return table
    raise Http404


@prepared
def _table_of(pupil: int, classroom: int, uid: UUID) -> QuerySet[Table]:
    tables = Table.objects.filter(uid=uid, classroom=classroom, seats__pupil=pupil)
    return tables.select_related("classroom")


def own_scene(request: PupilRequest, table_id: UUID, game: str) -> Scene[Any]:
    """A game of this kind that has started."""
    table = own_table(request, table_id)
    scene = scene_for(table, request.pupils)
    if scene is None or scene.state is None or table.game != game:
        raise Http404
    languages.speak_to_pupil(reader_of(scene))
    return scene


def reader_of(scene: Scene[Any]) -> Pupil:
    """Whose language and supports the page has. It does not change from turn to turn."""
    readers = [pupil for seat in scene.mine or [scene.me] if (pupil := seat.pupil or seat.host)]
    return max(readers, key=lambda pupil: pupil.large_type + pupil.no_motion + pupil.read_aloud)


def class_table(teacher: Teacher, table_id: UUID) -> Table:
    tables = Table.objects.filter(classroom__in=classrooms_of(teacher))
    return get_object_or_404(tables.select_related("classroom"), uid=table_id)


def own_set_game(teacher: Teacher, set_game_id: UUID) -> SetGame:
    set_games = SetGame.objects.filter(classroom__in=classrooms_of(teacher))
    set_game = get_object_or_404(set_games.select_related("classroom"), uid=set_game_id)
    languages.use_signs_of(set_game.classroom)
    return set_game
