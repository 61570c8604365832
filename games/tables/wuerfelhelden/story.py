"""What the dice did and why, in a child's words."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.tables.game import Scene
from games.tables.sentences import joined, naming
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
class Gain:
    """Coins or dice won or lost: a picture with a few words, and a sentence for screen readers."""

    face: Face
    count: int
    text: str

    @property
    def words(self) -> str:
        if not (count := abs(self.count)):
            return _("none left to win")
        dice = ngettext("%(count)d die", "%(count)d dice", count) % {"count": count}
        return ("+" if self.count > 0 else "−") + (coins(count) if self.face is Face.COIN else dice)


@dataclass(frozen=True)
class Result:
    """What a roll does. The words fit both before and after it is kept."""

    sentence: str
    gains: list[Gain]

    @property
    def spoken(self) -> str:
        return " ".join([self.sentence, *(gain.text for gain in self.gains)])


def die_name(die: Die) -> str:
    return DIE_NAMES[die.colour] % {"face": FACE_NAMES[die.face]}


def coins(count: int) -> str:
    return ngettext("%(count)d coin", "%(count)d coins", count) % {"count": count}


def result_of(report: TurnReport) -> Result:
    return Result(_sentence(report), list(_gains(report)))


def preview(scene: Scene[State]) -> Result | None:
    """What the roll now showing would do. A leader who watches is told what it means for them."""
    if not (report := outcome(scene.state)):
        return None
    if scene.my_turn or report.to_beat_seat not in [seat.number for seat in scene.mine]:
        return result_of(report)
    if report.lead is LeadOutcome.OUTBID:
        text = _("Oh no, %(count)d swords beat your %(other)d!")
    else:
        text = _("So far you are still in the lead!")
    return Result(text % {"count": report.swords, "other": report.to_beat}, list(_gains(report)))


def _sentence(report: TurnReport) -> str:
    count = report.swords
    match report.lead:
        case LeadOutcome.SKIPPED:
            text = _("This turn was skipped.")
        case LeadOutcome.TAKEN:
            text = ngettext(
                "%(count)d sword takes the lead!", "%(count)d swords take the lead!", count
            )
        case LeadOutcome.OUTBID:
            text = _("%(count)d swords beat %(other)d and take the lead!")
        case LeadOutcome.TIED | LeadOutcome.TOO_FEW:
            text = _("Not enough swords to beat %(other)d.")
        case LeadOutcome.RENEWED:
            text = ngettext(
                "Still in the lead, now with %(count)d sword.",
                "Still in the lead, now with %(count)d swords.",
                count,
            )
        case LeadOutcome.LOST:
            text = _("No swords: the lead is lost.")
        case _ if report.doubled:
            text = _("No swords, so the coins count double!")
        case _ if report.gained:
            text = _("More dice for the next turn!")
        case _:
            text = _("No luck this time.")
    return text % {"count": count, "other": report.to_beat}


def _gains(report: TurnReport) -> Iterator[Gain]:
    """A + that finds no die left is shown too, so that it does not seem forgotten."""
    if count := report.coins:
        text = ngettext("%(count)d coin won.", "%(count)d coins won.", count)
        yield Gain(Face.COIN, count, text % {"count": count})
    if (count := report.gained.yellow) or report.out_of_stock.yellow:
        text = ngettext("%(count)d more yellow die.", "%(count)d more yellow dice.", count)
        yield Gain(Face.GAIN_YELLOW, count, text % {"count": count})
    if (count := report.gained.red) or report.out_of_stock.red:
        text = ngettext("%(count)d more red die.", "%(count)d more red dice.", count)
        yield Gain(Face.GAIN_RED, count, text % {"count": count})
    if count := report.lost.total:
        text = ngettext("%(count)d die lost.", "%(count)d dice lost.", count)
        yield Gain(Face.CROSS, -count, text % {"count": count})


def caught(scene: Scene[State], catch: Catch) -> str:
    return naming(
        _("%(name)s caught %(villain)s and wins %(count)d coins!"),
        name=scene.seats[catch.seat].name,
        villain=VILLAINS[catch.poster.villain].name,
        count=catch.poster.worth,
    )


def headline(scene: Scene[State]) -> str:
    """Whose turn it is, or who won."""
    if scene.active:
        text = _("Your turn, %(name)s!") if scene.my_turn else _("%(name)s is playing")
        return naming(text, name=scene.active.player_name)
    names = [scene.seats[seat].name for seat in scene.state.winners]
    text = _("%(name)s wins!") if len(names) == 1 else _("A shared win: %(name)s!")
    return naming(text, name=", ".join(names))


def announcement(scene: Scene[State]) -> str:
    state, report = scene.state, scene.state.last_turn
    if state.roll:
        if not scene.my_turn:
            # Others' rolls come faster than they can be read out. Their result follows.
            return ""
        number = _("Roll %(number)d of 3") % {"number": ROLLS_PER_TURN - state.rolls_left}
        dice = ". ".join([number, *map(die_name, state.roll)])
        kept = preview(scene)
        return " ".join([f"{dice}.", _("If these stay:"), kept.spoken if kept else ""])
    said = []
    if report:
        said = [naming("%(name)s:", name=scene.seats[report.seat].name), result_of(report).spoken]
        if report.catch:
            said.append(caught(scene, report.catch))
    return joined([*said, headline(scene)])
