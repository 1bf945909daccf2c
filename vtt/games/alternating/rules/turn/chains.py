"""A5, A6, A21: which actions may follow which. Each unit has its own chain."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import Any

from vtt.engine.events import Refusal
from vtt.engine.orders import Places
from vtt.engine.steps import Play
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.records import Activation, Link

Chain = tuple[Link, ...]

PLAIN: tuple[Chain, ...] = (("move", "shoot"), ("move", "charge"), ("move", "sprint"), ("shoot", "move"))
ASSAULT: tuple[Chain, ...] = (
    ("move", "shoot", "charge"),
    ("shoot", "move", "charge"),
    ("shoot", "move", "sprint"),
    ("move", "shoot", "sprint"),
    ("move", "sprint", "shoot"),
)


def current_activation(position: Battle) -> Activation:
    """The activation in progress. There must be one."""
    if position.activation is None:
        raise ValueError("no unit is active")
    return position.activation


def follows_chain(links: Sequence[Link], chains: Sequence[Chain]) -> bool:
    """Whether the steps follow one of the chains. Any step may be left out, but the order stands."""
    return any([link for link in chain if link in links] == list(links) for chain in chains)


def chain_with(links: Chain, link: Link) -> Chain:
    """The chain with one more step. An action that is repeated straight away counts once."""
    return tuple(step for step, _ in groupby((*links, link)))


def assault_chain(position: Battle, unit: str, link: Link) -> bool:
    """A6: whether that step would leave the unit only assault weapons and pistols to fire."""
    return not follows_chain(chain_with(position.deeds(unit).links, link), PLAIN)


def has_assault_weapons(position: Battle, unit: str) -> bool:
    profiles = (position.figures[name].profile for name in position.survivors.get(unit, ()))
    return any(
        mode.is_assault_or_pistol
        for profile in profiles
        for weapon in profile.weapons
        for mode in weapon.modes
    )


def require_present(position: Battle, unit: str, *, or_embarked: bool = False) -> None:
    """Refuses unless the unit is on the table, with its activation still open."""
    status, activation = position.status[unit], current_activation(position)
    if status.reserve:
        raise Refusal("A16", "must-arrive", unit=unit)
    if position.deeds(unit).embarked:
        raise Refusal("A18", "has-embarked", unit=unit)
    if activation.dropping:
        for other in activation.deeds:
            if other in position.survivors and position.status[other].embarked_in:
                raise Refusal("A19", "must-disembark", unit=other)
    if status.embarked_in and not or_embarked:
        raise Refusal("A18", "is-embarked", unit=unit)


def require_step(position: Battle, unit: str, link: Link) -> None:
    """Refuses unless the unit's chain allows that move, shot, sprint or charge now."""
    require_present(position, unit, or_embarked=link == "shoot")
    deeds = position.deeds(unit)
    if current_activation(position).in_melee:
        position.forbid(Refusal("A9", "in-melee", unit=unit))
    if "alert" in deeds.links:
        raise Refusal("A13", "alert-only")
    if link in deeds.links:
        position.forbid(Refusal("A5", "done-already", unit=unit, action=link))
    chain = chain_with(deeds.links, link)
    if not follows_chain(chain, PLAIN + ASSAULT):
        position.forbid(Refusal("A5", "out-of-order", action=link, chain=list(deeds.links)))
    if not follows_chain(chain, PLAIN):
        if not has_assault_weapons(position, unit):
            position.forbid(Refusal("A5", "needs-assault-weapons", action=link, chain=list(deeds.links)))
        if deeds.slow_fire:
            position.forbid(Refusal("A6", "slow-fire", action=link))
    if position.engaged(unit) and "charge" not in deeds.links:
        position.forbid(Refusal("A9", "in-melee", unit=unit))


def record_action(play: Play[Battle], unit: str, **changes: Any) -> None:
    """Changes what the unit has done in this activation."""
    activation = current_activation(play.position)
    deeds = {**activation.deeds, unit: replace(activation.deeds[unit], **changes)}
    play.update(activation=replace(activation, deeds=deeds))


def caught_in_melee(play: Play[Battle]) -> None:
    """A9: gives a melee to each active unit that a referee has put in contact without a charge."""
    position = play.position
    for unit, deeds in position.activation.deeds.items() if position.activation else ():
        if (
            unit in position.standing
            and position.engaged(unit)
            and not (deeds.owes_melee or "strike" in deeds.links)
        ):
            record_action(play, unit, owes_melee=True)
            play.update(activation=replace(current_activation(play.position), in_melee=True))


def take_step(play: Play[Battle], unit: str, link: Link, sprint: int | None = None) -> None:
    """Adds a step to the unit's chain. Any other step gives up a `sprint` that was rolled and not made."""
    activation = current_activation(play.position)
    play.update(activation=replace(activation, chain=chain_with(activation.chain, link)))
    record_action(play, unit, links=(*activation.deeds[unit].links, link), sprint=sprint)


def all_who_can(view: Battle, units: Sequence[str], require: Callable[[Battle, str], None]) -> list[str]:
    """A21: those of the units that meet the requirement. If none does, it raises the first's `Refusal`."""
    able, refusals = [], []
    for unit in units:
        try:
            require(view, unit)
            able.append(unit)
        except Refusal as refusal:
            refusals.append(refusal)
    if not able:
        raise refusals[0]
    return able


def nearest_first(view: Battle, unit: str, others: Sequence[str]) -> list[str]:
    """The `others` by their distance from the unit, or from its transport; none if it is in reserve."""
    source = view.status[unit].embarked_in or unit
    return sorted(others, key=partial(view.gap, source)) if source in view.standing else []


def unit_to_place(view: Battle, units: list[str], at: Places | None, waiting: list[str]) -> str:
    """The unit that an order to be put down means: the one whose figures it names, or the first `waiting`."""
    named = [unit for unit in units if any(name in view.survivors[unit] for name in at or ())]
    return (named or waiting or units)[0]
