"""What every pupil's page asks every few seconds: is the class paused, or called somewhere?"""

from collections.abc import Iterable
from datetime import timedelta

from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone

from classrooms.access import PupilRequest, for_anyone, for_pupils
from classrooms.models import Pupil
from classrooms.tablets import tablet_of
from practice.models.play import Call
from practice.play.quick import answered_quickly

# Long enough for a tablet that was asleep, short enough not to reach into the next lesson.
CALLS_LAST = timedelta(minutes=10)
# Written out because building this query with the ORM costs several times as much as running it.
NEWS = """
    SELECT c.paused_until > %s, called.expires_at > %s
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
        cursor.execute(NEWS, [now, now, tablet_of(request), now])
        rows = cursor.fetchall()
    if not rows:
        return None
    if any(paused for paused, _called in rows):
        return JsonResponse({"paused": True})
    if any(called for _paused, called in rows):
        return JsonResponse({"go": reverse("practice:follow_call")})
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
    return redirect(call.path) if call else redirect("practice:home", request.pupils[0].uid)
