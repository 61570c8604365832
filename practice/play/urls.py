from importlib import import_module

from django.urls import path

from practice.play import class_views, lobby_views, table_views
from practice.play.offers import all_offers

TABLE = "table/<uuid:table_id>/"
PLAY = "agent/<uuid:pupil_id>/play/"
GAMES = "teach/class/<uuid:classroom_id>/games/"

urlpatterns = [
    path(TABLE, table_views.table, name="table"),
    path(TABLE + "poll/", table_views.poll, name="table_poll"),
    path(TABLE + "move/", table_views.move, name="table_move"),
    path(TABLE + "accept/<uuid:pupil_id>/", table_views.accept, name="accept_invitation"),
    path(TABLE + "leave/<uuid:pupil_id>/", table_views.leave, name="leave_table"),
    path(TABLE + "take-back/", table_views.take_back, name="take_seat_back"),
    path(TABLE + "play-without/", table_views.play_without, name="play_without"),
    path(TABLE + "start/", table_views.start_now, name="table_start"),
    path(TABLE + "here/", table_views.here, name="table_here"),
    path(TABLE + "hurry/", table_views.hurry, name="table_hurry"),
    path(PLAY, lobby_views.lobby, name="lobby"),
    path(PLAY + "computer/", lobby_views.play_computer, name="play_computer"),
    path(PLAY + "waiting/", lobby_views.game_calls, name="game_calls"),
    path(PLAY + "<uuid:set_game_id>/", lobby_views.play_set_game, name="play_set_game"),
    path(GAMES, class_views.class_games, name="class_games"),
    path(GAMES + "here/", class_views.who_is_here, name="who_is_here"),
    path(GAMES + "start/", class_views.start_games, name="play_now"),
    path(GAMES + "rules/", class_views.game_rules, name="game_rules"),
    path(GAMES + "tables/", class_views.class_tables, name="class_tables"),
    path(GAMES + "projector/", class_views.projector, name="projector"),
    path(GAMES + "last-round/", class_views.last_round, name="last_round"),
    path(GAMES + "stop-earlier/", class_views.stop_earlier_games, name="stop_earlier_games"),
    path(GAMES + "call/", class_views.call_to_tables, name="call_to_tables"),
    path("teach/" + TABLE, class_views.steer_table, name="steer_table"),
]
for offer in all_offers().values():
    if offer.urls:
        urlpatterns += import_module(offer.urls).urlpatterns
