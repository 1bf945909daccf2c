"""HTML built so that nothing reaches the page unescaped by accident."""

from collections.abc import Iterable
from html import escape


class Html(str):
    """Text that is already markup. Any other is escaped."""


def joined(parts: Iterable[str]) -> Html:
    return Html("".join(part if isinstance(part, Html) else escape(part) for part in parts))


def tag(name: str, /, *children: str, **attributes: object) -> Html:
    """`name` may carry classes, as in `p.note`. An underscore in an attribute stands for a hyphen."""
    element, *classes = name.split(".")
    if classes := [word for word in classes if word]:
        attributes["class"] = " ".join(classes)
    listed = "".join(f' {key.replace("_", "-")}="{escape(str(value))}"' for key, value in attributes.items())
    end = "" if element in ("img", "meta") else f"{joined(children)}</{element}>"
    return Html(f"<{element}{listed}>{end}")


def table(heads: Iterable[str], rows: Iterable[Iterable[str]], style: str = "") -> Html:
    head = tag("thead", tag("tr", *(tag("th", words) for words in heads)))
    body = tag("tbody", *(tag("tr", *(tag("td", cell) for cell in row)) for row in rows))
    return tag("div.scrolls", tag(f"table.{style}", head, body))
