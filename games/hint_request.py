import hashlib
import json
from collections.abc import Sequence
from dataclasses import astuple, dataclass

from games.arithmetic.calculation import Operation, read_operations
from games.arithmetic.hints import Ladder, ladder


@dataclass(frozen=True)
class HintRequest:
    """All that a hint depends on, in plain values. It says nothing about the pupil."""

    dice: Sequence[int]
    code: int
    operations: str
    must_use: str = ""
    fewest: bool = False
    steps: str = ""

    @property
    def key(self) -> str:
        return "hint:1:" + hashlib.sha256(json.dumps(astuple(self)).encode()).hexdigest()

    def ladder(self) -> Ladder:
        return ladder(
            self.dice,
            self.code,
            operations=read_operations(self.operations),
            must_use=Operation(self.must_use) if self.must_use else None,
            steps_text=self.steps,
            fewest=self.fewest,
        )
