"""The battle report: one HTML file that needs no other."""

from pathlib import Path

from vtt.engine.position import Position
from vtt.files.user.folders import report_folder
from vtt.files.user.writing import fresh_path, write_whole
from vtt.report.dice_section import dice_section
from vtt.report.document import dated, document
from vtt.report.markup import Html, joined, tag
from vtt.report.rules_section import rules_section, rulings_section
from vtt.report.story import Story, branch_name, turn_name
from vtt.report.style import side_class
from vtt.report.turn_sections import chapters, turn_sections
from vtt.wording.language import _, ngettext, spoken
from vtt.wording.lines import result_text


def export_report(story: Story) -> Path:
    """Beside any earlier one. Raises `BadInput`."""
    path = fresh_path(report_folder(), dated(spoken(story.names.position.setup.title)), ".html")
    write_whole(path, report_html(story).encode(errors="replace"))
    return path


def report_html(story: Story) -> str:
    """Of the story's branch, up to where it stands. Raises `BadInput` if a save is damaged."""
    view, told = story.view(story.now), chapters(story)
    notes, rulings = _notes(story), rulings_section(story)
    links = {"rules": _("House rules")}
    links |= {"notes": _("Notes")} if notes else {}
    links |= {"rulings": _("Referee")} if rulings else {}
    links |= {"dice": _("The dice")} | {f"turn-{chapter.turn}": turn_name(chapter.turn) for chapter in told}
    main = joined([rules_section(story), notes, rulings, dice_section(story), *turn_sections(story, told)])
    return document(_("Battle report"), spoken(view.setup.title), _header(story, view), links, main)


def _header(story: Story, view: Position) -> Html:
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
    parts = (
        tag("p", " · ".join(filter(None, [spoken(setup.place), branch]))),
        tag(f"div.result.{side_class(setup, result.winner if result else None)}", headline),
        tag("p", why),
        tag("div.sides", *(_side(story, view, side) for side in setup.side)),
    )
    return joined(parts)


def _side(story: Story, view: Position, side: str) -> Html:
    real = [f.id for f in view.figures.values() if f.side == side and not view.units[f.unit].dummy]
    lost = sum(name in view.lost for name in real)
    losses = _("Figures lost: {lost} of {total}", lost=lost, total=len(real))
    if story.adapter.conceals(view, side) or (story.keeps_secrets and not real):
        losses = _("Figures lost: {lost} (the total is still secret)", lost=lost)
    return tag(
        f"div.{side_class(view.setup, side)}",
        tag("b", tag("i.badge"), story.names.side(side)),
        tag("p", spoken(view.setup.side[side].name)),
        tag("strong", ngettext("{count} point", "{count} points", view.score[side])),
        tag("p", losses),
    )


def _notes(story: Story) -> Html:
    notes = [
        tag("blockquote", tag("a", story.place(index), href=f"#note-{index}"), note)
        for index in range(story.now + 1)
        if (note := story.note(index))
    ]
    return tag("section", tag("h2", _("Notes")), *notes, id="notes") if notes else joined([])
