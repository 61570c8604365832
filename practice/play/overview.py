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
from practice.play.idling import Wait, wait_at
from practice.play.moves import do_what_is_due, is_due

LANE = 150
# A player who is there but takes this long over one move needs the teacher too.
STUCK_MINUTES = 3
TABLETS_FIRST = timedelta(seconds=1)


@dataclass(frozen=True)
class Place:
    seat: Seat
    progress: SeatProgress
    active: bool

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
    wait: Wait | None

    @property
    def stuck(self) -> Wait | None:
        wait = self.wait
        return wait if wait and (wait.is_idle or wait.minutes >= STUCK_MINUTES) else None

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
    def stuck_first(self) -> list[Glance]:
        """The longest wait leads. The projector keeps its order."""
        stuck = [glance for glance in self.now if glance.stuck]
        stuck.sort(key=lambda glance: glance.table.moved_at)
        return stuck + [glance for glance in self.now if glance not in stuck]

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
            now.append(_glance(table, paused=classroom.paused))
            placed |= pupils
        elif table.is_open:
            earlier.append(_glance(table, paused=True))
    now.sort(key=lambda glance: (not glance.table.is_open, glance.table.number))
    # Tablets make their tables' computers move. Where none is open, this page's next look does.
    dues = [glance.table.due_at for glance in now if not classroom.paused]
    looks = [timezone.now() + LOOK_AGAIN, *(due + TABLETS_FIRST for due in dues if due)]
    looks += [glance.wait.idle_at for glance in now if glance.wait and not glance.wait.is_idle]
    return Overview(now, earlier, revision, min(looks))


def _glance(table: Table, *, paused: bool) -> Glance:
    game, state = game_named(table.game), state_of(table)
    places = zip(table.seats.all(), game.progress(state), strict=True)
    turn = game.turn(state)
    wait = None if paused else wait_at(table, list(table.seats.all()))
    return Glance(table, [Place(seat, far, seat.number == turn) for seat, far in places], wait)
