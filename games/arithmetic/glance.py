"""What up to three dice of a roll make, worked out once for all codes. That settles most."""

from games.arithmetic.reach import Numbers, WholeReach, selections
from games.arithmetic.store import Store
from games.arithmetic.ways import Way, Ways

FEW = 3
HIGHEST = 100

# Sets of codes are ints, with bit n standing for code n.
_Selection = tuple[int, Numbers, dict[int, Way]]  # its codes, and the ways asked for so far
_Layer = tuple[int, int, list[_Selection]]  # a size, its codes, and the selections of that size


class Glance:
    def __init__(self, ways: Ways, store: Store) -> None:
        assert isinstance(ways.reach, WholeReach)
        self._ways = ways
        self._reach = ways.reach
        self._store = store
        self._layers: dict[Numbers, list[_Layer]] = store.table()
        self._selections: dict[Numbers, _Selection] = store.table()

    def fewest(self, roll: Numbers, code: int) -> int | None:
        """None if it takes more than a few dice."""
        for size, codes, _ in self._layers.get(roll) or self._look_at(roll):
            if codes >> code & 1:
                return size
        return None

    def simplest(self, roll: Numbers, code: int) -> Way | None:
        """With the fewest dice. None if it takes more than a few."""
        bit, best = 1 << code, None
        for _, codes, chosen in self._layers.get(roll) or self._look_at(roll):
            if codes & bit:
                for made, numbers, ways in chosen:
                    if made & bit:
                        way = ways.get(code)
                        if way is None:
                            way = ways[code] = self._ways.simplest(numbers, code, None)[0]
                        if best is None or way.cost < best.cost:
                            best = way
                break
        return best

    def _look_at(self, roll: Numbers) -> list[_Layer]:
        layers, known = [], self._selections
        for size in range(1, FEW + 1):
            chosen = [known.get(each) or self._selection(each) for each in selections(roll, size)]
            codes = 0
            for made, _, _ in chosen:
                codes |= made
            layers.append((size, codes, chosen))
        self._store.keep(self._layers, roll, layers, 1000)
        return layers

    def _selection(self, numbers: Numbers) -> _Selection:
        made = sum(1 << value for value in self._reach.values(numbers) if value <= HIGHEST)
        selection: _Selection = made, numbers, {}
        self._store.keep(self._selections, numbers, selection, 700)
        return selection
