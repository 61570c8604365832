from django.urls import path

from practice.play.wuerfelhelden import views

urlpatterns = [path("agent/<uuid:pupil_id>/album/", views.album, name="album")]
