from django.urls import URLPattern, path

from practice.views import course, runs

AGENT = "agent/<uuid:pupil_id>/"

urlpatterns: list[URLPattern] = [
    path(AGENT + "map/", course.course_map, name="course_map"),
    path(AGENT + "mission/<slug:mission>/", course.mission, name="mission"),
    path(AGENT + "practise/", runs.practise, name="practise"),
    path("teach/class/<uuid:classroom_id>/course/", course.class_course, name="class_course"),
]
