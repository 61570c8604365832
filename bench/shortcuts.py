"""What each use of Django's private API saves on a clean puzzle: python -m bench.shortcuts"""

from bench.load.school import conclude, made_up_school

# Less than this is not worth depending on Django's insides.
WORTH = 0.05


def main() -> None:
    with made_up_school(large=False, classes=3, dealt=True) as school:
        costs = school.inside("without", "costs", pupils=school.pupils)
    usual = costs.pop("nothing")
    print(f"An answer that brings the next puzzle: {usual * 1000:.1f} ms of CPU")
    more = {name: cost / usual - 1 for name, cost in costs.items()}
    conclude(*((f"without {name}: {share:+.0%}", share >= WORTH) for name, share in more.items()))


if __name__ == "__main__":
    main()
