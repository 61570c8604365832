from django.urls import URLPattern, path

from practice.views import lesson, reports

CLASS = "teach/class/<uuid:classroom_id>/"
PUPIL = "teach/pupil/<uuid:pupil_id>/"

urlpatterns: list[URLPattern] = [
    path(CLASS, reports.overview, name="overview"),
    path(CLASS + "set-practice/", reports.set_practice, name="set_practice"),
    path(CLASS + "operations/", reports.operations, name="operations"),
    path(CLASS + "facts/", reports.facts, name="facts"),
    path(CLASS + "over-time/", reports.over_time, name="over_time"),
    path(CLASS + "gradebook/", reports.class_gradebook, name="gradebook"),
    path(CLASS + "lesson/", lesson.lesson, name="lesson"),
    path("teach/drill/<uuid:drill_id>/follow-up/", reports.follow_up, name="follow_up"),
    path(PUPIL, reports.pupil_report, name="pupil_report"),
    path(PUPIL + "facts/", reports.facts, name="pupil_facts"),
    path(PUPIL + "over-time/", reports.over_time, name="pupil_over_time"),
    path(PUPIL + "grades/", reports.pupil_grades, name="pupil_grades"),
    path(PUPIL + "lesson/unlock/", lesson.unlock, name="unlock_in_lesson"),
]
