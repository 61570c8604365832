"""A puzzle fits one screen whatever it shows, and its keys stay where they are."""

import pytest
from playwright.sync_api import expect

from classrooms.models import Classroom, Pupil
from tests.browser.acts import photograph, settled, sign_in_pupil, tap_result, tap_step
from tests.practice.known_puzzle import known_puzzle

SCREENS = {"low": (1024, 600), "upright": (768, 1024), "phone": (360, 640)}
STAYING = "[data-digit], [data-check], [data-undo], #stuck"
FAULTS = """() => {
  const faults = [], root = document.documentElement;
  const name = (part) => part.outerHTML.slice(0, 70);
  const seen = (part) => part.checkVisibility({visibilityProperty: true});
  const all = (selector) => [...document.querySelectorAll(selector)].filter(seen);
  if (root.scrollHeight > innerHeight || root.scrollWidth > innerWidth)
    faults.push(`needs ${root.scrollWidth} by ${root.scrollHeight}`);
  for (const part of all("#puzzle button, #puzzle a")) {
    const box = part.getBoundingClientRect();
    if (Math.min(box.width, box.height) < 47.5) faults.push(`small: ${name(part)}`);
  }
  const holders = ".scene h1, .hint, #verdict, .pad-row, .help-corner .button, .review";
  for (const part of all(holders)) {
    if (part.scrollHeight > part.clientHeight + 4 || part.scrollWidth > part.clientWidth + 1)
      faults.push(`overflows: ${name(part)}`);
  }
  const texts = document.createTreeWalker(document.getElementById("puzzle"), NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode;
    if (text.parentElement.closest(".unseen, .pad-mode, .progress")) continue;
    for (const word of text.data.matchAll(/\\p{Script=Latin}+/gu)) {
      const range = new Range();
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      if (range.getClientRects().length > 1) faults.push(`breaks: ${word[0]}`);
    }
  }
  return faults;
}"""


class Screens:
    """Looks at the page at every size, in both sizes of type."""

    def __init__(self, page, name):
        self.page, self.name, self.faults, self.places = page, name, [], {}

    def look(self, moment):
        page = self.page
        settled(page)
        for screen, (width, height) in SCREENS.items():
            page.set_viewport_size({"width": width, "height": height})
            for large in (False, True):
                self.set_large_type(large)
                view = f"{screen}-large" if large else screen
                photograph(page, f"{self.name}-{moment}-{view}")
                faults = page.evaluate(FAULTS)
                places = [part.bounding_box() for part in page.locator(STAYING).all()]
                if places and self.places.setdefault(view, places) != places:
                    faults.append("the keys moved")
                self.faults += [f"{moment}, {view}: {fault}" for fault in faults]

    def set_large_type(self, large):
        self.page.evaluate(
            "on => document.documentElement.classList.toggle('large-type', on)", large
        )


def open_puzzle(page, pupil, language="en", **puzzle):
    sign_in_pupil(page, pupil)
    Classroom.objects.update(language=language)
    page.goto(f"/puzzle/{known_puzzle(pupil, **puzzle).uid}/")


@pytest.mark.parametrize("language", ["en", "de"])
def test_task_pad_hint_and_help_fit_one_screen(page, mia, language):
    open_puzzle(page, mia, language, dice=(7, 4, 6, 3, 9, 8), code=95, kind="fewest")
    screens = Screens(page, f"screen-{language}")
    screens.look("start")
    tap_step(page, 7, "+", 4, 11)
    for rung in (1, 2, 3):
        page.tap("#hint")
        screens.look(f"hint-{rung}")
    tap_step(page, 9, "*", 8, 63)
    screens.look("slip")
    page.keyboard.press("Escape")
    tap_result(page, 72)
    page.tap("[data-mode]")
    page.keyboard.type("+\n")
    screens.look("line")
    page.tap("#stuck")
    screens.look("stuck")
    page.tap("[hx-post$='give-up/']")
    expect(page.locator("#next")).to_be_visible()
    screens.look("over")
    assert not screens.faults, "\n".join(screens.faults)


def test_larger_type_grows_dice_and_keys_on_a_phone(new_page, mia):
    page = new_page(size={"width": 360, "height": 640})
    open_puzzle(page, mia)

    def heights():
        parts = (".pad-number", "[data-sign]", "[data-digit]", "[data-check]")
        return [page.locator(part).first.bounding_box()["height"] for part in parts]

    usual = heights()
    Pupil.objects.update(large_type=True)
    page.reload()
    assert all(large > 1.1 * small for small, large in zip(usual, heights(), strict=True))
