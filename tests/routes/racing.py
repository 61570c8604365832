"""Makes requests meet at the worst moment, and puts the database back afterwards."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from copy import deepcopy
from dataclasses import dataclass
from threading import Barrier, BrokenBarrierError

from django.db import connection, transaction
from django.test import Client

from tests.practice.known_puzzle import known_puzzle
from tests.practice.play.acts import give_ticket
from tests.routes.forms import Fields, forms_seen_by
from tests.routes.walk import ROLES, Route, client_for, may, routes
from tests.secret_code_tables import table_with

WRITE = re.compile(r'\s*(?:INSERT (?:OR IGNORE )?INTO|UPDATE|DELETE FROM) "?(\w+)')
# What the first of two requests waits for the second, which may be standing in line behind it.
SECONDS_TO_MEET = 0.03
# The pad's script adds the answer.
ALWAYS_SENT = {"csrfmiddlewaretoken": "of one page", "answer": "(7-4)*6", "rung": "1"}


def takes_a_lock(sql) -> bool:
    return bool(WRITE.match(sql) or re.search(r"^BEGIN| FOR (NO KEY )?UPDATE", sql))


@dataclass
class Request:
    route: Route
    url: str
    browser: Client
    # None for a GET.
    data: dict | None = None
    by_htmx: bool = False

    def send(self, browser=None):
        """The browser keeps its cookies as they were."""
        client = Client(raise_request_exception=False)
        client.handler = self.browser.handler
        client.cookies = deepcopy((browser or self.browser).cookies)
        if self.data is None:
            return client.get(self.url)
        return client.post(
            self.url, self.data, headers={"HX-Request": "true"} if self.by_htmx else {}
        )


def every_request(lesson, other):
    """Each route by the role that it is for: fetched, and posted as each of its forms would."""
    pupil, classmate = lesson.pupils
    give_ticket(pupil, classmate)
    ids = lesson.ids | {"puzzle_id": known_puzzle(pupil).uid}
    rolled = table_with(pupil, "guest", codes=[18, 5, 1], roll=(7, 4, 6, 1, 1, 2))
    left = routes()
    for role in ROLES:
        own = [route for route in left if may(role, route)]
        left = [route for route in left if route not in own]
        if own:
            yield from _requests(browser := client_for(role, lesson, other), own, ids)
        if role == "pupil":
            mid_turn = ids | {"table_id": rolled.uid}
            yield from _requests(browser, _with("table_id", own), mid_turn, version=rolled.version)
            # The classmate has begun nothing yet, so their forms have more to make.
            browser, theirs = client_for("classmate", lesson, other), {"pupil_id": classmate.uid}
            yield from _requests(browser, _with("pupil_id", own), ids | theirs)


def _with(argument, among):
    return [route for route in among if argument in route.arguments]


def _requests(browser, own, ids, **more):
    forms = forms_seen_by(browser, ids, own)
    for route in own:
        url, seen = route.url(ids), set()
        yield Request(route, url, browser)
        for fields in forms[route.name] or [Fields()]:
            for data in fields.ways_to_send():
                if (names := frozenset(data)) not in seen:
                    seen.add(names)
                    address = f"{url}?{fields.queries.get(route.name, '')}"
                    # With the answer on the pad there is no hint to take.
                    sent = ALWAYS_SENT | more | data | ({"answer": ""} if "hint" in url else {})
                    yield Request(route, address, browser, sent, route.name in fields.by_htmx)


class Track:
    """Two threads with a connection each, and a copy of all tables as they were at the start."""

    def __init__(self):
        self.lanes = [ThreadPoolExecutor(1), ThreadPoolExecutor(1)]
        self.written = set()

    def mark_start(self):
        with connection.cursor() as cursor:
            for table in connection.introspection.table_names():
                cursor.execute(f'CREATE TEMP TABLE "was_{table}" AS SELECT * FROM "{table}"')

    def run(self, *jobs):
        """Each job has read all that it reads without a lock before any of them writes."""
        meeting = Barrier(len(jobs))

        def run(job):
            def wait_for_the_other(_number):
                with suppress(BrokenBarrierError):
                    meeting.wait(SECONDS_TO_MEET)

            try:
                with self.watching(wait_for_the_other):
                    return job()
            finally:
                meeting.abort()

        running = [lane.submit(run, job) for lane, job in zip(self.lanes, jobs, strict=False)]
        return [one.result() for one in running]

    @contextmanager
    def watching(self, before_first_lock=None, before_read=None):
        """Notes the tables that this thread writes. The hooks get the number of the query."""
        queries, locked = 0, False

        def watch(execute, sql, *rest):
            nonlocal queries, locked
            queries += 1
            hook = None if locked else before_first_lock if takes_a_lock(sql) else before_read
            locked |= takes_a_lock(sql)
            if hook:
                hook(queries)
            if table := WRITE.match(sql):
                self.written.add(table[1])
            return execute(sql, *rest)

        # First in the list, or SQLite's line of writers would be joined before the hook.
        connection.execute_wrappers.insert(0, watch)
        try:
            yield
        finally:
            connection.execute_wrappers.remove(watch)

    def back_to_start(self):
        """Returns how many rows each table that was written had gained."""
        gained = {}
        with transaction.atomic(), connection.cursor() as cursor:
            for table in self.written:
                cursor.execute(f'DELETE FROM "{table}"')
                now = cursor.rowcount
                cursor.execute(f'INSERT INTO "{table}" SELECT * FROM "was_{table}"')
                gained[table] = now - cursor.rowcount
        self.written = set()
        return gained

    def close(self):
        for lane in self.lanes:
            lane.submit(lambda: connection.close()).result()
            lane.shutdown()
        # Takes the copies with it.
        connection.close()
