"""The teacher starts the lessons' game for the whole class."""

import random
from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import timedelta
from statistics import mean
from uuid import UUID, uuid5

from django.db import transaction
from django.db.models import Count, Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from classrooms.models import Classroom, Pupil
from classrooms.tablets import current_sign_ins
from classrooms.text import alphabetical
from games.hint_fetching import Rung
from games.models import Seat, Table
from games.tables import seating
from games.tables.catalogue import game_named
from games.tables.options import Options
from practice.calls.calling import call_pupils
from practice.models import Attempt
from practice.play.grouping import split
from practice.play.leaving import leave_table
from practice.play.offers import lesson_offer

RECENT = timedelta(days=28)
# The pupils of a table that has moved within this time are playing, unless they have stepped out.
UNDER_WAY = timedelta(minutes=15)


def tablets_in(classroom: Classroom) -> list[list[Pupil]]:
    """Who is signed in, tablet by tablet."""
    tablets: dict[str, list[Pupil]] = defaultdict(list)
    sign_ins = current_sign_ins().filter(pupil__classroom=classroom).select_related("pupil")
    for sign_in in sign_ins.order_by("id"):
        tablets[sign_in.tablet].append(sign_in.pupil)
    return sorted(tablets.values(), key=lambda pupils: alphabetical(pupils[0].name))


def _seats_in_play(classroom: Classroom) -> QuerySet[Seat]:
    return Seat.objects.filter(
        left=False,
        stepped_out=False,
        table__classroom=classroom,
        table__status=Table.Status.PLAYING,
        table__moved_at__gt=timezone.now() - UNDER_WAY,
    )


def pupils_playing(classroom: Classroom) -> set[int]:
    return set(_seats_in_play(classroom).exclude(pupil=None).values_list("pupil", flat=True))


@transaction.atomic
def play_now(
    *,
    classroom: Classroom,
    occasion: UUID,
    tablets: Sequence[Sequence[Pupil]],
    size: int,
    by_results: bool,
    options: Options,
    again: Collection[Pupil] = (),
) -> list[Table]:
    """One occasion starts one set of tables. Whoever is left over plays the computer.

    Pupils who are playing stay where they are, unless they are to be seated `again`.
    """
    Classroom.objects.select_for_update(no_key=True).only("pk").get(pk=classroom.pk)
    if classroom.tables.filter(uid=uuid5(classroom.uid, f"{occasion} 0")).exists():
        return []
    game = lesson_offer().name
    for seat in _seats_in_play(classroom).filter(pupil__in=again, table__game=game):
        assert seat.pupil
        leave_table(table=seat.table, pupil=seat.pupil)
    busy = pupils_playing(classroom) - {pupil.pk for pupil in again}
    free = [[pupil for pupil in tablet if pupil.pk not in busy] for tablet in tablets]
    order = [tablet for tablet in random.sample(free, len(free)) if tablet]
    if by_results:
        success = _recent_success([pupil for tablet in order for pupil in tablet])
        order.sort(key=lambda tablet: mean(success[pupil.pk] for pupil in tablet))
    tables = []
    for number, pupils in enumerate(split(order, size)):
        seats = [Seat(kind=Seat.Kind.PUPIL, pupil=pupil) for pupil in pupils]
        if len(seats) == 1:
            seats.append(Seat(kind=Seat.Kind.COMPUTER, level=next(iter(game_named(game).levels))))
        uid = uuid5(classroom.uid, f"{occasion} {number}")
        table, _new = seating.lay_table(
            uid=uid, classroom=classroom, game=game, options=options, seats=seats
        )
        seating.start(table=table)
        _call_to(table, pupils)
        tables.append(table)
    return tables


@transaction.atomic
def call_back(*, classroom: Classroom) -> None:
    """Sends each pupil to an unfinished game: the latest at which a classmate will be too."""
    tablet_of = {p.pk: at for at, pupils in enumerate(tablets_in(classroom)) for p in pupils}
    playing = classroom.tables.filter(status=Table.Status.PLAYING).order_by("-moved_at")
    seated = {
        table: list(classroom.pupils.filter(seats__table=table, seats__left=False))
        for table in playing
    }
    calls, called = [], set[Pupil]()
    for fewest_tablets, fewest_pupils in ((2, 2), (0, 2), (0, 1)):
        for table, pupils in seated.items():
            free = [pupil for pupil in pupils if pupil not in called]
            tablets = {tablet_of[pupil.pk] for pupil in free if pupil.pk in tablet_of}
            if len(tablets) >= fewest_tablets and len(free) >= fewest_pupils:
                calls.append((table, free))
                called.update(free)
    # A shared tablet follows the newest of its calls.
    for table, pupils in reversed(calls):
        _call_to(table, pupils)


def _call_to(table: Table, pupils: Sequence[Pupil]) -> None:
    call_pupils(pupils=pupils, path=reverse("practice:table", args=[table.uid]))


def _recent_success(pupils: Sequence[Pupil]) -> dict[int, float]:
    """The share of rolls got right. One right and one wrong are added, so few rolls say little."""
    rows = (
        Attempt.objects.filter(pupil__in=pupils, created_at__gt=timezone.now() - RECENT)
        .values_list("pupil")
        .order_by()
        .annotate(
            right=Count("pk", filter=Q(correct=True, hints__lt=Rung.WHOLE_WAY)),
            rolls=Count("pk", filter=Q(opens_roll=True)),
        )
    )
    known = {pupil: (right + 1) / (rolls + 2) for pupil, right, rolls in rows}
    return {pupil.pk: known.get(pupil.pk, 0.5) for pupil in pupils}
