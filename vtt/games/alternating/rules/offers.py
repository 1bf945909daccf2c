"""What an active unit may do now, and what a choice would leave open."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from vtt.engine.dice import Dice
from vtt.engine.events import Refusal
from vtt.engine.offers import Offer, refusal_of
from vtt.engine.orders import Action
from vtt.engine.steps import Play
from vtt.games.alternating.rules.melee.charge import require_free_to_charge
from vtt.games.alternating.rules.movement.moving import (
    require_free_to_move,
    require_free_to_sprint,
    sprinting,
)
from vtt.games.alternating.rules.movement.reserves import require_in_reserve
from vtt.games.alternating.rules.movement.transports import hatch_of, require_free_to_embark
from vtt.games.alternating.rules.orders import (
    Alert,
    Cast,
    Charge,
    Coordinate,
    Embark,
    Flee,
    Shoot,
    Sprint,
    Strike,
)
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.psychic import powers_of, require_free_to_cast
from vtt.games.alternating.rules.records import Link
from vtt.games.alternating.rules.shooting.order import legal_shots, require_free_to_shoot
from vtt.games.alternating.rules.turn.acting import Acting
from vtt.games.alternating.rules.turn.chains import assault_chain, has_handy_weapons, note, take_link
from vtt.games.alternating.rules.turn.groups import SPECIAL_ARRIVALS, pod_of, ready

_STEPS: Mapping[Link, Callable[[Battle, str], None]] = {
    "move": require_free_to_move,
    "shoot": require_free_to_shoot,
    "sprint": require_free_to_sprint,
    "charge": require_free_to_charge,
}


def _check(view: Battle, order: Action) -> Refusal | None:
    if isinstance(order, Shoot) and order.unit and order.target:
        # Which weapons are best does not bear on whether it may fire.
        return refusal_of(partial(legal_shots, view, order.unit, order.target))
    return refusal_of(lambda: Acting().judge(view, order))


def _nearest_first(view: Battle, unit: str, others: Sequence[str]) -> list[str]:
    source = view.status[unit].embarked_in or unit
    return sorted(others, key=partial(view.gap, source)) if source in view.standing else []


def offers(view: Battle, unit: str) -> dict[str, Offer]:
    foes = _nearest_first(view, unit, view.foes_of(unit))
    friends = _nearest_first(view, unit, view.teams_of(view.units[unit].side))
    transports = [friend for friend in friends if view.units[friend].transport and friend != unit]
    powers = {power for figure in view.survivors[unit] for power in powers_of(view, figure)}

    def offer(
        action: str,
        require: Callable[[Battle, str], object],
        orders: Mapping[str, Action],
        none: Refusal | None,
    ) -> Offer:
        refusal = refusal_of(partial(require, view, unit))
        return Offer(action, refusal) if refusal else Offer(action, none, orders, partial(_check, view))

    casts = {
        cast_key(power, target): Cast(power, target, unit=unit)
        for power in sorted(powers)
        for target in casting_targets(view, unit, power)
    }
    plain = {"sprint": Sprint, "strike": Strike, "alert": Alert, "flee": Flee, "coordinate": Coordinate}
    found = [
        offer("move", require_free_to_move, {}, None),
        offer("arrive", require_in_reserve, {}, None),
        offer("disembark", hatch_of, {}, None),
        offer(
            "shoot", require_free_to_shoot, {f: Shoot(f, unit=unit) for f in foes}, Refusal("A26", "no-enemy")
        ),
        offer(
            "charge",
            require_free_to_charge,
            {f: Charge(f, unit=unit) for f in foes},
            Refusal("A28", "no-enemy"),
        ),
        offer("cast", require_free_to_cast, casts, Refusal("A30", "no-enemy")),
        offer(
            "embark",
            require_free_to_embark,
            {transport: Embark(transport, unit=unit) for transport in transports},
            Refusal("A18", "no-transport"),
        ),
        *(
            Offer(action, None, {unit: order(unit=unit)}, partial(_check, view))
            for action, order in plain.items()
        ),
    ]
    return {offer.action: offer for offer in found}


def cast_key(power: str, target: str) -> str:
    """The offer to cast has an order for each power and target."""
    return f"{power}\n{target}"


def casting_targets(view: Battle, unit: str, power: str) -> list[str]:
    """All that are of the right side, nearest first."""
    known = next(found for name in view.survivors[unit] if (found := powers_of(view, name).get(power)))
    friends = [friend for friend in view.teams_of(view.units[unit].side) if friend != unit]
    if known.target == "friend":
        return [*_nearest_first(view, unit, friends), unit]
    return _nearest_first(view, unit, view.foes_of(unit))


def open_steps(view: Battle, unit: str) -> list[Link]:
    """A5, A6: those that its chain still allows, whether or not they have a target."""

    def allowed(link: Link) -> bool:
        if refusal_of(partial(_STEPS[link], view, unit)):
            return False
        return link != "shoot" or has_handy_weapons(view, unit) or not assault_chain(view, unit, link)

    # The move that follows a sprint's roll is the sprint.
    return [link for link in _STEPS if allowed(link) and not (link == "move" and sprinting(view, unit))]


def steps_after(view: Battle, unit: str, link: Link, *, slow_fire: bool = False) -> list[Link]:
    """Those that would still be open after `link`."""
    play = Play(view.waiving(()), (), Dice(0))
    take_link(play, unit, link)
    note(play, unit, slow_fire=view.deeds(unit).slow_fire or slow_fire)
    return open_steps(play.position, unit)


def shut_out(view: Battle, units: Sequence[str]) -> list[str]:
    """A17: the special arrivals that must wait for the next turn, once these units have acted."""

    def special(unit: str) -> bool:
        return view.status[pod_of(view, unit) or unit].reserve in SPECIAL_ARRIVALS

    return [] if any(map(special, units)) else list(filter(special, ready(view, view.units[units[0]].side)))
