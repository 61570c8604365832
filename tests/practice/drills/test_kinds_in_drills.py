"""The drill form, the drill's page and the trial, with every kind of question."""

from dataclasses import replace

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from games.arithmetic.calculation import ALL, NONE, read_operations
from games.arithmetic.facts import Fact, table_facts
from games.arithmetic.printer import show
from games.arithmetic.puzzles import Kind, Recipe, TileRecipe
from practice.drills import presets
from practice.drills.assigning import set_drill
from practice.drills.forms import form_for
from practice.exercises.catalogue import KINDS
from practice.exercises.mixes import CRACKING, Mix, Part
from practice.models import Drill

DICE = Recipe(ALL, NONE, 4, 9, 1, 30, frozenset({Kind.CRACK, Kind.FEWEST}))
SEVENS = TileRecipe(table_facts([7]), read_operations("+*/"))
SUMS = TileRecipe((Fact.read("8+7"), Fact.read("52-38")))
MIXED = Mix((Part("missing_die", SUMS), Part("hidden_code", SEVENS, 2), Part("crack", DICE)))


@pytest.fixture
def post(as_teacher, classroom):
    def post(preset, **sent):
        url = reverse("practice:new_drill", args=[classroom.uid], query={"preset": preset})
        return as_teacher.post(url, {"title": "Monday", "who": "class"} | sent, follow=True)

    return post


@pytest.fixture
def send(post, monkeypatch):
    """Sends the form as it is shown for a ready-made drill of that mix, with some changes."""

    def send(mix, **changes):
        preset = type("Preset", (), {"key": "own", "title": "Own", "mix": mix})
        monkeypatch.setitem(presets.OFFERED, "own", preset)
        form = form_for(preset)
        return post(
            "own", **{name: form.data[name] for name in form.fields if name in form.data} | changes
        )

    return send


@pytest.mark.parametrize("mix", [MIXED, Mix(MIXED.parts[:2]), Mix(MIXED.parts[:1])])
def test_a_ready_made_mix_is_set_unchanged(send, mix):
    send(mix, length=12)
    assert (Drill.objects.get().mix, Drill.objects.get().length) == (mix, 12)


def test_ticking_kinds_keeps_the_other_parts_as_they_are(send):
    send(Mix(MIXED.parts[::-1]), kinds=["fewest", "hidden_code", "find_slip"])
    assert Drill.objects.get().mix.parts == (
        Part("crack", replace(DICE, kinds=frozenset({Kind.FEWEST}))),
        MIXED.parts[1],
        Part("find_slip", replace(DICE, kinds=frozenset({Kind.CRACK}))),
    )


def test_other_numbers_hold_for_all_the_kinds(send):
    send(Mix(MIXED.parts[:2]), tables=[8], kinds=["crack", "hidden_code"])
    eights = TileRecipe(table_facts([8]))
    assert Drill.objects.get().mix.parts == (Part("crack", eights), Part("hidden_code", eights))


def test_no_kind_or_an_impossible_one_is_refused_with_the_reason(send):
    assert "Tick at least one kind" in send(MIXED, kinds=[]).text
    refused = send(Mix.cracking(DICE), kinds=["every_die"], dice_count=6)
    assert "needs three, four or five dice" in refused.text
    assert not Drill.objects.exists()


@pytest.mark.parametrize("preset", ["times", "tables"])
def test_posts_of_the_released_forms_set_what_they_say(post, preset):
    post(preset, tables=[7], operations=["*", "/"], length=5)
    dice = {"dice_count": 4, "faces": 9, "least_dice": 2, "lowest": 1, "highest": 30}
    post(preset, kinds=["crack", "fewest"], operations=list("+-*/"), length=5, **dice)
    assert [drill.mix for drill in Drill.objects.order_by("pk")] == [
        Mix.cracking(TileRecipe(table_facts([7]))),
        Mix.cracking(DICE),
    ]


def test_the_drills_page_names_each_part_that_is_dealt_with_its_own_numbers(send):
    def parts(length):
        listed = send(MIXED, length=length).text.split('class="parts plain">')[1].split("</ul>")[0]
        return [" ".join(strip_tags(part).split()) for part in listed.split("</li>")[:-1]]

    assert parts(10) == [
        "Missing die + − 2 facts",
        "Hidden code × ÷ Times tables: 7",
        "Crack the code · Use the fewest dice + − × ÷ Codes 1 to 30",
    ]
    assert len(parts(2)) == 2


@pytest.mark.parametrize("mix", [Mix.cracking(DICE), Mix.cracking(SEVENS)], ids=["dice", "tables"])
def test_all_the_kinds_can_be_set_together_and_tried(send, as_teacher, mix):
    on_dice = mix.parts[0].numbers is DICE
    offered = [key for key, kind in KINDS.items() if kind.in_drills]
    kinds = [key for key in offered if on_dice or key == "crack" or key not in CRACKING]
    send(mix, kinds=kinds, length=len(kinds))
    drill = Drill.objects.get()
    tried = set()
    for at in range(1, drill.length + 1):
        page = as_teacher.get(reverse("practice:trial", args=[drill.uid]), {"at": at})
        tried.add(page.context["question"].kind)
        assert 'id="pad"' in page.text
        assert "puzzle over" in as_teacher.post(page.context["give_up_url"]).text
    assert tried >= set(kinds) - CRACKING
    assert not on_dice or tried == set(kinds)


def test_a_worksheets_rules_name_the_questions_that_they_are_for(as_teacher, classroom):
    kinds = "crack", "hidden_code", "every_die", "missing_signs", "find_slip", "case_notes"
    mix = Mix(tuple(Part(kind, DICE) for kind in kinds))
    drill = set_drill(classroom=classroom, title="All", mix=mix, length=7)
    page = as_teacher.get(reverse("practice:worksheet", args=[drill.uid]))
    sheet, key = (" ".join(strip_tags(part).split()) for part in page.text.split("answer-key"))
    assert "1 7 Make the code with + − × ÷. Use each number at most once." in sheet
    assert "3 Make the code with + − × ÷. Use every number once." in sheet
    assert "shortest" not in key
    for question in page.context["questions"][1:4]:
        answer = KINDS[question.kind].solution(question)
        assert f"{show(answer)} = {question.code}" in key
        assert f"{show(answer)} = {question.code}" not in sheet


@pytest.mark.parametrize("preset", presets.OFFERED.values(), ids=presets.OFFERED)
def test_each_ready_made_drill_passes_through_its_form_unchanged(preset):
    form = form_for(preset)
    assert form.is_valid()
    assert form.mix() == preset.mix
