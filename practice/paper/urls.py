from django.urls import URLPattern, path

from practice.paper import views

CLASS = "teach/class/<uuid:classroom_id>/"

urlpatterns: list[URLPattern] = [
    path("teach/drill/<uuid:drill_id>/worksheet/", views.worksheet, name="worksheet"),
    path("teach/pupil/<uuid:pupil_id>/parents/", views.parents_report, name="parents_report"),
    path(CLASS + "parents/", views.parents_reports, name="parents_reports"),
    path("teach/class/<uuid:classroom_id>/worksheet/", views.new_worksheet, name="new_worksheet"),
]
