from django.urls import reverse
from playwright.sync_api import expect

from classrooms.models import Pupil
from tests.browser.acts import inspect, settled, sign_in_teacher

MADE_UP = """Uczeń;Rodzina;Oddział;Zespół;Urodziny
Bożena;Zięba;2c;Lisy;04.05.2018
Paweł;Kołek;2c;Sowy;11.01.2018
Łucja;Bąk;2c;Lisy;23.09.2018
"""


def test_a_teacher_says_what_a_foreign_list_holds(page, teacher):
    def choose(name, value):
        page.select_option(f"[name={name}]", value)
        expect(page.locator(f"[name={name}] [selected]")).to_have_attribute("value", value)
        settled(page)

    sign_in_teacher(page, teacher)
    page.goto(reverse("classrooms:classes"))
    upload = {"name": "2c.csv", "mimeType": "text/csv", "buffer": MADE_UP.encode("cp1250")}
    page.set_input_files("[type=file]", upload)
    page.get_by_role("button", name="Continue").click()
    expect(page.get_by_text("Choose above what each column holds.")).to_be_visible()
    inspect(page, "list-unclear")

    choose("encoding", "cp1250")
    choose("headings", "yes")
    for place, kind in [(0, "first_name"), (1, "last_name"), (3, "group")]:
        choose(f"column-{place}", kind)
    expect(page.get_by_text("Lisy: 2")).to_be_visible()
    inspect(page, "list-chosen")
    page.get_by_role("button", name="Save").first.click()
    expect(page.locator("#main").get_by_text("3 pupils added.")).to_be_visible()
    assert Pupil.objects.get(groups__name="Sowy").full_name == "Paweł Kołek"
