from datetime import datetime, time

import pytest
import time_machine
from django.utils import timezone

from tests.practice.homework.work import MONDAY


@pytest.fixture(autouse=True)
def clock():
    with time_machine.travel(
        timezone.make_aware(datetime.combine(MONDAY, time(9))), tick=False
    ) as c:
        yield c
