"""Turns a text file's bytes into text, whichever way an office program saved it."""

import codecs
import re
import unicodedata
from collections import Counter
from contextlib import suppress

from django.utils.translation import gettext as _

from classrooms.rosters.roster import Unreadable

# UTF-32 comes first, since its mark starts with that of UTF-16.
MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]
# The last two are Excel's "CSV (Macintosh)" and "CSV (MS-DOS)". The first wins a tie.
LEGACY = ["cp1252", "gb18030", "mac_roman", "cp850"]
SAMPLE = 50_000
USUAL_SIGNS = "ºª°’‘“”„–—·•´«»€\xa0\u3000，、：；（）。"
CONTROLS = re.compile("[\x00-\x08\x0e-\x19\x1b]")
UNLIKE_A_WORD = re.compile(
    "[\u3400-\u9fff][a-z]|[a-z][\u3400-\u9fff]"  # Chinese within a Latin word
    "|(?<![^\\W\\d])[A-Z][\u3400-\u9fff](?<![班级组])"
    "|[a-z][À-ÞŒŠŽŸ]|[A-Z][À-ÞŒŠŽŸ](?=[a-z])|(?<![^\\W\\d])[ß-ÿšž](?=[a-z])"  # a change of case
    "|[a-z][‘“”„–—·•«»][a-z]"
    "|[\xa1-\xff](?=[\xa1-\xff]{2})"
)
READ_TWICE = re.compile("[Â-Åáâ][\x80-\xbfŒ-™]")


def decode(content: bytes) -> str:
    text = _decoded(content).rstrip("\x00\x1a")
    if len(CONTROLS.findall(text[:SAMPLE])) > 2 + min(len(text), SAMPLE) // 100:
        raise Unreadable(_("This file is not a class list. Use CSV, XLSX or plain text."))
    return text


def mended(text: str) -> str:
    """Undoes UTF-8 that an earlier program took for Windows-1252, as in "MÃ¼ller"."""
    if READ_TWICE.search(text):
        with suppress(UnicodeError):
            return text.encode("cp1252").decode()
    return text


def _decoded(content: bytes) -> str:
    for mark, encoding in MARKS:
        if content.startswith(mark):
            return content.decode(encoding, errors="replace")
    start = content.rstrip(b"\0")[:SAMPLE]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if abs(even - odd) > len(start) / 20:
        return content.decode("utf-16-be" if even > odd else "utf-16-le", errors="replace")
    unicode = content.decode(errors="replace")
    damaged = unicode.count("\ufffd")
    intact = len(unicode) - len(unicode.encode("ascii", errors="ignore")) - damaged
    if damaged * 4 <= intact or content.startswith(codecs.BOM_UTF8):
        return unicode
    telling = b"\n".join(line for line in content.splitlines() if not line.isascii())[:SAMPLE]
    best = min(LEGACY, key=lambda name: _oddness(telling.decode(name, errors="replace")))
    return content.decode(best, errors="replace")


def _oddness(text: str) -> int:
    """Most bytes are valid in all of these encodings, so the one that gives likely words wins."""
    signs = sum(
        count * (3 if letter == "\ufffd" else 1)
        for letter, count in Counter(text).items()
        if not letter.isascii()
        and letter not in USUAL_SIGNS
        and (unicodedata.category(letter) not in {"Lu", "Ll", "Lo"} or letter in "ƒµ")
    )
    return signs + len(UNLIKE_A_WORD.findall(text))
