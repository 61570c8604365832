"""A game that the product has never heard of plays at a table once its folder is there."""

import re
import sys
from copy import deepcopy
from pathlib import Path

import pytest
from django.urls import reverse

import games.tables
from games.models import Table
from games.tables.catalogue import all_games
from practice.assignments.setting import set_work
from practice.assignments.tasks import GameTask
from practice.models.play import GameResult
from practice.models.rewards import LedgerEntry
from practice.play.offers import all_offers
from practice.set_work.grades import columns_for
from tests.practice.play.acts import HTMX, ask_for_table, fresh, poll, steer
from tests.tables import hurry

HERE = Path(__file__).parent
ROOT = Path(games.__file__).parent.parent
# They choose a game by name because their user does, or tell of a made-up lesson.
MAY_NAME_GAMES = ("management/commands/simulate.py", "school/demo/", "/migrations/")


@pytest.fixture
def third_game(monkeypatch, settings):
    monkeypatch.setattr(games.tables, "__path__", [*games.tables.__path__, str(HERE / "games")])
    (engine,) = deepcopy(settings.TEMPLATES)
    settings.TEMPLATES = [engine | {"DIRS": [*engine["DIRS"], HERE / "templates"]}]
    all_games.cache_clear()
    all_offers.cache_clear()
    yield
    sys.modules.pop("games.tables.last_stone")
    all_games.cache_clear()
    all_offers.cache_clear()


@pytest.fixture
def table(third_game, as_mia, mia):
    ask_for_table(as_mia, mia, "last_stone", computers=1)
    return Table.objects.get(game="last_stone")


def take(client, table, count):
    url = reverse("practice:table_move", args=[table.uid])
    return client.post(url, {"take": count, "version": fresh(table).version}, headers=HTMX)


def test_the_lobby_offers_it_with_its_own_levels(third_game, as_mia, mia):
    lobby = reverse("practice:lobby", args=[mia.uid])
    assert 'href="?game=last_stone"' in as_mia.get(lobby).text
    page = as_mia.get(lobby, {"game": "last_stone"}).text
    assert "One at a time" in page
    assert "Change the rules" not in page


def test_it_is_played_to_its_end_and_pays_nothing(table, as_mia, mia, classroom):
    set_game = set_work(classroom=classroom, task=GameTask(table.options))
    assert not columns_for([mia], [set_game])[0].grades[0].playing
    assert "Last stone" in as_mia.get(reverse("practice:home", args=[mia.uid])).text
    assert "Stones: 7" in as_mia.get(reverse("practice:table", args=[table.uid])).text
    assert "Stones: 7" in take(as_mia, table, 3).text
    for left in (5, 2):
        assert f"Stones: {left}" in take(as_mia, table, 2).text
        hurry(table)
        assert f"Stones: {left - 1}" in poll(as_mia, table).text
    assert "?game=last_stone" in take(as_mia, table, 1).text
    assert (fresh(table).status, table.seats.get(won=True).pupil) == ("finished", mia)
    assert not LedgerEntry.objects.exists()
    assert not GameResult.objects.exists()


def test_the_teacher_sees_and_steers_it(table, as_mia, as_teacher, classroom):
    take(as_mia, table, 2)
    for route in ("class_games", "projector"):
        assert "2 taken" in as_teacher.get(reverse(f"practice:{route}", args=[classroom.uid])).text
    assert "Last stone" in steer(as_teacher, table, "skip", version=fresh(table).version).text
    assert "Last stone" in as_teacher.get(reverse("practice:lesson", args=[classroom.uid])).text
    steer(as_teacher, table, "end")
    assert "This game was stopped." in poll(as_mia, table, "none").text


def test_nothing_outside_a_games_own_folders_names_a_game():
    name = re.compile("|".join(game.replace("_", "[_-]") for game in all_games()), re.IGNORECASE)
    files = [
        path
        for package in ("classrooms", "games", "practice", "school", "templates")
        for path in (ROOT / package).rglob("*")
        if path.suffix in (".py", ".html", ".js", ".css")
    ]
    naming = {str(path.relative_to(ROOT)) for path in files if name.search(path.read_text())}
    assert "practice/play/secret_code/offer.py" in naming
    strangers = {path for path in naming if not name.search(path)}
    assert {path for path in strangers if not any(part in path for part in MAY_NAME_GAMES)} == set()
