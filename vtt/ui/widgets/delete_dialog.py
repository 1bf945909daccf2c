"""The question before a file is deleted."""

import pygame

from vtt.files.text.problems import BadInput
from vtt.ui.shell.navigation import Navigation
from vtt.ui.widgets.controls import Button
from vtt.ui.widgets.gui import Action
from vtt.ui.widgets.notices import Notice
from vtt.wording.language import _


def ask_to_delete(navigation: Navigation, title: str, words: str, delete: Action) -> None:
    """Asks for confirmation, and then calls `delete`, which may raise `BadInput`. No key says yes."""

    def attempt() -> None:
        navigation.dismiss()
        try:
            delete()
        except BadInput as error:
            navigation.tell(_("This file cannot be deleted"), str(error))

    buttons = [
        Button("cancel", _("Cancel"), navigation.dismiss, pygame.K_ESCAPE, style="brass"),
        Button("confirm", _("Delete"), attempt, icon="bin"),
    ]
    navigation.ask(Notice(title, words, buttons))
