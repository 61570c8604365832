"""What a browser would send from a page's form."""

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
