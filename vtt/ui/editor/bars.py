"""The editor's top bar and bottom bar."""

from functools import partial

import pygame
from pygame import Rect

from vtt.catalogue import game_of
from vtt.drawing.canvas.palette import PINNED, SECONDARY, TEXT
from vtt.files.scenarios.opening import build_scenario
from vtt.files.text.problems import BadInput
from vtt.ui.editor.state import EditorState
from vtt.ui.editor.tools.texts import lacks_units, size_text
from vtt.ui.menus.matches import Match
from vtt.ui.widgets.controls import Button, draw_button, draw_switch
from vtt.ui.widgets.gui import Action, Gui, Tip
from vtt.ui.widgets.keys import chord_name, key_name
from vtt.ui.widgets.panels import draw_frame
from vtt.wording.language import _, localised, ngettext


def _draw_buttons_from_right(gui: Gui, bar: Rect, buttons: list[Button], height: float) -> int:
    """Draws buttons against the right end of a bar, and returns where the free room on their left ends."""
    right = bar.right - gui.px(14)
    for button in reversed(buttons):
        width = gui.px(height)
        if button.label:
            cap = gui.width_of(key_name(button.key), 12, True) + gui.px(18) if button.key else 0
            width = gui.width_of(button.label, 15, True) + gui.px(54) + cap
        rect = Rect(0, 0, width, gui.px(height)).move_to(midright=(right, bar.centery))
        draw_button(gui, rect, button)
        right = rect.left - gui.px(8)
    return right


def draw_top_bar(
    gui: Gui, bar: Rect, editor: EditorState, undo: Action | None, show_problems: Action
) -> None:
    """Draws the table's title and the buttons to undo, list the problems, save, plan and play."""
    draft, navigation, setup = editor.draft, editor.navigation, editor.position.setup
    draw_frame(gui, bar)
    menu = Button("menu", "", navigation.main_menu, None, "left", "bare", Tip(_("Main menu")))
    draw_button(gui, Rect(gui.px(15), gui.px(9), gui.px(46), gui.px(46)), menu)
    count = len(draft.problems) + len(draft.warnings) + len(editor.terrain_cache.gaps)
    saved = bool(draft.path) and not draft.unsaved
    problems = ngettext("{count} problem", "{count} problems", count) if count else _("No problem")
    why_unplayable = lacks_units(editor.position)
    buttons = [
        Button("undo", "", undo, pygame.K_z, "undo", tip=Tip(_("Undo") + " · " + chord_name("Z"))),
        Button(
            "redo",
            "",
            editor.redo if draft.can_redo else None,
            pygame.K_y,
            "redo",
            tip=Tip(_("Redo") + " · " + chord_name("Y")),
        ),
        Button(
            "problems",
            problems,
            show_problems,
            None,
            "warning" if count else "check",
            "chosen" if count else "bare",
        ),
        Button(
            "save-table",
            _("Saved") if saved else _("Save"),
            navigation.save_draft,
            None,
            "check" if saved else "save",
            tip=Tip(chord_name("S")),
        ),
        Button("plan", _("Plan the fire"), partial(navigation.plan, draft), None, "sight"),
        Button(
            "play",
            _("Play it"),
            None if why_unplayable else partial(_play, editor, show_problems),
            None,
            "flag",
            "brass",
            Tip(why_unplayable) if why_unplayable else None,
        ),
    ]
    left = gui.px(76)
    width = _draw_buttons_from_right(gui, bar, buttons, 42) - left
    gui.text(localised(setup.title), (left, gui.px(22)), 17, bold=True, width=width)
    gui.text(
        " · ".join([_("Table editor"), _(game_of(editor.position).name), size_text(setup)]),
        (left, gui.px(44)),
        13,
        SECONDARY,
        width=width,
    )


def _play(editor: EditorState, show_problems: Action) -> None:
    """Starts a game on the draft, or shows the problems that prevent it."""
    try:
        position = build_scenario(
            editor.draft.pictures.loaded(editor.document), editor.draft.source, illegal_lists=True
        )
    except BadInput:
        show_problems()
        editor.notice = _("Mend the problems on the right before playing.")
    else:
        editor.navigation.play(Match(position, editor.navigation.preferences.players))


def draw_bottom_bar(gui: Gui, bar: Rect, editor: EditorState, hint: str) -> None:
    """Draws the tool's hint or the editor's notice, the snapping switch and the zoom buttons."""
    camera = editor.camera
    draw_frame(gui, bar)
    buttons = [
        Button("zoom-out", "", partial(camera.zoom, -2), None, "zoom-out", "bare", Tip(_("Farther"))),
        Button("zoom-in", "", partial(camera.zoom, 2), None, "zoom-in", "bare", Tip(_("Closer"))),
        Button("fit", "", camera.fit, pygame.K_HOME, "fit", "bare", Tip(_("Show the whole table."))),
    ]
    label = _("Snap to walls")
    switch = Rect(0, bar.top, gui.width_of(label, 14) + gui.px(40), bar.h).move_to(
        right=_draw_buttons_from_right(gui, bar, buttons, 34)
    )
    draw_switch(gui, switch, "snap", label, editor.snaps, partial(setattr, editor, "snaps", not editor.snaps))
    left = bar.left + gui.px(16)
    if editor.notice:
        left = gui.icon("warning", (left + gui.px(10), bar.centery), 20, PINNED).right + gui.px(8)
    words, width = editor.notice or hint, switch.left - left - gui.px(16)
    top = bar.centery - gui.height_of(words, 14, width, bool(editor.notice)) // 2
    gui.paragraph(words, (left, top), width, 14, PINNED if editor.notice else TEXT, bold=bool(editor.notice))
