"""Opening an army's file in the editor, and taking one that is dropped on the window."""

from functools import partial
from pathlib import Path

import pygame

from vtt.files.armies.listing import add_army, copy_to_own_armies, fresh_name, open_army
from vtt.files.text.problems import BadInput, bad_input
from vtt.ui.armies.army_list import ArmyList
from vtt.ui.armies.editor import ArmyEditor
from vtt.ui.armies.pages import army_pages_of
from vtt.ui.menus.new_game import NewGame
from vtt.ui.shell.navigation import Navigation
from vtt.ui.widgets.controls import Button
from vtt.ui.widgets.notices import Notice
from vtt.ui.widgets.screen import Screen
from vtt.wording.language import _


def open_editor(navigation: Navigation, path: Path) -> None:
    """Opens an army in the editor. A shipped army is first copied among the player's own."""
    army = open_army(path)
    try:
        if army.position and not army.own:
            army = open_army(add_army({**army.document, "name": fresh_name(army.name)}, path))
        if army.position is None:
            raise bad_input("", army.trouble)
        navigation.show(ArmyEditor(navigation, army.document, army.path, army_pages_of(army.position)))
    except BadInput as error:
        navigation.tell(_("This file cannot be opened"), str(error))


def take_army(navigation: Navigation, path: Path, screen: Screen) -> None:
    """Adds a dropped file to the player's armies, without leaving the `screen` that is shown."""
    try:
        path = copy_to_own_armies(path)
    except BadInput as error:
        navigation.tell(_("This file cannot be opened"), str(error))
        return
    if isinstance(screen, NewGame):
        screen.bring(path)
    elif isinstance(screen, ArmyList):
        navigation.show(ArmyList(navigation, path))
    else:
        buttons = [
            Button("close", _("Close"), navigation.dismiss, pygame.K_ESCAPE, style="brass"),
            Button("edit", _("Edit"), partial(navigation.edit_army, path), icon="pencil"),
            Button("play", _("Play with this army"), partial(navigation.new_game, path), icon="flag"),
        ]
        navigation.ask(
            Notice(open_army(path).name, _("It is among your armies, and New game offers it."), buttons)
        )
