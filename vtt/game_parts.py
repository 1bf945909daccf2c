"""What a game supplies to the code that all games share."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any, ClassVar

if TYPE_CHECKING:
    from collections.abc import Mapping

    from vtt.analysis.planning.fire_model import FireModel
    from vtt.analysis.routes.evaluator import RouteEvaluator
    from vtt.analysis.sample_attack import SampleAttack
    from vtt.bots.bot import Bot
    from vtt.cli.protocol_adapter import ProtocolAdapter
    from vtt.drawing.table.markings import Markings
    from vtt.engine.game import Ruleset
    from vtt.files.game_files import GameFiles
    from vtt.playtest.scorer import Scorer
    from vtt.report.adapter import ReportAdapter
    from vtt.session.hot_seat import HotSeat
    from vtt.session.house_rules.checks import RuleChecks
    from vtt.ui.armies.pages import ArmyEditorPages
    from vtt.ui.editor.unit_states import UnitStateEditor
    from vtt.ui.menus.game_screens import GameScreens
    from vtt.ui.play.play_ui import PlayUi
    from vtt.wording.phrasebook import Phrasebook


class GameParts(ABC):
    """One game: how the menus present it, and its part of each layer.

    Each method imports its part when it is called, so that the main menu opens before any rule is loaded.
    `name` and `pitch` are marked with `N_`. `lesson` is the shipped scenario that teaches the game.
    """

    id: ClassVar[str]
    name: ClassVar[str]
    icon: ClassVar[str]
    pitch: ClassVar[str]
    lesson: ClassVar[str]
    # Whether a side may know what the other does not.
    keeps_secrets: ClassVar[bool] = False

    @abstractmethod
    def ruleset(self) -> Ruleset[Any]:
        """Its rules, as the engine plays them."""

    @abstractmethod
    def route_evaluator(self) -> type[RouteEvaluator]:
        """The odds of a run past watchers."""

    @abstractmethod
    def fire_model(self) -> type[FireModel[Any]]:
        """Range bands and threats, for the planner."""

    @abstractmethod
    def sample_attack(self) -> type[SampleAttack[Any]]:
        """The odds of one attack, for the rule editor."""

    @abstractmethod
    def phrasebook(self) -> type[Phrasebook[Any]]:
        """Its refusals, names and log lines, in words."""

    @abstractmethod
    def bots(self) -> Mapping[str, type[Bot[Any]]]:
        """Its computer players."""

    @abstractmethod
    def hot_seat(self) -> type[HotSeat[Any]]:
        """What one screen may show to two players."""

    @abstractmethod
    def rule_checks(self) -> RuleChecks[Any]:
        """Which house rules can hold together, and be brought in during play."""

    @abstractmethod
    def files(self) -> GameFiles:
        """Its scenario, army and roster files."""

    @abstractmethod
    def markings(self) -> type[Markings[Any]]:
        """The markers, counters and badges that it draws on the troops."""

    @abstractmethod
    def report_adapter(self) -> ReportAdapter:
        """What the timeline and the battle report must know of its events."""

    @abstractmethod
    def scorer(self) -> type[Scorer[Any]]:
        """What the lab counts in its events."""

    @abstractmethod
    def screens(self) -> GameScreens:
        """Its own screens before play, such as a muster."""

    @abstractmethod
    def play_ui(self) -> type[PlayUi]:
        """Its tools and panels on the play screen."""

    @abstractmethod
    def unit_states(self) -> type[UnitStateEditor[Any]]:
        """Its rows for a unit in the table editor."""

    @abstractmethod
    def army_pages(self) -> ArmyEditorPages:
        """Its pages in the army editor."""

    @abstractmethod
    def protocol_adapter(self) -> type[ProtocolAdapter[Any]]:
        """Its keys in the answers of `vtt engine`."""
