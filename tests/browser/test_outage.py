# ruff: noqa: F401, F811 (fixtures)
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from school import clock
from tests.browser.acts import NO_CONNECTION, inspect, sign_in_pupil, sign_in_teacher
from tests.browser.test_pad import expect_cracked_once, half_enter
from tests.practice.known_puzzle import known_puzzle
from tests.school.conftest import database_url, serve, site_folder


@pytest.mark.console_may_say(NO_CONNECTION)
def test_a_pupil_keeps_her_input_and_carries_on_when_the_server_is_killed(serve, new_page_at, mia):
    puzzle = known_puzzle(mia, dice=(7, 4, 6, 3), code=18)
    site = serve()
    page = new_page_at(site.port)
    sign_in_pupil(page, mia)
    page.goto(f"/puzzle/{puzzle.uid}/")
    half_enter(page)

    site.kill()
    page.tap("[data-check]")
    expect(page.locator("#reconnecting")).to_be_visible()
    expect(page.locator(".pad-work")).to_contain_text("18")
    site.start()
    expect_cracked_once(page)
    expect(page.locator("#reconnecting")).to_be_hidden()


@pytest.mark.console_may_say("404.*/nowhere")
def test_an_error_page_leads_to_the_start_and_the_status_page_opens(page, administrator):
    sign_in_teacher(page, administrator)
    page.goto("/nowhere")
    inspect(page, "not-found")
    page.get_by_role("link", name="Back to the start").tap()
    page.get_by_role("link", name="Server").tap()
    expect(page.get_by_role("heading", name="Database Fine")).to_be_visible()
    inspect(page, "status")

    clock.look(now=timezone.now() + timedelta(days=365))
    page.reload()
    expect(page.get_by_role("heading", name="Clock Needs attention")).to_be_visible()
    inspect(page, "status-clock")
    page.get_by_role("button", name="The date is right").tap()
    expect(page.get_by_role("heading", name="Clock Fine")).to_be_visible()
