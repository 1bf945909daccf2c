"""The action-points game's part of reading files."""

from pathlib import Path

from vtt.files.game_files import Brought, Document, GameFiles
from vtt.files.scenarios.tables import ProblemCollector
from vtt.files.text.titles import title_of
from vtt.games.action_points.files.forms import ActionPointsScenarioForm, ActionPointsVariantForm, ArmyForm
from vtt.games.action_points.files.scenarios import build_army_with_tokens, build_skirmish
from vtt.games.action_points.rules.forces import Profile
from vtt.games.action_points.rules.position import END_OF_TURN, MARKER_PREFIX, Skirmish


class ActionPointsFiles(GameFiles):
    """Reads the action-points game's scenarios and armies.

    The game has no rule by which a list is illegal.
    """

    scenario_form = ActionPointsScenarioForm
    army_form = ArmyForm
    variant_form = ActionPointsVariantForm

    def build_scenario(
        self,
        document: Document,
        path: Path,
        lenient: ProblemCollector | None,
        brought: Brought,
        illegal_lists: bool,
    ) -> Skirmish:
        return build_skirmish(document, title_of(path), lenient, path, brought)

    def build_army(
        self, document: Document, path: Path, lenient: ProblemCollector | None, illegal_lists: bool
    ) -> Skirmish:
        return build_army_with_tokens(document, path, lenient)

    def most_dice(self, profile: Profile) -> int:
        return sum(abs(weapon.rate) for weapon in profile.weapons)

    def is_reserved(self, name: str) -> bool:
        return name == END_OF_TURN or name.startswith(MARKER_PREFIX)

    def claims_army(self, document: Document) -> bool:
        """Whether any weapon has a `rate`, as only this game's do."""
        weapons = document.get("weapons")
        entries = weapons.values() if isinstance(weapons, dict) else ()
        return any(isinstance(weapon, dict) and "rate" in weapon for weapon in entries)
