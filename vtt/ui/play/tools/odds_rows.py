"""The odds of a run, as rows of a card."""

from collections.abc import Sequence

from pygame import Rect

from vtt.analysis.routes.bounds import Bound
from vtt.analysis.routes.runs import Run
from vtt.drawing.canvas.palette import (
    CLEAR_SIGHT,
    EXPOSED,
    PAPER,
    PAPER_LINE,
    PAPER_NOTE,
    PAPER_TEXT,
    WHITE,
    mixed,
)
from vtt.drawing.table.labels import Label
from vtt.engine.setup import Setup
from vtt.ui.play.panels.card import Card
from vtt.wording import runs as words
from vtt.wording.language import _, ngettext
from vtt.wording.names import Names
from vtt.wording.numbers import percent
from vtt.wording.special_rules.names import rule_name

_MOST_ROWS = 4


def add_odds(card: Card, run: Run, names: Names) -> None:
    """Adds a run's odds and caveats to the card. A route with no risk has no odds."""
    setup, exposed = names.position.setup, [bound for bound in run.bounds if bound.risky]
    if exposed:
        add_verdict(card, setup, run, words.exposure_text(setup, run))
        shown = exposed if len(exposed) <= _MOST_ROWS else exposed[: _MOST_ROWS - 1]
        card.row(19 * len(shown), lambda rect: _draw_bounds(card, rect, shown, names))
        more = len(exposed) - len(shown)
        rest = ngettext("And {count} more under fire.", "And {count} more under fire.", more) + " "
        if note := rest * bool(more) + _("If every watcher fires at each chance.") * bool(run.watchers):
            card.note(note)
    for caveat in words.caveats(run):
        card.note(caveat)


def add_verdict(
    card: Card,
    setup: Setup,
    run: Run,
    detail: str,
    title: str = "",
    *,
    best: bool = False,
    rivals: Sequence[Run] = (),
) -> None:
    """Adds a box with the run's chance of arriving, and its expected losses."""
    gui = card.gui

    def draw(rect: Rect) -> None:
        border = CLEAR_SIGHT if best else PAPER_LINE
        gui.plate(rect, mixed(PAPER, WHITE, 0.6), border, rim=2 if best else 1)
        left, right, top = rect.left + gui.px(10), rect.right - gui.px(10), rect.top + gui.px(15)
        if title:
            extent = words.extent_text(setup, run)
            end = gui.text(extent, (right, top), 13, PAPER_NOTE, anchor="midright").left
            gui.text(title, (left, top), 14, CLEAR_SIGHT if best else PAPER_TEXT, bold=True, width=end - left)
            top += gui.px(20)
        chance = percent(run.arrives)
        left = gui.text(chance, (left, top + gui.px(8)), 24, PAPER_TEXT, bold=True).right + gui.px(10)
        gui.text(words.arrival_text(setup), (left, top), 14, PAPER_TEXT, bold=True, width=right - left)
        losses = words.expected_losses_text(run, *rivals) if run.risky else ""
        line = " · ".join(filter(None, [losses, detail]))
        gui.text(line, (left, top + gui.px(18)), 13, PAPER_NOTE, width=right - left)

    card.row(68 if title else 48, draw)


def watcher_notes(setup: Setup, run: Run) -> dict[str, Label]:
    """A label for each watcher, naming the bounds on which it may fire."""
    return {
        watcher: Label(
            words.bounds_name(setup, [bound for bound in run.bounds if watcher in bound.watchers]),
            EXPOSED,
            WHITE,
            icon="sight",
        )
        for watcher in run.watchers
    }


def _draw_bounds(card: Card, rect: Rect, bounds: Sequence[Bound], names: Names) -> None:
    gui, setup = card.gui, names.position.setup
    indent = max(gui.width_of(words.bound_name(setup, bound), 13, True) for bound in bounds) + gui.px(10)
    for row, bound in enumerate(bounds):
        y = rect.top + gui.px(19 * row + 10)
        gui.text(words.bound_name(setup, bound), (rect.left, y), 13, PAPER_TEXT, bold=True)
        risk = words.bound_risk(setup, bound)
        end = gui.text(risk, (rect.right, y), 13, EXPOSED, bold=True, anchor="midright").left
        room = end - rect.left - indent - gui.px(8)
        hazards = [rule_name(names.position, rule) for rule in bound.hazards]
        who = ", ".join([*map(names.of, bound.watchers), *hazards])
        if bound.watchers and gui.width_of(who, 13, False) > room:
            # Each is named on the table.
            who = ", ".join([ngettext("{count} watcher", "{count} watchers", len(bound.watchers)), *hazards])
        gui.text(who, (rect.left + indent, y), 13, PAPER_TEXT, width=room)
