"""The parts of the alternating game, for the catalogue."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from vtt.game_parts import GameParts
from vtt.wording.language import N_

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


class Alternating(GameParts):
    """Warhammer 40,000 with alternating activation."""

    id = "alternating"
    name = N_("Alternating activation")
    icon = "activate"
    pitch = N_(
        "Warhammer 40,000 “V8.2”. "
        "Players take turns to activate one unit or group, which moves, shoots and charges in one go."
    )
    lesson = "first-blood"

    def ruleset(self) -> Ruleset[Any]:
        from vtt.games.alternating.rules.ruleset import ALTERNATING

        return ALTERNATING

    def route_evaluator(self) -> type[RouteEvaluator]:
        from vtt.games.alternating.analysis.route_evaluator import AlternatingRouteEvaluator

        return AlternatingRouteEvaluator

    def fire_model(self) -> type[FireModel[Any]]:
        from vtt.games.alternating.analysis.fire_model import AlternatingFireModel

        return AlternatingFireModel

    def sample_attack(self) -> type[SampleAttack[Any]]:
        from vtt.games.alternating.analysis.sample_attack import AlternatingSampleAttack

        return AlternatingSampleAttack

    def phrasebook(self) -> type[Phrasebook[Any]]:
        from vtt.games.alternating.wording.phrasebook import AlternatingPhrasebook

        return AlternatingPhrasebook

    def bots(self) -> Mapping[str, type[Bot[Any]]]:
        from vtt.games.alternating.bots import BOTS

        return BOTS

    def hot_seat(self) -> type[HotSeat[Any]]:
        from vtt.session.hot_seat import HotSeat

        return HotSeat

    def rule_checks(self) -> RuleChecks[Any]:
        from vtt.games.alternating.session.rule_changes import AlternatingRuleChecks

        return AlternatingRuleChecks()

    def files(self) -> GameFiles:
        from vtt.games.alternating.files.game_files import AlternatingFiles

        return AlternatingFiles()

    def markings(self) -> type[Markings[Any]]:
        from vtt.games.alternating.drawing import AlternatingMarkings

        return AlternatingMarkings

    def report_adapter(self) -> ReportAdapter:
        from vtt.games.alternating.report import AlternatingReportAdapter

        return AlternatingReportAdapter()

    def scorer(self) -> type[Scorer[Any]]:
        from vtt.games.alternating.playtest import AlternatingScorer

        return AlternatingScorer

    def screens(self) -> GameScreens:
        from vtt.games.alternating.ui.game_screens import AlternatingScreens

        return AlternatingScreens()

    def play_ui(self) -> type[PlayUi]:
        from vtt.games.alternating.ui.play_ui import AlternatingPlayUi

        return AlternatingPlayUi

    def unit_states(self) -> type[UnitStateEditor[Any]]:
        from vtt.games.alternating.ui.unit_states import AlternatingUnitStates

        return AlternatingUnitStates

    def army_pages(self) -> ArmyEditorPages:
        from vtt.games.alternating.ui.army_pages import AlternatingArmyPages

        return AlternatingArmyPages()

    def protocol_adapter(self) -> type[ProtocolAdapter[Any]]:
        from vtt.games.alternating.cli import AlternatingProtocolAdapter

        return AlternatingProtocolAdapter
