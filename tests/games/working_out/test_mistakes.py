from fractions import Fraction

import pytest

from games.arithmetic.calculation import Operation, Step
from games.arithmetic.facts import Fact
from games.working_out.mistakes import mistake_in

SLIPS = {
    "wrong_operation": "5*4=9 8-3=11 20/5=15 3+8=5 6*1=7 12+4=3 3-5=8",
    "neighbour_fact": "6*8=42 6*8=40 6*8=54 6*8=56 36/4=8 36/4=10 12*12=132",
    "smaller_from_larger": "61-27=46 13-8=15 403-156=353 3-5=2",
    "lost_carry": "46+37=73 85+27=102 168+257=315 168+257=325 168+257=415 61-27=44 14*3=32",
    "swapped_digits": "7*9=36 7+6=31 11*12=123 96/8=21",
    "off_by_one": "9+6=14 9+6=16 12-5=8 500-1=498",
    None: "6*8=48 6*8=47 6*8=3 5*8=4 46+32=68 36/4=7 7/2=3 5/0=0 9+6=150",
}


@pytest.mark.parametrize(
    ("slip", "kind"), [(slip, kind) for kind, slips in SLIPS.items() for slip in slips.split()]
)
def test_a_slip_gets_the_first_kind_that_fits(slip, kind):
    calculation, said = slip.split("=")
    fact = Fact.read(calculation)
    assert mistake_in(Step(fact.left, fact.operation, fact.right, int(said))) == kind


@pytest.mark.parametrize("odd", [-3, Fraction(1, 2)])
def test_numbers_that_are_not_whole_have_no_kind(odd):
    for operation in Operation:
        assert mistake_in(Step(odd, operation, 4, 5)) is None
        assert mistake_in(Step(8, operation, 4, odd)) is None
