"""A dialog that asks for a name."""

from collections.abc import Callable, Mapping
from functools import partial

import pygame
from pygame import Rect

from vtt.drawing.palette import SECONDARY
from vtt.ui.controls import Button, draw_buttons, draw_heading, draw_switch
from vtt.ui.dialogs import foot_of, open_dialog
from vtt.ui.gui import Action, Gui, Hotspot, Tip
from vtt.ui.text_fields import TextFields, answers
from vtt.wording.language import _

_WIDTH, _LONGEST, _MOST_TEXT = 620, 40, 260


class Naming:
    """`verb` words its button for a name. All the `signatories`, by id, must tick before it goes ahead."""

    def __init__(
        self,
        title: str,
        words: str,
        name: str,
        verb: Callable[[str], str],
        accept: Callable[[str], object],
        cancel: Action,
        signatories: Mapping[str, str] | None = None,
    ) -> None:
        self._title, self._words, self._verb, self._accept, self._cancel = title, words, verb, accept, cancel
        self._signatories = signatories or {}
        self._unsigned = set(self._signatories)
        self._field = TextFields([name], _LONGEST, focus=True)

    @property
    def typing(self) -> bool:
        return self._field.focused

    def intercept(self, event: pygame.Event) -> bool:
        return not answers(event) and self._field.handle(event)

    def draw(self, gui: Gui, now: float) -> None:
        height = gui.height_of(self._words, 15, gui.px(_WIDTH))
        shown = min(height, gui.px(_MOST_TEXT))
        room = open_dialog(gui, self._title, _WIDTH, shown / gui.scale + 150 + 34 * len(self._signatories))
        with gui.scrolling("naming", Rect(room.topleft, (room.w, shown)), height) as top:
            gui.paragraph(self._words, (room.left, top), room.w, 15, SECONDARY)
        field = Rect(room.left, room.top + shown + gui.px(38), room.w, gui.px(40))
        draw_heading(gui, _("Name"), (field.left, field.top - gui.px(13)))
        self._field.draw(gui, [field], now)
        gui.add(Hotspot("name", field.copy()))
        for index, (side, player) in enumerate(self._signatories.items()):
            row = Rect(room.left, field.bottom + gui.px(12 + 34 * index), room.w, gui.px(30))
            tick = partial(self._unsigned.symmetric_difference_update, [side])
            draw_switch(
                gui, row, f"agree-{side}", _("{side} agrees", side=player), side not in self._unsigned, tick
            )
        name = " ".join(self._field.texts[0].split())
        lack = _("Type a name first.") if not name else _("Both players must agree.") * bool(self._unsigned)
        accept = None if lack else partial(self._leave, partial(self._accept, name))
        buttons = [
            Button("cancel", _("Cancel"), partial(self._leave, self._cancel), pygame.K_ESCAPE),
            Button(
                "confirm",
                self._verb(name),
                accept,
                pygame.K_RETURN,
                style="brass",
                tip=Tip(lack) if lack else None,
            ),
        ]
        draw_buttons(gui, foot_of(gui, room), buttons)

    def _leave(self, then: Action) -> None:
        self._field.blur()
        then()
