"""The question before a file is deleted."""

import pygame

from vtt.files.text.problems import BadInput
from vtt.ui.shell.navigation import Navigation
from vtt.ui.widgets.controls import Button
from vtt.ui.widgets.gui import Action
from vtt.ui.widgets.notices import Notice
from vtt.wording.language import _


def ask_to_delete(doors: Navigation, title: str, words: str, delete: Action) -> None:
    """No key says yes. `delete` may raise `BadInput`."""

    def attempt() -> None:
        doors.dismiss()
        try:
            delete()
        except BadInput as error:
            doors.tell(_("This file cannot be deleted"), str(error))

    buttons = [
        Button("cancel", _("Cancel"), doors.dismiss, pygame.K_ESCAPE, style="brass"),
        Button("confirm", _("Delete"), attempt, icon="bin"),
    ]
    doors.ask(Notice(title, words, buttons))
