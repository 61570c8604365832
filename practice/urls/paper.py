from django.urls import URLPattern, path

from practice.paper import views as paper
from practice.warm_up import tablet_views, wall_views

CLASS = "teach/class/<uuid:classroom_id>/"
WALL = CLASS + "warm-up/"
TABLET = "agent/<uuid:pupil_id>/warm-up/"

urlpatterns: list[URLPattern] = [
    path("teach/drill/<uuid:drill_id>/worksheet/", paper.worksheet, name="worksheet"),
    path("teach/pupil/<uuid:pupil_id>/parents/", paper.parents_report, name="parents_report"),
    path(CLASS + "parents/", paper.parents_reports, name="parents_reports"),
    path(WALL, wall_views.warm_up, name="warm_up"),
    path(WALL + "start/", wall_views.start, name="start_warm_up"),
    path(WALL + "wall/", wall_views.wall, name="warm_up_wall"),
    path(WALL + "reveal/", wall_views.reveal, name="reveal_way"),
    path(WALL + "end/", wall_views.end, name="end_warm_up"),
    path("warm-up/", tablet_views.join, name="join_warm_up"),
    path(TABLET, tablet_views.own_warm_up, name="own_warm_up"),
    path(TABLET + "send/", tablet_views.send, name="send_way"),
]
