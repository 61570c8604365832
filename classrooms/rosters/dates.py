"""Reads the dates on which pupils leave."""

import re
from contextlib import suppress
from datetime import date, timedelta

# A spreadsheet's date that has lost its format is the number of days since then.
DAY_ZERO = date(1899, 12, 30)


def meanings(text: str) -> set[date]:
    """01/02/2027 has two, and what is no date has none."""
    from dateutil.parser import parse

    text = re.sub("[年月]", "-", text).replace("日", "")
    if days := re.fullmatch(r"(\d{5})(?:[.,]\d+)?", text):
        return {DAY_ZERO + timedelta(int(days[1]))}
    year_first, dotted = re.match(r"\d{4}", text), re.match(r"\d\d?\.", text)
    orders = [False] if year_first else [True] if dotted else [True, False]
    with suppress(ValueError, ArithmeticError):
        if re.search(r"\d{8}|\d\D+\d", text):
            return {parse(text, dayfirst=order, ignoretz=True).date() for order in orders}
    return set()
