import pytest

from games.hint_desk import desk
from tests.routes.walk import lesson


@pytest.fixture(autouse=True)
def _no_waiting_for_a_worker(monkeypatch):
    monkeypatch.setattr(desk, "patience", 0)


@pytest.fixture
def ours(db):
    return lesson("Okapi")


@pytest.fixture
def theirs(db):
    return lesson("Tapir")
