from importlib.metadata import version

from django.conf import settings
from django.contrib import messages
from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from classrooms.access import Rule, TeacherRequest, for_administrators
from school import clock, health
from school.backups import shelf


def health_report(found: health.Health) -> HttpResponse:
    return JsonResponse(found.report(), status=200 if found.database else 503)


def healthz(request: HttpRequest) -> HttpResponse:
    return health_report(health.check())


# Not @for_anyone: that looks up the school's language, in a database that may be down.
healthz.rule = Rule.ANYONE  # type: ignore[attr-defined]


@for_administrators
def status(request: TeacherRequest) -> HttpResponse:
    now = timezone.now()
    context = {
        "now": now,
        "dated_in_future": shelf.dated_in_future(now=now),
        "health": health.check(),
        "database": connection.display_name,
        "uses_redis": bool(settings.REDIS_URL),
        "data_folder": settings.DATA_FOLDER,
        "backup_folder": settings.BACKUP_FOLDER,
        "newest_in_folder": shelf.newest(),
        "backup_days": settings.BACKUP_DAYS,
        "release": version("secretcode"),
    }
    return render(request, "school/status.html", context)


@for_administrators
@require_POST
def confirm_date(request: TeacherRequest) -> HttpResponse:
    now = timezone.now()
    # The page may be from before another jump.
    if request.POST.get("today") == str(timezone.localdate(now)):
        clock.confirm(now=now)
    else:
        messages.error(request, _("The server’s date has changed. Please check it again."))
    return redirect("status")
