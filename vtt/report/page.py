"""The battle report: one HTML file that needs no other."""

from pathlib import Path

import htpy as h

from vtt.engine.position import Position
from vtt.files.user.folders import report_folder
from vtt.files.user.writing import fresh_path, write_atomically
from vtt.report.dice_section import dice_section
from vtt.report.document import dated_file_name, document
from vtt.report.rules_section import rules_section, rulings_section
from vtt.report.story import Story, branch_name, turn_name
from vtt.report.style import side_class
from vtt.report.turn_sections import chapters, turn_sections
from vtt.wording.language import _, localised, ngettext
from vtt.wording.lines import result_text


def export_report(story: Story) -> Path:
    """Writes the battle report in the reports folder, beside any earlier one. Raises `BadInput`."""
    path = fresh_path(report_folder(), dated_file_name(localised(story.names.position.setup.title)), ".html")
    write_atomically(path, report_html(story).encode(errors="replace"))
    return path


def report_html(story: Story) -> str:
    """The battle report of the story's branch, up to where it stands.

    Raises `BadInput` if a save is damaged.
    """
    view = story.view(story.now)
    turns = chapters(story)
    notes, rulings = _notes(story), rulings_section(story)
    links = {"rules": _("House rules")}
    if notes:
        links["notes"] = _("Notes")
    if rulings:
        links["rulings"] = _("Referee")
    links["dice"] = _("The dice")
    links |= {f"turn-{chapter.turn}": turn_name(chapter.turn) for chapter in turns}
    main = [rules_section(story), notes, rulings, dice_section(story), *turn_sections(story, turns)]
    return document(_("Battle report"), localised(view.setup.title), _header(story, view), links, main)


def _header(story: Story, view: Position) -> h.Node:
    """The place, the result or how far the game has got, and a card for each side."""
    setup, journal, result = view.setup, story.seat.session.journal, view.result
    branch = branch_name(journal, story.branch) if story.branch.name or len(journal.branches) > 1 else ""
    if result is None:
        headline = _("Unfinished: {place}", place=story.place(story.now))
        why = _("Whatever is still secret is left out.") if story.keeps_secrets else ""
    else:
        headline = result_text(result.winner, story.names)
        why = ngettext("On points, after {count} turn.", "On points, after {count} turns.", view.turn)
        if result.wiped_out:
            none_left = _("Nobody is left on the table.")
            why = _("No enemy is left, on turn {turn}.", turn=view.turn) if result.winner else none_left
    return [
        h.p[" · ".join(filter(None, [localised(setup.place), branch]))],
        h.div(class_=["result", side_class(setup, result.winner if result else None)])[headline],
        h.p[why],
        h.div(".sides")[[_side(story, view, side) for side in setup.side]],
    ]


def _side(story: Story, view: Position, side: str) -> h.Node:
    """A side's card: its player, its name, its points and its losses."""
    real = [f.id for f in view.figures.values() if f.side == side and not view.units[f.unit].dummy]
    lost = sum(name in view.lost for name in real)
    losses = _("Figures lost: {lost} of {total}", lost=lost, total=len(real))
    if story.adapter.conceals(view, side) or (story.keeps_secrets and not real):
        losses = _("Figures lost: {lost} (the total is still secret)", lost=lost)
    return h.div(class_=side_class(view.setup, side))[
        h.b[h.i(".badge"), story.names.side(side)],
        h.p[localised(view.setup.side[side].name)],
        h.strong[ngettext("{count} point", "{count} points", view.score[side])],
        h.p[losses],
    ]


def _notes(story: Story) -> h.Element | None:
    """The section that lists the players' notes, each linked to its place in the log. None if none."""
    notes = [
        h.blockquote[h.a(href=f"#note-{index}")[story.place(index)], note]
        for index in range(story.now + 1)
        if (note := story.note(index))
    ]
    return h.section(id="notes")[h.h2[_("Notes")], notes] if notes else None
