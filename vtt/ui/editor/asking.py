"""Asking for a name or a length, over any screen."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import pygame
from pygame import Rect

from vtt.drawing.palette import SECONDARY
from vtt.ui.controls import Button, draw_buttons, draw_heading
from vtt.ui.dialogs import foot_of, open_dialog
from vtt.ui.gui import Action, Gui, Hotspot, Tip
from vtt.ui.text_fields import TextFields, answers
from vtt.ui.window import Screen
from vtt.wording.language import _

_WIDTH, _LONGEST = 560, 50


@dataclass(eq=False)
class Asking(Screen):
    """`verb` words the button for an answer, and `lack` says what is wrong with one, if anything is."""

    title: str
    words: str
    label: str
    answer: str
    verb: Callable[[str], str]
    accept: Callable[[str], object]
    cancel: Action
    lack: Callable[[str], str]

    def __post_init__(self) -> None:
        self._field = TextFields([self.answer], _LONGEST, focus=True)

    def intercept(self, event: pygame.Event, now: float) -> bool:
        return not answers(event) and self._field.handle(event)

    def draw(self, gui: Gui, now: float) -> None:
        room = open_dialog(
            gui, self.title, _WIDTH, gui.height_of(self.words, 15, gui.px(_WIDTH)) / gui.scale + 150
        )
        field = Rect(
            room.left,
            gui.paragraph(self.words, room.topleft, room.w, 15, SECONDARY) + gui.px(38),
            room.w,
            gui.px(40),
        )
        draw_heading(gui, self.label, (field.left, field.top - gui.px(13)))
        self._field.draw(gui, [field], now)
        gui.add(Hotspot("answer", field.copy()))
        answer = " ".join(self._field.texts[0].split())
        lack = self.lack(answer)
        accept = None if lack else partial(self.accept, answer)
        buttons = [
            Button("cancel", _("Cancel"), self.cancel, pygame.K_ESCAPE),
            Button(
                "confirm",
                self.verb(answer),
                accept,
                pygame.K_RETURN,
                style="brass",
                tip=Tip(lack) if lack else None,
            ),
        ]
        draw_buttons(gui, foot_of(gui, room), buttons)
        self.busy = self._field.focused
