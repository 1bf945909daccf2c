"""What this game's tools have in common."""

from collections.abc import Sequence

from vtt.games.alternating.analysis.odds import ExpectedLosses
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.ui.tabletop import AlternatingTabletop
from vtt.ui.play.tools.tool import Roll, Tool
from vtt.wording.language import _
from vtt.wording.losses import about_losses, losses_text
from vtt.wording.numbers import decimal, percent


class AlternatingTool(Tool):
    """The base of this game's tools, with the wording that they share."""

    table: AlternatingTabletop
    view: Battle

    def attack_rolls(self, units: Sequence[str], targets: Sequence[str]) -> list[Roll]:
        """The rolls of an attack: the units' own, and their targets' saves."""
        return [Roll(units, "hit"), Roll(units, "wound"), Roll(targets, "save"), Roll(units, "damage")]

    def name_of(self, unit: str) -> str:
        return self.table.seat.names.of(unit)

    def names_of(self, units: Sequence[str]) -> str:
        return ", ".join(map(self.name_of, units))

    def expected_losses_text(self, expected: ExpectedLosses, target: str) -> str:
        """The expected losses in words: in figures, and in wounds where those say more."""
        figures, wounds = self.view.survivors[target], decimal(expected.wounds)
        if len(figures) > 1 and wounds == decimal(expected.losses):
            return about_losses(expected.losses)
        if expected.losses < 0.05:
            return _("about {wounds} wounds", wounds=wounds)
        if len(figures) > 1:
            return _("about {wounds} wounds, {losses}", wounds=wounds, losses=losses_text(expected.losses))
        return _("about {wounds} wounds, {chance} to kill", wounds=wounds, chance=percent(expected.destroyed))
