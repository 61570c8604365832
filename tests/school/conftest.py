import os
import shutil
from contextlib import ExitStack
from urllib.parse import urlsplit

import httpx
import pytest
from django.conf import settings
from django.db import connection

from practice.drills.assigning import set_drill
from practice.drills.starting import start_drill
from practice.exercises.mixes import Mix
from tests.practice.known_puzzle import rolls_in
from tests.stage.site import Site


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    """Has the tests' secret key, so that their cookies are good on a real server."""
    folder = tmp_path_factory.mktemp("site")
    shutil.copy(settings.DATA_FOLDER / "secret-key", folder)
    return folder


@pytest.fixture
def database_url(transactional_db):
    name = connection.settings_dict["NAME"]
    if connection.vendor == "sqlite":
        return f"sqlite:///{name}"
    return urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{name}").geturl()


@pytest.fixture
def serve(site_folder, database_url):
    """Starts real servers on the test's own database."""
    with ExitStack() as sites:

        def start(*options, folder=site_folder, **variables):
            site = Site(folder, *options, DATABASE_URL=database_url, **variables)
            return sites.enter_context(site)

        yield start


@pytest.fixture
def over_http():
    """Carries a test client's sign-in over to a real server."""
    with ExitStack() as browsers:

        def carry(client, site):
            token = "t" * 32
            cookies = {name: cookie.value for name, cookie in client.cookies.items()}
            browser = httpx.Client(
                base_url=site.url,
                cookies=cookies | {"csrftoken": token},
                headers={"X-CSRFToken": token},
                timeout=60,
                trust_env=False,
            )
            return browsers.enter_context(browser)

        yield carry


@pytest.fixture
def puzzles(mia):
    recipe = rolls_in("plus-minus")
    drill = set_drill(classroom=mia.classroom, title="Plus and minus", mix=Mix.cracking(recipe))
    return list(start_drill(pupil=mia, drill=drill).puzzles.all())
