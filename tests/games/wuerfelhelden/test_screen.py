import re
from dataclasses import replace

import pytest
from django.contrib.staticfiles import finders
from django.urls import reverse

from classrooms.models import Pupil
from games.tables.catalogue import state_of
from games.tables.wuerfelhelden import GAME
from games.tables.wuerfelhelden.story import result_of
from games.tables.wuerfelhelden.villains import VILLAINS
from games.wuerfelhelden import rules
from games.wuerfelhelden.dice import Face, Pool
from games.wuerfelhelden.state import Lead
from practice.play.moves import skip_turn
from tests.cast import tablet_with
from tests.games.wuerfelhelden.seating import table_showing
from tests.games.wuerfelhelden.table import NINE, game, rolled, turns
from tests.pages import translatable, unmarked


def page_of(client, table):
    return client.get(reverse("practice:table", args=[table.uid])).text


def post(client, table, **form):
    client.post(reverse("practice:table_move", args=[table.uid]), {"version": table.version} | form)
    table.refresh_from_db()


@pytest.mark.parametrize(
    ("start", "rolls", "said"),
    [
        (game(), ["ccc"], ["No swords, so the coins count double!", ("coin", 6)]),
        (game(), ["1cg"], ["1 sword takes the lead!", ("coin", 1), ("gain-yellow", 1)]),
        (game(), ["111", "221"], ["5 swords beat 3 and take the lead!"]),
        (game(), ["111", "111"], ["Not enough swords to beat 3."]),
        (game(), ["333", "111"], ["Not enough swords to beat 9."]),
        (game(2), ["333", "ccc", "111"], ["Still in the lead, now with 3 swords."]),
        (game(2), ["333", "ccc", "ggg"], ["No swords: the lead is lost.", ("gain-yellow", 3)]),
        (
            game(dice=NINE),
            ["ggggxxxxx"],
            ["No luck this time.", ("gain-yellow", 0), ("gain-red", 0), ("cross", -5)],
        ),
        (
            game(dice=Pool(3, 1)),
            ["gggg"],
            ["More dice for the next turn!", ("gain-yellow", 2), ("gain-red", 1)],
        ),
    ],
)
def test_a_turn_ends_in_one_sentence_and_pictures_of_the_rest(start, rolls, said):
    result = result_of(turns(start, *rolls).last_turn)
    assert [result.sentence, *((gain.face, gain.count) for gain in result.gains)] == said


@pytest.mark.parametrize(
    ("roll", "said"),
    [("332", "Oh no, 8 swords beat your 6!"), ("222", "So far you are still in the lead!")],
)
def test_a_leader_who_watches_is_told_what_the_dice_mean(as_mia, mia, ben, roll, said):
    table = table_showing(rolled(turns(game(2), "222"), roll), mia, ben)
    assert said in page_of(as_mia, table)
    assert said not in page_of(tablet_with(ben), table)


def test_every_villain_has_a_name_and_every_picture_is_there():
    assert list(VILLAINS) == list(range(1, rules.VILLAINS + 1))
    pictures = [villain.picture for villain in VILLAINS.values()]
    assert all(map(finders.find, pictures + [f"art/faces/{face}.svg" for face in Face]))


def test_the_screen_shows_dice_stock_coins_posters_and_the_leader(as_mia, mia, ben):
    table = table_showing(turns(game(3), "3cg", "ccc"), mia, ben, "easy")
    page = page_of(as_mia, table)
    assert "White: 3, yellow: 1, red: 0" in page
    assert "White: 0, yellow: 2, red: 3" in page
    assert 'alt="Coins:"> <b>6</b>' in page
    assert "Then: " + "<b>10</b> " * 5 + "<b>15</b>" in page
    assert (page.count("hero-marker"), page.count('id="marker-0"')) == (1, 1)
    assert "One last chance to beat it!" in page_of(tablet_with(ben), table)


@pytest.mark.parametrize(
    ("rolls", "said"),
    [(["333"], "Stay ahead to win the poster!"), (["333", "ccc"], "Now the new swords count.")],
)
def test_a_leader_is_not_asked_to_beat_their_own_swords(as_mia, mia, ben, rolls, said):
    page = page_of(as_mia, table_showing(turns(game(2), *rolls), mia, ben))
    assert "<span>You lead</span>" in page
    assert said in page
    assert "to beat it" not in page


def test_what_is_won_and_lost_has_words():
    result = result_of(turns(game(dice=Pool(3, 3)), "1cggxc").last_turn)
    assert [gain.words for gain in result.gains] == [
        "+2 coins",
        "none left to win",
        "+1 die",
        "−1 die",
    ]


def against(swords, roll, **more):
    return replace(rolled(game(2, **more), roll), lead=Lead(seat=1, swords=swords))


