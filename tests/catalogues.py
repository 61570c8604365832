"""Finds every text marked for translation, with no system gettext.

`python -m tests.catalogues` brings school/locale/*/LC_MESSAGES/django.po up to date.
"""

import io
import os
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import django
import polib
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from django.utils.translation import templatize

ROOT = Path(__file__).parent.parent
APPS = ("classrooms", "games", "practice", "school")
PLURALS = {
    "de": "nplurals=2; plural=(n != 1);",
    "fr": "nplurals=2; plural=(n > 1);",
    "es": "nplurals=2; plural=(n != 1);",
    "zh_Hans": "nplurals=1; plural=0;",
}
KEYWORDS = DEFAULT_KEYWORDS | {
    "gettext_noop": None,
    **{f"{name}_lazy": DEFAULT_KEYWORDS[name] for name in ("gettext", "ngettext", "pgettext")},
}

# Context, text, plural.
Key = tuple[str | None, str, str]


def path_of(language: str) -> Path:
    return ROOT / "school" / "locale" / language / "LC_MESSAGES" / "django.po"


def key_of(entry: polib.POEntry) -> Key:
    return entry.msgctxt, entry.msgid, entry.msgid_plural


def _sources() -> Iterator[tuple[Path, str]]:
    for app in APPS:
        for path in sorted((ROOT / app).rglob("*.py")):
            if "migrations" not in path.parts:
                yield path, path.read_text(encoding="utf-8")
    for path in sorted((ROOT / "templates").rglob("*.html")):
        calls = templatize(path.read_text(encoding="utf-8"))
        yield path, re.sub(r"(?m)^\s+", "", calls)


def marked_texts() -> dict[Key, set[str]]:
    """Each text, with the files that it stands in."""
    from practice.course.missions import TEXTS
    from practice.lesson_plans.plans import plans_in

    found: dict[Key, set[str]] = defaultdict(set)
    for path, source in _sources():
        for _, text, _, context in extract("python", io.BytesIO(source.encode()), KEYWORDS):
            singular, plural = (text, "") if isinstance(text, str) else text
            found[context, singular, plural].add(path.relative_to(ROOT).as_posix())
    for wing, texts in TEXTS.items():
        for text in texts:
            found[None, text, ""].add(f"practice/course/wings/{wing}.toml")
        for text in (text for plan in plans_in(wing).values() for text in plan.texts):
            found[None, text, ""].add(f"practice/lesson_plans/wings/{wing}.toml")
    return found


def update(language: str, texts: dict[Key, set[str]]) -> int:
    """Returns how many texts have no translation yet."""
    path = path_of(language)
    known = {key_of(entry): entry for entry in polib.pofile(str(path))} if path.exists() else {}
    catalogue = polib.POFile(wrapwidth=0)
    catalogue.header = "Model-translated. No native speaker has reviewed this file."
    catalogue.metadata = {
        "Language": language,
        "Content-Type": "text/plain; charset=UTF-8",
        "Plural-Forms": PLURALS[language],
    }
    forms = int(PLURALS[language].removeprefix("nplurals=")[0])
    for key, places in texts.items():
        context, text, plural = key
        entry = known.get(key) or polib.POEntry(
            msgctxt=context,
            msgid=text,
            msgid_plural=plural,
            msgstr_plural=dict.fromkeys(range(forms), "") if plural else {},
        )
        entry.occurrences = [(place, "") for place in sorted(places)[:2]]
        catalogue.append(entry)
    path.parent.mkdir(parents=True, exist_ok=True)
    catalogue.save(str(path))
    catalogue.save_as_mofile(str(path.with_suffix(".mo")))
    return len(catalogue.untranslated_entries())


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    marked = marked_texts()
    for each in PLURALS:
        print(f"{path_of(each).relative_to(ROOT)}: {update(each, marked)} to translate")
