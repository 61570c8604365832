"""What children and teachers do in a browser, and the checks that every page must pass."""

import os
from itertools import product
from pathlib import Path

from axe_playwright_python.base import AXE_SCRIPT
from django.test import Client
from playwright.sync_api import expect

from classrooms.passwords import pictures_of
from games.arithmetic.calculation import ALL, steps_of
from games.arithmetic.solver import solve
from practice.exercises.catalogue import KINDS
from practice.exercises.mixes import CRACKING
from practice.models import Puzzle
from practice.simulation.answers import right_answer
from tests.cast import PASSWORD, signed_in, tablet_with
from tests.stage.waiting import until

# Loopback counts as a secure context and a school's plain HTTP does not, so tests use a name.
HOST = "school.test"
TABLET = {"width": 1024, "height": 768}
PHONE = {"width": 360, "height": 740}
PROJECTOR = {"width": 1920, "height": 1080}
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
SIGNS = {"+": "+", "-": "−", "*": "×·", "/": "÷:"}
# What the browser and htmx themselves log while the server cannot be reached.
NO_CONNECTION = r"net::ERR_|^WebSocket connection|^htmx:(afterRequest|sendError)"
OFF_SCREEN = """([large, parts]) => {
  document.documentElement.classList.toggle("large-type", large);
  scrollTo(0, 0);
  return parts.split(", ").flatMap((selector) => {
    const found = [...document.querySelectorAll(selector)];
    const boxes = found.map((one) => one.getBoundingClientRect());
    if (!boxes.length || boxes.some((box) => box.height < 16)) return [`no ${selector}`];
    const beyond = (box) => [box.bottom - innerHeight, box.right - innerWidth];
    const over = Math.max(...boxes.flatMap(beyond));
    return over > 0.5 ? [`${selector} is ${Math.round(over)} px over`] : [];
  });
}"""


def inspect(page, name):
    """axe finds nothing, and nothing sticks out at 200% zoom or on a phone.

    With SCREENSHOTS=folder it also saves NAME.png and NAME-phone.png there.
    """
    page.wait_for_load_state()
    size = page.viewport_size
    photograph(page, name)
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    found = page.evaluate(
        "tags => axe.run({runOnly: tags, resultTypes: ['violations']}).then(r => r.violations)",
        WCAG,
    )
    faults = [(rule["id"], node["html"][:200]) for rule in found for node in rule["nodes"]]
    assert faults == [], f"{name}: {faults}"
    widths = {}
    for smaller in ({"width": 512, "height": 384}, PHONE):
        page.set_viewport_size(smaller)
        if smaller is PHONE:
            photograph(page, f"{name}-phone")
        widths[smaller["width"]] = page.evaluate("document.documentElement.scrollWidth")
    page.set_viewport_size(size)
    assert all(needed <= room for room, needed in widths.items()), f"{name} sticks out: {widths}"


def off_screen(page, name, parts) -> list[str]:
    """Those of `parts` that are hidden or need scrolling, on small screens in either type size."""
    size, faults = page.viewport_size, []
    for (width, height), large in product(((1024, 600), (360, 640), (1024, 768)), (False, True)):
        page.set_viewport_size({"width": width, "height": height})
        where = f"{name}-{width}x{height}{'-large' * large}"
        faults += [f"{where}: {fault}" for fault in page.evaluate(OFF_SCREEN, [large, parts])]
        photograph(page, where, whole=False)
    page.evaluate("document.documentElement.classList.remove('large-type')")
    page.set_viewport_size(size)
    return faults


def photograph(page, name, *, whole=True):
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=Path(folder, f"{name}.png"), full_page=whole)


def settled(page):
    expect(page.locator(".htmx-request, .htmx-settling, #pad[aria-busy=true]")).to_have_count(0)


def first_of(page, held):
    """The first request that a route has put on this list. Only a call to the page delivers it."""
    return until(lambda: page.evaluate("0") or held, "a request to hold")[0]


def take_cookies(page, client):
    cookies = [{"name": name, "value": kept.value} for name, kept in client.cookies.items()]
    page.context.add_cookies([cookie | {"domain": HOST, "path": "/"} for cookie in cookies])


def sign_in_teacher(page, teacher):
    take_cookies(page, signed_in(teacher))
    page.goto("/teach/")


