"""What the battle report and the lab's have in common: the frame of the page, and the name of the file."""

import textwrap
from collections.abc import Mapping
from datetime import date

from babel.dates import format_date

from vtt.report.markup import Html, tag
from vtt.report.style import style_sheet
from vtt.wording.language import language

# What a file's name can hold besides the date.
_LONGEST_NAME = 39


def document(
    kind: str, title: str, header: Html, links: Mapping[str, str], main: Html, style: str = ""
) -> str:
    """`links` are by the id of their section."""
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", title, " · ", kind),
        tag("style", style_sheet(), style),
    )
    body = tag(
        "body",
        tag("header", tag("p.kicker", kind), tag("h1", title), header),
        tag("nav", *(tag("a", words, href=f"#{name}") for name, words in links.items())),
        tag("main", main),
        tag("footer", f"Sandtable · {format_date(date.today(), 'long', locale=language())}"),
    )
    return f"<!DOCTYPE html>\n{tag('html', head, body, lang=language())}\n"


def dated(title: str, subject: str = "") -> str:
    """The title gives way to the subject, and both are cut between words."""
    subject = _cut(subject, 24)
    title = _cut(title, _LONGEST_NAME - len(subject) - bool(subject))
    return " ".join(filter(None, [title, subject, date.today().isoformat()]))


def _cut(name: str, most: int) -> str:
    """A short word that would be left dangling goes too."""
    first, *rest = textwrap.wrap(name, most) or [""]
    words = first.split()
    while rest and words[1:] and len(words[-1]) <= 3:
        words.pop()
    return " ".join(words)
