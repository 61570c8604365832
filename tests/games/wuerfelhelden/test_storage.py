import pytest

from games.chance import IllegalMove
from games.wuerfelhelden.moves import Keep, Pass, Reroll, Roll, move_from_json, move_to_json
from games.wuerfelhelden.state import FORMAT, State
from tests.games.wuerfelhelden.table import game


def test_a_newer_format_is_refused():
    with pytest.raises(ValueError, match="format"):
        State.from_json(game().to_json() | {"format": FORMAT + 1})


@pytest.mark.parametrize(
    ("move", "stored"),
    [
        (Roll(), {"type": "roll"}),
        (Reroll((0, 2)), {"type": "reroll", "positions": [0, 2]}),
        (Keep(), {"type": "keep"}),
        (Pass(), {"type": "pass"}),
    ],
)
def test_the_stored_form_of_each_move(move, stored):
    assert move_to_json(move) == stored
    assert move_from_json(stored) == move


@pytest.mark.parametrize(
    "junk",
    [None, "roll", [], {}, {"type": "win"}, {"type": ["roll"]}, {"type": "reroll"}]
    + [{"type": "reroll", "positions": p} for p in (None, 1, "01", ["0"], [True], [1.0], [[0]])],
)
def test_junk_is_not_a_move(junk):
    with pytest.raises(IllegalMove):
        move_from_json(junk)
