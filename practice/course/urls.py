from django.urls import URLPattern, path

from practice.course import views

AGENT = "agent/<uuid:pupil_id>/"

urlpatterns: list[URLPattern] = [
    path(AGENT + "map/", views.course_map, name="course_map"),
    path(AGENT + "mission/<slug:mission>/", views.mission, name="mission"),
    path(AGENT + "practise/", views.practise, name="practise"),
    path("teach/class/<uuid:classroom_id>/course/", views.class_course, name="class_course"),
    path("teach/pupil/<uuid:pupil_id>/course/", views.pupil_course, name="pupil_course"),
]
