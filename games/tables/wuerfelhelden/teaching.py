"""A first game: its first turn is guided tap by tap, and later ones get one tip at a time."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.tables.game import Scene
from games.wuerfelhelden.computer import weak_dice
from games.wuerfelhelden.dice import Face
from games.wuerfelhelden.rules import outcome
from games.wuerfelhelden.state import LeadOutcome, State


@dataclass(frozen=True)
class Tip:
    text: str
    # What an arrow points at: the button of a move, or dice by their positions.
    move: str = ""
    dice: tuple[int, ...] = ()


def tip_for(scene: Scene[State]) -> Tip | None:
    """Whether it is a first game costs a query, so that is asked last."""
    state = scene.state
    if state.over:
        return None
    if scene.my_turn:
        tip = _next_tap(state) if state.round == 1 else _rule_for_now(state)
    else:
        tip = _goal(scene) if state.round == 1 else None
    return tip if tip and scene.first_game else None


def _next_tap(state: State) -> Tip:
    if not (report := outcome(state)):
        return Tip(_("Swords catch the villain. Roll your dice!"), move="roll")
    if not state.rolls_left:
        return Tip(_("That was your last roll. Keep your dice."), move="keep")
    if weak := weak_dice(state.roll):
        return _more_swords(weak)
    if report.lead not in (LeadOutcome.TIED, LeadOutcome.TOO_FEW):
        return Tip(_("Good dice! Keep them."), move="keep")
    if report.gained.total:
        return Tip(_("Keep a + and you win one more die."), move="keep")
    if twos := _showing(state, Face.SWORDS2):
        return _more_swords(twos)
    return Tip(_("You can’t roll more swords. Keep your dice."), move="keep")


def _more_swords(dice: tuple[int, ...]) -> Tip:
    return Tip(_("Go for more swords! Tap each die with an arrow."), dice=dice)


def _showing(state: State, face: Face) -> tuple[int, ...]:
    return tuple(position for position, die in enumerate(state.roll) if die.face is face)


def _goal(scene: Scene[State]) -> Tip:
    lead = scene.state.lead
    if lead and scene.seats[lead.seat] in scene.mine:
        return Tip(_("Stay in the lead, and you get the coins on the poster."))
    return Tip(_("Hunt the villains. Most coins wins!"))


def _rule_for_now(state: State) -> Tip | None:
    """A tip to roll again names its dice, which takes the colour off the Keep button."""
    lead = state.lead
    leads = lead is not None and lead.seat == state.seat
    if not (report := outcome(state)):
        if leads:
            return Tip(_("You lead! Roll lots of swords again to stay ahead."))
        if lead:
            text = _("Roll more swords than %(count)d to take the lead.")
            return Tip(text % {"count": lead.swords})
        return Tip(_("Nobody leads yet. One sword is enough to lead."))
    if not state.rolls_left:
        return None
    if crosses := _showing(state, Face.CROSS):
        return Tip(_("An X loses its die. Tap it and roll it again!"), dice=crosses)
    if not leads and report.gained.total:
        return Tip(_("Keep a + and you win one more die."))
    if not leads and report.coins:
        return Tip(_("With no swords at all, coins count double."))
    weak = weak_dice(state.roll)
    return _more_swords(weak) if weak else None
