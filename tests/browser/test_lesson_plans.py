import os
import re
from pathlib import Path

from django.urls import reverse
from playwright.sync_api import expect

from practice.course.missions import MISSIONS
from tests.browser.acts import PROJECTOR, inspect, photograph, sign_in_teacher

# The printable width of A4, in pixels.
A4 = {"width": 688, "height": 1000}
# Lays out each plan in place of the one that is shown, which is far quicker than opening it.
HEIGHTS = """async (urls) => {
  const heights = [];
  for (const url of urls) {
    const other = new DOMParser().parseFromString(await (await fetch(url)).text(), "text/html");
    document.querySelector("article").replaceWith(other.querySelector("article"));
    heights.push(document.querySelector("article").offsetHeight);
  }
  return heights;
}"""


def test_the_longest_plan_in_each_language_is_one_page(page, teacher, classroom, settings):
    urls = [reverse("practice:lesson_plan", args=[classroom.uid, key]) for key in MISSIONS]
    sign_in_teacher(page, teacher)
    page.set_viewport_size(A4)
    page.emulate_media(media="print")
    folder = os.environ.get("SCREENSHOTS")
    for language, _ in settings.LANGUAGES:
        teacher.language = language
        teacher.save()
        page.goto(urls[0])
        assert page.locator("html").get_attribute("lang") == language
        _, longest = max(zip(page.evaluate(HEIGHTS, urls), urls, strict=True))
        page.goto(longest)
        for paper in ("A4", "Letter"):
            pdf = page.pdf(format=paper, path=folder and Path(folder, f"{paper}-{language}.pdf"))
            assert len(re.findall(rb"/Type\s*/Page\b", pdf)) == 1, (language, paper, longest)


def test_a_teacher_steps_through_the_example_on_the_wall(page, teacher, classroom):
    sign_in_teacher(page, teacher)
    page.goto(reverse("practice:lesson_plan", args=[classroom.uid, "across-ten"]))
    inspect(page, "lesson-plan")
    page.set_viewport_size(PROJECTOR)
    page.get_by_role("link", name="Show it on the projector").click()
    expect(page.locator(".board")).to_contain_text("8 is nearly ten.")
    page.goto(page.url + "?at=2")
    # The page ignores a tap in its first moment, as the second half of a double tap.
    page.get_by_role("link", name="Next").click(delay=400)
    expect(page.locator(".board")).to_contain_text("10 + 3 = 13")
    expect(page.locator(".hand")).to_be_visible()
    photograph(page, "wall-example")
    assert page.evaluate("document.documentElement.scrollHeight") <= PROJECTOR["height"]
    page.get_by_role("link", name="Back to the lesson plan").click()
    expect(page.get_by_role("heading", name="Likely slips")).to_be_visible()
