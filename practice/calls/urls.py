from django.urls import URLPattern, path

from practice.calls import views

urlpatterns: list[URLPattern] = [
    path("pulse/", views.pulse, name="pulse"),
    path("called/", views.follow_call, name="follow_call"),
]
