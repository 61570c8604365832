from django.urls import URLPattern, path

from practice.set_work import new_views, pupil_views, views

CLASS = "teach/class/<uuid:classroom_id>/"
WORK = "teach/work/<uuid:assignment_id>/"
DRILL = "teach/drill/<uuid:drill_id>/"
SET_GAME = "teach/set-game/<uuid:set_game_id>/"

urlpatterns: list[URLPattern] = [
    path("work/<uuid:assignment_id>/", pupil_views.link, name="work_link"),
    path("agent/<uuid:pupil_id>/work/<uuid:assignment_id>/", pupil_views.own_work, name="own_work"),
    path(CLASS + "drills/new/", new_views.new_work, {"kind": "drill"}, "new_drill"),
    path(CLASS + "drills/preview/", new_views.preview_drill, name="preview_drill"),
    path(CLASS + "games/set/", new_views.new_work, {"kind": "game"}, "new_set_game"),
    path(CLASS + "work/mission/", new_views.new_work, {"kind": "mission"}, "new_mission"),
    path(CLASS + "work/check/", new_views.new_work, {"kind": "check"}, "new_check"),
    path(CLASS + "work/minutes/", new_views.new_work, {"kind": "minutes"}, "new_minutes"),
    path(WORK, views.assignment, name="assignment"),
    path(WORK + "withdraw/", views.withdraw, name="withdraw_work"),
    path(WORK + "again/", views.set_again, name="set_again"),
    path(DRILL, views.assignment, name="drill"),
    path(DRILL + "withdraw/", views.withdraw, name="withdraw"),
    path(DRILL + "reopen/", views.set_again, name="reopen"),
    path(SET_GAME, views.assignment, name="set_game"),
    path(SET_GAME + "withdraw/", views.withdraw, name="withdraw_set_game"),
]
