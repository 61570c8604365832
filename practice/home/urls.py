from django.urls import URLPattern, path

from practice.home import views

urlpatterns: list[URLPattern] = [
    path("", views.front_door, name="front_door"),
    path("agent/<uuid:pupil_id>/", views.home, name="home"),
]
