"""What the dice did and why, in a child's words."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.tables.game import Scene
from games.tables.wuerfelhelden.villains import VILLAINS
from games.wuerfelhelden.dice import Colour, Die, Face
from games.wuerfelhelden.rules import outcome
from games.wuerfelhelden.state import ROLLS_PER_TURN, Catch, LeadOutcome, State, TurnReport

FACE_NAMES = {
    Face.SWORDS1: gettext_lazy("1 sword"),
    Face.SWORDS2: gettext_lazy("2 swords"),
    Face.SWORDS3: gettext_lazy("3 swords"),
    Face.COIN: gettext_lazy("a coin"),
    Face.GAIN_YELLOW: gettext_lazy("gain a yellow die"),
    Face.GAIN_RED: gettext_lazy("gain a red die"),
    Face.CROSS: "X",
}
DIE_NAMES = {
    Colour.WHITE: gettext_lazy("White die: %(face)s"),
    Colour.YELLOW: gettext_lazy("Yellow die: %(face)s"),
    Colour.RED: gettext_lazy("Red die: %(face)s"),
}


@dataclass(frozen=True)
class Effect:
    """One thing that a roll does. The words fit both before and after it is kept."""

    face: Face
    text: str


def die_name(die: Die) -> str:
    return DIE_NAMES[die.colour] % {"face": FACE_NAMES[die.face]}


def coins(count: int) -> str:
    return ngettext("%(count)d coin", "%(count)d coins", count) % {"count": count}


def effects(report: TurnReport) -> list[Effect]:
    if report.lead is LeadOutcome.SKIPPED:
        return [Effect(Face.CROSS, _("This turn was skipped."))]
    return [*_sword_effects(report), *_coin_effects(report), *_dice_effects(report)]


def preview(state: State) -> list[Effect]:
    """What the roll now showing would do."""
    report = outcome(state)
    return effects(report) if report else []


def _sword_effects(report: TurnReport) -> Iterator[Effect]:
    count = report.swords
    match report.lead:
        case LeadOutcome.TAKEN:
            text = ngettext(
                "%(count)d sword takes the lead!", "%(count)d swords take the lead!", count
            )
        case LeadOutcome.OUTBID:
            text = _("%(count)d swords beat %(other)d and take the lead!")
        case LeadOutcome.TIED:
            text = _("Swords: %(count)d against %(other)d. A tie is not enough.")
        case LeadOutcome.TOO_FEW:
            text = _("Swords: %(count)d against %(other)d. Too few.")
        case LeadOutcome.RENEWED:
            text = ngettext(
                "Still in the lead, now with %(count)d sword.",
                "Still in the lead, now with %(count)d swords.",
                count,
            )
        case LeadOutcome.LOST:
            text = _("No swords: the lead is lost.")
        case _:
            return
    yield Effect(Face.SWORDS2, text % {"count": count, "other": report.to_beat})


def _coin_effects(report: TurnReport) -> Iterator[Effect]:
    if report.doubled:
        text = ngettext(
            "No swords: %(count)d coin doubled to %(paid)d.",
            "No swords: %(count)d coins doubled to %(paid)d.",
            report.coin_faces,
        )
        yield Effect(Face.COIN, text % {"count": report.coin_faces, "paid": report.coins})
    elif report.coins:
        text = ngettext("%(count)d coin won.", "%(count)d coins won.", report.coins)
        yield Effect(Face.COIN, text % {"count": report.coins})


def _dice_effects(report: TurnReport) -> Iterator[Effect]:
    if count := report.gained.yellow:
        text = ngettext("%(count)d more yellow die.", "%(count)d more yellow dice.", count)
        yield Effect(Face.GAIN_YELLOW, text % {"count": count})
    if count := report.gained.red:
        text = ngettext("%(count)d more red die.", "%(count)d more red dice.", count)
        yield Effect(Face.GAIN_RED, text % {"count": count})
    if report.out_of_stock.yellow:
        yield Effect(Face.GAIN_YELLOW, _("No yellow die left in stock."))
    if report.out_of_stock.red:
        yield Effect(Face.GAIN_RED, _("No red die left in stock."))
    if count := report.lost.total:
        text = ngettext(
            "X: %(count)d die goes back to the stock.",
            "X: %(count)d dice go back to the stock.",
            count,
        )
        yield Effect(Face.CROSS, text % {"count": count})


def caught(scene: Scene[State], catch: Catch) -> str:
    return _("%(name)s caught %(villain)s and wins %(count)d coins!") % {
        "name": scene.seats[catch.seat].name,
        "villain": VILLAINS[catch.poster.villain].name,
        "count": catch.poster.worth,
    }


def headline(scene: Scene[State]) -> str:
    """Whose turn it is, or who won."""
    if scene.active:
        text = _("Your turn, %(name)s!") if scene.my_turn else _("%(name)s is playing")
        return text % {"name": scene.active.name}
    names = [scene.seats[seat].name for seat in scene.state.winners]
    text = _("%(names)s wins!") if len(names) == 1 else _("A shared win: %(names)s!")
    return text % {"names": ", ".join(names)}


def coaching(state: State) -> str:
    """The one rule that matters now, for a first game."""
    faces, lead = {die.face for die in state.roll}, state.lead
    if lead and lead.seat == state.seat:
        return _("You lead! Roll swords again: they become your new count.")
    if not faces:
        if lead:
            return _("Roll more swords than %(count)d to take the lead.") % {"count": lead.swords}
        return _("Nobody leads yet. One sword is enough to lead.")
    if not state.rolls_left:
        return _("That was your third roll. Now the dice count.")
    if Face.CROSS in faces:
        return _("An X loses its die. Tap it and roll it again!")
    if state.round > 1 and any(face.gains for face in faces):
        return _("Keep a + to get one more die from your next turn on.")
    if state.round > 1 and Face.COIN in faces:
        return _("With no swords at all, coins count double.")
    return _("Tap the dice you don’t like, then roll them again.")


def announcement(scene: Scene[State]) -> str:
    state, report = scene.state, scene.state.last_turn
    if state.roll:
        if not scene.my_turn:
            # Others' rolls come faster than they can be read out. Their result follows.
            return ""
        number = _("Roll %(number)d of 3") % {"number": ROLLS_PER_TURN - state.rolls_left}
        dice = ". ".join([number, *map(die_name, state.roll)])
        return " ".join([f"{dice}.", _("If these stay:"), *(e.text for e in preview(state))])
    said = []
    if report:
        said = [f"{scene.seats[report.seat].name}:", *(effect.text for effect in effects(report))]
        if report.catch:
            said.append(caught(scene, report.catch))
    return " ".join([*said, headline(scene)])
