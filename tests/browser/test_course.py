from playwright.sync_api import expect

from practice.course.missions import MISSIONS
from practice.course.progress import start_mission
from practice.models import Drill
from tests.browser.acts import crack, crack_puzzle, inspect, sign_in_pupil, sign_in_teacher
from tests.practice.course.work import finish


def test_a_pupil_masters_a_mission_and_the_next_room_opens(new_page, teacher, classroom, mia):
    for key in list(MISSIONS)[:5]:
        finish(start_mission(pupil=mia, mission=MISSIONS[key]))
    page = new_page()
    sign_in_pupil(page, mia)
    page.goto(f"/agent/{mia.uid}/map/")
    expect(page.locator("a.room")).to_have_count(6)
    expect(page.locator("[aria-current=step]")).to_contain_text("Times tables")
    inspect(page, "course-map")

    page.tap("[aria-current=step]")
    expect(page.get_by_text("56 ÷ 7 = 8")).to_be_visible()
    expect(page.get_by_text("Get 8 of 10 right")).to_be_visible()
    inspect(page, "mission")
    page.tap("#next")
    expect(page.locator("#pad")).to_be_visible()
    for _ in range(10):
        crack_puzzle(page)
    expect(page.get_by_role("heading", name="Mission complete!")).to_be_visible()
    inspect(page, "result")
    page.get_by_role("link", name="Museum map").tap()
    expect(page.locator("[aria-current=step]")).to_contain_text("Two steps")

    desk = new_page()
    sign_in_teacher(desk, teacher)
    desk.goto(f"/teach/class/{classroom.uid}/course/")
    desk.get_by_label("7. Two steps").select_option("Locked")
    desk.get_by_label("9. Brackets").select_option("Assigned")
    desk.get_by_role("button", name="Save").click()
    expect(desk.locator("main").get_by_text("Saved.")).to_be_visible()
    inspect(desk, "class-course")
    page.reload()
    expect(page.get_by_role("link", name="Two steps")).to_have_count(0)
    page.tap("[aria-current=step]")
    expect(page.get_by_text("(7 − 4) × 6 = 18")).to_be_visible()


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
    drill = Drill.objects.get(chosen=mia)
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
    assert title.bounding_box()["y"] == due.bounding_box()["y"]
    inspect(page, "new-drill-errors")
