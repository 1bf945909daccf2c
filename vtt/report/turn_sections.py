"""The part of the report that tells the game: for each turn a picture, the log and the notes."""

from base64 import b64encode
from collections.abc import Iterator
from dataclasses import dataclass, field

from vtt.drawing.terrain import TerrainPainter
from vtt.engine.events import Event
from vtt.report.markup import Html, tag
from vtt.report.pictures import scene_jpeg
from vtt.report.story import Story, turn_name
from vtt.report.style import side_class
from vtt.wording.language import _
from vtt.wording.lines import Line, Throw
from vtt.wording.log import log_line


@dataclass
class Chapter:
    """`end` is the stop whose table it shows: the one in which the next turn opens, or the last."""

    turn: int
    end: int = 0
    events: list[Event] = field(default_factory=list)
    log: list[Html] = field(default_factory=list)


def chapters(story: Story) -> list[Chapter]:
    """The deployment, and each turn, up to where the branch stands."""
    found, previous = [Chapter(0)], None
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
            found[-1].log.append(tag("blockquote", note, id=f"note-{index}"))
    return found


def turn_sections(story: Story, told: list[Chapter]) -> Iterator[Html]:
    names = story.names
    setup = names.position.setup
    painter = TerrainPainter(setup.table)
    for chapter in told:
        view, title = story.view(chapter.end), turn_name(chapter.turn)
        picture = b64encode(scene_jpeg(view, painter, chapter.events, names, not chapter.turn)).decode()
        scores = [
            tag(
                f"span.who.{side_class(setup, side)}",
                tag("i.badge"),
                f"{names.side(side)} {view.score[side]}",
            )
            for side in setup.side
        ]
        ended = chapter is not told[-1] or view.result
        caption = [_("The table at the end of the turn.") if ended else _("The table as it stands.")]
        caption.append(_("Solid lines are moves, dashed arrows are fire, and crosses are losses."))
        figure = tag(
            "figure",
            tag("img", src=f"data:image/jpeg;base64,{picture}", alt=title),
            tag("figcaption", " ".join(caption) if chapter.turn else ""),
        )
        heading = tag("h2", title, tag("small", *scores if chapter.turn else ()))
        yield tag("section", heading, figure, tag("div.log", *chapter.log), id=f"turn-{chapter.turn}")


def _line(story: Story, line: Line, opens: bool) -> Html:
    if line.heading:
        return tag("p.heading", line.text)
    words: list[str] = [line.text]
    if line.subject and line.text.startswith(line.subject):
        words = [tag("span.who", line.subject), line.text[len(line.subject) :]]
    badge = [tag("i.badge")] if line.text and line.side else []
    style = f"p.{side_class(story.names.position.setup, line.side)}.{'opens' * opens}"
    return tag(style, *badge, *words, *map(_throw, line.throws))


def _throw(throw: Throw) -> Html:
    dice = [
        tag(f"i.die.d{throw.sides}.{'tells' * tells}", f"{face}{label}") for face, tells, label in throw.heaps
    ]
    working = [tag("span.working", throw.working)] if throw.working else []
    return tag("span.throw", *working, *dice, tag("span.verdict", throw.verdict))
