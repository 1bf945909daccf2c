"""The parts of the action-points game, for the catalogue."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from vtt.game_parts import GameParts
from vtt.wording.language import N_

if TYPE_CHECKING:
    from collections.abc import Mapping

    from vtt.analysis.planning.fire_model import Gunnery
    from vtt.analysis.routes.evaluator import Scout
    from vtt.bots.bot import Bot
    from vtt.cli.protocol_adapter import Reporter
    from vtt.drawing.table.markings import Look
    from vtt.engine.game import Ruleset
    from vtt.files.game_files import GameFiles
    from vtt.playtest.scorer import Scorer
    from vtt.report.adapter import Annalist
    from vtt.session.hot_seat import HotSeat
    from vtt.session.house_rules.checks import RuleChecks
    from vtt.ui.armies.pages import Clerk
    from vtt.ui.editor.unit_states import Quartermaster
    from vtt.ui.menus.game_screens import GameScreens
    from vtt.ui.play.play_ui import Fittings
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

    def ruleset(self) -> Ruleset[Any]:
        from vtt.games.action_points.rules.ruleset import ACTION_POINTS

        return ACTION_POINTS

    def route_evaluator(self) -> type[Scout]:
        from vtt.games.action_points.analysis.route_evaluator import SkirmishScout

        return SkirmishScout

    def fire_model(self) -> type[Gunnery[Any]]:
        from vtt.games.action_points.analysis.fire_model import SkirmishGunnery

        return SkirmishGunnery

    def phrasebook(self) -> type[Phrasebook[Any]]:
        from vtt.games.action_points.wording.phrasebook import SkirmishPhrasebook

        return SkirmishPhrasebook

    def bots(self) -> Mapping[str, type[Bot[Any]]]:
        from vtt.games.action_points.bots import BOTS

        return BOTS

    def hot_seat(self) -> type[HotSeat[Any]]:
        from vtt.games.action_points.session.hot_seat import SkirmishSeat

        return SkirmishSeat

    def rule_checks(self) -> RuleChecks[Any]:
        from vtt.games.action_points.session.rule_changes import SkirmishRuleChecks

        return SkirmishRuleChecks()

    def files(self) -> GameFiles:
        from vtt.games.action_points.files.game_files import SkirmishFiles

        return SkirmishFiles()

    def markings(self) -> type[Look[Any]]:
        from vtt.games.action_points.drawing import SkirmishLook

        return SkirmishLook

    def report_adapter(self) -> Annalist:
        from vtt.games.action_points.report import SkirmishAnnalist

        return SkirmishAnnalist()

    def scorer(self) -> type[Scorer[Any]]:
        from vtt.games.action_points.playtest import SkirmishScorer

        return SkirmishScorer

    def screens(self) -> GameScreens:
        from vtt.ui.menus.game_screens import GameScreens

        return GameScreens()

    def play_ui(self) -> type[Fittings]:
        from vtt.games.action_points.ui.play_ui import SkirmishFittings

        return SkirmishFittings

    def unit_states(self) -> type[Quartermaster[Any]]:
        from vtt.games.action_points.ui.unit_states import SkirmishQuartermaster

        return SkirmishQuartermaster

    def army_pages(self) -> Clerk:
        from vtt.games.action_points.ui.army_pages import SkirmishClerk

        return SkirmishClerk()

    def protocol_adapter(self) -> type[Reporter[Any]]:
        from vtt.games.action_points.cli import SkirmishReporter

        return SkirmishReporter
