"""B21: the player's choice of each figure's weapon, and the keeping of limited ones."""

from collections.abc import Mapping, Sequence

import numpy as np

from vtt.engine.events import Refusal
from vtt.games.action_points.rules.forces import Weapon
from vtt.games.action_points.rules.position import Skirmish
from vtt.geometry.points import Flags

# The id of the weapon that each figure is told to fire, or "" if it is to hold its fire.
Chosen = Mapping[str, str] | None


def require_carried(view: Skirmish, team: str, chosen: Chosen) -> None:
    """Refuses a choice that names another team's figure, or a weapon that it lacks or has used up."""
    for figure, name in (chosen or {}).items():
        if figure not in view.standing[team]:
            raise Refusal("T11", "not-its-figure", name=figure, unit=team)
        weapon = next((each for each in view.figures[figure].profile.weapons if each.id == name), None)
        if name and weapon is None:
            raise Refusal("B21", "weapon-not-carried", figure=figure, name=name)
        if weapon and weapon.uses and not view.uses_left(figure, weapon):
            raise Refusal("B21", "weapon-used-up", figure=figure, name=name)


def in_use(
    position: Skirmish,
    arms: Sequence[tuple[str, Weapon]],
    bears: Flags,
    target: str,
    chosen: Chosen,
    reaction: bool,
) -> Flags:
    """Which of the `arms`, each a figure and a weapon, may fire. `bears` is by (arm, target's figure).

    A limited weapon is kept while its bearer has another that could hurt the target. Outside a reaction it
    still fires if no other of the team's can.
    """
    chosen = chosen or {}
    armour = min(position.figures[name].profile.armour for name in position.standing[target])
    served = {figure for figure, weapon in arms if not weapon.uses and weapon.pierces(armour)}
    allowed = np.array([chosen.get(figure, weapon.id) == weapon.id for figure, weapon in arms], dtype=bool)
    needless = [bool(w.uses) and (f in served or not w.pierces(armour)) and f not in chosen for f, w in arms]
    sparing: Flags = allowed & ~np.array(needless, dtype=bool)
    return sparing if reaction or chosen or bears[sparing].any() else allowed
