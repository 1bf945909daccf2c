"""A26: the shots that declared aims come to, and which may be fired together."""

from collections.abc import Sequence

from vtt.engine.events import Refusal
from vtt.engine.offers import refusal_of
from vtt.games.alternating.rules.orders import Aim
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.shooting.firing_points import require_firing_points
from vtt.games.alternating.rules.shooting.volley import Shot, all_modes


def judge_reaction_fire(position: Battle, aims: Sequence[Aim], possible: Sequence[Shot]) -> tuple[Shot, ...]:
    """A13, A14: the shots that the aims pick from those that are `possible`. Raises `Refusal`."""
    options = []
    for aim in aims:
        if possible and aim.target != possible[0].target:
            raise Refusal("A13", "not-a-foe", name=aim.target, choices=[possible[0].target])
        shots = [shot for shot in possible if aim.weapon in (shot.mode.id, shot.mode.id.partition(":")[0])]
        if not shots:
            known = list(dict.fromkeys(shot.mode.id for shot in possible))
            raise Refusal("A26", "no-such-weapon", name=aim.weapon, choices=known)
        options.append((aim, shots))
    return tuple(declared_shots(position, options))


def declared_shots(position: Battle, options: Sequence[tuple[Aim, Sequence[Shot]]]) -> list[Shot]:
    """The shots that carry out each aim, from those that it could make. Raises `Refusal`."""
    chosen: list[Shot] = []
    # The aims that name their figures choose first, and then the grenade, which takes a whole figure.
    for aim, shots in sorted(
        options, key=lambda pair: (pair[0].figures is None, pair[1][0].hand != "grenade")
    ):
        chosen += aimed_shots(position, aim, shots, chosen)
    if not chosen:
        raise Refusal(None, "target-or-fire")
    return chosen


def aimed_shots(position: Battle, aim: Aim, shots: Sequence[Shot], earlier: Sequence[Shot]) -> list[Shot]:
    """The shots that carry out the aim, beside those chosen `earlier`. Raises `Refusal`."""
    chosen: list[Shot] = []
    for figure in aim.figures or ():
        own = [shot for shot in shots if shot.figure == figure]
        if not own:
            raise Refusal("A26", "figure-cannot-fire", name=figure, target=aim.target)
        faults = [clash(position, shot, [*earlier, *chosen]) for shot in own]
        if None not in faults:
            raise next(filter(None, faults))
        chosen.append(own[faults.index(None)])
    if aim.figures is None:
        for shot in shots:
            again = any(other[:2] == shot[:2] for other in chosen)
            if not (again or clash(position, shot, [*earlier, *chosen])):
                chosen.append(shot)
        if not chosen and (fault := clash(position, shots[0], earlier)):
            raise fault
    return chosen


def clash(position: Battle, shot: Shot, chosen: Sequence[Shot]) -> Refusal | None:
    """Why it cannot be fired beside those already chosen."""
    own = [other for other in chosen if other.figure == shot.figure]
    if any(o.slot == shot.slot and (o.mode == shot.mode or not all_modes(position, shot)) for o in own):
        return Refusal("A26", "fires-once", figure=shot.figure)
    if own and "grenade" in (shot.hand, own[0].hand):
        return Refusal("A26", "grenade-instead", figure=shot.figure)
    if own and shot.hand != own[0].hand:
        alone = shot.mode.alone or own[0].mode.alone
        return Refusal("A26", "fires-alone" if alone else "pistols-or-others", figure=shot.figure)
    most = position.rules_of(position.figures[shot.figure].unit).grenades_per_unit
    if shot.hand == "grenade" and sum(other.hand == "grenade" for other in chosen) >= most:
        return Refusal("A26", "one-grenade", count=most)
    figures = [other.figure for other in (shot, *chosen)]
    return refusal_of(lambda: require_firing_points(position, position.figures[shot.figure].unit, figures))
