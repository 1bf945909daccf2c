"""A25: the move and the sprint."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from vtt.engine.events import Refusal
from vtt.engine.orders import Paths
from vtt.engine.regrouping import require_regrouped
from vtt.engine.steps import Play, Step
from vtt.geometry.tracks import Track
from vtt.rulesets.alternating.alert import run_gauntlet
from vtt.rulesets.alternating.battle import Battle
from vtt.rulesets.alternating.chains import note, require_link, take_link, under_way
from vtt.rulesets.alternating.company import judge_company, release
from vtt.rulesets.alternating.d6 import roll_total
from vtt.rulesets.alternating.paths import arrived, berth, judge_paths, movers, require_wide_berth, set_off


def sprinting(position: Battle) -> bool:
    """Whether the next move is that of a sprint which has been rolled."""
    activation = under_way(position)
    rolled = any(deeds.sprint is not None for deeds in activation.deeds.values())
    return rolled and activation.chain[-1] == "sprint"


def allowance(position: Battle, figure: str) -> float:
    """How far the figure's next move may go."""
    if sprinting(position):
        return position.deeds(position.figures[figure].unit).sprint or 0
    return position.move_of(figure)


def require_mobile(position: Battle, unit: str) -> None:
    if not any(position.profile(name).move for name in position.survivors[unit]):
        position.forbid(Refusal("A25", "immobile", unit=unit))


def require_free_to_move(position: Battle, unit: str) -> None:
    if sprinting(position):
        if position.deeds(unit).sprint is None:
            raise Refusal("A21", "did-not-sprint", unit=unit)
        return
    require_link(position, unit, "move")
    if "move" in under_way(position).chain:
        position.forbid(Refusal("A21", "moves-as-one"))
    require_mobile(position, unit)


def judge_move(position: Battle, paths: Paths, idlers: Sequence[str] = ()) -> "Advance":
    """A21: all the active units' moves in this step, as one. With no paths, the `idlers` stand still."""
    active = under_way(position).deeds
    for name in paths:
        unit = position.figures[name].unit if name in position.figures else ""
        if unit not in active or name in position.lost:
            raise Refusal("T11", "not-its-figure", name=name, unit=next(iter(active)))
    units = list(dict.fromkeys(position.figures[name].unit for name, path in paths.items() if path))
    units = units or list(idlers)
    if not units:
        raise Refusal("A25", "nobody-moves")
    for unit in units:
        require_free_to_move(position, unit)
    paths = {name: path for name, path in paths.items() if path}
    tracks = judge_paths(position, units, paths, lambda name: allowance(position, name), "A25")
    require_wide_berth(position, tracks)
    after = arrived(position, tracks)
    for unit in units if paths else ():
        least = min(allowance(position, name) for name in position.standing[unit])
        require_regrouped(position, unit, after.standing[unit], least, berth(position))
    # A20: a path that goes nowhere is still staying put.
    left = judge_company(position, after, {position.figures[name].unit for name in movers(tracks)})
    return Advance(tracks, "sprint" if sprinting(position) else "move", left)


@dataclass(frozen=True)
class Advance(Step[Battle]):
    """It leaves the units `left` behind (A20)."""

    tracks: Mapping[str, Track]
    gait: Literal["move", "sprint"]
    left: tuple[str, ...] = ()

    def run(self, play: Play[Battle]) -> None:
        figures = play.position.figures
        for unit in under_way(play.position).deeds:
            moved = (name for name in movers(self.tracks) if figures[name].unit == unit)
            note(play, unit, sprint=None, moved=(*play.position.deeds(unit).moved, *moved))
            if self.gait == "move" and any(figures[name].unit == unit for name in self.tracks):
                take_link(play, unit, "move")
        set_off(play, self.tracks, self.gait)
        release(play, self.left)
        for unit in self.left:
            play.tell("left-behind", unit=unit)
        run_gauntlet(play, self.tracks)


def require_free_to_sprint(position: Battle, unit: str) -> None:
    require_link(position, unit, "sprint")
    if "sprint" in under_way(position).chain and not sprinting(position):
        position.forbid(Refusal("A21", "moves-as-one"))
    require_mobile(position, unit)


@dataclass(frozen=True)
class Sprinting(Step[Battle]):
    unit: str

    def run(self, play: Play[Battle]) -> None:
        rolled = roll_total(play, "sprint", self.unit, play.position.rules.sprint_dice)
        take_link(play, self.unit, "sprint", sprint=rolled)