@pytest.mark.parametrize(
    ("state", "said", "pointed"),
    [
        (game(2), "Roll your dice!", ["roll"]),
        (rolled(game(2), "13c"), "Tap each die with an arrow.", ["0", "2"]),
        (rolled(game(2), "23g"), "Good dice!", ["keep"]),
        (replace(rolled(game(2), "11c"), rolls_left=0), "your last roll", ["keep"]),
        (against(7, "gg3"), "Keep a + and", ["keep"]),
        (against(7, "232"), "Go for more swords!", ["0", "2"]),
        (against(9, "333"), "You can’t roll more swords.", ["keep"]),
        (replace(against(6, "cg2x", dice=Pool(3, 1)), round=2), "An X loses its die. Tap", ["3"]),
        (rolled(turns(game(2), "333", "ccc"), "c3g"), "Go for more swords!", ["0"]),
        (turns(game(2), "333"), "Stay in the lead", []),
        (turns(game(2), "ccc", "ccc"), "One sword is enough", []),
    ],
)
def test_only_a_first_game_is_guided(as_mia, mia, state, said, pointed):
    first = table_showing(state, mia, "easy")
    page = page_of(as_mia, first)
    assert said in page
    assert (
        re.findall(r'pointed"[^=]*(?:type="checkbox" )?name="\w+" value="(\w+)"', page) == pointed
    )
    keep_is_yellow = bool(re.search(r'primary[^>]*value="keep"', page))
    assert keep_is_yellow == (pointed == ["keep"])
    assert 'data-keep="rules">' in page
    first.status = "finished"
    first.save()
    page = page_of(as_mia, table_showing(state, mia, "easy"))
    assert said not in page
    assert "pointed" not in page


@pytest.mark.parametrize(
    "form",
    [
        {"move": "pass"},
        {"move": "roll"},
        {"move": "reroll"},
        *(
            {"move": "reroll", "die": die}
            for die in (["3"], ["-1"], ["0", "0"], ["²"], ["9" * 5000])
        ),
    ],
)
def test_a_move_that_the_rules_do_not_offer_changes_nothing(as_mia, mia, form):
    state = rolled(game(2), "1cg")
    table = table_showing(state, mia, "easy")
    post(as_mia, table, **form)
    assert state_of(table) == state


def test_a_villain_caught_on_another_players_move_goes_into_the_album(as_mia, mia, ben):
    table = table_showing(turns(game(3), "333", "ccc"), mia, "easy", ben)
    skip_turn(table=table, version=table.version)
    assert "This turn was skipped." in page_of(as_mia, table)
    for move in ("roll", "keep"):
        post(as_mia, table, move=move)
    assert list(mia.villains.values_list("villain", "worth")) == [(1, 5)]
    assert not ben.villains.exists()
    album = as_mia.get(reverse("practice:album", args=[mia.uid])).text
    assert "Sock Bandit" in album
    assert album.count("Not caught yet") == 11


def test_a_shared_win_names_both(as_mia, mia, ben):
    state = turns(rules.last_round(game(2)), "ccc", "ccc")
    assert "A shared win: Mia, Ben!" in unmarked(page_of(as_mia, table_showing(state, mia, ben)))


def test_a_computers_turn_takes_under_four_seconds():
    state = game(2)
    assert GAME.computer_delay(state) + 3 * GAME.computer_delay(rolled(state, "123")) < 4


def test_the_projector_shows_coins_and_fills_up_as_the_posters_run_out():
    state = turns(game(2), "ccc")
    first, second = GAME.progress(state)
    assert (first.text, first.reached, first.goal, second.reached) == ("6 coins", 6, 56, 0)
    assert GAME.progress(replace(state, posters=()))[0].goal == 6


@pytest.mark.parametrize("tables", [1, 5])
def test_the_projector_shows_poster_coins_and_leader(as_teacher, classroom, tables):
    for number in range(tables):
        pupil = Pupil.objects.create(classroom=classroom, name=f"Pupil {number}")
        table_showing(turns(game(2), "ccc", "332"), pupil, "easy")
    page = as_teacher.get(reverse("practice:projector", args=[classroom.uid])).text
    assert page.count("Sock Bandit") == tables
    shown = re.findall(r'alt="(Coins|Most swords):">(\d+)', page)
    assert shown == [("Coins", "6"), ("Most swords", "8"), ("Coins", "0")] * tables


@pytest.mark.parametrize(
    "state",
    [game(3), turns(game(3), "333", "ccc", "ccc"), turns(rules.last_round(game(3)), *["ccc"] * 3)],
)
def test_names_stay_text_and_are_kept_from_a_browsers_translator(as_mia, mia, ben, state):
    Pupil.objects.filter(pk=ben.pk).update(name="<i>Ben%s")
    page = page_of(as_mia, table_showing(state, mia, "easy", ben))
    assert "<i>Ben" not in page
    assert not re.search("Mia|Ben", translatable(page))
