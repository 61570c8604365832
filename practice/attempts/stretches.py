"""Cuts the calendar into days, weeks, four weeks and all time, so that few tallies cover any dates.

Weeks begin on Monday. Each stretch lies wholly inside one stretch of each greater length.
"""

from datetime import date

ALL_TIME = 28 * 2**17
LENGTHS = (ALL_TIME, 28, 7, 1)
# Reports do not look further back, which bounds the stretches of a period.
EARLIEST = date(2020, 1, 1)


def stretch_of(day: date, length: int) -> int:
    """Names the stretch of that length which holds the day."""
    number = day.toordinal() - 1
    return (number - number % length) * len(LENGTHS) + LENGTHS.index(length)


def first_day(stretch: int) -> date:
    return date.fromordinal(stretch // len(LENGTHS) + 1)


def covering(first: date | None, last: date | None, *, today: date) -> list[int]:
    """Stretches that hold each day from `first` to `last` once. None leaves that end open."""
    if first is None and last is None:
        return [stretch_of(today, ALL_TIME)]
    number = max(first or EARLIEST, EARLIEST).toordinal()
    if last and last < today:
        end = last.toordinal()
    else:
        # Nothing has happened after today, so the last stretch may run on.
        end = first_day(stretch_of(today, 28)).toordinal() + 27
    stretches = []
    while number <= end:
        length = next(n for n in LENGTHS if (number - 1) % n == 0 and number + n - 1 <= end)
        stretches.append(stretch_of(date.fromordinal(number), length))
        number += length
    return stretches
