"""A29: a unit's attacks while they are being divided between weapons and targets."""

import copy
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import product
from typing import NamedTuple

from vtt.games.alternating.rules.forces import BARE_HANDS
from vtt.games.alternating.rules.melee.blows import (
    arms_of,
    chosen_targets,
    may_strike,
    usual_division,
    weapon_limit,
    within_reach,
)
from vtt.games.alternating.rules.orders import Blow
from vtt.games.alternating.rules.position import Battle


class Share(NamedTuple):
    """A way to spend attacks: with the weapon of that id, at that target."""

    weapon: str
    target: str


class Strikers:
    """Figures of one profile that reach the same enemies. `blows` say how each spends its attacks."""

    def __init__(self, view: Battle, targets: Mapping[str, str], foes: Sequence[str]) -> None:
        self._view, self.figures = view, list(targets)
        self.arms = arms_of(view, self.figures[0])
        self.blows = {
            figure: Counter(
                {Share(b.weapon, b.target): b.attacks for b in usual_division(view, figure, target)}
            )
            for figure, target in targets.items()
        }
        self._usual = copy.deepcopy(self.blows)
        used = {share.weapon for own in self.blows.values() for share in own}
        weapons = [name for name in self.arms if name != BARE_HANDS.id or name in used]
        ways = (Share(weapon, foe) for foe in foes for weapon in weapons)
        self.shares = [share for share in ways if self._limit(self.figures[0], share)]

    @property
    def is_changed(self) -> bool:
        return self.blows != self._usual

    def count(self, share: Share) -> int:
        return sum(own[share] for own in self.blows.values())

    def move(self, to: Share | None = None, away: Share | None = None) -> Callable[[], None] | None:
        """What moves one attack `to` a share, or `away` from one; None if no attack can be moved so."""
        sources = [away] if away else sorted(self.shares, key=lambda share: -self.count(share))
        for source, sink in product(sources, [to] if to else self.shares):
            for figure, own in self.blows.items():
                made = sum(count for share, count in own.items() if share.weapon == sink.weapon)
                fits = source.weapon == sink.weapon or made < self._limit(figure, sink)
                if source != sink and own[source] and fits:
                    return partial(own.update, {source: -1, sink: 1})
        return None

    def _limit(self, figure: str, share: Share) -> int:
        return weapon_limit(self._view, figure, self.arms[share.weapon], share.target)


class StrikePlan:
    """The `groups` of a unit's figures that have a choice, each starting from the engine's division."""

    def __init__(self, view: Battle, unit: str, preferred: str) -> None:
        alike: dict[tuple[str, tuple[str, ...]], dict[str, str]] = {}
        reach = within_reach(view, unit)
        for figure, target in chosen_targets(view, unit, preferred).items():
            foes = tuple(foe for foe in reach[figure] if may_strike(view, unit, foe))
            alike.setdefault((view.figures[figure].profile.id, foes), {})[figure] = target
        groups = (Strikers(view, targets, foes) for (_profile, foes), targets in alike.items())
        self.groups = [group for group in groups if len(group.shares) > 1]

    @property
    def blows(self) -> tuple[Blow, ...]:
        """The blows of the groups whose division the player has changed."""
        return tuple(
            Blow(figure, *share, count)
            for group in self.groups
            if group.is_changed
            for figure, own in group.blows.items()
            for share, count in own.items()
            if count
        )
