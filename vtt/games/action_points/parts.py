"""The parts of the action-points game, for the catalogue."""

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


class ActionPoints(GameParts):
    """The card-and-PA skirmish of 1944."""

    id = "action-points"
    name = N_("Action points")
    icon = "card"
    pitch = N_(
        "A skirmish of 1944. Cards decide who acts. "
        "Teams spend action points, hide, and fire on whoever moves in sight."
    )
    lesson = "first-patrol"
    keeps_secrets = True

    def ruleset(self) -> Ruleset[Any]:
        from vtt.games.action_points.rules.ruleset import ACTION_POINTS

        return ACTION_POINTS

    def route_evaluator(self) -> type[RouteEvaluator]:
        from vtt.games.action_points.analysis.route_evaluator import ActionPointsRouteEvaluator

        return ActionPointsRouteEvaluator

    def fire_model(self) -> type[FireModel[Any]]:
        from vtt.games.action_points.analysis.fire_model import ActionPointsFireModel

        return ActionPointsFireModel

    def sample_attack(self) -> type[SampleAttack[Any]]:
        from vtt.games.action_points.analysis.sample_attack import ActionPointsSampleAttack

        return ActionPointsSampleAttack

    def phrasebook(self) -> type[Phrasebook[Any]]:
        from vtt.games.action_points.wording.phrasebook import ActionPointsPhrasebook

        return ActionPointsPhrasebook

    def bots(self) -> Mapping[str, type[Bot[Any]]]:
        from vtt.games.action_points.bots import BOTS

        return BOTS

    def hot_seat(self) -> type[HotSeat[Any]]:
        from vtt.games.action_points.session.hot_seat import ActionPointsHotSeat

        return ActionPointsHotSeat

    def rule_checks(self) -> RuleChecks[Any]:
        from vtt.games.action_points.session.rule_changes import ActionPointsRuleChecks

        return ActionPointsRuleChecks()

    def files(self) -> GameFiles:
        from vtt.games.action_points.files.game_files import ActionPointsFiles

        return ActionPointsFiles()

    def markings(self) -> type[Markings[Any]]:
        from vtt.games.action_points.drawing import ActionPointsMarkings

        return ActionPointsMarkings

    def report_adapter(self) -> ReportAdapter:
        from vtt.games.action_points.report import ActionPointsReportAdapter

        return ActionPointsReportAdapter()

    def scorer(self) -> type[Scorer[Any]]:
        from vtt.games.action_points.playtest import ActionPointsScorer

        return ActionPointsScorer

    def screens(self) -> GameScreens:
        from vtt.ui.menus.game_screens import GameScreens

        return GameScreens()

    def play_ui(self) -> type[PlayUi]:
        from vtt.games.action_points.ui.play_ui import ActionPointsPlayUi

        return ActionPointsPlayUi

    def unit_states(self) -> type[UnitStateEditor[Any]]:
        from vtt.games.action_points.ui.unit_states import ActionPointsUnitStates

        return ActionPointsUnitStates

    def army_pages(self) -> ArmyEditorPages:
        from vtt.games.action_points.ui.army_pages import ActionPointsArmyPages

        return ActionPointsArmyPages()

    def protocol_adapter(self) -> type[ProtocolAdapter[Any]]:
        from vtt.games.action_points.cli import ActionPointsProtocolAdapter

        return ActionPointsProtocolAdapter
