"""The parts of the alternating game, for the catalogue."""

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

    def route_evaluator(self) -> type[Scout]:
        from vtt.games.alternating.analysis.route_evaluator import BattleScout

        return BattleScout

    def fire_model(self) -> type[Gunnery[Any]]:
        from vtt.games.alternating.analysis.fire_model import BattleGunnery

        return BattleGunnery

    def phrasebook(self) -> type[Phrasebook[Any]]:
        from vtt.games.alternating.wording.phrasebook import BattlePhrasebook

        return BattlePhrasebook

    def bots(self) -> Mapping[str, type[Bot[Any]]]:
        from vtt.games.alternating.bots import BOTS

        return BOTS

    def hot_seat(self) -> type[HotSeat[Any]]:
        from vtt.session.hot_seat import HotSeat

        return HotSeat

    def rule_checks(self) -> RuleChecks[Any]:
        from vtt.games.alternating.session.rule_changes import BattleRuleChecks

        return BattleRuleChecks()

    def files(self) -> GameFiles:
        from vtt.games.alternating.files.game_files import BattleFiles

        return BattleFiles()

    def markings(self) -> type[Look[Any]]:
        from vtt.games.alternating.drawing import BattleLook

        return BattleLook

    def report_adapter(self) -> Annalist:
        from vtt.games.alternating.report import BattleAnnalist

        return BattleAnnalist()

    def scorer(self) -> type[Scorer[Any]]:
        from vtt.games.alternating.playtest import BattleScorer

        return BattleScorer

    def screens(self) -> GameScreens:
        from vtt.games.alternating.ui.game_screens import BattleScreens

        return BattleScreens()

    def play_ui(self) -> type[Fittings]:
        from vtt.games.alternating.ui.play_ui import BattleFittings

        return BattleFittings

    def unit_states(self) -> type[Quartermaster[Any]]:
        from vtt.games.alternating.ui.unit_states import BattleQuartermaster

        return BattleQuartermaster

    def army_pages(self) -> Clerk:
        from vtt.games.alternating.ui.army_pages import BattleClerk

        return BattleClerk()

    def protocol_adapter(self) -> type[Reporter[Any]]:
        from vtt.games.alternating.cli import BattleReporter

        return BattleReporter
