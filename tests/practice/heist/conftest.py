from datetime import timedelta

import pytest
from django.utils import timezone

from practice.heist.leading import start_heist
from practice.models.heists import Heist


@pytest.fixture
def heist(classroom):
    start_heist(classroom=classroom, minutes=5)
    return Heist.objects.get()


@pytest.fixture
def wait(monkeypatch):
    """Stops the clock. Calling it lets so many seconds pass."""
    now = [timezone.now()]
    monkeypatch.setattr(timezone, "now", lambda: now[0])

    def seconds(count):
        now[0] += timedelta(seconds=count)

    return seconds
