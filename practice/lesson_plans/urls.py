from django.urls import URLPattern, path

from practice.lesson_plans import views

PLAN = "teach/class/<uuid:classroom_id>/lesson-plan/<slug:mission>/"

urlpatterns: list[URLPattern] = [
    path(PLAN, views.lesson_plan, name="lesson_plan"),
    path(PLAN + "wall/", views.wall_example, name="wall_example"),
]