def sign_in_pupil(page, pupil):
    """Again on the same page adds a partner. Ends on the pupil's home page.

    The browser is spared three pages: `tap_in` goes through them.
    """
    tablet = Client()
    tablet.cookies.load({cookie["name"]: cookie["value"] for cookie in page.context.cookies()})
    take_cookies(page, tablet_with(pupil, client=tablet))
    page.goto(f"/agent/{pupil.uid}/")


def type_password(page, teacher):
    page.goto("/teach/sign-in/")
    page.fill("[name=name]", teacher.name)
    page.fill("[name=password]", PASSWORD)
    page.press("[name=password]", "Enter")
    page.wait_for_url("**/teach/")


def tap_in(page, pupil):
    page.goto("/join/")
    page.fill("#code", pupil.classroom.code)
    page.press("#code", "Enter")
    page.get_by_role("link", name=pupil.name, exact=True).click()
    tap_secret(page, pupil)
    page.wait_for_url(f"**/agent/{pupil.uid}/")


def tap_secret(page, pupil):
    page.wait_for_url("**/who/*/")
    for picture in pictures_of(pupil):
        page.click(f".secret-keys [value={picture.key}]")


def dice_on(page) -> list[int]:
    expect(page.locator("#pad[data-phase]")).to_be_visible()
    dice = page.locator(".pad-number:not(.made)")
    return dice.evaluate_all("all => all.map(die => Number(die.value))")


def tap_step(page, left, sign, right, result):
    """`sign` is one of + - * /. Own results are taken before dice, as the checker reads them."""
    free = ".pad-number[value='{}'][aria-pressed=false]:visible"
    page.locator(free.format(left)).last.click()
    page.click(", ".join(f"[data-sign][value='{shown}']" for shown in SIGNS[sign]))
    page.locator(free.format(right)).last.click()
    tap_result(page, result)


def tap_result(page, result):
    for digit in str(result):
        page.click(f"[data-digit][value='{digit}']")
    page.click("[data-check]")
    expect(page.locator("#pad[aria-busy=true]")).to_have_count(0)


def type_line(page, text):
    """By keyboard alone: the first key turns the pad to one line."""
    dice_on(page)
    page.keyboard.type(text)
    page.keyboard.press("Enter")
    expect(page.locator("#pad[aria-busy=true]")).to_have_count(0)


def crack(page, code, *, operations=ALL, must_use=None) -> bool:
    """Taps the shortest way on the pad, if there is one."""
    way = solve(dice_on(page), code, operations=operations, must_use=must_use)
    if way and not way.steps:
        page.locator(f".pad-number[value='{code}']").first.click()
        tap_result(page, "")
    for step in way.steps if way else ():
        tap_step(page, step.left, step.operation, step.right, step.result)
    return way is not None


def answer_rightly(page, question):
    dice_on(page)
    if question.kind in ("case_notes", "every_die"):
        for step in steps_of(KINDS[question.kind].solution(question)):
            tap_step(page, step.left, step.operation, step.right, step.result)
    elif question.kind == "missing_signs":
        for sign in right_answer(question).split():
            page.click(", ".join(f"[data-sign][value='{shown}']" for shown in SIGNS[sign]))
        tap_result(page, "")
    else:
        if question.kind == "find_slip":
            page.locator("[data-step]").nth(question.details["false"]).click()
        tap_result(page, right_answer(question).split("=")[-1])


def crack_puzzle(page):
    """Answers the open puzzle of a run rightly, and goes on to whatever comes next."""
    puzzle = Puzzle.objects.get(uid=page.locator("#puzzle:not(.over)").get_attribute("data-puzzle"))
    question = puzzle.question
    if question.kind not in CRACKING:
        answer_rightly(page, question)
    elif not crack(page, puzzle.code, operations=question.operations, must_use=question.must_use):
        if puzzle.kind != "decide":
            page.click("#stuck")
        page.click("[hx-post$='give-up/']:not(#skip)")
        page.wait_for_selector("#puzzle.over")
    go_on(page)
    return puzzle


def go_on(page):
    """From a puzzle that is over, unless it has just gone on by itself."""
    page.evaluate("document.querySelector('#puzzle.over #next')?.click()")
    expect(page.locator("#puzzle.over")).to_have_count(0)
