import re

from practice.assignments.recipients import Audience
from practice.attempts.tallying import tally_new_attempts
from practice.exercises.catalogue import KINDS
from practice.models.tallies import Tally
from tests.browser.acts import inspect, photograph, sign_in_teacher
from tests.browser.test_paper_and_wall import pages_printed
from tests.practice.reports import work
from tests.practice.set_work.work import a_mission, day, url

DESK = {"width": 1280, "height": 800}
# In pixels: a sheet of US Letter, turned, within its margins.
PAPER = {"width": 980, "height": 740}
HIDDEN = """() => [...document.querySelectorAll("table")]
    .filter(table => table.offsetWidth > table.parentElement.clientWidth + 1)
    .map(table => [table.id, table.offsetWidth, table.parentElement.clientWidth])"""


def test_no_report_hides_a_column_on_a_laptop_in_any_language(
    new_page, teacher, classroom, mia, ben, settings
):
    classroom.pupils.filter(pk=mia.pk).update(name="Maximiliane K.")
    work.avoids_division(mia)
    work.does(ben, work.ADDS)
    tally_new_attempts([mia.pk, ben.pk])
    # A year's figures are the widest.
    for tally in Tally.objects.filter(pupil=ben):
        names = ("used", "invited", "taken", "worked")
        tally.rolls |= {name + sign: 12345 for name in names for sign in "+-*/"}
        tally.rolls |= {name + kind: 1234 for name in ("kind:", "flawless:") for kind in KINDS}
        tally.save()
    for days_ago in (30, 0):
        work.checked(mia, 40 - days_ago, days_ago)
    for _ in range(14):
        a_mission(classroom)
    pages = [url(name, classroom) for name in ("operations", "gradebook", "facts")]
    pages += [url("over_time", classroom) + query for query in ("", "?show=time")]
    pages += [url("pupil_report", mia)]
    page, hidden = new_page(DESK), {}
    sign_in_teacher(page, teacher)
    for language, _ in settings.LANGUAGES:
        type(teacher).objects.update(language=language)
        for number, address in enumerate(pages):
            page.goto(address)
            photograph(page, f"report-{number}-{language}")
            if tables := page.evaluate(HIDDEN):
                hidden[language, re.sub(r"[\w-]{36}", "", address)] = tables
    assert not hidden, str(hidden)


def test_fourteen_columns_print_on_one_sheet(new_page, teacher, classroom, mia, ben):
    pupils = list(classroom.pupils.all())
    drill = work.a_drill(classroom, title="Multiplication practice", due_on=day(-1))
    work.solves(mia, drill)
    work.solves(ben, drill, puzzles=1)
    work.goes_at(mia, "divide")
    for _ in range(11):
        a_mission(classroom)
    for some in (pupils[:2], pupils[2:]) * 2:
        a_mission(classroom, "add", audience=Audience(pupils=some))
    page = new_page(DESK)
    sign_in_teacher(page, teacher)
    page.goto(url("gradebook", classroom))
    inspect(page, "gradebook")
    assert pages_printed(page, "gradebook") == 1
    page.emulate_media(media="print")
    page.set_viewport_size(PAPER)
    photograph(page, "gradebook-printed")
    assert page.locator("#gradebook thead th").count() == 1 + 14
    assert 0.9 < page.locator("#gradebook").bounding_box()["width"] / PAPER["width"] <= 1
