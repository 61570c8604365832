"""What a dot or comma between two numbers may mean: a step's end, a decimal mark, or times."""

import re
from collections.abc import Iterator
from itertools import product

_MARK = re.compile(r"(?<=[0-9]),(?=[0-9])|(?<=[0-9)]) *\. *(?=[0-9(])")
_CALCULATION = re.compile(r"(?:[0-9]+(?:[.,][0-9]+)?)? *(?:= *[0-9]* *)?[-+*/(]")
# With more marks, those that look alike are taken to mean the same, which bounds the work.
_MOST_MARKS = 4


def respellings(text: str) -> Iterator[tuple[str, bool]]:
    """The text with its marks spelled out in each way, and whether 3.4 was taken for 3 × 4.

    The ways in which it was come last.
    """
    marks = list(_MARK.finditer(text))
    if not marks:
        return
    meanings = [_meanings(mark) for mark in marks]
    keys = list(enumerate(meanings)) if len(marks) <= _MOST_MARKS else [(0, m) for m in meanings]
    distinct = list(dict.fromkeys(keys))
    between = _MARK.split(text)
    ways = []
    for choice in product(*(options for _place, options in distinct)):
        signs = [choice[distinct.index(key)] for key in keys]
        bare = any(sign == "*" and "." in one for sign, one in zip(signs, meanings, strict=True))
        ways.append(("".join(map(str.__add__, between, [*signs, ""])), bare))
    yield from sorted(ways, key=lambda way: way[1])


def _meanings(mark: re.Match[str]) -> str:
    text, start, end = mark.string, mark.start(), mark.end()
    stop = ";" if _CALCULATION.match(text, end) else ""
    if mark[0] == ",":
        return f".{stop}" if "=" in text else ";"
    if mark[0] == "." and text[start - 1] != ")" and text[end] != "(":
        return f".{stop}*"
    return ";*"
