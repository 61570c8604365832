import math


def rounded(number: float) -> int:
    """For a figure that is shown. A half goes away from zero, as at school and in a spreadsheet."""
    return int(math.copysign(math.floor(abs(number) + 0.5), number))
