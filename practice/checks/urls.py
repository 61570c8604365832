from django.urls import URLPattern, path

from practice.checks import grouping, pupil_views, teacher_views

AGENT = "agent/<uuid:pupil_id>/"
CHECK = "check/<uuid:check_id>/"

urlpatterns: list[URLPattern] = [
    path(CHECK + "answer/", pupil_views.answer, name="check_answer"),
    path(CHECK + "next/", pupil_views.show_next, name="check_next"),
    path(CHECK, pupil_views.page, name="check"),
    path(AGENT + "check/", pupil_views.door, name="check_door"),
    path(AGENT + "mission/<slug:mission>/shortcut/", pupil_views.shortcut, name="shortcut"),
    path("teach/class/<uuid:classroom_id>/checks/", teacher_views.of_class, name="class_checks"),
    path(
        "teach/class/<uuid:classroom_id>/groups/suggest/",
        grouping.suggest_groups,
        name="suggest_groups",
    ),
    path("teach/" + CHECK, teacher_views.one_check, name="check_report"),
]
