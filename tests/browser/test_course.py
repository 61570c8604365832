import re

from playwright.sync_api import expect

from practice.course.credits import How, credit_missions
from practice.course.missions import MISSIONS
from practice.models import Drill
from tests.browser.acts import crack, crack_puzzle, inspect, sign_in_pupil, sign_in_teacher
from tests.practice.course.work import finish


def test_a_pupil_is_taught_a_mission_and_opens_its_room(new_page, teacher, classroom, mia):
    mission = MISSIONS["mixed"]
    credit_missions(pupil=mia, keys=list(MISSIONS)[: mission.number - 1], how=How.PLACED)
    page = new_page()
    sign_in_pupil(page, mia)
    page.goto(f"/agent/{mia.uid}/map/")
    expect(page.locator("[aria-current=step]")).to_contain_text("Two steps")
    inspect(page, "course-map")
    page.tap("[aria-current=step]")
    expect(page.locator("#learn")).to_be_visible()
    inspect(page, "mission")

    page.tap("#learn")
    for place, moment in enumerate(mission.watch[0].moments):
        expect(page.locator("[data-played] .board-words")).to_contain_text(moment.words[0].text())
        if moment.solved:
            # The hand has tapped the example into the real pad, and a pupil's keys do nothing.
            page.keyboard.press("Backspace")
            expect(page.locator(".pad-steps li")).to_have_count(2)
            inspect(page, "watch")
            page.reload()
            expect(page.locator("[data-played] .pad-steps li")).to_have_count(2)
        page.locator("#next").press("Enter")
        expect(page).to_have_url(re.compile(f"at={place + 1}$"))

    # The first step is on the pad already, and the pupil does the second.
    expect(page.locator(".together .pad-steps li")).to_have_text("6 × 4 = 24")
    inspect(page, "together")
    page.keyboard.type("24-5=19\n")
    expect(page.get_by_role("heading", name="Yes!")).to_be_visible()
    assert not mia.attempts.exists()

    page.goto(f"/agent/{mia.uid}/mission/mixed/")
    page.tap("#next")
    crack_puzzle(page)
    expect(page.locator(".lamps .lit")).to_have_count(1)
    finish(run := mia.runs.get())
    page.goto(f"/run/{run.uid}/")
    expect(page.get_by_role("heading", name="The room is open!")).to_be_visible()
    inspect(page, "result")

    desk = new_page()
    sign_in_teacher(desk, teacher)
    desk.goto(f"/teach/class/{classroom.uid}/course/")
    desk.get_by_text("Wing 3:").click()
    desk.locator("[name=door-brackets]").select_option("Assigned")
    desk.get_by_role("button", name="Save").click()
    expect(desk.locator("main").get_by_text("Saved.")).to_be_visible()
    inspect(desk, "class-course")
    desk.get_by_role("link", name="Mia").click()
    inspect(desk, "pupil-course")
    page.get_by_role("link", name="Museum map").tap()
    expect(page.locator("[aria-current=step]")).to_contain_text("Brackets")


def test_a_teacher_previews_sets_and_tries_a_drill(page, teacher, classroom, mia):
    sign_in_teacher(page, teacher)
    page.goto(f"/teach/class/{classroom.uid}/drills/new/")
    page.get_by_role("link", name="The 7 times table").click()
    expect(page.locator("#preview .die.tile").first).to_be_visible()
    expect(page.get_by_label("Title that pupils see")).to_have_value("The 7 times table")
    inspect(page, "new-drill-tables")
    page.get_by_role("link", name="Dividing").click()
    for kind in ("Hidden code", "Missing die", "Case notes"):
        page.get_by_label(kind).uncheck()
    page.get_by_label("Number of dice").select_option("2")
    expect(page.locator("#preview")).to_contain_text("without doing the maths")
    expect(page.locator("#preview")).to_contain_text("only 12 different puzzles")
    expect(page.get_by_label("Mia")).to_be_hidden()
    page.get_by_role("radio", name="Chosen pupils").check()
    page.get_by_label("Mia").check()
    inspect(page, "new-drill")
    page.get_by_label("Smallest code").fill("15")
    expect(page.locator("#preview")).to_contain_text("This drill cannot be set.")
    page.get_by_label("Smallest code").fill("2")
    page.get_by_role("button", name="Set this drill").click()

    expect(page.get_by_text("Finished: 0 of 1")).to_be_visible()
    inspect(page, "drill")
    drill = Drill.objects.get(assignment__recipients__pupil=mia)
    assert (
        drill.title,
        drill.mix.parts[0].numbers.dice_count,
        drill.mix.parts[0].numbers.lowest,
    ) == ("Dividing", 2, 2)
    page.get_by_role("link", name="Try it as a pupil").click()
    page.click("#hint")
    expect(page.locator(".hint")).to_be_visible()
    inspect(page, "trial")
    crack(page, int(page.locator(".vault-code b").inner_text()))
    expect(page.get_by_text("2 / 10")).to_be_visible()
    assert not drill.runs.exists()


def test_the_drill_form_keeps_what_was_typed_and_its_fields_in_line(page, teacher, classroom):
    sign_in_teacher(page, teacher)
    page.goto(f"/teach/class/{classroom.uid}/drills/new/")
    title, due = page.get_by_label("Title that pupils see"), page.get_by_label("Due date")
    nudge = page.get_by_text("Does the title “Plus and minus” still fit?")
    expect(nudge).to_be_hidden()
    page.locator("[name=operations][value='*']").check()
    expect(nudge).to_be_visible()
    title.fill("Monday")
    expect(nudge).to_be_hidden()
    due.fill("2020-03-01")
    page.get_by_role("radio", name="Chosen pupils").check()
    page.get_by_label("Mia").check()
    with page.expect_navigation():
        page.get_by_role("link", name="Dividing").click()
    expect(title).to_have_value("Monday")
    expect(due).to_have_value("2020-03-01")
    expect(page.get_by_label("Mia")).to_be_visible()
    expect(page.get_by_label("Mia")).to_be_checked()
    page.get_by_label("Smallest code").fill("50")
    page.get_by_role("button", name="Set this drill").click()
    expect(page.get_by_text("This date is in the past.")).to_be_visible()
    assert page.get_by_label("Opens on").bounding_box()["y"] == due.bounding_box()["y"]
    inspect(page, "new-drill-errors")
