"""What the battle report and the lab's have in common: the page's frame, tables, and the file's name."""

import textwrap
from collections.abc import Iterable, Mapping
from datetime import date

import htpy as h
from babel.dates import format_date
from markupsafe import Markup

from vtt.report.style import style_sheet
from vtt.wording.language import language

# What a file's name can hold besides the date.
_LONGEST_NAME = 39


def document(
    kind: str, title: str, header: h.Node, links: Mapping[str, str], main: h.Node, style: Markup | None = None
) -> str:
    """A whole report as HTML. `links` are the labels of its menu, by the id of their section."""
    head = h.head[
        h.meta(charset="utf-8"),
        h.meta(name="viewport", content="width=device-width, initial-scale=1"),
        h.title[title, " · ", kind],
        h.style[style_sheet(), style],
    ]
    body = h.body[
        h.header[h.p(".kicker")[kind], h.h1[title], header],
        h.nav[[h.a(href=f"#{name}")[label] for name, label in links.items()]],
        h.main[main],
        h.footer[f"Sandtable · {format_date(date.today(), 'long', locale=language())}"],
    ]
    return f"{h.html(lang=language())[head, body]}\n"


def table(headings: Iterable[h.Node], rows: Iterable[Iterable[h.Node]], css_class: str = "") -> h.Element:
    """A table that scrolls sideways on a narrow screen."""
    head = h.thead[h.tr[[h.th[heading] for heading in headings]]]
    body = h.tbody[[h.tr[[h.td[cell] for cell in row]] for row in rows]]
    return h.div(".scrolls")[h.table(class_=css_class)[head, body]]


def verdict_label(verdict: str, significant: bool) -> h.Element:
    """A row's verdict: bold if chance alone would rarely give it, and else small and grey."""
    return h.b[verdict] if significant else h.span(".aside")[verdict]


def dated_file_name(title: str, subject: str = "") -> str:
    """A report's file name, without its suffix: the title, the subject and today's date.

    The title gives way to the subject, and both are cut between words.
    """
    subject = _cut(subject, 24)
    room = _LONGEST_NAME - len(subject) - 1 if subject else _LONGEST_NAME
    title = _cut(title, room)
    return " ".join(filter(None, [title, subject, date.today().isoformat()]))


def _cut(name: str, most: int) -> str:
    """The name, cut between words to `most` characters. A short word that would be left dangling goes too."""
    first, *rest = textwrap.wrap(name, most) or [""]
    words = first.split()
    while rest and len(words) > 1 and len(words[-1]) <= 3:
        words.pop()
    return " ".join(words)
