"""A unit's fire while it is being chosen: weapon by weapon, and target by target."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from vtt.games.alternating.rules.damage.expected import expected_wounds
from vtt.games.alternating.rules.forces import Mode
from vtt.games.alternating.rules.orders import Aim
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.shooting.declaring import clash
from vtt.games.alternating.rules.shooting.firing_points import firing_points_left
from vtt.games.alternating.rules.shooting.order import Shoot, legal_shots
from vtt.games.alternating.rules.shooting.volley import Shot, Stance, best_shots, salvos_of


class WeaponGroup(NamedTuple):
    """The shots of one mode at one target. One that is not `firing` holds those that could be."""

    mode: Mode
    target: str
    shots: tuple[Shot, ...]
    firing: bool


class FirePlan:
    """The shots that a player has chosen so far, starting from the best at the best target.

    A reaction has its `stance`, and the shots that are `possible` at its one target.
    """

    def __init__(
        self,
        view: Battle,
        unit: str,
        targets: Sequence[str],
        stance: Stance = "action",
        possible: Sequence[Shot] = (),
    ) -> None:
        self._view, self._unit, self._stance = view, unit, stance
        self._options = {target: list(possible) or legal_shots(view, unit, target) for target in targets}
        # The (figure, slot, mode) that the player has taken out. Choosing a target does not bring them back.
        self._unticked: set[tuple[str, int, Mode]] = set()
        self.best = self._best_by_target()
        self.target = max(targets, key=lambda target: self._worth(self.best[target]))
        self.shots: list[Shot] = []
        self.aim_at(self.target)

    @property
    def order(self) -> Shoot:
        aims = [
            Aim(b.mode.id, b.target, [shot.figure for shot in b.shots])
            for b in self.weapon_groups()
            if b.firing
        ]
        return Shoot(fire=aims, unit=self._unit)

    @property
    def is_changed(self) -> bool:
        """Whether its shots differ from those that the engine would choose."""
        return set(self.shots) != set(self._best(self._options[self.target]))

    @property
    def slow(self) -> bool:
        """A6: whether it rules out the assault chains."""
        return not all(shot.mode.is_assault_or_pistol for shot in self.shots)

    @property
    def has_assault_weapons(self) -> bool:
        return any(shot.mode.is_assault_or_pistol for shot in self._options[self.target])

    def keep_assault_weapons(self) -> None:
        """A6: takes out all but the assault weapons and pistols."""
        self._untick(
            [shot for shots in self._options.values() for shot in shots if not shot.mode.is_assault_or_pistol]
        )
        self.aim_at(self.target)

    def aim_at(self, target: str) -> None:
        """Turns all that can fire at the target on it. Any other weapon takes the best other target."""
        self.target = target
        options = {other: self._allowed(other) for other in self._options}
        self.shots = self._best(options[target])
        spare_the_charge = not self.slow
        for other in sorted(options, key=lambda other: -self._worth(self.best[other])):
            idle = [shot for shot in options[other] if not clash(self._view, shot, self.shots)]
            self._add(
                self._best([shot for shot in idle if shot.mode.is_assault_or_pistol or not spare_the_charge])
            )

    def redirect(self, weapons: Collection[tuple[str, int]], target: str) -> bool:
        """Turns these (figure, slot) on another target. Returns whether any of them bears on it."""
        bearing = {shot[:3]: shot for shot in self._allowed(target) if shot[:2] in weapons}
        self.shots = [bearing.get(shot[:3], shot) for shot in self.shots]
        busy = {shot.figure for shot in self.shots}
        self._add(self._best([shot for shot in bearing.values() if shot.figure not in busy]))
        return any(shot[:3] in bearing for shot in self.shots)

    def toggle(self, weapon_group: WeaponGroup) -> None:
        """Takes the weapons out, or brings them in instead of those that they rule out."""
        if weapon_group.firing:
            # With those that could stand in for them, such as another figure's grenade.
            elsewhere = {
                shot.figure
                for shot in self._of(self.shots, weapon_group.mode.id)
                if shot not in weapon_group.shots
            }
            alike = (
                shot for shots in self._options.values() for shot in self._of(shots, weapon_group.mode.id)
            )
            self._untick([*weapon_group.shots, *(shot for shot in alike if shot.figure not in elsewhere)])
            return
        before = self.shots
        self._unticked = {arm for arm in self._unticked if arm[2] != weapon_group.mode}
        for shot in weapon_group.shots:
            kept = [
                other
                for other in self.shots
                if other.figure != shot.figure or not clash(self._view, shot, [other])
            ]
            if not clash(self._view, shot, kept):
                self.shots = [*kept, shot]
        self._untick([shot for shot in before if shot not in self.shots])

    def _untick(self, shots: Sequence[Shot]) -> None:
        self._unticked.update(shot[:3] for shot in shots)
        self.shots = [shot for shot in self.shots if shot not in shots]
        self.best = self._best_by_target()

    def _allowed(self, target: str) -> list[Shot]:
        return [shot for shot in self._options[target] if shot[:3] not in self._unticked]

    def _best_by_target(self) -> dict[str, list[Shot]]:
        return {target: self._best(self._allowed(target)) for target in self._options}

    def weapon_groups(self) -> list[WeaponGroup]:
        """The shots by mode and target, in the order of the unit's weapons so that a ticked row stays put."""
        modes = {shot.mode.id: shot.mode for shots in self._options.values() for shot in shots}
        found = []
        for name, mode in modes.items():
            firing = self._of(self.shots, name)
            spare = {
                t: able for t in (self.target, *self._options) if (able := self._of(self._options[t], name))
            }
            for target in dict.fromkeys(shot.target for shot in firing) or list(spare)[:1]:
                shots = tuple(shot for shot in firing or spare[target] if shot.target == target)
                most = self._view.rules_of(self._unit).grenades_per_unit if mode.type == "grenade" else None
                found.append(WeaponGroup(mode, target, shots[:most], bool(firing)))
        return found

    def _of(self, shots: Sequence[Shot], mode: str) -> list[Shot]:
        return [shot for shot in shots if shot.mode.id == mode]

    def _add(self, shots: Sequence[Shot]) -> None:
        for shot in shots:
            if not clash(self._view, shot, self.shots):
                self.shots.append(shot)

    def _best(self, shots: Sequence[Shot]) -> list[Shot]:
        return best_shots(self._view, shots, self._stance, firing_points_left(self._view, self._unit))

    def _worth(self, shots: Sequence[Shot]) -> float:
        """The damage that the shots can expect to do, in points of the enemy's list."""
        view, total = self._view, 0.0
        for salvo in salvos_of(view, shots, self._stance):
            figures = [figure for figure in view.figures.values() if figure.unit == salvo.target]
            per_wound = view.units[salvo.target].points / sum(figure.profile.wounds for figure in figures)
            total += expected_wounds(view, salvo) * per_wound
        return total
