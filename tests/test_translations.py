"""Every text exists in all five languages."""

import re
from html.parser import HTMLParser

import polib
import pytest
from django.utils import translation

from tests.catalogues import PLURALS, ROOT, key_of, marked_texts, path_of

PLACEHOLDER = re.compile(r"%\(\w+\)[sd]|%%|%|</?\w+")
# The names of the games are the same in every language.
NAMES = re.compile(r"Secret Code( Classroom)?|Würfelhelden|CSV|XLSX|Excel|Redis")


@pytest.fixture(scope="module")
def texts():
    return marked_texts()


@pytest.fixture(params=PLURALS)
def language(request):
    return request.param


@pytest.fixture
def catalogue(language):
    return polib.pofile(str(path_of(language)))


def test_no_text_is_missing_or_left_over(texts, catalogue):
    translated = {key_of(entry) for entry in catalogue.translated_entries()}
    assert translated == set(texts), "run python -m tests.catalogues, then translate"


def test_translations_keep_their_placeholders(catalogue):
    for entry in catalogue:
        wanted = sorted(PLACEHOLDER.findall(entry.msgid_plural or entry.msgid))
        *singular, last = list(entry.msgstr_plural.values()) or [entry.msgstr]
        assert sorted(PLACEHOLDER.findall(last)) == wanted, entry.msgid
        for form in singular:
            assert set(PLACEHOLDER.findall(form)) <= set(wanted), entry.msgid


def test_no_translation_can_end_an_html_attribute(catalogue):
    for entry in catalogue:
        said = entry.msgstr + "".join(entry.msgstr_plural.values())
        assert '"' not in said or '"' in entry.msgid, entry.msgid


def test_the_install_compiled_what_the_catalogue_says(language, catalogue):
    with translation.override(translation.to_language(language)):
        for entry in catalogue:
            if not entry.msgid_plural and not entry.msgctxt:
                assert translation.gettext(entry.msgid) == entry.msgstr


class Words(HTMLParser):
    """Collects what a person would read."""

    def __init__(self):
        super().__init__()
        self.found, self.in_code = [], False

    def handle_starttag(self, tag, attrs):
        self.in_code = tag == "code"
        self.found += [
            text or ""
            for name, text in attrs
            if name in {"alt", "title", "aria-label", "placeholder"}
        ]

    def handle_endtag(self, tag):
        self.in_code = False

    def handle_data(self, data):
        if not self.in_code:
            self.found.append(data)


def unmarked_words(template: str) -> list[str]:
    marked = r"{% (blocktranslate|comment).*?{% end\1 %}|{%.*?%}|{{.*?}}|{#.*?#}"
    template = re.sub(r"{% block (supports|body_class) %}.*?{% endblock %}", "", template)
    words = Words()
    words.feed(re.sub(marked, "", template, flags=re.DOTALL))
    words.close()
    return re.findall(r"[A-Za-z]{2,}", NAMES.sub("", " ".join(words.found)))


def test_no_template_holds_unmarked_words():
    assert unmarked_words('<p title="Hi">{% translate "Yes" %} no</p>') == ["Hi", "no"]
    found = {
        path.name: words
        for path in (ROOT / "templates").rglob("*.html")
        if (words := unmarked_words(path.read_text(encoding="utf-8")))
    }
    assert found == {}
