"""A made-up game: take one or two stones from a heap, and win with the last one."""

from games.chance import IllegalMove
from games.tables.game import Game, SeatProgress

STONES = 7


class LastStone(Game):
    title = "Last stone"
    tagline = "Take the last one"
    picture = goal_picture = "art/exhibits/gem.svg"
    levels = {"slow": "One at a time"}
    template = "last_stone.html"

    def start(self, options, players, chance):
        return {"taken": [0] * players, "seat": 0, "stones": STONES}

    def dump(self, state):
        return state

    def load(self, data):
        return data

    def turn(self, state):
        return state["seat"] if state["stones"] else None

    def winners(self, state):
        return [(state["seat"] - 1) % len(state["taken"])]

    def read_move(self, state, form, seconds):
        if form.get("take") not in ("1", "2"):
            raise IllegalMove("take one or two")
        return {"take": int(form["take"])}

    def apply(self, state, move, chance):
        taken, count = list(state["taken"]), min(move["take"], state["stones"])
        taken[state["seat"]] += count
        seat = (state["seat"] + 1) % len(taken)
        return {"taken": taken, "seat": seat, "stones": state["stones"] - count}

    def skip(self, state, chance):
        return self.apply(state, {"take": 0}, chance)

    def last_round(self, state):
        return state | {"stones": 1}

    def computer_move(self, state, level, rng):
        return {"take": 1}

    def computer_delay(self, state):
        return 1000

    def context(self, scene):
        return {"stones": scene.state["stones"]}

    def announcement(self, scene):
        return f"{scene.state['stones']} are left."

    def progress(self, state):
        return [SeatProgress(count, STONES, f"{count} taken") for count in state["taken"]]


GAME = LastStone()
