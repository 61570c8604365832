from django.urls import URLPattern, path

from practice.drills import pupil_views

AGENT = "agent/<uuid:pupil_id>/"

urlpatterns: list[URLPattern] = [
    path(AGENT + "drill/<uuid:drill_id>/", pupil_views.start_drill, name="start_drill"),
    path(AGENT + "practise/<slug:preset>/", pupil_views.start_practice, name="start_practice"),
]
