"""What the bot has worked out, kept under keys that say all that it depends on."""

import math
from collections.abc import Hashable
from dataclasses import replace
from functools import cached_property

import numpy as np

from vtt.engine.rolls import TotalTest
from vtt.engine.special.bearers import Bearer, Entry
from vtt.games.alternating.bots.ground.scenery import Scenery, scenery_of
from vtt.games.alternating.bots.ground.whereabouts import Whereabouts, place_key
from vtt.games.alternating.bots.special.rule_states import RuleReader, RuleState
from vtt.games.alternating.bots.unit_summary import UnitSummary, state_of
from vtt.games.alternating.bots.volleys import Volleys
from vtt.games.alternating.rules.position import Battle, BattleSetup
from vtt.games.alternating.rules.records import Status
from vtt.geometry.points import Floats


class EstimateCache:
    """What has been worked out for one pair of armies under one set of rules.

    `shares` are what effects of special rules are worth, as found on the `muster`. `reaching` has the effects
    that depend on where a unit stands, once they have been asked for.
    """

    def __init__(self, view: Battle) -> None:
        self._first, self._setup, self._scenery = view, view.setup, scenery_of(view.setup)
        self.inches = np.arange(min(math.ceil(math.hypot(*self._scenery.grid.size)), 240) + 2.0)
        self.reader = RuleReader(view)
        self.spent_counters = {(rule.action or {}).get("counter") for rule in view.special_rules}
        self._places: dict[str, tuple[Hashable, Whereabouts]] = {}
        self.attacks = Volleys(self.inches)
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
