"""The teacher's form for a drill."""

from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.acts import first_of, sign_in_teacher


def test_a_change_during_a_slow_preview_waits_its_turn(page, teacher, classroom):
    held, failed = [], []
    sign_in_teacher(page, teacher)
    page.goto(reverse("practice:new_drill", args=[classroom.uid]))
    page.on("requestfailed", lambda request: failed.append(request.url))
    page.route("**/preview/**", lambda route: held.append(route), times=1)
    page.fill("[name=length]", "7")
    slow = first_of(page, held)
    page.fill("[name=length]", "9")
    # Longer than the form waits for more typing.
    page.wait_for_timeout(500)
    slow.continue_()
    expect(page.locator("#preview")).to_contain_text("dealt 9 puzzles")
    assert failed == []
