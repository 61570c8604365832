import os
import re
from pathlib import Path

from django.urls import reverse
from playwright.sync_api import expect

from classrooms import enrolment, teachers
from classrooms.models import Pupil, SignIn
from classrooms.names import Name
from tests.browser.acts import PHONE, inspect, sign_in_teacher
from tests.cast import PASSWORD

MADE_UP = """Klassenliste;;;
Name;Vorname;Klasse;Geburtsdatum
Petit;Zoé;3b;04.05.2018
Größer;Jörg;3b;11.01.2018
Roth;Ben;3b;23.09.2018
Lau;Ben;3b;02.02.2018
O’Hara;Ivy;3b;30.06.2018
Marchand;Anne-Sophie;3b;14.03.2018
Gil;Nuño;3b;08.12.2017
Vidal;Lou;3b;19.07.2018
Kaya;Emre;3b;27.10.2017
Hohenlohe;Maximiliane-Friederike;3b;05.04.2018
"""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def test_from_the_offices_list_to_a_pupil_signed_in_by_card(new_page):
    page = new_page()
    page.goto(reverse("classrooms:accept", args=[teachers.invite_first_administrator()]))
    inspect(page, "office-first-account")
    for field, text in {"name": "Ms Head", "password": PASSWORD, "repeated": PASSWORD}.items():
        page.fill(f"[name={field}]", text)
    press(page, "Save and sign in")
    expect(page.get_by_role("heading", name="Welcome")).to_be_visible()
    inspect(page, "office-welcome")

    upload = {"name": "3b.csv", "mimeType": "text/csv", "buffer": MADE_UP.encode("cp1252")}
    page.set_input_files("[type=file]", upload)
    press(page, "Continue")
    expect(page.get_by_text("New: 10")).to_be_visible()
    inspect(page, "office-preview")
    page.fill("[name=first-4]", "Ivy May")
    page.press("[name=first-4]", "Enter")
    expect(page.get_by_role("heading", name="10 pupils")).to_be_visible()
    inspect(page, "office-pupils")

    page.get_by_role("link", name="Print sign-in cards").click()
    expect(page.locator(".sign-in-card .qr")).to_have_count(10)
    inspect(page, "office-cards")
    for paper in ("Letter", "A4"):
        printed = page.pdf(format=paper)
        assert len(re.findall(rb"/Type /Page\b", printed)) == 2
    if folder := os.environ.get("SCREENSHOTS"):
        Path(folder, "office-cards.pdf").write_bytes(printed)
    link = page.locator(".sign-in-card", has_text="Ivy May").get_attribute("data-link")

    tablet, ivy = new_page(), Pupil.objects.get(first_name="Ivy May")
    tablet.goto(link)
    tablet.wait_for_url(f"**/{ivy.uid}/")
    tablet.locator("form[action$='sign-out/'] button").click()
    tablet.wait_for_url("**/who/")
    history = tablet.context.new_cdp_session(tablet).send("Page.getNavigationHistory")["entries"]
    assert [entry["url"] for entry in history if ivy.card.hex in entry["url"]] == []

    page.goto(reverse("classrooms:edit_pupil", args=[ivy.uid]))
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "Revoke a lost card")
    expect(page.locator(".notice")).to_contain_text("no longer work")
    inspect(page, "office-pupil")
    tablet.goto(link)
    expect(tablet.get_by_role("alert")).to_contain_text("does not work any more")
    inspect(tablet, "office-revoked-card")
    assert not SignIn.objects.exists()


def test_a_teacher_answers_a_doubt_and_moves_everyone(page, teacher, classroom):
    parallel = enrolment.create_classroom(teacher=teacher, name="3c", names=[Name("Ivy")])
    sign_in_teacher(page, teacher)
    inspect(page, "office-classes")
    page.goto(reverse("classrooms:pupils", args=[classroom.uid]))
    page.fill("[name=names]", "Pia Koch\nBen Okafor\nLou Petit\nLou Petit\n17")
    press(page, "Continue")
    page.get_by_label("No, add another child").check()
    inspect(page, "office-doubts")
    press(page, "Save")
    page.get_by_label("Tick all").check()
    page.get_by_role("checkbox", name="Emre").uncheck()
    press(page, "Move to this class")
    expect(page.locator(".notice.success")).to_have_text("6 pupils moved to 3c.")

    page.goto(reverse("classrooms:pupils", args=[parallel.uid]))
    page.get_by_role("checkbox", name="Mia Koch").check()
    page.get_by_role("link", name="Print their cards").click()
    expect(page.locator(".sign-in-card h2 span")).to_have_text(["Mia"])


def test_the_other_office_pages_pass_inspection(page, administrator, teacher, classroom, mia):
    classroom.teachers.add(administrator)
    page.goto(reverse("classrooms:teacher_sign_in"))
    inspect(page, "office-sign-in")
    sign_in_teacher(page, administrator)
    for route, *ids in [
        ("classrooms:account",),
        ("classrooms:school",),
        ("classrooms:new_year",),
        ("classrooms:guide",),
        ("classrooms:settings", classroom.uid),
        ("classrooms:staff_member", teacher.uid),
        ("privacy:erase", mia.uid),
    ]:
        assert page.goto(reverse(route, args=ids)).ok
        inspect(page, f"office-{route.partition(':')[2]}")
    page.goto(reverse("classrooms:staff"))
    press(page, "Invite a teacher")
    expect(page.locator("#link")).to_have_value(re.compile("/welcome/"))
    inspect(page, "office-staff")


def test_on_a_phone_the_menu_folds_away_and_new_names_are_in_view(
    new_page, administrator, classroom
):
    classroom.teachers.add(administrator)
    teachers.change_account(teacher=administrator, name=administrator.name, language="de")
    page = new_page(size=PHONE)
    sign_in_teacher(page, administrator)
    page.goto(reverse("practice:gradebook", args=[classroom.uid]))
    assert page.locator("main").bounding_box()["y"] < PHONE["height"] / 3
    inspect(page, "phone-header")
    page.get_by_text("Menü", exact=True).tap()
    inspect(page, "phone-menu")
    page.get_by_role("link", name="Schule", exact=True).tap()
    page.locator(f"a[href='{reverse('classrooms:new_year')}']").tap()
    name = page.locator(".year-table input").bounding_box()
    assert name["x"] + name["width"] <= PHONE["width"]
    inspect(page, "phone-new-year")
    page.once("dialog", lambda dialog: dialog.accept())
    page.locator("main .primary").tap()
    expect(page.get_by_role("button", name="Rückgängig")).to_be_visible()
    inspect(page, "year-begun")
