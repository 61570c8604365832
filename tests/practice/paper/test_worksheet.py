from dataclasses import replace

import pytest
from django.urls import reverse

from games.arithmetic.calculation import read_operations
from games.arithmetic.checker import check
from games.arithmetic.facts import table_facts
from games.arithmetic.printer import show
from games.arithmetic.puzzles import Kind, TileRecipe
from practice.drills.assigning import set_drill
from practice.exercises.mixes import Mix
from practice.exercises.tags import solution
from tests.cast import signed_in
from tests.practice.paper.work import EVERY_KIND

TILES = TileRecipe(table_facts([7], read_operations("/")))
BRACKETS = replace(EVERY_KIND, kinds=frozenset({Kind.CRACK}), brackets=True)


def url_of(classroom, recipe):
    drill = set_drill(
        classroom=classroom, title="<b>Monday</b>", mix=Mix.cracking(recipe), length=18
    )
    return reverse("practice:worksheet", args=[drill.uid])


@pytest.mark.parametrize(
    "recipe", [EVERY_KIND, TILES, BRACKETS], ids=["kinds", "tiles", "brackets"]
)
def test_the_key_cracks_each_puzzle_and_the_sheet_gives_none_away(as_teacher, classroom, recipe):
    response = as_teacher.get(url_of(classroom, recipe))
    sheet, key = response.text.split("answer-key")
    assert len(response.context["questions"]) == sheet.count("paper-code") == 18
    assert "<b>Monday" not in response.text
    for puzzle in response.context["questions"]:
        if puzzle.fewest is None:
            assert solution(puzzle) is None
            continue
        way = show(solution(puzzle))
        verdict = check(way, puzzle.dice, puzzle.code, must_use=puzzle.must_use)
        assert (verdict.correct, verdict.dice_used) == (True, puzzle.fewest)
        assert f"{way} = {puzzle.code}" in key
        assert way not in sheet


def test_a_reprint_is_the_same_and_another_version_is_not(as_teacher, classroom):
    url = url_of(classroom, TILES)
    first, again, other = (
        as_teacher.get(url, {"version": version}).context["questions"] for version in "A?B"
    )
    assert first == again != other


def test_it_follows_the_class_and_not_the_teacher(as_teacher, classroom):
    classroom.language = "de"
    classroom.save()
    chrome, *sheets = as_teacher.get(url_of(classroom, TILES)).text.split("<article")
    assert '<html lang="en"' in chrome
    assert all('lang="de"' in sheet and "÷" not in sheet for sheet in sheets)
    assert "56 : 7 = 8" in sheets[1]


def test_another_teacher_gets_no_worksheet(other_teacher, classroom):
    assert signed_in(other_teacher).get(url_of(classroom, TILES)).status_code == 404
