"""The 7-times-table race for the first turn.

Players run one after the other against the clock, so it works on one tablet too.
"""

from dataclasses import dataclass, replace

from games.chance import Chance

TABLE = 7
QUESTIONS = 3
FACTORS = range(3, 10)  # 1, 2 and 10 would hand somebody the race
ANSWERS = range(2 * TABLE, 11 * TABLE, TABLE)  # to choose from


@dataclass(frozen=True)
class Runner:
    asked: tuple[int, ...] = ()  # the factors so far; the last may still be open
    answered: int = 0
    right: int = 0
    milliseconds: int = 0
    missed: int = 0  # the factor of the latest answer, if that was wrong

    @property
    def question(self) -> int | None:
        """The factor that waits for an answer."""
        return self.asked[-1] if len(self.asked) > self.answered else None


def ask(runner: Runner, chance: Chance) -> Runner:
    fresh = [factor for factor in FACTORS if factor not in runner.asked]
    return replace(runner, asked=(*runner.asked, fresh[chance.roll(len(fresh)) - 1]))


def answer(runner: Runner, number: int, milliseconds: int) -> Runner:
    right = number == runner.asked[-1] * TABLE
    return replace(
        runner,
        answered=runner.answered + 1,
        right=runner.right + right,
        missed=0 if right else runner.asked[-1],
        milliseconds=runner.milliseconds + milliseconds,
    )


def winner(runners: tuple[Runner, ...], chance: Chance) -> int:
    """The most right answers, then the least time, then the lot. Skipped runners come last."""
    ranks = [(-runner.right, -runner.answered, runner.milliseconds) for runner in runners]
    best = [seat for seat, rank in enumerate(ranks) if rank == min(ranks)]
    return best[0] if len(best) == 1 else best[chance.roll(len(best)) - 1]
