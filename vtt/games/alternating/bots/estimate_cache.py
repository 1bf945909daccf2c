"""What the bot has worked out, kept under keys that say all that it depends on."""

import math
from collections.abc import Hashable, Iterator
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from vtt.engine.rolls import TotalTest
from vtt.engine.special.bearers import Bearer, Entry
from vtt.engine.special.lookup import fire_prohibition
from vtt.games.alternating.bots.ground.scenery import Scenery, scenery_of
from vtt.games.alternating.bots.ground.whereabouts import Whereabouts, place_key
from vtt.games.alternating.bots.special.rule_states import RuleReader, RuleState
from vtt.games.alternating.bots.unit_summary import UnitSummary, state_of
from vtt.games.alternating.rules.damage.expected import expected_wounds
from vtt.games.alternating.rules.damage.salvos import Salvo
from vtt.games.alternating.rules.forces import Mode
from vtt.games.alternating.rules.position import Battle, BattleSetup
from vtt.games.alternating.rules.records import Status
from vtt.games.alternating.rules.shooting.volley import (
    ShotConditions,
    Stance,
    aimed_salvo,
    carried_weapons,
    close_range,
    ranged_weapons,
    shooting,
)
from vtt.geometry.points import Floats

_FORBIDDING = frozenset([("forbid", "shoot"), ("forbid", "react")])
_CHANGING = _FORBIDDING | {("characteristic", "range"), ("allow", "assault-chains")}


class Firing(NamedTuple):
    """How a unit fires. With `assault_only`, only its assault weapons and pistols do."""

    moved: bool = False
    assault_only: bool = False
    sprinted: bool = False
    stance: Stance = "action"


