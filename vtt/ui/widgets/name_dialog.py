"""A dialog that asks for a name."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

import pygame
from pygame import Rect

from vtt.drawing.canvas.palette import SECONDARY
from vtt.ui.widgets.controls import Button, draw_buttons, draw_heading, draw_switch
from vtt.ui.widgets.dialogs import foot_of, open_dialog
from vtt.ui.widgets.gui import Action, Gui, Hotspot, Tip
from vtt.ui.widgets.screen import Screen
from vtt.ui.widgets.text_fields import TextFields, is_enter_or_escape
from vtt.wording.language import _

_WIDTH, _MOST_TEXT, _TICK, _FIELD = 600, 260, 34, 78


@dataclass(eq=False)
class NameDialog(Screen):
    """The dialog that asks for a name, and gives it to `accept`.

    `verb` words its button, and may depend on the name. The two `players`, if given, must agree first. A name
    that is `settled` is not asked for again.
    """

    title: str
    words: str
    name: str
    verb: str | Callable[[str], str]
    accept: Callable[[str], object]
    cancel: Action
    players: Sequence[str] = ()
    label: str = ""
    longest: int = 50
    settled: bool = False
    options_height: ClassVar[float] = 0

    def __post_init__(self) -> None:
        self._agreed = not self.players
        self._field = TextFields([self.name], max(self.longest, len(self.name)), focus=not self.settled)

    def intercept(self, event: pygame.Event, now: float) -> bool:
        return not (self.settled or is_enter_or_escape(event)) and self._field.handle(event)

    def draw(self, gui: Gui, now: float) -> None:
        height = gui.height_of(self.words, 15, gui.px(_WIDTH))
        shown = min(height, gui.px(_MOST_TEXT))
        more = self.options_height + (_TICK if self.players else 0) + (0 if self.settled else _FIELD)
        room = open_dialog(gui, self.title, _WIDTH, shown / gui.scale + 72 + more)
        with gui.scrolling("naming", Rect(room.topleft, (room.w, shown)), height) as top:
            gui.paragraph(self.words, (room.left, top), room.w, 15, SECONDARY)
        box = Rect(room.left, room.top + shown, room.w, 0)
        if not self.settled:
            box = Rect(room.left, box.top + gui.px(_FIELD - 40), room.w, gui.px(40))
            draw_heading(gui, self.label or _("Name"), (box.left, box.top - gui.px(13)))
            self._field.draw(gui, [box], now)
            gui.add(Hotspot("answer", box.copy()))
        self.draw_options(gui, box.move(0, gui.px(54)))
        if self.players:
            row = Rect(room.left, box.bottom + gui.px(12 + self.options_height), room.w, gui.px(30))
            label = _("{first} and {second} both agree", first=self.players[0], second=self.players[1])
            draw_switch(
                gui, row, "agree", label, self._agreed, partial(setattr, self, "_agreed", not self._agreed)
            )
        draw_buttons(gui, foot_of(gui, room), self._buttons())
        self.busy = self._field.focused

    def draw_options(self, gui: Gui, row: Rect) -> None:
        """Draws whatever else a subclass asks, under the name and within `options_height`."""

    def _buttons(self) -> list[Button]:
        name = " ".join(self._field.texts[0].split())
        lack = ""
        if not name:
            lack = _("Type a name first.")
        elif not self._agreed:
            lack = _("Both players must agree first. The log will say so.")
        verb = self.verb if isinstance(self.verb, str) else self.verb(name)
        accept, tip = (None, Tip(lack)) if lack else (partial(self.accept, name), None)
        return [
            Button("cancel", _("Cancel"), self.cancel, pygame.K_ESCAPE),
            Button("confirm", verb, accept, pygame.K_RETURN, style="brass", tip=tip),
        ]
