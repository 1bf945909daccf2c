"""What a game supplies for its scenario, army, roster and save files."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from vtt.catalogue import GAMES
from vtt.engine.position import Position
from vtt.files.documents.forms import Form, VariantForm
from vtt.files.scenarios.tables import ProblemCollector

Document = Mapping[str, Any]
# For each side, an army file that the players bring in place of the scenario's own force.
Brought = Sequence[Path | None]


class RosterUnit(NamedTuple):
    """What `vtt import` reports of one unit."""

    name: str
    points: float
    figures: int


class RosterArmy(NamedTuple):
    """The `document` of an army file made from a roster, and what to report of it."""

    document: Document
    points: float
    units: list[RosterUnit]
    warnings: list[str]
    # How many abilities are `enforced`, `partly` so, or only `text`.
    abilities: Mapping[str, int]


class GameFiles(ABC):
    """The forms of one game's files, and how they become positions."""

    scenario_form: ClassVar[type[Form]]
    army_form: ClassVar[type[Form]]
    variant_form: ClassVar[type[VariantForm]]
    # By table, such as "powers": the ids that a file may name without defining them.
    built_in: ClassVar[Mapping[str, Sequence[str]]] = {}
    # By the format that each leads from: what brings the document of one of its saves to the next.
    migrations: ClassVar[Mapping[int, Callable[[dict[str, Any]], dict[str, Any]]]] = {}
    roster_suffixes: ClassVar[tuple[str, ...]] = ()

    @abstractmethod
    def build_scenario(
        self,
        document: Document,
        path: Path,
        lenient: ProblemCollector | None,
        brought: Brought,
        illegal_lists: bool,
    ) -> Position:
        """The opening position of a scenario's document.

        Raises `BadInput`, or tells `lenient` what it can.
        """

    @abstractmethod
    def build_army(
        self, document: Document, path: Path, lenient: ProblemCollector | None, illegal_lists: bool
    ) -> Position:
        """The army alone beside an empty table. Raises `BadInput`, or tells `lenient` what it can."""

    @abstractmethod
    def most_dice(self, profile: Any) -> int:
        """The most dice that a figure could roll in one volley or melee. Raises `BadInput`."""

    @abstractmethod
    def is_reserved(self, name: str) -> bool:
        """Whether the rules keep that id for something of their own."""

    def claims_army(self, document: Document) -> bool:
        """Whether an army file that names no game can only be one of this game's."""
        return False

    def with_own_armies(self, position: Any) -> Any:
        """The opening position, marked as one to which a player has brought an army."""
        return position

    def is_roster(self, path: Path) -> bool:
        """Whether it is a list builder's file for this game, even one that cannot be imported."""
        return False

    def refuse_catalogue(self, path: Path) -> None:
        """Raises `BadInput` for a list builder's file that holds no list, such as its catalogue."""
        return

    def holds_abilities(self, path: Path) -> bool:
        """Whether a file is a table of rules for the abilities of this game's rosters."""
        return False

    def count_abilities(self, path: Path) -> int:
        """How many entries such a table has. Raises `BadInput` if any is wrong."""
        raise NotImplementedError

    def can_be_read_again(self, document: Document) -> bool:
        """Whether an army has abilities that `import_roster` could read again from its file."""
        return False

    def import_roster(self, path: Path) -> RosterArmy:
        """The army in a file for which `is_roster` holds. Raises `BadInput`."""
        raise NotImplementedError


def game_of_roster(path: Path) -> str | None:
    """The id of the game that imports that file as a roster, if there is one."""
    return next((game.id for game in GAMES.values() if game.files().is_roster(path)), None)


def game_of_abilities(path: Path) -> str | None:
    """The id of the game that takes that file as a table of abilities, if there is one."""
    return next((game.id for game in GAMES.values() if game.files().holds_abilities(path)), None)


def refuse_catalogue(path: Path) -> None:
    """Raises `BadInput` for the data from which any game's lists are built, naming it for what it is."""
    for game in GAMES.values():
        game.files().refuse_catalogue(path)
