"""A class's tables as the teacher and the projector see them."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from classrooms.models import Classroom
from games.models import Seat, Table
from games.tables.catalogue import game_named, state_of
from games.tables.game import Standing
from practice.play.moves import catch_up

# A table where nothing has moved for this long belongs to an earlier lesson.
LESSON = timedelta(minutes=90)
LANE = 150


@dataclass(frozen=True)
class Place:
    seat: Seat
    standing: Standing
    active: bool

    @property
    def stood_in(self) -> bool:
        return self.seat.by_computer and self.seat.kind != Seat.Kind.COMPUTER

    @property
    def along(self) -> int:
        """Where the projector draws the agent."""
        goal = max(self.standing.goal, self.standing.reached, 1)
        return round(LANE * self.standing.reached / goal)


@dataclass(frozen=True)
class Glance:
    table: Table
    places: list[Place]


@dataclass(frozen=True)
class Overview:
    now: list[Glance]
    # Unfinished games from earlier lessons, and those whose players have all moved on.
    earlier: list[Glance]

    @property
    def playing(self) -> bool:
        return any(glance.table.is_open for glance in self.now)

    @property
    def stamp(self) -> str:
        tables = [glance.table for glance in self.now + self.earlier]
        return f"{len(self.now)}-{len(tables)}-{sum(table.stamp + table.pk for table in tables)}"


def overview(classroom: Classroom) -> Overview:
    for table in classroom.tables.filter(status=Table.Status.PLAYING, due_at__lte=timezone.now()):
        catch_up(table=table)
    since = timezone.now() - LESSON
    tables = classroom.tables.filter(
        Q(status=Table.Status.PLAYING) | Q(status=Table.Status.FINISHED, moved_at__gt=since)
    )
    now, earlier = [], []
    placed: set[int | None] = {None}
    for table in tables.order_by("-moved_at").prefetch_related("seats__pupil"):
        pupils = {seat.pupil_id for seat in table.seats.all() if not seat.left}
        if table.moved_at > since and pupils - placed:
            now.append(_glance(table))
            placed |= pupils
        elif table.is_open:
            earlier.append(_glance(table))
    return Overview(sorted(now, key=lambda glance: glance.table.pk), earlier)


def _glance(table: Table) -> Glance:
    game, state = game_named(table.game), state_of(table)
    places = zip(table.seats.all(), game.standings(state), strict=True)
    turn = game.turn(state)
    return Glance(table, [Place(seat, standing, seat.number == turn) for seat, standing in places])
