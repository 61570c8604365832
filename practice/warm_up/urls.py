from django.urls import URLPattern, path

from practice.warm_up import tablet_views, wall_views

WALL = "teach/class/<uuid:classroom_id>/warm-up/"
TABLET = "agent/<uuid:pupil_id>/warm-up/"

urlpatterns: list[URLPattern] = [
    path(WALL, wall_views.warm_up, name="warm_up"),
    path(WALL + "start/", wall_views.start, name="start_warm_up"),
    path(WALL + "wall/", wall_views.wall, name="warm_up_wall"),
    path(WALL + "reveal/", wall_views.reveal, name="reveal_way"),
    path(WALL + "end/", wall_views.end, name="end_warm_up"),
    path("warm-up/", tablet_views.join, name="join_warm_up"),
    path(TABLET, tablet_views.own_warm_up, name="own_warm_up"),
    path(TABLET + "send/", tablet_views.send, name="send_way"),
    path(TABLET + "stuck/", tablet_views.stuck, name="warm_up_stuck"),
]
