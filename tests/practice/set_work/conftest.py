import pytest

from classrooms.groups import put_in_group


@pytest.fixture
def owls(classroom, mia):
    return put_in_group(classroom=classroom, name="Owls", pupils=[mia])


@pytest.fixture
def foxes(classroom, ben):
    return put_in_group(classroom=classroom, name="Foxes", pupils=[ben])
