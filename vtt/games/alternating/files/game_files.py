"""The alternating game's part of reading files."""

from dataclasses import replace
from pathlib import Path
from types import MappingProxyType

from vtt.engine.amounts import MOST_DICE, Amount
from vtt.files.armies.listing import holds_army
from vtt.files.game_files import Brought, Document, GameFiles, RosterArmy, RosterUnit
from vtt.files.scenarios.tables import ProblemCollector
from vtt.files.text.problems import bad_input
from vtt.files.text.titles import title_of
from vtt.games.alternating.files.abilities.table import holds_named_rules, read_entries
from vtt.games.alternating.files.format_2 import to_format_2
from vtt.games.alternating.files.forms import AlternatingScenarioForm, AlternatingVariantForm, ArmyForm
from vtt.games.alternating.files.rosters import SUFFIXES, armies, reading, rereading
from vtt.games.alternating.files.rosters.catalogues import is_catalogue, refuse_catalogue
from vtt.games.alternating.files.scenarios import build_army_with_tokens, build_battle
from vtt.games.alternating.rules.forces import SMITE, Profile
from vtt.games.alternating.rules.position import Battle
from vtt.wording.language import _


class AlternatingFiles(GameFiles):
    """Reads the alternating game's scenarios and armies, and the rosters of BattleScribe and New Recruit."""

    scenario_form = AlternatingScenarioForm
    army_form = ArmyForm
    variant_form = AlternatingVariantForm
    built_in = MappingProxyType({"powers": (SMITE,)})
    migrations = MappingProxyType({1: to_format_2})
    roster_suffixes = SUFFIXES

    def build_scenario(
        self,
        document: Document,
        path: Path,
        lenient: ProblemCollector | None,
        brought: Brought,
        illegal_lists: bool,
    ) -> Battle:
        return build_battle(
            document, title_of(path), path, illegal_lists=illegal_lists, lenient=lenient, brought=brought
        )

    def build_army(
        self, document: Document, path: Path, lenient: ProblemCollector | None, illegal_lists: bool
    ) -> Battle:
        return build_army_with_tokens(document, path, lenient, illegal_lists=illegal_lists)

    def most_dice(self, profile: Profile) -> int:
        shots = 0
        others = [profile.strength, *(row.strength for row in profile.damage_table)]
        for weapon in profile.weapons:
            by_mode = (_most(mode.shots) * (2 if mode.type == "rapid-fire" else 1) for mode in weapon.modes)
            shots += max(by_mode, default=0)
            others += [amount for mode in weapon.modes for amount in (mode.strength, mode.damage)]
        if profile.psyker:
            others += [power.mortal_wounds for power in profile.psyker.powers]
        attacks = [profile.attacks, *(row.attacks for row in profile.damage_table)]
        # Only a save can hold these: a scenario's form has refused them already.
        if dice := max((amount.dice for amount in others if amount and amount.dice > MOST_DICE), default=0):
            cause = _("A value takes at most {most} dice, not {count}.", most=MOST_DICE, count=dice)
            raise bad_input("", cause)
        return max(shots, *(_most(amount) for amount in attacks if amount))

    def is_reserved(self, name: str) -> bool:
        return name == SMITE

    def with_own_armies(self, position: Battle) -> Battle:
        return replace(position, setup=replace(position.setup, own_lists=True))

    def is_roster(self, path: Path) -> bool:
        return reading.is_roster(path) or is_catalogue(path)

    def refuse_catalogue(self, path: Path) -> None:
        refuse_catalogue(path)

    def holds_abilities(self, path: Path) -> bool:
        return holds_named_rules(path)

    def count_abilities(self, path: Path) -> int:
        return len(read_entries(path))

    def can_be_read_again(self, document: Document) -> bool:
        return rereading.has_abilities(document)

    def import_roster(self, path: Path) -> RosterArmy:
        army = rereading.reread_army(path) if holds_army(path) else armies.import_roster(path)
        units = [RosterUnit(unit.name, unit.form["points"], unit.figures) for unit in army.units]
        return RosterArmy(army.document(), army.points, units, army.warnings(), army.counts())


def _most(amount: Amount) -> int:
    """The most that an amount can come to."""
    return abs(amount.plus) + abs(amount.dice) * amount.sides
