import pytest

from practice.models.warm_ups import WarmUp
from practice.warm_up.leading import start_warm_up


@pytest.fixture
def warm_up(classroom):
    """Its ways in whole steps: 6 − 2, 8 ÷ 2, 8 + 2 − 6, (8 − 6) × 2 and 6 × 2 − 8."""
    start_warm_up(classroom=classroom, operations="+-*/")
    WarmUp.objects.update(dice=[8, 2, 6], code=4)
    return WarmUp.objects.get()
