"""How an action is named, shown and keyed."""

from typing import NamedTuple

from vtt.ui.widgets.controls import Button
from vtt.ui.widgets.gui import Action, Tip
from vtt.wording.language import _


class ActionLook(NamedTuple):
    """An action's label, icon and key, its `purpose` for the tip, and its `question` for the banner."""

    label: str
    icon: str
    key: int
    purpose: str
    question: str = ""

    def button(self, action: str, click: Action | None, tip: Tip, *, chosen: bool = False) -> Button:
        return Button(action, _(self.label), click, self.key, self.icon, "chosen" if chosen else "plain", tip)
