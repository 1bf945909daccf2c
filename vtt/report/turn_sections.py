"""The part of the report that tells the game: for each turn a picture, the log and the notes."""

from base64 import b64encode
from collections.abc import Iterator
from dataclasses import dataclass, field

import htpy as h

from vtt.drawing.terrain import TerrainPainter
from vtt.engine.events import Event
from vtt.report.pictures import scene_jpeg
from vtt.report.story import Story, turn_name
from vtt.report.style import side_class
from vtt.wording.language import _
from vtt.wording.lines import Line, Throw
from vtt.wording.log import log_line


@dataclass
class Chapter:
    """One turn of the report, or the deployment: its events and its log.

    `end` is the stop whose table it shows: the one in which the next turn opens, or the last.
    """

    turn: int
    end: int = 0
    events: list[Event] = field(default_factory=list)
    log: list[h.Element] = field(default_factory=list)


def chapters(story: Story) -> list[Chapter]:
    """A chapter for the deployment and one for each turn, up to where the branch stands."""
    found = [Chapter(0)]
    previous = None
    for index, stop in enumerate(story.stops[: story.now + 1]):
        found[-1].end = index
        for event in stop.events:
            if event.kind == "turn":
                found.append(Chapter(event.values["turn"], index))
                continue
            found[-1].events.append(event)
            if (line := log_line(event, story.names)) and not (line.recurring and line == previous):
                found[-1].log.append(_line(story, line, event.kind == story.adapter.activation))
                previous = line
        if note := story.note(index):
            found[-1].log.append(h.blockquote(id=f"note-{index}")[note])
    return found


def turn_sections(story: Story, turns: list[Chapter]) -> Iterator[h.Element]:
    """A section for each chapter: the score, a picture of the table, and the log."""
    names = story.names
    setup = names.position.setup
    painter = TerrainPainter(setup.table)
    for chapter in turns:
        view, title = story.view(chapter.end), turn_name(chapter.turn)
        picture = b64encode(scene_jpeg(view, painter, chapter.events, names, not chapter.turn)).decode()
        scores = [
            h.span(class_=["who", side_class(setup, side)])[
                h.i(".badge"), f"{names.side(side)} {view.score[side]}"
            ]
            for side in setup.side
        ]
        ended = chapter is not turns[-1] or view.result
        caption = [_("The table at the end of the turn.") if ended else _("The table as it stands.")]
        caption.append(_("Solid lines are moves, dashed arrows are fire, and crosses are losses."))
        figure = h.figure[
            h.img(src=f"data:image/jpeg;base64,{picture}", alt=title),
            h.figcaption[" ".join(caption) if chapter.turn else None],
        ]
        heading = h.h2[title, h.small[scores if chapter.turn else None]]
        yield h.section(id=f"turn-{chapter.turn}")[heading, figure, h.div(".log")[chapter.log]]


def _line(story: Story, line: Line, opens_activation: bool) -> h.Element:
    """A line of the log, with its side's badge and its dice."""
    if line.heading:
        return h.p(".heading")[line.text]
    words: h.Node = line.text
    if line.subject and line.text.startswith(line.subject):
        words = [h.span(".who")[line.subject], line.text.removeprefix(line.subject)]
    badge = h.i(".badge") if line.text and line.side else None
    classes = [side_class(story.names.position.setup, line.side), "opens" if opens_activation else None]
    return h.p(class_=classes)[badge, words, [_throw(throw) for throw in line.throws]]


def _throw(throw: Throw) -> h.Element:
    dice = [
        h.i(class_=["die", f"d{throw.sides}", {"tells": die.tells, "discarded": die.discarded}])[
            die.face, die.label
        ]
        for die in throw.heaps
    ]
    working = h.span(".working")[throw.working] if throw.working else None
    return h.span(".throw")[working, dice, h.span(".verdict")[throw.verdict]]
