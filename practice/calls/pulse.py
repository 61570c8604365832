"""What every pupil's page asks every few seconds: is there a pause, a call or an invitation?"""

from collections.abc import Iterable
from datetime import timedelta
from uuid import UUID

from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import resolve, reverse
from django.utils import timezone

from classrooms.access import PupilRequest, for_anyone, for_pupils
from classrooms.models import Pupil
from classrooms.tablets import tablet_of
from practice.calls.quick import answered_quickly
from practice.models.play import Call

# Long enough for a tablet that was asleep, short enough not to reach into the next lesson.
CALLS_LAST = timedelta(minutes=10)
# Written out because building this query with the ORM costs several times as much as running it.
NEWS = """
    SELECT c.paused_until > %s, called.expires_at > %s, (
        SELECT t.uid
        FROM games_table t
        JOIN games_seat seat ON seat.table_id = t.id AND seat.pupil_id = p.id AND seat.invited
        WHERE t.classroom_id = c.id AND t.status = 'waiting' AND t.due_at > %s
        ORDER BY t.due_at
        LIMIT 1
    )
    FROM classrooms_signin here
    JOIN classrooms_pupil p ON p.id = here.pupil_id
    JOIN classrooms_classroom c ON c.id = p.classroom_id
    LEFT JOIN practice_call called ON called.pupil_id = p.id
    WHERE here.tablet = %s AND here.expires_at > %s
"""


def call_pupils(*, pupils: Iterable[Pupil], path: str) -> None:
    """Their tablets go to this page by themselves, once."""
    expires_at = timezone.now() + CALLS_LAST
    Call.objects.bulk_create(
        [Call(pupil=pupil, path=path, expires_at=expires_at) for pupil in pupils],
        update_conflicts=True,
        unique_fields=["pupil"],
        update_fields=["path", "expires_at"],
    )


def drop_calls(*, path: str, pupils: Iterable[Pupil] | None = None) -> None:
    calls = Call.objects.filter(path=path)
    (calls if pupils is None else calls.filter(pupil__in=pupils)).delete()


def _news(request: HttpRequest) -> HttpResponse | None:
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    with connection.cursor() as cursor:
        cursor.execute(NEWS, [now, now, now, tablet_of(request), now])
        rows = cursor.fetchall()
    if not rows:
        return None
    paused, called, invitations = zip(*rows, strict=True)
    if any(paused):
        return JsonResponse({"paused": True})
    if any(called):
        return JsonResponse({"go": reverse("practice:follow_call")})
    for table in filter(None, invitations):
        return JsonResponse({"invited": reverse("practice:table", args=[UUID(str(table))])})
    return HttpResponse(status=204)


@answered_quickly(_news)
@for_anyone
def pulse(request: HttpRequest) -> HttpResponse:
    """Reached when nobody is signed in, so that a child's page does not stay on the screen."""
    return JsonResponse({"go": reverse("classrooms:names")})


@for_pupils
def follow_call(request: PupilRequest) -> HttpResponse:
    calls = Call.objects.filter(pupil__in=request.pupils)
    call = calls.filter(expires_at__gt=timezone.now()).order_by("expires_at").last()
    calls.delete()
    pupil = request.pupils[0]
    # The pupil may have gone to another class since the call.
    table_id = resolve(call.path).kwargs.get("table_id") if call else None
    if not call or (table_id and not pupil.classroom.tables.filter(uid=table_id).exists()):
        return redirect("practice:home", pupil.uid)
    return redirect(call.path)
