from django.urls import URLPattern, path

from practice.homework import views

HOMEWORK = "teach/class/<uuid:classroom_id>/homework/"

urlpatterns: list[URLPattern] = [
    path(HOMEWORK, views.homework, name="homework"),
    path(HOMEWORK + "letters/", views.letters_home, name="letters_home"),
]
