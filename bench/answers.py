"""Answers and polls, each beside its baseline: python -m bench.answers [--large]"""

from bench.load.tablet import Tablet  # isort: skip

from collections.abc import Iterator
from itertools import cycle, repeat

from bench.load.flood import Request, answers, flood, in_turns
from bench.load.people import Lesson, Live, Teacher
from bench.load.school import USUAL_ATTEMPTS, School, conclude, made_up_school, options


def table_polls(school: School) -> Iterator[Request]:
    polls, tablet = [], Tablet(school.site.url)
    for pupil in [pupil for pupil in school.pupils if pupil["table"]][:30]:
        tablet.cookies["tablet"] = pupil["tablet"]
        live = Live(tablet, "table", tablet.send("table page", f"/table/{pupil['table']}/"))
        polls.append(Request(live.address, dict(tablet.cookies), status=204))
    return cycle(polls)


def lesson_polls(school: School) -> Iterator[Request]:
    teacher = Teacher(Lesson(school.site.url, pace=0), school.plan["classes"][-1])
    return repeat(Request(teacher.open_lesson().address, teacher.tablet.cookies, status=204))


def main() -> None:
    chosen = options(__doc__)
    with made_up_school(large=chosen.large, attempts=USUAL_ATTEMPTS, dealt=True) as school:
        session = {"sessionid": school.plan["session"]}
        inserts = repeat(Request("/baseline/insert/", session, {"answer": "3 × 6"}))
        queries = repeat(Request("/baseline/query/", {}, status=204))
        pulses = cycle(
            Request("/pulse/", {"tablet": p["tablet"]}, status=204) for p in school.pupils
        )
        work, tables = answers(school), table_polls(school)
        speed = in_turns(
            baseline=lambda: flood(school, inserts, 750),
            answer=lambda: flood(school, work, 750),
            one_query=lambda: flood(school, queries, 1000),
            table_poll=lambda: flood(school, tables, 1000),
            lesson_poll=lambda: flood(school, lesson_polls(school), 1000),
            pulse=lambda: flood(school, pulses, 1000),
        )
    share = speed["answer"].per_second / speed["baseline"].per_second
    table, lesson = (
        speed[poll].cpu_ms / speed["one_query"].cpu_ms for poll in ("table_poll", "lesson_poll")
    )
    conclude(
        (f"answers a second: {share:.0%} of the baseline's (at least 40%)", share >= 0.4),
        (f"table poll: {table:.2f} times the CPU of one query (at most 2)", table <= 2),
        (f"lesson poll: {lesson:.2f} times the CPU of one query (at most 2)", lesson <= 2),
    )


if __name__ == "__main__":
    main()
