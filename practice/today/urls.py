from django.urls import URLPattern, path

from practice.today import views

urlpatterns: list[URLPattern] = [path("agent/<uuid:pupil_id>/today/", views.today, name="today")]
