from django.urls import URLPattern, path

from classrooms.views.pupils import unlock
from practice.lesson import views

urlpatterns: list[URLPattern] = [
    path("teach/class/<uuid:classroom_id>/lesson/", views.lesson, name="lesson"),
    path("pupil/<uuid:pupil_id>/still-stuck/", views.still_stuck, name="still_stuck"),
    path(
        "teach/pupil/<uuid:pupil_id>/lesson/unlock/",
        unlock,
        {"back_to": "practice:lesson"},
        name="unlock_in_lesson",
    ),
]
