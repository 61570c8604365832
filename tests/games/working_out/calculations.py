"""The calculations that the help promises to cover, and some that it does not."""

import random

from games.arithmetic.calculation import Operation
from games.arithmetic.facts import Fact
from games.working_out.way import minus, over, plus, times


def family_of_sum(left, right):
    return [plus(left, right), minus(left + right, right)]


def family_of_product(left, right):
    return [times(left, right), *([over(left * right, right)] if right else [])]


def small():
    """Every fact to 12 × 12 and to 20 + 20, with its inverse."""
    sums = (family_of_sum(a, b) for a in range(21) for b in range(21))
    products = (family_of_product(a, b) for a in range(13) for b in range(13))
    return [fact for family in (*sums, *products) for fact in family]


def large(count):
    """Sums to 1,000 and factors to 100. Round numbers take other ways, so they come often."""
    chance = random.Random(11)

    def up_to(most):
        number = chance.randint(0, chance.choice([min(most, 12), min(most, 100), most]))
        return number - number % chance.choice([1, 1, 1, 10, 100])

    facts = []
    for _ in range(count):
        left = up_to(1000)
        facts += family_of_sum(left, up_to(1000 - left))
        facts += family_of_product(up_to(100), up_to(100))
    return facts


def wild(count):
    """Whatever six tiles can make."""
    chance = random.Random(12)

    def number():
        return chance.randrange(10 ** chance.randint(0, 6)) * 10 ** chance.choice([0, 0, 1, 4])

    return [Fact(number(), chance.choice(list(Operation)), number()) for _ in range(count)]
