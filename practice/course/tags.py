import re

from django import template
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from games.templatetags import working_out
from games.templatetags.arithmetic import sign
from games.templatetags.pad import BLANK
from practice.course.notepad import Drawing
from practice.models import Run

register = template.Library()


@register.filter
def drawn(drawing: Drawing) -> SafeString:
    return working_out.drawn(drawing.picture, drawing.results)


@register.filter
def noted(note: str) -> str:
    """A note such as "7*?=42", in the class's signs."""
    spaced = re.sub(r"(?<=[\w?)])[-+*/]", lambda m: f" {sign(m[0])} ", note.replace(" ", ""))
    return spaced.replace("=", " = ").replace("-", "−").replace("?", BLANK)


@register.filter
def unbroken(words: str) -> SafeString:
    """A calculation in a sentence stays on one line."""
    parts = [*re.split(r"([(\d]+(?: [+−×·÷:=] [()\d]+)+)", words), ""]
    pairs = zip(parts[::2], parts[1::2], strict=True)
    return format_html_join("", '{}<span class="unbroken">{}</span>', pairs)


@register.filter
def lamps(run: Run) -> list[bool]:
    return [place < run.flawless for place in range(run.goal)]
