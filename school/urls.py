from django.urls import include, path

from school import views

urlpatterns = [
    path("healthz", views.health, name="health"),
    path("", include("classrooms.urls")),
    path("", include("practice.urls")),
]
