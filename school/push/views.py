"""What a tab may be told. The gateway asks these views with the tab's own cookies.

It asks when the tab connects, whenever a topic in `check_on` changes, and after `check_in` seconds.
A tab that cannot connect asks them itself.
"""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.views.decorators.http import require_GET

from classrooms.access import PupilRequest, TeacherRequest, classrooms_of, for_pupils, for_teachers
from classrooms.changes import Topic
from classrooms.prepared import prepared
from games.models import Table
from games.tables.announcing import change_at
from practice.attempts.reading import midnight
from practice.calls.news import news_for

# These make up for an announcement that was lost with its process. A game would wait for it.
CHECK_EVERY = timedelta(minutes=2)
CHECK_TABLES_EVERY = timedelta(seconds=30)
MOST_WATCHED = 12
FOR_PUPILS_OF_A_CLASS = (Topic.CLASS, Topic.WARM_UP, Topic.HEIST)
FOR_TEACHERS_OF_A_CLASS = (
    Topic.CLASS,
    Topic.PRESENCE,
    Topic.LESSON,
    Topic.TABLES,
    Topic.WAYS,
    Topic.LASERS,
)


@for_pupils
@require_GET
def for_tablet(request: PupilRequest) -> HttpResponse:
    watched = _watched(request)
    classroom = request.pupils[0].classroom_id
    own = [Topic.PUPIL.of(pupil.pk) for pupil in request.pupils]
    allowed = {*own, *(topic.of(classroom) for topic in FOR_PUPILS_OF_A_CLASS)}
    tables = [_own_table(request, topic) for topic in watched - allowed]
    news = news_for(request.pupils)
    ends = [news.until, *(pupil.sign_in.expires_at for pupil in request.pupils)]
    return _grant(watched, [*own, Topic.CLASS.of(classroom)], ends, news.message, tables)


@for_teachers
@require_GET
def for_teacher(request: TeacherRequest) -> HttpResponse:
    watched = _watched(request)
    classes = classrooms_of(request.teacher).values_list("pk", flat=True)
    if watched - {topic.of(key) for key in classes for topic in FOR_TEACHERS_OF_A_CLASS}:
        raise Http404
    session = Session.objects.filter(pk=request.session.session_key)
    ends = list(session.values_list("expire_date", flat=True))
    today = timezone.localdate()
    if request.teacher.covers.filter(last_day=today).exists():
        ends.append(midnight(today + timedelta(days=1)))
    return _grant(watched, [Topic.TEACHER.of(request.teacher.pk)], ends, {}, [])


def _watched(request: HttpRequest) -> set[str]:
    # Browsers let any site open a WebSocket to ours, but they say which one did.
    origin = request.headers.get("Origin")
    ours = {f"{scheme}://{request.get_host()}" for scheme in ("https", request.scheme)}
    if origin is not None and origin not in {*ours, settings.PUBLIC_URL or None}:
        raise PermissionDenied
    watched = set(request.GET.get("watch", "").split(",")) - {""}
    if len(watched) > MOST_WATCHED:
        raise Http404
    return watched


def _own_table(request: PupilRequest, topic: str) -> Table:
    kind, _, key = topic.partition(":")
    if kind == Topic.TABLE and key.isascii() and key.isdigit() and len(key) < 16:
        for pupil in request.pupils:
            for table in _table_of(pupil.pk, pupil.classroom_id, int(key)):
                return table
    raise Http404


@prepared
def _table_of(pupil: int, classroom: int, table: int) -> QuerySet[Table]:
    tables = Table.objects.filter(pk=table, classroom=classroom, seats__pupil=pupil)
    return tables.only("revision", "due_at")


def _grant(
    watched: set[str],
    check_on: list[str],
    ends: Iterable[datetime | None],
    news: dict[str, object],
    tables: list[Table],
) -> HttpResponse:
    now = timezone.now()
    until = min([now + (CHECK_TABLES_EVERY if tables else CHECK_EVERY), *filter(None, ends)])
    return JsonResponse(
        {
            "news": news,
            "watched": sorted(watched),
            "tables": [change_at(table) for table in tables],
            "check_on": check_on,
            "check_in": (until - now).total_seconds(),
        }
    )
