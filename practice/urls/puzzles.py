from django.urls import URLPattern, path

from practice.views import home, puzzles

AGENT = "agent/<uuid:pupil_id>/"
PUZZLE = "puzzle/<uuid:puzzle_id>/"

urlpatterns: list[URLPattern] = [
    path("", home.front_door, name="front_door"),
    path(AGENT, home.home, name="home"),
    path(PUZZLE, puzzles.puzzle, name="puzzle"),
    path(PUZZLE + "answer/", puzzles.answer, name="answer"),
    path(PUZZLE + "hint/", puzzles.hint, name="hint"),
    path(PUZZLE + "give-up/", puzzles.give_up, name="give_up"),
]
