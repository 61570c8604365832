from django.urls import URLPattern, path

from practice.puzzles import run_views, trial_views, tutorial_views, views

PUZZLE = "puzzle/<uuid:puzzle_id>/"
DRILL = "teach/drill/<uuid:drill_id>/"
TUTORIAL = "agent/<uuid:pupil_id>/mission/<slug:mission>/learn/"

urlpatterns: list[URLPattern] = [
    path(PUZZLE, views.puzzle, name="puzzle"),
    path(PUZZLE + "answer/", views.answer, name="answer"),
    path(PUZZLE + "hint/", views.hint, name="hint"),
    path(PUZZLE + "stuck/", views.stuck, name="stuck"),
    path(PUZZLE + "give-up/", views.give_up, name="give_up"),
    path("run/<uuid:run_id>/", run_views.run, name="run"),
    path("run/<uuid:run_id>/pass/", run_views.pass_tablet, name="pass_tablet"),
    path(TUTORIAL, tutorial_views.learn, name="learn"),
    path(TUTORIAL + "answer/", tutorial_views.answer, name="learn_answer"),
    path(DRILL + "try/", trial_views.trial, name="trial"),
    path(DRILL + "try/answer/", trial_views.answer, name="trial_answer"),
    path(DRILL + "try/hint/", trial_views.hint, name="trial_hint"),
    path(DRILL + "try/stuck/", trial_views.stuck, name="trial_stuck"),
]
