"""Splits text into rows and cells."""

import csv
import html
import re
from collections.abc import Iterator
from itertools import islice

from classrooms.rosters.columns import find_headings, headings_in
from classrooms.rosters.limits import MOST_COLUMNS, MOST_ROWS, TOP_ROWS
from classrooms.rosters.roster import Row, Table, TooManyRows

# In the order in which they are believed: a comma may be part of a name.
DELIMITERS = "\t;|；,，、"
# Columns lined up with spaces.
GAP = re.compile(r" {2,}")
LINE_END = re.compile("\r\n|[\r\x0b\x0c\x85\u2028\u2029]")
FILLED_LINE = re.compile(r'^[^\w\n"]*+[\w"].*', re.MULTILINE)
SOMETHING = re.compile(r"[^\W_]")
EXCEL_HINT = re.compile(r'\A\ufeff*"?sep=.*', re.IGNORECASE)
# From exports that went through a web page. The semicolon would be taken for a separator.
ENTITY = re.compile(r"&(?:#0?39|#x27|apos|amp|nbsp|szlig|[A-Za-z](?:uml|acute|grave|tilde|cedil));")
LINES_IN_A_CELL = 20

Lines = list[tuple[int, str]]


def read_table(text: str, title: str = "") -> Table:
    rows, delimiter = split_text(text)
    return Table(list(rows), title, delimiter)


def split_text(text: str, most: int = MOST_ROWS + TOP_ROWS) -> tuple[Iterator[Row], str]:
    text = EXCEL_HINT.sub("", LINE_END.sub("\n", text).replace("\0", "")).replace("\ufeff", "")
    text = ENTITY.sub(lambda found: html.unescape(found[0]), text)
    top = list(islice(_lines(text), 2 * TOP_ROWS))
    delimiter = _delimiter(top)
    lined_up = [(number, GAP.sub("\t", line.strip())) for number, line in top]
    if not delimiter and _score(lined_up, "\t")[0] > 1:
        text, delimiter = GAP.sub("\t", re.sub(r"(?m)^ +", "", text)), "\t"
    return _rows(_lines(text), delimiter or "\t", most), delimiter


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Skips blank lines without a step for each, since a sheet can end in a million of them."""
    number, position = 1, 0
    for match in FILLED_LINE.finditer(text):
        number += text.count("\n", position, match.start())
        position = match.start()
        yield number, match[0]


def _delimiter(top: Lines) -> str:
    """The one that uncovers the most headings, or else the one in most lines."""
    present = [sign for sign in DELIMITERS if any(sign in line for _number, line in top)]
    scores = {sign: _score(top, sign) for sign in ["", *present]}
    best = max(scores, key=scores.__getitem__)
    if scores[best][0]:
        return best
    counts = {sign: sum(sign in line for _number, line in top) for sign in present}
    return next((sign for sign in present if 2 * counts[sign] > max(counts.values())), "")


def _score(top: Lines, delimiter: str) -> tuple[int, int]:
    rows = list(_rows(iter(top), delimiter or "\0", len(top)))
    found = find_headings(rows)
    return (len(headings_in(found)), len(found.cells)) if found else (0, 0)


def _rows(lines: Iterator[tuple[int, str]], delimiter: str, most: int) -> Iterator[Row]:
    ahead: Lines = []
    while ahead := ahead + list(islice(lines, LINES_IN_A_CELL - len(ahead))):
        cells, used = _record([line for _number, line in ahead], delimiter)
        cells = cells[:MOST_COLUMNS]
        if any(map(SOMETHING.search, cells)):
            if (most := most - 1) < 0:
                raise TooManyRows
            yield Row(ahead[0][0], cells)
        ahead = ahead[used:]


def _record(lines: list[str], delimiter: str) -> tuple[list[str], int]:
    """The first record's cells, and how many lines it takes."""
    if '"' in lines[0]:
        ended = (line + "\n" for line in lines)
        padded = re.compile(f'" +(?={re.escape(delimiter)}|$)')
        reader = csv.reader(
            (padded.sub('"', line) for line in ended),
            delimiter=delimiter,
            skipinitialspace=True,
            strict=True,
        )
        try:
            return next(reader), reader.line_num
        except csv.Error:
            # A stray quote must not swallow the pupils after it.
            return [_unquoted(cell) for cell in lines[0].split(delimiter, MOST_COLUMNS)], 1
    return lines[0].split(delimiter, MOST_COLUMNS), 1


def _unquoted(cell: str) -> str:
    cell = cell.strip()
    return cell.strip('"') if cell.count('"') % 2 or cell[:1] == cell[-1:] else cell
