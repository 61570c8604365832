"""From an empty data folder to the teacher's reports, on a real server and through pages alone."""

import re

from playwright.sync_api import expect

from games.arithmetic.calculation import Operation
from tests.browser.acts import crack, dice_on, go_on, inspect, tap_step
from tests.cast import PASSWORD
from tests.stage.site import Site


def come_in(tablet, name, pictures):
    tablet.get_by_role("link", name=name, exact=True).tap()
    tablet.wait_for_url("**/who/*/")
    inspect(tablet, "secret")
    for picture in pictures:
        tablet.get_by_role("button", name=picture, exact=True).tap()
    expect(tablet.get_by_role("button", name="Dividing")).to_be_visible()


def crack_by_dividing(tablet, name):
    expect(tablet.get_by_text(f"Your turn, {name}!").first).to_be_visible()
    code = int(tablet.locator(".vault-code b").inner_text())
    assert crack(tablet, code, must_use=Operation.DIVIDE)
    expect(tablet.get_by_role("heading", name="Cracked!")).to_be_visible()


def test_a_class_does_a_drill_and_its_teacher_sees_grades_and_operations(new_page_at, tmp_path):
    with Site(tmp_path) as site:
        desk, tablet = new_page_at(site.port), new_page_at(site.port)
        desk.goto(re.search(r"/welcome/\S+", site.output)[0])
        desk.get_by_label("Your name").fill("Ms Lang")
        for field in desk.locator("[type=password]").all():
            field.fill(PASSWORD)
        desk.get_by_role("button", name="Save and sign in").click()
        desk.get_by_label("Name of the class").fill("3b")
        desk.fill("[name=names]", "Mia Koch\nBen Okafor\nZoé")
        desk.get_by_role("button", name="Continue").click()
        desk.get_by_role("button", name="Save").first.click()
        code = desk.locator(".class-name .code").inner_text()
        pictures = {
            name: desk.locator("tr", has_text=name)
            .locator(".password img")
            .evaluate_all("all => all.map(picture => picture.alt)")
            for name in ("Mia", "Ben")
        }
        desk.get_by_role("link", name="Plan", exact=True).click()
        desk.get_by_role("link", name="Set work").first.click()
        desk.get_by_role("link", name="Dividing").click()
        expect(desk.get_by_label("Title that pupils see")).to_have_value("Dividing")
        desk.get_by_label("Number of puzzles").fill("5")
        for kind in ("Hidden code", "Missing die", "Case notes"):
            desk.get_by_label(kind).uncheck()
        desk.get_by_role("button", name="Set this drill").click()
        expect(desk.get_by_text("Finished: 0 of 3")).to_be_visible()

        tablet.goto("/")
        inspect(tablet, "class-code")
        tablet.get_by_label("Class code").fill(code.lower())
        tablet.get_by_role("button", name="Go").tap()
        tablet.wait_for_url("**/who/")
        inspect(tablet, "names")
        come_in(tablet, "Ben", pictures["Ben"])
        tablet.get_by_role("link", name="Add a partner").tap()
        come_in(tablet, "Mia", pictures["Mia"])
        inspect(tablet, "home")
        tablet.locator(".set-work button").tap()

        first, second, _ = dice_on(tablet)
        tap_step(tablet, first, "+", second, 99)
        tablet.tap("#hint")
        expect(tablet.locator(".hint")).to_be_visible()
        inspect(tablet, "puzzle")
        for _ in range(3):
            tablet.tap("[data-undo]")
        with tablet.expect_response(lambda reply: "rung=2" in (reply.request.post_data or "")):
            tablet.get_by_role("button", name="Next hint").tap()
        for turn in range(5):
            crack_by_dividing(tablet, "Mia")
            if turn == 0:
                inspect(tablet, "cracked")
            go_on(tablet)
            if turn < 4:
                crack_by_dividing(tablet, "Ben")
                go_on(tablet)
        expect(tablet.get_by_label("2 of 3 stars")).to_be_visible()
        expect(tablet.get_by_role("img", name="2 of 3 stars")).to_be_visible()

        desk.get_by_role("link", name="Progress").click()
        desk.get_by_role("link", name="Gradebook").click()
        expect(desk.locator("tr", has_text="Mia")).to_contain_text("88%")
        expect(desk.locator("tr", has_text="Ben")).to_contain_text(re.compile(r"4\D+5"))
        expect(desk.locator("tr", has_text="Zoé")).not_to_contain_text("%")
        desk.get_by_role("link", name="Progress").click()
        desk.get_by_role("link", name="Operations", exact=True).click()
        for name, used, right in [("Mia", "5", "100%"), ("Ben", "4", re.compile(r"^[^%]*$"))]:
            cells = desk.locator("#operations tr", has_text=name).locator("td")
            expect(cells.nth(-3)).to_have_text(used)
            expect(cells.nth(-2)).to_have_text(right)
        desk.locator("#operations").get_by_role("link", name="Mia").click()
        expect(desk.get_by_text(f"{first} + {second} = 99")).to_be_visible()
        assert "did not answer" not in site.output
