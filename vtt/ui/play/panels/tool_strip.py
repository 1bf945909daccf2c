"""The strip on the left: the instruments and the camera."""

from dataclasses import replace
from functools import partial

import pygame
from pygame import Rect

from vtt.drawing.canvas.palette import LINE, PANEL
from vtt.ui.play.table.camera import Camera
from vtt.ui.play.tabletop import Instrument, Tabletop
from vtt.ui.shell.navigation import Navigation
from vtt.ui.widgets.controls import Button, Style, columns, draw_button, draw_tile
from vtt.ui.widgets.gui import Action, Gui, Tip
from vtt.ui.widgets.keys import key_name
from vtt.wording.language import _

WIDTH = 78


def draw_tool_strip(
    gui: Gui, strip: Rect, table: Tabletop, navigation: Navigation, plan: Action
) -> list[Rect]:
    """Draws the strip, and returns the cells that are left for the game's own buttons."""
    gui.surface.fill(PANEL, strip)
    gui.surface.fill(LINE, Rect(strip.topright, (1, strip.h)))
    gui.block(strip)

    def cell(index: int) -> Rect:
        return Rect(
            strip.left + gui.px(4), strip.top + gui.px(3 + 51 * index), strip.w - gui.px(8), gui.px(50)
        )

    def instrument(name: Instrument, label: str, icon: str, key: int, purpose: str) -> Button:
        chosen = table.instrument == name
        toggle = partial(setattr, table, "instrument", None if chosen else name)
        return Button(name, label, toggle, key, icon, "chosen" if chosen else "bare", keyed_tip(purpose, key))

    buttons = [
        instrument("ruler", _("Ruler"), "ruler", pygame.K_l, _("Drag between two bases, or any two points.")),
        instrument(
            "sight", _("Sight"), "sight", pygame.K_v, _("Drag between two figures or spots to check sight.")
        ),
        Button(
            "planner",
            _("Arcs"),
            plan,
            pygame.K_x,
            "machine-gun",
            "bare",
            keyed_tip(_("Study fields of fire, danger and routes."), pygame.K_x),
        ),
        Button(
            "threat",
            _("Threat"),
            partial(setattr, table, "shows_threats", not table.shows_threats),
            pygame.K_n,
            "threat",
            "chosen" if table.shows_threats else "bare",
            keyed_tip(_("Ring how far the unit that you point at can move, charge and shoot."), pygame.K_n),
        ),
        instrument(
            "box",
            _("Select"),
            "deploy",
            pygame.K_b,
            _("Drag a box round the figures to move. Shift does it too."),
        ),
        instrument(
            "referee",
            _("Referee"),
            "whistle",
            pygame.K_j,
            _("Change the table, the dice or the rules by hand."),
        ),
        _hint_button(table),
    ]
    for index, button in enumerate(buttons):
        draw_tile(gui, cell(index), button, 12)
    row = cell(len(buttons)).move_to(height=gui.px(32))
    draw_zooms(gui, row, table.camera)
    follows = navigation.preferences.follows
    follow = Tip(_("Follow the action: zoom in on whoever acts."))
    pair = [
        Button("fit", "", table.camera.fit, pygame.K_HOME, "fit", "bare", Tip(_("Show the whole table."))),
        Button(
            "follow",
            "",
            partial(navigation.remember, follows=not follows),
            None,
            "follow",
            "chosen" if follows else "bare",
            follow,
        ),
    ]
    for half, button in zip(columns(gui, row.move(0, row.h), (1, 1), 0), pair, strict=True):
        draw_button(gui, half, button)
    ask = partial(setattr, table, "dialog", "help")
    draw_button(
        gui, row.move(0, 2 * row.h), Button("help", "", ask, None, "help", "bare", Tip(_("How to play")))
    )
    return [cell(len(buttons) + 2 + index).move(0, gui.px(14)) for index in range(3)]


def _hint_button(table: Tabletop) -> Button:
    seat, decision = table.seat, table.seat.decision
    ask = partial(setattr, table, "instrument", "hint")
    style: Style = "chosen" if table.instrument == "hint" else "bare"
    button = Button(
        "hint", _("Hint"), ask, None, "hint", style, Tip(_("Ask the tactical bot what it would do."))
    )
    if decision is None or seat.session.bot_decides or table.playback.current:
        return replace(button, click=None)
    own, shown = seat.session.game.position.known([decision.side]), seat.view
    if own.figures.keys() <= shown.figures.keys() and (
        not own.setup.laid_pieces or decision.side in seat.sides
    ):
        return button
    why = _("A hint may give your secrets away. Ask for it while you act in secret.")
    return replace(button, click=None, tip=Tip(why))


def draw_zooms(gui: Gui, cell: Rect, camera: Camera) -> None:
    """Draws both zoom buttons in one cell, since a small screen has room for no more."""
    ways = (("zoom-in", 2, _("Closer")), ("zoom-out", -2, _("Farther")))
    for half, (name, steps, words) in zip(columns(gui, cell, (1, 1), 0), ways, strict=True):
        draw_button(gui, half, Button(name, "", partial(camera.zoom, steps), None, name, "bare", Tip(words)))


def keyed_tip(purpose: str, key: int) -> Tip:
    """A tip that ends by naming its key."""
    return Tip(_("{purpose} Key: {key}", purpose=purpose, key=key_name(key)))
