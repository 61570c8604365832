"""Decides whether a roll and a code make a puzzle for a recipe."""

from games.arithmetic.bracketless import Bracketless
from games.arithmetic.calculation import NONE, Operation, Operations
from games.arithmetic.reach import LISTED, Numbers, WholeReach, selections
from games.arithmetic.recipes import USUAL_HIGHEST, Kind, Puzzle, Recipe
from games.arithmetic.solver import Solver, Survey
from games.arithmetic.store import Store

_STORE_BYTES = 20_000_000
_LOOKUP = 10


class Certifier:
    """Sets of codes are ints, with bit n standing for code n.

    It has a store of its own, so that the work it counts does not depend on earlier requests.
    """

    def __init__(self, horizon: int = USUAL_HIGHEST) -> None:
        self._horizon = horizon
        self.store = Store(_STORE_BYTES)
        self._solver = Solver(self.store)
        self._bracketless: dict[Operations, Bracketless] = {}
        self._quick: dict[tuple[Operations, int], dict[Numbers, int]] = {}
        self._fewest: dict[tuple[Numbers, int, Operations, bool], int | None] = self.store.table()
        self._surveys: dict[tuple[Numbers, int, Operations], Survey] = self.store.table()

    def candidates(self, recipe: Recipe, roll: Numbers, focus: Operation | None) -> int:
        """The codes that cheap tests, and the demand for brackets, leave as possible puzzles."""
        codes = (2 << recipe.highest) - (1 << recipe.lowest)
        codes &= ~self.quick_codes(roll, recipe.operations, recipe.least_dice - 1)
        if focus in recipe.required:
            codes &= ~self.quick_codes(roll, recipe.operations - {focus})
        if recipe.brackets:
            codes &= ~self._bracketless_codes(roll, recipe.operations)
        if codes and len(roll) <= LISTED:
            return codes & self.quick_codes(roll, recipe.operations)
        ceiling = self._whole(recipe.operations).ceiling(roll)
        return codes & ((2 << min(ceiling, self._horizon)) - 1)

    def quick_codes(self, roll: Numbers, operations: Operations, most: int = LISTED) -> int:
        """The codes that up to `most` of these dice crack, looking no further than four."""
        most = min(most, LISTED)
        known = self._quick.setdefault((operations, most), {})
        reach = self._whole(operations)

        def codes_of(numbers: Numbers) -> int:
            codes = 0
            if len(numbers) <= most:
                values = reach.values(numbers)
                codes = sum(1 << value for value in values if value <= self._horizon)
                self.store.work += len(values)
            if len(numbers) > 1:
                # What a part of the roll cracks, the roll cracks.
                for part in selections(numbers, len(numbers) - 1):
                    codes |= known[part] if part in known else codes_of(part)
            self.store.work += _LOOKUP * 2 * len(numbers)
            known[numbers] = codes
            return codes

        self.store.work += 3 * _LOOKUP
        return known[roll] if roll in known else codes_of(roll)

    def solvable(
        self, recipe: Recipe, kind: Kind, roll: Numbers, code: int, focus: Operation | None
    ) -> Puzzle | None:
        operations = recipe.operations
        required = focus is not None and focus in recipe.required
        if required and self._crack(roll, code, operations - {focus}):
            return None
        fewest = self._crack(roll, code, operations)
        if fewest is None or fewest < recipe.least_dice:
            return None
        if kind is Kind.FEWEST and not self._has_longer_way(roll, code, operations, fewest):
            return None
        if self._crack_exactly(roll, code, operations, fewest - 1):
            return None
        if required and self._crack_exactly(roll, code, operations - {focus}, len(roll)):
            return None
        survey = self._survey(roll, code, operations)
        if focus is not None and focus not in survey.invited:
            return None
        must_use = focus if kind is Kind.USE else None
        return Puzzle(kind, roll, code, must_use, fewest, survey.invited, survey.needed, focus)

    def unsolvable(self, recipe: Recipe, roll: Numbers, code: int) -> Puzzle | None:
        operations = recipe.operations
        if (
            self.quick_codes(roll, operations) >> code & 1
            or self._crack(roll, code, operations)
            or self._crack_exactly(roll, code, operations, len(roll))
        ):
            return None
        return Puzzle(Kind.DECIDE, roll, code, None, None, NONE, NONE)

    def _bracketless_codes(self, roll: Numbers, operations: Operations) -> int:
        if operations not in self._bracketless:
            self._bracketless[operations] = Bracketless(operations, self.store, self._horizon)
        return self._bracketless[operations].codes(roll)

    def _crack(
        self, roll: Numbers, code: int, operations: Operations, fractions: bool = False
    ) -> int | None:
        key = roll, code, operations, fractions
        self.store.work += 5 * _LOOKUP
        if key not in self._fewest:
            fewest = self._solver.ways(operations, fractions).reach.fewest(roll, code)
            self.store.keep(self._fewest, key, fewest, 350)
        return self._fewest[key]

    def _crack_exactly(self, roll: Numbers, code: int, operations: Operations, most: int) -> bool:
        """Where whole steps fail with `most` dice, would fractions or negative steps do it?"""
        # With + at hand, any negative step can be turned round.
        negatives_help = Operation.SUBTRACT in operations and Operation.ADD not in operations
        if most < 3 or not (negatives_help or Operation.DIVIDE in operations):
            return False
        if most == len(roll):
            return self._crack(roll, code, operations, fractions=True) is not None
        return self._solver.ways(operations, True).reach.fewest(roll, code, most) is not None

    def _has_longer_way(self, roll: Numbers, code: int, operations: Operations, size: int) -> bool:
        ways = self._solver.ways(operations)
        return any(
            ways.without_idling(numbers, code)
            for longer in range(size + 1, len(roll) + 1)
            for numbers in ways.reach.making(roll, longer, code)
        )

    def _survey(self, roll: Numbers, code: int, operations: Operations) -> Survey:
        key = roll, code, operations
        if key not in self._surveys:
            self.store.keep(self._surveys, key, self._solver.survey(*key), 1200)
        return self._surveys[key]

    def _whole(self, operations: Operations) -> WholeReach:
        reach = self._solver.ways(operations).reach
        assert isinstance(reach, WholeReach)
        return reach


class LenientCertifier(Certifier):
    """Overlooks fractions and negative steps, to tell whether they are why nothing was found."""

    def _crack_exactly(self, roll: Numbers, code: int, operations: Operations, most: int) -> bool:
        return False
