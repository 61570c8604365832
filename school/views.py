from importlib.metadata import version

from django.conf import settings
from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from classrooms.access import Rule, TeacherRequest, for_administrators
from school import health


def healthz(request: HttpRequest) -> HttpResponse:
    found = health.check()
    report = {
        "status": found.status,
        "database": "ok" if found.database else "down",
        "broker": "ok" if found.broker else "down",
        "worker": "ok" if found.worker else "down",
        "disk": "ok" if found.disk else "low",
        "last_backup": found.last_backup,
    }
    return JsonResponse(report, status=200 if found.database else 503)


# Not @for_anyone: that looks up the school's language, in a database that may be down.
healthz.rule = Rule.ANYONE  # type: ignore[attr-defined]


@for_administrators
def status(request: TeacherRequest) -> HttpResponse:
    context = {
        "health": health.check(),
        "database": connection.display_name,
        "uses_redis": bool(settings.REDIS_URL),
        "data_folder": settings.DATA_FOLDER,
        "backup_folder": settings.BACKUP_FOLDER,
        "backup_days": settings.BACKUP_DAYS,
        "release": version("secretcode"),
    }
    return render(request, "school/status.html", context)
