"""A5, A6, A17: what is still open to a unit, and what a choice would leave open."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from vtt.engine.dice import Dice
from vtt.engine.offers import refusal_of
from vtt.engine.steps import Play
from vtt.games.alternating.rules.melee.charge import require_free_to_charge
from vtt.games.alternating.rules.movement.moving import (
    require_free_to_move,
    require_free_to_sprint,
    sprinting,
)
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.records import Link
from vtt.games.alternating.rules.shooting.order import require_free_to_shoot
from vtt.games.alternating.rules.turn.chains import (
    assault_chain,
    has_assault_weapons,
    record_action,
    take_step,
)
from vtt.games.alternating.rules.turn.groups import SPECIAL_ARRIVALS, pod_of, ready

_STEPS: Mapping[Link, Callable[[Battle, str], None]] = {
    "move": require_free_to_move,
    "shoot": require_free_to_shoot,
    "sprint": require_free_to_sprint,
    "charge": require_free_to_charge,
}


def open_steps(view: Battle, unit: str) -> list[Link]:
    """A5, A6: the steps that the unit's chain still allows, whether or not they have a target."""

    def allowed(link: Link) -> bool:
        if refusal_of(partial(_STEPS[link], view, unit)):
            return False
        return link != "shoot" or has_assault_weapons(view, unit) or not assault_chain(view, unit, link)

    # The move that follows a sprint's roll is the sprint.
    return [link for link in _STEPS if allowed(link) and not (link == "move" and sprinting(view, unit))]


def steps_after(view: Battle, unit: str, link: Link, *, slow_fire: bool = False) -> list[Link]:
    """The steps that would still be open after `link`."""
    play = Play(view.waiving(()), (), Dice(0))
    take_step(play, unit, link)
    record_action(play, unit, slow_fire=view.deeds(unit).slow_fire or slow_fire)
    return open_steps(play.position, unit)


def arrivals_delayed(view: Battle, units: Sequence[str]) -> list[str]:
    """A17: the special arrivals that must wait for the next turn, once these units have acted."""

    def special(unit: str) -> bool:
        return view.status[pod_of(view, unit) or unit].reserve in SPECIAL_ARRIVALS

    return [] if any(map(special, units)) else list(filter(special, ready(view, view.units[units[0]].side)))
