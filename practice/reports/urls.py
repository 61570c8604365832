from django.urls import URLPattern, path

from practice.reports import all_classes, progress_views, views

CLASS = "teach/class/<uuid:classroom_id>/"
PUPIL = "teach/pupil/<uuid:pupil_id>/"

urlpatterns: list[URLPattern] = [
    path("teach/all-classes/", all_classes.all_classes, name="all_classes"),
    path(CLASS, views.overview, name="overview"),
    path(CLASS + "set-practice/", views.set_practice, name="set_practice"),
    path(CLASS + "operations/", views.operations, name="operations"),
    path(CLASS + "facts/", views.facts, name="facts"),
    path(CLASS + "over-time/", progress_views.progress, name="over_time"),
    path(CLASS + "gradebook/", views.class_gradebook, name="gradebook"),
    path("teach/drill/<uuid:drill_id>/follow-up/", views.follow_up, name="follow_up"),
    path(PUPIL, views.pupil_report, name="pupil_report"),
    path(PUPIL + "facts/", views.facts, name="pupil_facts"),
    path(PUPIL + "over-time/", progress_views.progress, name="pupil_over_time"),
    path(PUPIL + "grades/", views.pupil_grades, name="pupil_grades"),
]
