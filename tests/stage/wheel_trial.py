"""Builds the wheel, installs it far from the checkout, and uses it as a school would.

Run as `python -m tests.stage.wheel_trial`.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

import httpx

from tests.stage.site import CHECKOUT, Site, environment_for


def install(folder):
    # By way of the source archive, which shows that it is whole too.
    building = [sys.executable, "-m", "build", "--outdir", folder / "dist", CHECKOUT]
    subprocess.run(building, check=True, stdout=subprocess.DEVNULL)
    subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
    (wheel,) = (folder / "dist").glob("*.whl")
    subprocess.run([folder / "venv/bin/pip", "install", "--quiet", wheel], check=True)
    return str(folder / "venv/bin/secretcode")


def open_page(browser, address, **how):
    """With every file that it names."""
    page = browser.get(address, **how).raise_for_status()
    files = re.findall(r'(?:href|src)="(/static/[^"#]+)', page.text)
    assert files
    for file in files:
        browser.get(file).raise_for_status()
    return page


def use(site):
    (link,) = re.findall(r"http://\S+/welcome/\S+", site.output)
    with httpx.Client(base_url=site.url, follow_redirects=True, trust_env=False) as browser:
        english = open_page(browser, "/join/").text
        german = open_page(browser, "/join/", headers={"Accept-Language": "de"}).text
        assert "Class code" in english
        assert "Class code" not in german, "the translations are missing"
        open_page(browser, link)
        form = dict.fromkeys(["password", "repeated"], "museum at night")
        form |= {"name": "Ms Head", "csrfmiddlewaretoken": browser.cookies["csrftoken"]}
        assert browser.post(link, data=form).url.path == "/teach/"
        links = re.findall(r'<a [^>]*href="(/teach/[^"]*)"', open_page(browser, "/teach/").text)
        assert "/teach/status/" in links
        for address in links:
            open_page(browser, address)


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        program = install(folder)

        def run(*arguments, data):
            environment = environment_for(folder / data)
            subprocess.run([program, *arguments], cwd=folder, env=environment, check=True)

        run("solve", "9", "2", "--code", "18", data="first")
        with Site(folder / "first", program=[program], cwd=folder) as site:
            use(site)
            run("backup", "school.backup", data="first")
        run("restore", "school.backup", data="second")
        with Site(folder / "second", program=[program], cwd=folder) as site:
            assert "/welcome/" not in site.output, "the administrator was not restored"
    print("The installed wheel serves the site, backs it up and restores it.")


if __name__ == "__main__":
    main()
