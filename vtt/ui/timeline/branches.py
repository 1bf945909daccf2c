"""The list of branches: where each forks, and how it stands."""

from functools import partial

from pygame import Rect

from vtt.drawing.canvas.palette import BRASS, GOOD, LINE, PANEL, RAISED, SECONDARY, WHITE, mixed
from vtt.report.story import Story, branch_name, turn_name
from vtt.ui.timeline.playhead import Playhead
from vtt.ui.widgets.controls import Button, draw_buttons, draw_heading
from vtt.ui.widgets.gui import Action, Gui, Hotspot, Tip
from vtt.wording.language import _
from vtt.wording.lines import result_text

_ROW, _ROWS_IN_SIGHT = 66, 3.4


def draw_branches(gui: Gui, room: Rect, playhead: Playhead, rename: Action, switch: Action) -> int:
    """Draws the list and its buttons, and returns their bottom."""
    count, pitch = len(playhead.stories), gui.px(_ROW)
    draw_heading(gui, _("Branches"), (room.left, room.top + gui.px(10)))
    page = Rect(room.left, room.top + gui.px(24), room.w, round(min(count, _ROWS_IN_SIGHT) * pitch))
    # The list opens at whichever end is nearer to the branch being played.
    late = 2 * playhead.journal.branches.index(playhead.journal.branch) >= count
    with gui.scrolling("branches", page, count * pitch, follows=late) as top:
        for index, story in enumerate(playhead.stories.values()):
            row = Rect(page.left, top + index * pitch, page.w, pitch - gui.px(4))
            if row.colliderect(page):
                _draw_row(gui, row, playhead, story, index)
    played = playhead.story.branch is playhead.journal.branch
    tip = _("This is the branch being played.") if played else _("Go on with this branch where it was left.")
    buttons = [
        Button("rename", _("Rename"), rename),
        Button("switch", _("Switch to it"), None if played else switch, tip=Tip(tip)),
    ]
    foot = Rect(page.left, page.bottom + gui.px(3), page.w, gui.px(34))
    draw_buttons(gui, foot, buttons, 14)
    return foot.bottom


def _draw_row(gui: Gui, row: Rect, playhead: Playhead, story: Story, index: int) -> None:
    name = branch_name(playhead.journal, story.branch)
    origin, standing = _origin(playhead, story), _standing(story)
    look = partial(playhead.look_at, story.branch)
    tip = Tip(f"{name}\n{standing}\n{_origin(playhead, story, in_full=True)}")
    hovered = gui.add(Hotspot(f"branch-{index}", row.copy(), look, tip=tip))
    chosen = story is playhead.story
    fill = mixed(RAISED, BRASS, 0.14) if chosen else mixed(PANEL, WHITE, 0.06 * hovered)
    gui.plate(row, fill, BRASS if chosen else LINE)
    left, width, y = row.left + gui.px(10), row.w - gui.px(20), row.top + gui.px(14)
    tag = Rect()
    if story.branch is playhead.journal.branch:
        state = _("Finished") if story.branch.now.game.position.result else _("In play")
        tag = gui.text(state, (left + width, y), 12, GOOD, bold=True, anchor="midright")
    gui.text(name, (left, y), 14, bold=True, width=width - tag.w - gui.px(6))
    gui.text(standing, (left, y + gui.px(18)), 13, width=width)
    gui.text(origin, (left, y + gui.px(35)), 12, SECONDARY, width=width)


def _standing(story: Story) -> str:
    """The branch's turn, score and result, in words."""
    position = story.branch.now.game.position
    score = "–".join(str(position.score[side]) for side in position.setup.side)
    result = [result_text(position.result.winner, story.names)] if position.result else []
    return " · ".join([turn_name(story.stops[story.now].turn), score, *result])


def _origin(playhead: Playhead, story: Story, in_full: bool = False) -> str:
    """Where the branch forks, in words."""
    branches = playhead.journal.branches
    source = max(branches[: branches.index(story.branch)], key=story.fork, default=None)
    if source is None:
        return _("From the start of the game")
    place = story.place(story.fork(source))
    if in_full:
        return _("Forks from “{name}”: {place}", name=branch_name(playhead.journal, source), place=place)
    return _("Fork: {place}", place=place)
