"""A5, A6, A21: which actions may follow which. Each unit has its own chain."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import Any

from vtt.engine.events import Refusal
from vtt.engine.orders import Places
from vtt.engine.special.lookup import allows, require_allowed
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
_HEADLONG: tuple[Chain, ...] = (("move", "sprint", "charge"),)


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


def chain_after(position: Battle, unit: str, link: Link) -> Chain:
    """The unit's chain with one more step. T14: for one that may act after a flight, that was its move."""
    links = position.deeds(unit).links
    if has_fled_to_act(position, unit):
        links = tuple("move" if step == "flee" else step for step in links)
    if link == "move" and links == ("move", "shoot") and allows(position, unit, "move-after-shooting"):
        return "shoot", "move"
    return chain_with(links, link)


def has_fled_to_act(position: Battle, unit: str) -> bool:
    """T14: whether the unit has got out of its melee, and a special rule lets it go on."""
    fled = "flee" in position.deeds(unit).links and not position.engaged(unit)
    return fled and allows(position, unit, "act-after-flight")


def is_plain(position: Battle, unit: str, chain: Chain) -> bool:
    """Whether the unit may follow the chain with any weapon."""
    return follows_chain(chain, PLAIN) or (
        follows_chain(chain, _HEADLONG) and allows(position, unit, "sprint-and-charge")
    )


def assault_chain(position: Battle, unit: str, link: Link) -> bool:
    """A6: whether that step would leave the unit only assault weapons and pistols to fire."""
    return not is_plain(position, unit, chain_after(position, unit, link))


def has_assault_weapons(position: Battle, unit: str) -> bool:
    profiles = (position.figures[name].profile for name in position.survivors.get(unit, ()))
    modes = (mode for profile in profiles for weapon in profile.weapons for mode in weapon.modes)
    return any(mode.is_assault_or_pistol for mode in modes) or allows(position, unit, "assault-chains")


def require_not_given_up(position: Battle, unit: str, step: str) -> None:
    """T14: forbids a step that the unit has given up for a special rule."""
    given_up = position.deeds(unit).given_up
    if rule := given_up.get(step) or given_up.get("activation"):
        position.forbid(Refusal("T14", "given-up", special=rule, unit=unit))


def give_up(play: Play[Battle], unit: str, steps: Sequence[str], rule: str) -> None:
    """T14: has the unit give up those steps of its activation."""
    record_action(
        play, unit, given_up={**play.position.deeds(unit).given_up, **dict.fromkeys(steps, rule)}, idled=True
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
    require_not_given_up(position, unit, link)
    require_allowed(position, unit, link)
    barred_by_melee = not (link == "shoot" and allows(position, unit, "shoot-in-melee"))
    if current_activation(position).in_melee and barred_by_melee and not has_fled_to_act(position, unit):
        position.forbid(Refusal("A9", "in-melee", unit=unit))
    if "alert" in deeds.links:
        raise Refusal("A13", "alert-only")
    again = {"shoot": "shoot-twice", "move": "move-after-shooting"}.get(link)
    twice = deeds.links[-1:] == ("shoot",) and again and allows(position, unit, again)
    if deeds.links.count(link) > bool(twice) or (
        link == "move" and "flee" in deeds.links and has_fled_to_act(position, unit)
    ):
        position.forbid(Refusal("A5", "done-already", unit=unit, action=link))
    chain = chain_after(position, unit, link)
    if not is_plain(position, unit, chain):
        if not follows_chain(chain, ASSAULT):
            position.forbid(Refusal("A5", "out-of-order", action=link, chain=list(deeds.links)))
        if not has_assault_weapons(position, unit):
            position.forbid(Refusal("A5", "needs-assault-weapons", action=link, chain=list(deeds.links)))
        if deeds.slow_fire:
            position.forbid(Refusal("A6", "slow-fire", action=link))
    if position.engaged(unit) and barred_by_melee and "charge" not in deeds.links:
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
