"""T14: a team's own numbers, and what it may do, as special rules leave them."""

from typing import NamedTuple

from vtt.engine.missions.victory import SECURE
from vtt.engine.rolls import DieTest
from vtt.engine.special.lookup import allows, attack_effects, effects_on, prohibition
from vtt.engine.special.records import Effect, Situation
from vtt.games.action_points.bots.special.circumstances import between, circumstances
from vtt.games.action_points.bots.special.memo import memo_of
from vtt.games.action_points.bots.special.sway import gist_of
from vtt.games.action_points.rules.d10 import d10_test, experience_score
from vtt.games.action_points.rules.melee.close_combat import combat_test, fighting
from vtt.games.action_points.rules.morale import morale_test
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.settings import Rules
from vtt.games.action_points.rules.special.saves import saves_of, unsaved_chance
from vtt.games.action_points.rules.turn.activation import mean_pa

# A team that secures objectives holds them as if it had this many times its figures.
_SECURING = 3.0
# What striking first makes of a team's blows.
_FIRST_STRIKE = 1.3
# The rolls and characteristics that count only in a shot.
_OF_FIRE = ("accuracy", "rate", "range", "penetration")


class Traits(NamedTuple):
    """A team's `rules`, its mean `pa`, and its tests. That of `experience` is the one to spot.

    No leader is counted in `morale`, or in the test for `reacting`. `pace` is its speed over that of its
    kind, and `grip` what each figure counts for at an objective.
    """

    rules: Rules
    pa: float
    morale: DieTest
    reacting: DieTest
    experience: DieTest
    combat: DieTest
    pace: float
    grip: float
    forbidden: frozenset[str]
    acts_unsteady: bool


def traits_of(view: Skirmish, team: str) -> Traits:
    own = circumstances(view, team)

    def work() -> Traits:
        situation, subjects = Situation(team), filter(None, own.subjects)
        orders = (name for key, name in subjects if key == "forbid")
        forbidden = frozenset(order for order in orders if prohibition(view, order, situation))
        spotting = d10_test(view.rules, experience_score(view, situation), {})
        return Traits(
            view.rules_of(team),
            mean_pa(view, team),
            morale_test(view, team).modified({"leader": 0}),
            morale_test(view, team, reason="opportunity").modified({"leader": 0}),
            spotting.under(effects_on(view, "roll", "spot", situation)),
            combat_test(view, team),
            min(_pace(view, figure) for figure in view.standing[team]),
            0 if SECURE in forbidden else _SECURING if allows(view, team, SECURE) else 1,
            forbidden,
            allows(view, team, "act-unsteady"),
        )

    return memo_of(view).lasting.kept((Traits, _apart_from_fire(view, team)), work)


def _pace(view: Skirmish, figure: str) -> float:
    own, usual = view.speeds(figure), getattr(view.rules.speeds, view.figures[figure].profile.mobility)
    return float(min(own.road / usual.road, own.clear / usual.clear))


def blows(view: Skirmish, team: str, enemy: str) -> float:
    """B10: the figures that the team can expect to kill in close combat with that enemy."""

    def work() -> float:
        saves = saves_of(view.rules, attack_effects(view, fighting(team, enemy)))
        first = _FIRST_STRIKE if allows(view, team, "strike-first") else 1
        return combat_test(view, team, enemy).expected_passes * unsaved_chance(saves) * first

    # Either's effects may ask anything of the other.
    met = circumstances(view, team).met, circumstances(view, enemy).met
    key = blows, _apart_from_fire(view, team), _apart_from_fire(view, enemy), met, between(view, team, enemy)
    return memo_of(view).lasting.kept(key, work)


def _apart_from_fire(view: Skirmish, team: str) -> object:
    """A key to the team's circumstances, less those that only its shots and its triggers turn on."""
    shelf, own = memo_of(view).lasting, circumstances(view, team)

    def counts(effect: Effect) -> bool:
        return "on" not in effect and (effect.get("roll") or effect.get("characteristic")) not in _OF_FIRE

    def work() -> object:
        received, bearing = list(filter(counts, own.received)), own.bearing
        effects = (*filter(counts, bearing.effects), *received)
        met = own.met.intersection([c.name for effect in effects for c in gist_of(shelf, effect).clauses])
        key = (
            team,
            bearing.tag,
            bearing.profiles,
            view.teams[team].state,
            met,
            own.sources,
            *map(id, received),
        )
        return shelf.tag(key, received)

    return shelf.kept((_apart_from_fire, own), work)
