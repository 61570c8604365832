"""A game as an assignment."""

from dataclasses import asdict
from uuid import UUID, uuid5

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from classrooms.access import TeacherRequest, for_teachers, own_classroom
from classrooms.changes import Topic, announce
from practice.models.play import GameRules
from practice.play.access import own_set_game
from practice.play.class_forms import SetGameForm, limits_of
from practice.play.option_forms import options_in
from practice.play.results import FEWEST_ROLLS, game_grades


@for_teachers
def new_set_game(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    classroom = own_classroom(request.teacher, classroom_id)
    data = request.POST if request.method == "POST" else None
    form = SetGameForm(data, initial=limits_of(GameRules.of(classroom)))
    if not form.is_valid():
        context = {"classroom": classroom, "form": form, "fewest_rolls": FEWEST_ROLLS}
        return render(request, "practice/play/new_set_game.html", context)
    set_game, _new = classroom.set_games.get_or_create(
        uid=uuid5(classroom.uid, form.cleaned_data["occasion"].hex),
        defaults={
            "settings": asdict(options_in(form.cleaned_data)),
            "due_on": form.cleaned_data["due_on"],
        },
    )
    announce(Topic.CLASS.of(classroom.pk))
    return redirect("practice:set_game", set_game.uid)


@for_teachers
def set_game(request: TeacherRequest, set_game_id: UUID) -> HttpResponse:
    set_game = own_set_game(request.teacher, set_game_id)
    pupils = list(set_game.classroom.pupils.order_by("name"))
    context = {
        "classroom": set_game.classroom,
        "set_game": set_game,
        "grades": game_grades(pupils, [set_game])[set_game],
    }
    return render(request, "practice/play/set_game.html", context)


@for_teachers
@require_POST
def withdraw_set_game(request: TeacherRequest, set_game_id: UUID) -> HttpResponse:
    set_game = own_set_game(request.teacher, set_game_id)
    set_game.withdrawn = request.POST.get("withdrawn") != "no"
    set_game.save(update_fields=["withdrawn"])
    announce(Topic.CLASS.of(set_game.classroom_id))
    return redirect("practice:set_game", set_game_id)
