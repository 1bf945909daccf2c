"""The `random` bot: any legal thing, of any kind."""

from collections.abc import Iterator, Sequence
from random import Random

from vtt.bots.bot import Bot, Choice, Reason, is_legal
from vtt.engine.deployment.automatic import places_around
from vtt.engine.fire.casualties import Casualties
from vtt.engine.movement.paths import figures_of
from vtt.engine.orders import Arrive, Climb, Default, Deploy, Disembark, End, Move, Order, Places, Remove
from vtt.engine.steps import Decision, Question
from vtt.games.alternating.rules.actions import ACTIONS
from vtt.games.alternating.rules.melee.charge import Charge
from vtt.games.alternating.rules.melee.flight import Flee
from vtt.games.alternating.rules.movement.moving import allowance, may_move, sprinters
from vtt.games.alternating.rules.movement.proposed_moves import ProposedMove
from vtt.games.alternating.rules.movement.reserves import entry_zone
from vtt.games.alternating.rules.orders import Activate, Aim, Pass, ReactAt, Strike
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.psychic import Cast, Deny, casting_targets, powers_of
from vtt.games.alternating.rules.shooting.order import Shoot
from vtt.games.alternating.rules.shooting.volley import ranged_weapons
from vtt.games.alternating.rules.turn.chains import current_activation
from vtt.games.alternating.rules.turn.groups import waiting
from vtt.games.alternating.rules.turn.open_steps import open_steps
from vtt.geometry.points import Point, Pose, step
from vtt.wording.language import N_

_REASON = Reason(N_("Chosen at random."))
_TRIES = 6
# How often each kind of action is tried first.
_WEIGHTS = {
    "move": 5,
    "shoot": 5,
    "charge": 4,
    "sprint": 1.5,
    "alert": 0.7,
    "cast": 4,
    "arrive": 9,
    "disembark": 9,
    "coordinate": 0.7,
    "flee": 3,
    "strike": 5,
    "use": 3,
    "end": 0.7,
}
_WEIGHTS = dict.fromkeys(ACTIONS.by_name, 1) | _WEIGHTS


class RandomBot(Bot[Battle]):
    """Gives a random legal order."""

    def choose(self, view: Battle, question: Question[Battle], rng: Random) -> Choice:
        orders = (order for order in _random_orders(view, question, rng) if is_legal(view, question, order))
        return Choice(next(orders, Default()), _REASON)


def _random_orders(view: Battle, question: Question[Battle], rng: Random) -> Iterator[Order]:
    """Random orders that answer the question. They need not be legal."""
    decision = question.decision(view)
    unit = rng.choice(decision.units)
    if decision.kind == "action":
        yield from _actions(view, decision.units, rng)
    elif decision.kind == "activation":
        yield from _activations(view, decision, unit, rng)
    elif decision.kind == "deployment":
        yield from (Deploy(unit, places) for places in _places(view, unit, rng))
    elif decision.kind == "reaction":
        if rng.random() < 0.3:
            yield Flee(unit=unit)
        yield ReactAt([name for name in decision.units if rng.random() < 0.8])
    elif decision.kind == "denial":
        yield Deny(unit if rng.random() < 0.7 else None)
    elif decision.kind == "blows":
        yield Strike(rng.choice(view.opponents(unit)))
    elif isinstance(question, Casualties):
        yield Remove(rng.sample(question.losses[-1], len(question.losses)))
    elif isinstance(question, ProposedMove) and rng.random() < 0.2:
        yield _random_move(view, [unit], min(question.allowance(view, n) for n in view.standing[unit]), rng)


def _activations(view: Battle, decision: Decision, unit: str, rng: Random) -> Iterator[Order]:
    # Those off the table may have no way onto it, and then only a pass ends the turn.
    if rng.random() < (0.3 if all(map(view.held_back, decision.units)) else 0.02):
        yield Pass()
    first = waiting(view, decision.side) or [unit]
    near = [u for u in decision.units if u not in first and view.within(first[0], u, view.rules.formation)]
    for other in rng.sample(near, len(near)) if rng.random() < 0.5 else ():
        yield Activate([*first, other])
    yield Activate(first)


def _actions(view: Battle, units: Sequence[str], rng: Random) -> Iterator[Order]:
    if runners := sprinters(view):
        yield from _of_kind(view, runners, runners[0], "move", rng)
    kinds = [kind for kind in _WEIGHTS if kind != Climb.do or view.setup.table.floors]
    draws = {(kind, unit): rng.expovariate(_WEIGHTS[kind]) for kind in kinds for unit in units}
    for kind, unit in sorted(draws, key=draws.__getitem__):
        yield from _of_kind(view, units, unit, kind, rng)


def _of_kind(view: Battle, units: Sequence[str], unit: str, kind: str, rng: Random) -> Iterator[Order]:
    foes = view.foes_of(unit)
    if kind == "move" and may_move(view, unit):
        movers = [other for other in units if may_move(view, other)]
        most = min(allowance(view, name) for name in figures_of(view, movers))
        yield from (_random_move(view, movers, most, rng) for _ in range(_TRIES))
    elif kind == "shoot" and kind in open_steps(view, unit):
        weapons = [mode.id for _, _, mode in ranged_weapons(view, unit)]
        if foes and rng.random() < 0.15:
            yield Shoot(fire=[Aim(rng.choice(weapons), rng.choice(foes)) for _ in range(2)], unit=unit)
        yield from (Shoot(foe, unit=unit) for foe in rng.sample(foes, min(len(foes), _TRIES // 2)))
    elif kind == "charge" and kind in open_steps(view, unit):
        near = [foe for foe in foes if view.within(unit, foe, view.rules.charge_range)]
        if near:
            yield Charge(targets=rng.sample(near, min(len(near), rng.choice([1, 1, 2]))), unit=unit)
    elif kind == "cast":
        powers = list({power: None for name in view.survivors[unit] for power in powers_of(view, name)})
        for power in rng.sample(powers, len(powers)):
            if targets := casting_targets(view, unit, power)[:3]:
                yield Cast(power, rng.choice(targets), unit=unit)
    elif kind == "arrive" and view.status[unit].reserve:
        yield from (Arrive(places, unit=unit) for places in _places(view, unit, rng))
        yield Arrive(unit=unit)
    elif kind == "disembark":
        yield Disembark(unit=unit)
    elif kind == "end":
        if not current_activation(view).untouched:
            yield End()
    else:
        yield from ACTIONS.by_name[kind].random_orders(view, unit, rng)


def _random_move(view: Battle, units: Sequence[str], most: float, rng: Random) -> Move:
    """A random move of all the figures abreast, in a straight line."""
    heading, length = rng.uniform(0, 360), most * min(rng.uniform(0.1, 1.3), 1)
    figures = figures_of(view, units)
    return Move({name: [Pose(*step(base.at, heading, length), heading)] for name, base in figures.items()})


def _places(view: Battle, unit: str, rng: Random) -> Iterator[Places]:
    """Random places in the unit's deployment zone, or where it may arrive."""
    side = view.setup.side[view.units[unit].side]
    zone = entry_zone(view, view.survivors[unit][0]) if view.status[unit].reserve else side.ground
    left, top, right, bottom = zone.bounds
    for _ in range(_TRIES):
        site: Point = rng.uniform(left, right), rng.uniform(top, bottom)
        if not view.setup.probe(site).distance_to(zone):
            places = places_around(view, unit, site, side.forward, zone=zone)
            if places:
                yield {name: place.pose for name, place in places.items()}
