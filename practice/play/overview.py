"""A class's tables as the teacher and the projector see them."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone

from classrooms.live import LOOK_AGAIN, revision_of
from classrooms.models import Classroom
from games.models import Seat, Table
from games.models.tables import LESSON
from games.tables.catalogue import game_named, state_of
from games.tables.game import Game, SeatProgress
from practice.play.moves import do_what_is_due, is_due

LANE = 150
TABLETS_FIRST = timedelta(seconds=1)


@dataclass(frozen=True)
class Place:
    seat: Seat
    progress: SeatProgress
    active: bool

    @property
    def stood_in(self) -> bool:
        return self.seat.by_computer and self.seat.kind != Seat.Kind.COMPUTER

    @property
    def along(self) -> int:
        """Where the projector draws the agent."""
        goal = max(self.progress.goal, self.progress.reached, 1)
        return round(LANE * self.progress.reached / goal)

    @property
    def lasers(self) -> str:
        """An SVG path with one for each code that is still ahead."""
        goal = self.progress.goal
        ahead = range(self.progress.reached, goal)
        return "".join(f"M{29 + round((LANE - 4) * (code + 0.5) / goal)} 5v20" for code in ahead)


@dataclass(frozen=True)
class Glance:
    table: Table
    places: list[Place]

    @property
    def game(self) -> Game[Any]:
        return game_named(self.table.game)

    @property
    def wall_picture(self) -> str:
        return self.game.wall_picture(self.table, state_of(self.table))


@dataclass(frozen=True)
class Overview:
    now: list[Glance]
    # Unfinished games from earlier lessons, and those whose players have all moved on.
    earlier: list[Glance]
    revision: str
    stale_at: datetime

    @property
    def playing(self) -> bool:
        return any(glance.table.is_open for glance in self.now)


def _shown(classroom: Classroom, since: datetime) -> QuerySet[Table]:
    return classroom.tables.filter(
        Q(status=Table.Status.PLAYING) | Q(status=Table.Status.FINISHED, moved_at__gt=since)
    )


def overview_revision(classroom: Classroom) -> str:
    """Changes whenever the overview would. Computer moves that are due are made first."""
    now = timezone.now()
    tables = _shown(classroom, now - LESSON)
    revisions = {}
    for key, revision, due_at, moved_at in tables.values_list(
        "pk", "revision", "due_at", "moved_at"
    ):
        if is_due(due_at) and not classroom.paused:
            table = classroom.tables.get(pk=key)
            do_what_is_due(table=table)
            revision = table.revision
        revisions[key] = revision, moved_at > now - LESSON
    return revision_of((revisions, classroom.paused))


def overview(classroom: Classroom) -> Overview:
    revision = overview_revision(classroom)
    since = timezone.now() - LESSON
    tables = _shown(classroom, since)
    now, earlier = [], []
    placed: set[int | None] = {None}
    for table in tables.order_by("-moved_at").prefetch_related("seats__pupil"):
        pupils = {seat.pupil_id for seat in table.seats.all() if not seat.left}
        # A finished table goes as soon as one of its pupils plays at another.
        wanted = pupils - placed and (table.is_open or not pupils & placed - {None})
        if table.moved_at > since and wanted:
            now.append(_glance(table))
            placed |= pupils
        elif table.is_open:
            earlier.append(_glance(table))
    now.sort(key=lambda glance: (not glance.table.is_open, glance.table.number))
    # Tablets make their tables' computers move. Where none is open, this page's next look does.
    dues = [glance.table.due_at for glance in now if not classroom.paused]
    looks = [timezone.now() + LOOK_AGAIN, *(due + TABLETS_FIRST for due in dues if due)]
    return Overview(now, earlier, revision, min(looks))


def _glance(table: Table) -> Glance:
    game, state = game_named(table.game), state_of(table)
    places = zip(table.seats.all(), game.progress(state), strict=True)
    turn = game.turn(state)
    return Glance(table, [Place(seat, progress, seat.number == turn) for seat, progress in places])
