from django.urls import URLPattern, path

from practice.heist import tablet_views, wall_views

WALL = "teach/class/<uuid:classroom_id>/heist/"
TABLET = "agent/<uuid:pupil_id>/heist/"

urlpatterns: list[URLPattern] = [
    path(TABLET + "answer/", tablet_views.answer, name="heist_answer"),
    path(WALL, wall_views.wall, name="heist"),
    path(WALL + "start/", wall_views.start, name="start_heist"),
    path(WALL + "stop/", wall_views.stop, name="stop_heist"),
    path(WALL + "codes/", wall_views.codes, name="heist_codes"),
    path("heist/", tablet_views.join, name="join_heist"),
    path(TABLET, tablet_views.own_heist, name="own_heist"),
    path(TABLET + "roll/", tablet_views.roll, name="heist_roll"),
    path(TABLET + "pass/", tablet_views.pass_roll, name="heist_pass"),
    path(TABLET + "stuck/", tablet_views.stuck, name="heist_stuck"),
]