class EstimateCache:
    """What has been worked out for one pair of armies under one set of rules.

    `shares` are what effects of special rules are worth, as found on the `muster`. `reaching` has the effects
    that depend on where a unit stands, once they have been asked for.
    """

    def __init__(self, view: Battle) -> None:
        self._first, self._setup, self._scenery = view, view.setup, scenery_of(view.setup)
        self.inches = np.arange(min(math.ceil(math.hypot(*self._scenery.grid.size)), 240) + 2)
        self.reader = RuleReader(view)
        self.spent_counters = {(rule.action or {}).get("counter") for rule in view.special_rules}
        self._places: dict[str, tuple[Hashable, Whereabouts]] = {}
        self._wounds: dict[Hashable, float] = {}
        self._chances: dict[str, Floats] = {}
        self.volleys: dict[Hashable, Floats] = {}
        self.blows: dict[Hashable, float] = {}
        self.charges: dict[Hashable, tuple[float, float]] = {}
        self.charge_odds: dict[int, Floats] = {}
        self.shares: dict[Hashable, float] = {}
        self.reaching: dict[Bearer, list[Entry]] | None = None

    def holds_for(self, view: Battle) -> bool:
        """Whether the position has the same armies and rules, and the same setup but for its terrain."""
        first, setup = self._first, view.setup
        if not (view.figures is first.figures and view.units is first.units):
            return False
        if view.special_rules is not first.special_rules:
            return False
        table = first.setup.table
        return setup is self._setup or (
            replace(setup.table, pieces=table.pieces) == table and replace(setup, table=table) == first.setup
        )

    @cached_property
    def muster(self) -> Battle:
        """Both armies whole, off the table and with no special rule: the same at any point of a game."""
        return replace(
            self._first,
            poses={},
            wounds={},
            tokens={},
            marks={},
            counters={},
            passing={},
            lost=(),
            spells=(),
            active=(),
            waived=(),
            special_rules=(),
            status=dict.fromkeys(self._first.status, Status()),
            activation=None,
        )

    def scenery_for(self, setup: BattleSetup) -> Scenery:
        if setup is not self._setup:
            self._setup, self._scenery, self._places = setup, self._scenery.changed_to(setup), {}
        return self._scenery

    def whereabouts(self, view: Battle, unit_id: str, scenery: Scenery) -> Whereabouts:
        key = place_key(view, unit_id), scenery
        if unit_id not in self._places or self._places[unit_id][0] != key:
            self._places[unit_id] = key, Whereabouts(view, unit_id, scenery)
        return self._places[unit_id][1]

    def summary(self, view: Battle, place: Whereabouts, rules: RuleState) -> UnitSummary:
        """The summary of the unit that is there. It is kept with its place, and so goes with it."""
        numbers = rules.attack.number, rules.defence.number, rules.rest.number, rules.borrowed
        if (key := (state_of(view, place.unit), numbers)) not in place.facts:
            place.facts[key] = UnitSummary(view, place, rules)
        found: UnitSummary = place.facts[key]
        return found

    def chances(self, test: TotalTest, scores: range) -> Floats:
        """The chance of a test for each score."""
        key = repr((test.dice, [applied.effect for applied in test.effects], scores))
        if key not in self._chances:
            self._chances[key] = np.array([replace(test, score=score).chance for score in scores])
        return self._chances[key]

    def expected(self, view: Battle, kind: str, target: UnitSummary, salvo: Salvo) -> float:
        """`expected_wounds` for one figure of a kind. Most changes leave most salvos as they were."""
        if any("mortal_wounds" in applied.effect for applied in salvo.effects):
            # The rules against those are looked up afresh, and so are not in the salvo.
            return expected_wounds(view, salvo)
        dice = salvo.mode.id, salvo.attacks, salvo.skill, salvo.doubled, salvo.cover, salvo.counted
        key: Hashable = kind, target.sheet_key, dice, *salvo.modifiers.items()
        if salvo.effects:
            key = key, target.mix_key, repr([applied[1:] for applied in salvo.effects])
        if key not in self._wounds:
            self._wounds[key] = expected_wounds(view, salvo)
        return self._wounds[key]

    def figure_volley(
        self, view: Battle, unit: UnitSummary, kind: str, target: UnitSummary, firing: Firing, cover: bool
    ) -> Floats:
        """The wounds that one figure of a kind can expect to deal, at each whole number of inches.

        It fires its pistols or its other weapons, each in its best mode, and no grenades.
        """
        figure, words = unit.kinds[kind][0], unit.rules.attack.words | target.rules.defence.words
        arms = carried_weapons(view, figure)
        if arms and not _CHANGING.isdisjoint(unit.rules.attack.words):
            arms = [arm[1:] for arm in ranged_weapons(view, unit.id, firing.stance) if arm[0] == figure]
        best: dict[tuple[bool, int], Floats] = {}
        for slot, mode in arms:
            if mode.type == "grenade" or (firing.assault_only and not mode.is_assault_or_pistol):
                continue
            wounds, close = np.zeros(len(self.inches)), close_range(unit.settings, mode)
            for length in sorted(set(_band_ends(unit, target, mode)), reverse=True):
                conditions = ShotConditions(
                    firing.stance, firing.moved, firing.sprinted, length <= close, cover, length
                )
                if _FORBIDDING.isdisjoint(words) or not _is_forbidden(
                    view, figure, mode, target.id, conditions
                ):
                    salvo = aimed_salvo(view, figure, mode, target.id, conditions)
                    wounds[self.inches <= length] = self.expected(view, kind, target, salvo)
                else:
                    wounds[self.inches <= length] = 0
            key = mode.type == "pistol", slot
            best[key] = np.maximum(best[key], wounds) if key in best else wounds
        hands = np.zeros((2, len(self.inches)))
        for (pistol, _), wounds in best.items():
            hands[int(pistol)] += wounds
        return np.asarray(hands.max(axis=0))


def _band_ends(unit: UnitSummary, target: UnitSummary, mode: Mode) -> Iterator[float]:
    """The far end of each stretch of the weapon's range over which its dice are the same."""
    yield mode.range
    if mode.type == "rapid-fire":
        yield min(close_range(unit.settings, mode), mode.range)
    for part in (unit.rules.attack, target.rules.defence):
        yield from (limit for limit in part.distances if limit < mode.range)
        if "half_range" in part.words:
            yield mode.range / 2


def _is_forbidden(view: Battle, figure: str, mode: Mode, target: str, conditions: ShotConditions) -> bool:
    stance, moved, sprinted, _, cover, length = conditions
    facts = {"distance": length, "half_range": (length or 0) <= mode.range / 2, "cover": cover}
    situation = shooting(
        view, figure, mode, target, stance, moved=moved or None, sprinted=sprinted or None, **facts
    )
    return fire_prohibition(view, situation) is not None
