"""What a browser would make of a page."""

from html.parser import HTMLParser


class _Forms(HTMLParser):
    def __init__(self):
        super().__init__()
        self.forms, self.select = [], None

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self.forms.append({})
        elif tag == "select":
            self.select = attrs["name"]
        elif tag == "option" and ("selected" in attrs or self.select not in self.forms[-1]):
            self.forms[-1][self.select] = [attrs["value"]]
        elif tag == "input" and attrs.get("name") not in (None, "csrfmiddlewaretoken"):
            values = self.forms[-1].setdefault(attrs["name"], [])
            if attrs.get("type") not in ("checkbox", "radio"):
                values.append(attrs.get("value", ""))
            elif "checked" in attrs:
                values.append(attrs.get("value", "on"))


def form_with(field: str, page) -> dict[str, list[str]]:
    """The first form that has this field, as it stands. With no token, no repeat is filtered."""
    parser = _Forms()
    parser.feed(page.text)
    return next(form for form in parser.forms if field in form)


class _Translatable(HTMLParser):
    def __init__(self):
        super().__init__()
        self.open, self.text = [], ""

    def handle_starttag(self, tag, attrs):
        # A title and an option can hold no markup, and so no mark on a part of them.
        self.open.append((tag, ("translate", "no") in attrs or tag in ("title", "option")))

    def handle_endtag(self, tag):
        if tag in dict(self.open):
            while self.open.pop()[0] != tag:
                pass

    def handle_data(self, data):
        if not any(kept for _tag, kept in self.open):
            self.text += data


def translatable(html: str) -> str:
    """The text that a browser's translator would change."""
    parser = _Translatable()
    parser.feed(html)
    return parser.text


def unmarked(html: str) -> str:
    """Without the marks around names, so that a sentence can be found in one piece."""
    return html.replace('<bdi translate="no">', "").replace("</bdi>", "")
