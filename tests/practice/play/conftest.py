import pytest

from practice.models.play import GameRules
from tests.cast import tablet_with


@pytest.fixture
def as_ben(ben):
    return tablet_with(ben)


@pytest.fixture
def zoe(classroom):
    return classroom.pupils.get(first_name="Zoé")


@pytest.fixture
def invitations_allowed(classroom):
    GameRules.objects.create(classroom=classroom, invitations=True)
