"""Answers beside the least that a view can do: python -m bench.answers [--large]"""

from itertools import repeat

from bench.load.flood import Request, answers, flood, in_turns
from bench.load.school import USUAL_ATTEMPTS, conclude, made_up_school, options


def main() -> None:
    chosen = options(__doc__)
    with made_up_school(large=chosen.large, attempts=USUAL_ATTEMPTS, dealt=True) as school:
        session = {"sessionid": school.plan["session"]}
        inserts = repeat(Request("/baseline/insert/", session, {"answer": "3 × 6"}))
        work = answers(school)
        speed = in_turns(
            baseline=lambda: flood(school, inserts, 750), answer=lambda: flood(school, work, 750)
        )
    share = speed["answer"].per_second / speed["baseline"].per_second
    conclude((f"answers a second: {share:.0%} of the baseline's (at least 40%)", share >= 0.4))


if __name__ == "__main__":
    main()
