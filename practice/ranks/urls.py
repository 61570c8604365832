from django.urls import URLPattern, path

from practice.ranks import views

CERTIFICATE = "<uuid:pupil_id>/certificate/<int:wing>/"

urlpatterns: list[URLPattern] = [
    path("agent/<uuid:pupil_id>/rank/", views.rank, name="rank"),
    path("agent/" + CERTIFICATE, views.own_certificate, name="own_certificate"),
    path("teach/pupil/" + CERTIFICATE, views.certificate, name="certificate"),
]
