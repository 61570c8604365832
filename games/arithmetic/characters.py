"""Turns whatever a keyboard produced into ASCII digits and signs."""

import unicodedata
from functools import lru_cache

_SPELLINGS = {
    "+": "➕˖",
    "-": "−➖˗⁃ーｰ─",
    "*": "×xXхХ·⋅•∙✕✖✗✘⨯⨉∗⁎・･‧●⸱·",
    "/": "÷:∕➗⁄∶꞉",
    "=": "🟰゠═",
    ",": "、،",
    ".": "。٫",
    ";": "\n\r\v\f\x85\u2028\u2029؛\u037e→⇒",
}
_SIGNS = {spelling: sign for sign, spellings in _SPELLINGS.items() for spelling in spellings}

# Unicode files these under brackets, but they are quotation marks or parts of a power.
_NOT_BRACKETS = "„‚⹂〝〞〟⁽⁾₍₎"
_KEYCAP = "\u20e3"


def plain(text: str) -> str:
    """Characters with no meaning in a calculation stay as they are, for the reader to refuse."""
    return "".join(map(_plain, text))


@lru_cache(maxsize=512)
def _plain(character: str) -> str:
    # NFKC on the whole text would turn 2³ into 23, so only changes of width are undone.
    if unicodedata.decomposition(character).startswith(("<wide>", "<narrow>", "<small>")):
        character = unicodedata.normalize("NFKC", character)[0]
    if character in _SIGNS:
        return _SIGNS[character]
    if character.isspace():
        return " "
    category = unicodedata.category(character)
    if category == "Nd":
        return str(unicodedata.decimal(character))
    if category == "Pd":
        return "-"
    if category in ("Ps", "Pe") and character not in _NOT_BRACKETS:
        return "(" if category == "Ps" else ")"
    if category == "Cf" or character == _KEYCAP or "\ufe00" <= character <= "\ufe0f":
        return ""
    return character
