"""Where the parts of the play screen go."""

from functools import partial
from typing import NamedTuple

from pygame import Rect

from vtt.drawing.table import rulers
from vtt.ui.play import tips
from vtt.ui.play.panels import action_bar, side_panel, tool_strip, top_bar
from vtt.ui.play.tabletop import Tabletop
from vtt.ui.widgets.controls import Button, draw_button
from vtt.ui.widgets.gui import Gui, Tip
from vtt.wording.language import _


class Layout(NamedTuple):
    """The bars, the panels and the table's `area`. One that is folded has no width."""

    top: Rect
    bottom: Rect
    strip: Rect
    panel: Rect
    advice: Rect
    area: Rect
    # Beside the bottom bar, at the foot of the side panel. The card lies on it, folded or not.
    corner: Rect


def laid_out(gui: Gui, table: Tabletop, *, needs_panel: bool) -> Layout:
    screen, side = gui.surface.get_rect(), gui.px(side_panel.WIDTH)
    top = Rect(0, 0, screen.w, gui.px(top_bar.HEIGHT))
    bottom = Rect(0, 0, screen.w - side, gui.px(action_bar.HEIGHT)).move_to(bottom=screen.bottom)
    shown = needs_panel or "panel" not in table.folded
    panel = Rect(0, 0, side * shown, screen.h - top.h).move_to(topright=top.bottomright)
    strip = Rect(
        0, top.bottom, gui.px(tool_strip.WIDTH) * ("strip" not in table.folded), bottom.top - top.bottom
    )
    advice = Rect(strip.right + 1, top.bottom, panel.left - strip.right - 1, gui.px(tips.HEIGHT) * table.tips)
    area = Rect(advice.bottomleft, (advice.w, bottom.top - advice.bottom))
    return Layout(top, bottom, strip, panel, advice, area, Rect(bottom.topright, (side, bottom.h)))


def draw_fold_handles(gui: Gui, layout: Layout, table: Tabletop, *, needs_panel: bool) -> None:
    """Draws the arrows that fold the tools and the side panel, at the two ends of the table's top ruler."""
    cell = Rect(layout.area.topleft, (gui.px(26), gui.px(rulers.TOP - 2)))
    tools = ("left", _("Fold the tools away")) if layout.strip.w else ("right", _("Show the tools"))
    panel = ("right", _("Fold the side panel away")) if layout.panel.w else ("left", _("Show the side panel"))
    handles = {"strip": (cell, *tools)}
    if not needs_panel:
        handles["panel"] = (cell.move_to(right=layout.area.right), *panel)
    for name, (rect, icon, words) in handles.items():
        flip = partial(table.folded.symmetric_difference_update, [name])
        draw_button(gui, rect, Button(f"fold-{name}", "", flip, None, icon, "bare", Tip(words)))
