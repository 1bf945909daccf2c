"""The alternating game's screens before play: the muster, and the review of a roster."""

from pathlib import Path

from vtt.files.armies.listing import holds_army
from vtt.files.text.problems import BadInput
from vtt.games.alternating.files.rosters.armies import import_roster
from vtt.games.alternating.files.rosters.rereading import reread_army
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.ui.muster.screen import MusterScreen
from vtt.games.alternating.ui.rosters.corrections import take_table
from vtt.games.alternating.ui.rosters.review import RosterReviewScreen
from vtt.ui.menus.game_screens import GameScreens
from vtt.ui.shell.navigation import Navigation
from vtt.ui.widgets.screen import Screen
from vtt.wording.language import _


class AlternatingScreens(GameScreens):
    """The screens of the alternating game that come before play."""

    muster = MusterScreen

    def points_limits(self, position: Battle) -> list[int]:
        return sorted(set(position.setup.army_points.values()))

    def open_roster(self, navigation: Navigation, path: Path, behind: Screen | None = None) -> None:
        try:
            army = reread_army(path) if holds_army(path) else import_roster(path)
        except BadInput as error:
            navigation.tell(
                _("“{name}” cannot be imported", name=path.stem[:30]), str(BadInput(error.problems))
            )
            return
        navigation.show(RosterReviewScreen(navigation, army, navigation.way_back(), behind or Screen()))

    def take_abilities(self, navigation: Navigation, path: Path, shown: Screen) -> None:
        take_table(
            navigation, shown.read_again if isinstance(shown, RosterReviewScreen) else lambda: None, path
        )
