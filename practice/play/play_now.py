"""The teacher starts the lessons' game for the whole class."""

import random
from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta
from statistics import mean
from uuid import UUID, uuid5

from django.db import transaction
from django.db.models import Count, Q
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
from practice.play.offers import lesson_offer

RECENT = timedelta(days=28)


def tablets_in(classroom: Classroom) -> list[list[Pupil]]:
    """Who is signed in, tablet by tablet."""
    tablets: dict[str, list[Pupil]] = defaultdict(list)
    sign_ins = current_sign_ins().filter(pupil__classroom=classroom).select_related("pupil")
    for sign_in in sign_ins.order_by("id"):
        tablets[sign_in.tablet].append(sign_in.pupil)
    return sorted(tablets.values(), key=lambda pupils: alphabetical(pupils[0].name))


@transaction.atomic
def play_now(
    *,
    classroom: Classroom,
    occasion: UUID,
    tablets: Sequence[Sequence[Pupil]],
    size: int,
    by_results: bool,
    options: Options,
) -> list[Table]:
    """One occasion starts one set of tables. Whoever is left over plays the computer."""
    order = random.sample(tablets, len(tablets))
    if by_results:
        success = _recent_success([pupil for tablet in order for pupil in tablet])
        order.sort(key=lambda tablet: mean(success[pupil.pk] for pupil in tablet))
    game = lesson_offer().name
    tables = []
    for number, pupils in enumerate(split(order, size)):
        seats = [Seat(kind=Seat.Kind.PUPIL, pupil=pupil) for pupil in pupils]
        if len(seats) == 1:
            seats.append(Seat(kind=Seat.Kind.COMPUTER, level=next(iter(game_named(game).levels))))
        uid = uuid5(classroom.uid, f"{occasion} {number}")
        table, new = seating.lay_table(
            uid=uid, classroom=classroom, game=game, options=options, seats=seats
        )
        if not new:
            break
        seating.start(table=table)
        _call_to(table, pupils)
        tables.append(table)
    return tables


@transaction.atomic
def call_back(*, classroom: Classroom) -> None:
    """Sends each pupil to the unfinished game they played last."""
    playing = classroom.tables.filter(status=Table.Status.PLAYING)
    for table in playing.order_by("moved_at"):
        _call_to(table, list(classroom.pupils.filter(seats__table=table, seats__left=False)))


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
