"""Makes a first and a last name out of what a list holds."""

import re
import unicodedata

from classrooms.names import Name
from classrooms.rosters.limits import LONGEST_CELL
from classrooms.text import tidy

PARTICLES = re.compile(
    r"a[fl]|bin|bint|d[aeiou]|d[ao]s|de[lnrs]|dell[ao]|el|l[ae]|l[ao]s|te[nr]?|v[ao]n|vom|zu[mr]?",
    re.IGNORECASE,
)
SUFFIXES = re.compile(r"[JS]r\.?|II|III|IV")
CHINESE = re.compile("[\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003134f·•・ ]+")
LIST_MARK = re.compile(r"^(?:\(?\d{1,3} ?[.)、:]|\d{1,3} |[-–•*·▪◦☐] |•) ?(?=\D)")
# Birth dates, e-mail addresses and long numbers that stand in a name's cell.
PRIVATE = re.compile(
    r"\(?\*?(?:\d{1,4}[./-]\d{1,2}[./-]\d{1,4}|\+?\d{5,})\)?|(?<!\S)[^\s@]++@[^\s.]++\.\S+"
)
# How exports keep a spreadsheet from changing a value, and how they say that there is none.
AS_TEXT = re.compile(r"""="(.*)"|'([=+\-@].*)""")
NOTHING = re.compile(r"[-–—.]+|#?N/A|n/a|NULL|null|\\N|NaN|#[A-Z/0]+[!?]")
# Latin letters and digits as a Chinese keyboard types them.
WIDE = re.compile("[０-９Ａ-Ｚａ-ｚ]+")
MOST_WORDS = 12


def cleaned(cell: str) -> str:
    text = cell.strip()[:LONGEST_CELL]
    if not text.isascii():
        from ftfy import fix_encoding

        # Another program may have stored "MÃ¼ller" in the cell.
        text = fix_encoding(text)
    text = tidy(WIDE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text))
    if guarded := AS_TEXT.fullmatch(text):
        text = guarded[1] or guarded[2] or ""
    return "" if NOTHING.fullmatch(text) else text


def name_in(cell: str) -> str:
    text = cleaned(cell)
    if text.isalpha():
        return text
    return " ".join(PRIVATE.sub("", LIST_MARK.sub("", text)).split()).strip(",; ")


def joined(first: str, last: str) -> Name:
    """A Chinese name stays whole, with the family name in front."""
    if CHINESE.fullmatch(last + first):
        return Name((last + first).replace(" ", ""))
    return Name(first, last)


def in_capitals(text: str) -> bool:
    """As French lists write last names. Initials do not count."""
    return text.isupper() and sum(letter.isalpha() for letter in text) > 2 and "." not in text


def split(whole: str, *, last_first: bool = False) -> Name:
    if CHINESE.fullmatch(whole):
        return joined(whole, "")
    last, comma, first = (part.strip() for part in whole.replace("，", ",").partition(","))
    if comma and first and not SUFFIXES.fullmatch(first):
        return joined(first, last)
    words = whole.split()
    if not 1 < len(words) <= MOST_WORDS:
        return Name(whole)
    if by_case := _split_at_capitals(words):
        return by_case
    if last_first:
        cut = 1
        while cut < len(words) - 1 and PARTICLES.fullmatch(words[cut - 1]):
            cut += 1
        return Name(" ".join(words[cut:]), " ".join(words[:cut]))
    cut = len(words) - 1
    if cut > 1 and SUFFIXES.fullmatch(words[cut]):
        cut -= 1
    while cut > 1 and PARTICLES.fullmatch(words[cut - 1]):
        cut -= 1
    return Name(" ".join(words[:cut]), " ".join(words[cut:]))


def _split_at_capitals(words: list[str]) -> Name | None:
    for cut in range(1, len(words)):
        head, tail = " ".join(words[:cut]), " ".join(words[cut:])
        for last, first in ((head, tail), (tail, head)):
            spelled_out = all(word != word.upper() for word in first.split())
            if in_capitals(last) and spelled_out and not SUFFIXES.fullmatch(last):
                return None if PARTICLES.fullmatch(first.split()[-1]) else Name(first, last)
    return None
