import pytest
from django.utils import timezone

from practice.heist.leading import start_heist
from practice.models.heists import Heist


@pytest.fixture
def heist(classroom):
    start_heist(classroom=classroom, minutes=5)
    return Heist.objects.get()


@pytest.fixture
def wait(time_machine):
    """Stops the clock. Calling it lets so many seconds pass."""
    time_machine.move_to(timezone.now(), tick=False)
    return time_machine.shift
