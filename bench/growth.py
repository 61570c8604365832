"""Answering with ten times the stored attempts: python -m bench.growth [--large]"""

from bench.load.flood import answers, flood, in_turns
from bench.load.school import USUAL_ATTEMPTS, conclude, made_up_school, options


def main() -> None:
    large = options(__doc__).large
    with (
        made_up_school(large=large, attempts=10 * USUAL_ATTEMPTS, dealt=True) as old,
        made_up_school(large=large, attempts=USUAL_ATTEMPTS, dealt=True) as young,
    ):
        in_young, in_old = answers(young), answers(old)
        speed = in_turns(
            usual=lambda: flood(young, in_young, 750), tenfold=lambda: flood(old, in_old, 750)
        )
        if not large:
            size = (old.site.folder / "secretcode.sqlite3").stat().st_size
            print(f"{10 * USUAL_ATTEMPTS:,} attempts with their puzzles take {size / 1e6:,.0f} MB")
    slower = speed["usual"].per_second / speed["tenfold"].per_second - 1
    conclude((f"time for an answer: {slower:+.0%} (at most +20%)", slower <= 0.2))


if __name__ == "__main__":
    main()
