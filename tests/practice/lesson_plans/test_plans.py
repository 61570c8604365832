import re

import pytest
from django.urls import reverse
from django.utils import translation
from django.utils.html import escape

from games.arithmetic.checker import check
from practice.course.missions import MISSIONS, WINGS
from practice.lesson_plans.plans import plan_for, plans_in


def is_true(equation):
    """The checker's verdict, with the line's own numbers as the dice."""
    line, result = equation.split("=")
    verdict = check(line, [int(number) for number in re.findall(r"\d+", line)], int(result))
    assert verdict.problem in (None, "wrong_value", "needs_brackets"), equation
    return verdict.correct


def address(page, classroom, key):
    return reverse(f"practice:{page}", args=[classroom.uid, key])


def test_each_mission_has_a_plan_of_its_own():
    assert [key for wing in WINGS for key in plans_in(wing)] == list(MISSIONS)
    plans = list(map(plan_for, MISSIONS.values()))
    assert all(len(plan.slips) >= 2 and len(plan.questions) >= 2 for plan in plans)
    texts = [text for plan in plans for text in plan.texts]
    assert len(set(texts)) == len(texts)
    # An equation inside a sentence would escape the checker.
    assert [text for text in texts if "=" in text] == []


@pytest.mark.parametrize("key", MISSIONS)
def test_answers_are_true_and_slips_are_false(key):
    plan = plan_for(MISSIONS[key])
    for question in plan.questions:
        assert question.answers
        assert all(map(is_true, question.answers)), question.ask
    for slip in plan.slips:
        assert all(map(is_true, slip.right)), slip.advice
        assert not (slip.wrong and is_true(slip.wrong)), slip.advice


@pytest.mark.parametrize("language", ["de", "fr", "es", "zh-hans"])
def test_a_translation_keeps_the_numbers_and_signs(language):
    def maths(text):
        return sorted(re.findall(r"[0-9]+|[+−×÷²]", text))

    with translation.override(language):
        texts = (text for mission in MISSIONS.values() for text in plan_for(mission).texts)
        assert [text for text in texts if maths(translation.gettext(text)) != maths(text)] == []


def test_the_course_page_leads_to_every_plan(as_teacher, classroom):
    course = as_teacher.get(reverse("practice:class_course", args=[classroom.uid])).text
    for key, mission in MISSIONS.items():
        assert address("lesson_plan", classroom, key) in course
        page = as_teacher.get(address("lesson_plan", classroom, key)).text
        assert escape(plan_for(mission).aim) in page
    assert as_teacher.get(address("lesson_plan", classroom, "nothing")).status_code == 404


def test_the_plan_is_in_the_teachers_language_and_the_wall_in_that_of_the_class(
    as_teacher, classroom
):
    classroom.language = "de"
    classroom.save()
    plan = as_teacher.get(address("lesson_plan", classroom, "tables")).text
    assert "Start with 5 rows of 8." in plan
    assert "5 · 8 = 40" in plan
    assert "×" not in plan.split("<article")[1]
    wall = as_teacher.get(address("wall_example", classroom, "tables"), {"at": 1}).text
    assert '<html lang="de"' in wall
    assert "5 · 8 = 40" in wall
    assert "2 · 8 = 16" not in wall
