import pytest

from games.hint_fetching import hint_fetcher
from school import health
from tests.routes.racing import Track
from tests.routes.walk import lesson


@pytest.fixture(autouse=True)
def _no_waiting_for_a_worker(monkeypatch):
    monkeypatch.setattr(hint_fetcher, "patience", 0)
    monkeypatch.setattr(health, "WORKER_PATIENCE", 0)


@pytest.fixture
def ours(db):
    return lesson("Okapi")


@pytest.fixture
def theirs(db):
    return lesson("Tapir")


@pytest.fixture
def track(transactional_db):
    track = Track()
    yield track
    track.close()
