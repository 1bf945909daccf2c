"""Which figures of a squad stand out from its rank and file."""

from collections import Counter
from typing import Literal

from vtt.engine.figure_index import IdentityCache
from vtt.games.alternating.rules.forces import Profile
from vtt.games.alternating.rules.position import Battle

Role = Literal["leader", "special"]

_KEPT = IdentityCache[dict[str, Role]](4)


def roles_of(view: Battle) -> dict[str, Role]:
    """The role of each figure that has one. It is judged on the whole unit, so losses do not change it."""
    return _KEPT.get(view.figures, None, lambda: _roles(view))


def _roles(view: Battle) -> dict[str, Role]:
    squads: dict[str, dict[str, Profile]] = {}
    for figure in view.figures.values():
        squads.setdefault(figure.unit, {})[figure.id] = figure.profile
    roles: dict[str, Role] = {}
    for squad in squads.values():
        kinds = Counter(map(_arms, squad.values()))
        usual = min(squad.values(), key=lambda profile: (-kinds[_arms(profile)], profile.leadership))
        seniors = [name for name, profile in squad.items() if _rank(profile) > _rank(usual)]
        roles |= {name: "special" for name, profile in squad.items() if _arms(profile) - _arms(usual)}
        roles |= dict.fromkeys(seniors if len(seniors) == 1 else (), "leader")
    return roles


def _arms(profile: Profile) -> frozenset[str]:
    return frozenset(str(weapon.name) for weapon in profile.weapons)


def _rank(profile: Profile) -> tuple[int, float]:
    return profile.leadership, profile.attacks.mean
