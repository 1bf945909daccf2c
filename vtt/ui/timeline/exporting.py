"""Writing the battle report, and saying where it went."""

from functools import partial
from pathlib import Path

import pygame

from vtt.files.text.problems import BadInput
from vtt.report.page import export_report
from vtt.report.story import Story
from vtt.ui.shell.navigation import Navigation
from vtt.ui.widgets.controls import Button
from vtt.ui.widgets.notices import Notice, WaitDialog, open_outside
from vtt.wording.language import _


def export(navigation: Navigation, story: Story) -> None:
    """Writes the story's battle report behind a waiting dialog, and offers to open it."""
    navigation.ask(
        WaitDialog(
            _("Export a battle report"), _("Drawing the pictures…"), partial(_write, navigation, story)
        )
    )


def _write(navigation: Navigation, story: Story) -> None:
    try:
        path = export_report(story)
    except BadInput as error:
        navigation.tell(_("The battle report was not written"), str(error))
        return
    words = [_("It is one file, which opens in any browser and can be printed or sent:"), str(path)]
    if story.keeps_secrets:
        words.append(_("The game is not over, so it shows only what this screen may show."))
    buttons = [
        Button("close", _("Close"), navigation.dismiss, pygame.K_ESCAPE),
        Button("open-report", _("Open it"), partial(_open, navigation, path), pygame.K_RETURN, style="brass"),
    ]
    navigation.ask(Notice(_("The battle report is ready"), "\n".join(words), buttons))


def _open(navigation: Navigation, path: Path) -> None:
    navigation.dismiss()
    if trouble := open_outside(path):
        navigation.tell(_("The battle report is ready"), f"{trouble}\n\n{path}")
