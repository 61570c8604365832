"""What games/secret_code/table.html needs to draw one tablet's view of the game."""

from games.arithmetic.checker import check_steps
from games.models import Table
from games.secret_code import race
from games.secret_code.house_rules import DICE
from games.secret_code.state import State
from games.tables.game import Scene
from games.tables.secret_code import drawing, story, teaching
from games.tables.secret_code.museum import Museum
from games.tables.secret_code.reviews import own_reviews

# The plays of a turn that fit beside the board.
RECAP = 2


def context(scene: Scene[State]) -> dict[str, object]:
    state, goal = scene.state, len(scene.state.course)
    shared = {
        **drawing.pieces(Museum(state, scene.seats), scene.table.uid, keep=True, drawn=scene.drawn),
        "state": state,
        "crew": [(seat, f"{len(state.routes[seat.number])}/{goal}") for seat in scene.seats],
        "title": story.title(scene),
        "rules": None if scene.drawn else teaching.rules_of(state),
        "has_company": any(seat.keeper_id and seat not in scene.mine for seat in scene.seats),
        **_teaching(scene),
    }
    if state.over:
        ending = {"reviews": own_reviews(scene), "shows_what_next": True}
        return shared | _plays(scene, recap=0) | ending
    if scene.my_turn and last_die_misses(state):
        return shared | _plays(scene, recap=0) | {"last_die": state.roll[0]}
    if scene.my_turn and state.roll:
        return shared | _plays(scene, recap=0) | hints(scene.table) | {"cracking": True}
    return shared | _plays(scene, recap=RECAP) | _watching(scene) | _race(scene)


def last_die_misses(state: State) -> bool:
    """There is nothing to work out, so the turn ends with one tap, and no attempt is recorded."""
    return len(state.roll) == 1 and state.roll[0] not in state.codes


def hints(table: Table) -> dict[str, object]:
    notes = table.notes
    return {
        "rung": notes.get("hints", 0),
        "chosen": notes.get("lane"),
    }


def steps(table: Table, state: State) -> dict[str, object]:
    """What the active player has worked out so far, for those who watch."""
    text = table.notes.get("steps")
    return {"steps": check_steps(text, state.roll).steps if text else ()}


def _teaching(scene: Scene[State]) -> dict[str, object]:
    """In a first game a hand leads through the first turn, and each rule is told as it comes up."""
    state = scene.state
    early = state.round <= teaching.ROUNDS
    if state.over or not (early or state.is_last_round) or not scene.first_game:
        return {}
    guided = scene.my_turn and state.round == 1
    if scene.my_turn and state.roll:
        return {"guided": guided, "line_on_pad": teaching.line_on_pad(state)} if early else {}
    # A turn ends in one sentence, so the rule waits for the next.
    turn_just_ended = state.turn and not state.roll and not scene.my_turn
    return {"guided": guided, "tip": None if turn_just_ended else teaching.rule_for_now(state)}


def _plays(scene: Scene[State], *, recap: int) -> dict[str, object]:
    """A tablet's own last play stays under the board, so there is time to read its lesson."""
    state = scene.state
    shown = state.turn[-recap:] if recap else ()
    now = state.seat if state.roll or state.over else state.seat - 1
    latest = min(scene.mine or [scene.me], key=lambda seat: (now - seat.number) % len(scene.seats))
    own = state.turns[latest.number]
    return {
        "recap": [story.card(play, scene, latest=play is shown[-1]) for play in shown],
        "own_play": story.reminder(own[-1], scene) if own and own[-1] not in shown else "",
    }


def _watching(scene: Scene[State]) -> dict[str, object]:
    state = scene.state
    persons_roll = scene.active and not scene.active.by_computer
    return {
        **steps(scene.table, state),
        # A computer's rolls go by too fast to be tried.
        "may_try": persons_roll and scene.mine,
        "fresh_dice": range(DICE),
        "to_roll": scene.my_turn and not state.racing,
    }


def _race(scene: Scene[State]) -> dict[str, object]:
    state = scene.state
    if not state.runners or state.plays or state.roll:
        return {}
    own = [state.runners[seat.number] for seat in scene.mine]
    missed = next((runner.missed for runner in reversed(own) if runner.answered), 0)
    return {
        "missed": missed,
        "missed_answer": missed * race.TABLE,
        "runners": [
            (seat, runner, runner.milliseconds / 1000)
            for seat, runner in zip(scene.seats, state.runners, strict=True)
        ],
        "question": state.runners[state.seat].question,
        "times_table": race.TABLE,
        "answers": race.ANSWERS,
    }
