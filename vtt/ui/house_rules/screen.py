"""The house-rules screen."""

from vtt.ui.doors import Doors
from vtt.ui.gui import Action
from vtt.ui.play.tabletop import Tabletop
from vtt.ui.rulebook.screen import Rulebook
from vtt.ui.window import Screen


def house_rules_in_game(doors: Doors, table: Tabletop, back: Action) -> Screen:
    return Rulebook(table.seat.view, back)
