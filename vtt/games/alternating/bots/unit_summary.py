"""A unit as the bot sizes it up."""

import math
from collections.abc import Hashable

from vtt.bots.missions import kill_points
from vtt.engine.amounts import D6
from vtt.engine.missions.victory import SECURE
from vtt.engine.special.lookup import allows, prohibition
from vtt.engine.special.records import Situation
from vtt.games.alternating.bots.ground.spot_grid import Mobility
from vtt.games.alternating.bots.ground.whereabouts import Standing, Whereabouts
from vtt.games.alternating.bots.special.rule_states import RuleState
from vtt.games.alternating.rules.damage.to_wound import toughness
from vtt.games.alternating.rules.forces import Profile
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.shooting.sighting import can_be_screened
from vtt.games.alternating.rules.shooting.volley import ranged_weapons
from vtt.games.alternating.rules.totals import distance_roll
from vtt.geometry.points import Floats, Point

MEAN_D6 = (D6 + 1) / 2
# What a wound is taken to be worth in a list with no points.
_POINTS_A_WOUND = 10
# T14: a figure that secures objectives counts for so many.
_SECURING = 4
_WEAPON_CHANGES = (("characteristic", "range"), ("allow", "assault-chains"), ("ignore", "sight"))


def state_of(view: Battle, unit_id: str) -> Hashable:
    """All that a `UnitSummary` is made from, but for its whereabouts and the special rules."""
    return tuple(map(view.wounds.get, view.survivors[unit_id])), _spells_on(view, unit_id)


def _spells_on(view: Battle, unit_id: str) -> tuple[Hashable, ...]:
    if not view.spells:
        return ()
    laid = (spell for spell in view.spells if spell.target == unit_id and spell.caster in view.survivors)
    return tuple((spell.power.id, *spell.power.modifiers.items()) for spell in laid)


class UnitSummary:
    """A unit's place, worth and weapons, in rough numbers.

    `spread` is how far its figures stand from its middle. `kinds` has a figure of each profile, with their
    number. `attack_key` and `defence_key` say all that its attacks, and those on it, depend on; `save_key`
    is the part for its saves. `claim` is what each of its figures counts for at an objective.
    """

    def __init__(self, view: Battle, place: Whereabouts, rules: RuleState) -> None:
        self.id = unit_id = place.unit
        names, listed = view.survivors[unit_id], view.units[unit_id]
        self.place, self.rules, self.settings = place, rules, view.rules_of(unit_id)
        self.points, self.base, self.radius = place.points, place.base, place.radius
        self.count, self.wounds = len(names), sum(map(view.wounds_left, names))
        lost = (view.figures[name] for name in view.lost)
        full = sum(figure.profile.wounds for figure in lost if figure.unit == unit_id)
        full += sum(view.figures[name].profile.wounds for name in names)
        self.health = self.wounds / full
        self.wound_worth = listed.points / full or _POINTS_A_WOUND
        self.worth, self.kill_points = self.wound_worth * self.wounds, kill_points(view, unit_id)
        kinds: dict[Hashable, tuple[str, Profile, int]] = {}
        for name in names:
            own = view.profile(name)
            key = own.id, own.bs, own.ws, own.strength, own.attacks, own.move
            kinds[key] = name, own, kinds[key][2] + 1 if key in kinds else 1
        self.move = min(view.move_of(name) for name, _, _ in kinds.values())
        spells = _spells_on(view, unit_id)
        self.kinds = {repr((unit_id, key, spells)): kind for key, kind in kinds.items()}
        self.attack_key = repr([rules.attack.number, *((key, kind[2]) for key, kind in self.kinds.items())])
        self.toughness = toughness(view, unit_id)
        self.mix_key = repr((spells, listed.side, [(own.id, count) for _, own, count in kinds.values()]))
        last = view.figures[names[-1]].profile
        sheet = last.id, last.wounds, last.save, last.invulnerable, last.ignore_wounds
        self.save_key = repr((sheet, spells, self.settings.cover_save))
        self.defence_key = f"{unit_id} {self.save_key} {self.toughness} {rules.defence.number}"
        # A rule may change the Toughness of one profile, and then their numbers matter.
        if ("characteristic", "toughness") in rules.defence.words:
            self.defence_key += self.mix_key
        profiles = [profile for _, profile, _ in kinds.values()]
        self._size_up_weapons(view, profiles)
        self.psyker = any(own.psyker for own in profiles)
        self.screened = can_be_screened(view, unit_id)
        self.spread = self.radius * 1.1 * (math.sqrt(self.count) - 1)
        # A hull needs more than its width to get round a corner.
        width = self.base.inner_radius + 0.4 * (self.base.radius - self.base.inner_radius)
        flies = all(view.flies(name) for name, _, _ in kinds.values())
        self.mobility = Mobility(listed.type == "infantry", flies, round(width + 0.01, 2))
        self.sprint, self.claim = self.settings.sprint_dice * MEAN_D6, 1
        if self.may_have("roll", "sprint"):
            self.sprint = distance_roll(view, "sprint", unit_id).mean
        if self.may_have("forbid", SECURE) and prohibition(view, SECURE, Situation(unit_id)):
            self.claim = 0
        elif self.may_have("allow", SECURE) and allows(view, unit_id, SECURE):
            self.claim = _SECURING

    def _size_up_weapons(self, view: Battle, profiles: list[Profile]) -> None:
        modes = [m for own in profiles for weapon in own.weapons for m in weapon.modes if m.type != "melee"]
        if not self.rules.attack.words.isdisjoint(_WEAPON_CHANGES):
            # Those on its sheet still count: it is the volleys that say what may fire, and how far.
            modes += [
                mode for stance in ("action", "alert") for *_, mode in ranged_weapons(view, self.id, stance)
            ]
        self.range = max((mode.range for mode in modes), default=0.0)
        self.has_arcs = any(mode.arc is not None for mode in modes)
        self.heavy = any(mode.type == "heavy" for mode in modes)
        self.has_assault_weapons = any(mode.is_assault_or_pistol for mode in modes)
        self.fires_blind = any(mode.blind for mode in modes)

    def may_have(self, key: str, name: str) -> bool:
        """T14: whether an effect on that subject, which is no part of an attack, could hold for it."""
        return (key, name) in self.rules.rest.words

    @property
    def middle(self) -> Point:
        return self.place.middle

    @property
    def spot(self) -> int:
        return self.place.spot

    @property
    def gaps(self) -> Floats:
        return self.place.gaps

    @property
    def seen(self) -> Floats:
        return self.place.seen

    @property
    def in_cover(self) -> bool:
        return self.place.in_cover

    @property
    def standings(self) -> list[Standing]:
        return self.place.standings

    def gap(self, other: "UnitSummary") -> float:
        return self.place.gap(other.place)
