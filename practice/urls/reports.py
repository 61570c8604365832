from django.urls import URLPattern, path

from practice.views import reports

CLASS = "teach/class/<uuid:classroom_id>/"

urlpatterns: list[URLPattern] = [
    path(CLASS, reports.overview, name="overview"),
    path(CLASS + "gradebook/", reports.class_gradebook, name="gradebook"),
    path("teach/pupil/<uuid:pupil_id>/", reports.pupil_report, name="pupil_report"),
]
