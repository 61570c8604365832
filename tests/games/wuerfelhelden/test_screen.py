from dataclasses import replace

import pytest
from django.contrib.staticfiles import finders
from django.urls import reverse

from games.tables.catalogue import state_of
from games.tables.wuerfelhelden import GAME
from games.tables.wuerfelhelden.story import effects
from games.tables.wuerfelhelden.villains import VILLAINS
from games.wuerfelhelden import rules
from games.wuerfelhelden.dice import Face, Pool
from practice.play.moves import skip_turn
from tests.games.wuerfelhelden.seating import table_showing
from tests.games.wuerfelhelden.table import NINE, game, rolled, turns


def page_of(client, table):
    return client.get(reverse("practice:table", args=[table.uid])).text


def post(client, table, **form):
    client.post(reverse("practice:table_move", args=[table.uid]), {"version": table.version} | form)
    table.refresh_from_db()


@pytest.mark.parametrize(
    ("start", "rolls", "said"),
    [
        (game(), ["ccc"], ["No swords: 3 coins doubled to 6."]),
        (game(), ["1cg"], ["1 sword takes the lead!", "1 coin won.", "1 more yellow die."]),
        (game(), ["111", "221"], ["5 swords beat 3 and take the lead!"]),
        (game(), ["111", "111"], ["Swords: 3 against 3. A tie is not enough."]),
        (game(), ["333", "111"], ["Swords: 3 against 9. Too few."]),
        (game(2), ["333", "ccc", "111"], ["Still in the lead, now with 3 swords."]),
        (game(2), ["333", "ccc", "ggg"], ["No swords: the lead is lost.", "3 more yellow dice."]),
        (
            game(dice=NINE),
            ["ggggxxxxx"],
            [
                "No yellow die left in stock.",
                "No red die left in stock.",
                "X: 5 dice go back to the stock.",
            ],
        ),
        (game(dice=Pool(3, 1)), ["gggg"], ["2 more yellow dice.", "1 more red die."]),
    ],
)
def test_a_turn_says_what_the_dice_did_and_why(start, rolls, said):
    told = [effect.text for effect in effects(turns(start, *rolls).last_turn)]
    assert told[: len(said)] == said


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
    assert "One last chance to beat it!" in page


def test_only_a_first_game_opens_the_rules_and_coaches(as_mia, mia):
    first = table_showing(game(2), mia, "guest")
    assert 'data-keep="rules" open' in page_of(as_mia, first)
    assert "One sword is enough" in page_of(as_mia, first)
    first.status = "finished"
    first.save()
    page = page_of(as_mia, table_showing(game(2), mia, "guest"))
    assert 'data-keep="rules" open' not in page
    assert "One sword is enough" not in page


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
    assert "A shared win: Mia, Ben!" in page_of(as_mia, table_showing(state, mia, ben))


def test_a_computers_turn_takes_under_four_seconds():
    state = game(2)
    assert GAME.computer_delay(state) + 3 * GAME.computer_delay(rolled(state, "123")) < 4


def test_the_projector_shows_coins_and_fills_up_as_the_posters_run_out():
    state = turns(game(2), "ccc")
    first, second = GAME.progress(state)
    assert (first.text, first.reached, first.goal, second.reached) == ("6 coins", 6, 56, 0)
    assert GAME.progress(replace(state, posters=()))[0].goal == 6
