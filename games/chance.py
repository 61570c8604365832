"""Where the games get their luck from, so that a stored game replays exactly."""

import random
from collections.abc import Iterable
from typing import Protocol


class Chance(Protocol):
    def roll(self, faces: int) -> int:
        """A number from 1 to `faces`."""


class Dice:
    """Fair dice that remember what they showed. Without a seed they cannot be predicted."""

    def __init__(self, seed: int | str | None = None) -> None:
        self._random = random.SystemRandom() if seed is None else random.Random(seed)
        self.rolled: list[int] = []

    def roll(self, faces: int) -> int:
        self.rolled.append(self._random.randint(1, faces))
        return self.rolled[-1]


class Scripted:
    """Shows the given numbers in order."""

    def __init__(self, *rolls: Iterable[int]) -> None:
        self._numbers = iter([number for roll in rolls for number in roll])

    def roll(self, faces: int) -> int:
        number = next(self._numbers, None)
        if number is None or not 1 <= number <= faces:
            raise ValueError(f"the script has no roll for a die with {faces} faces")
        return number


class IllegalMove(Exception):
    """The rules do not allow this move now."""
