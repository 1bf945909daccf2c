"""Taking figures off the table, and the owner's choice of which."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from vtt.engine.events import Refusal
from vtt.engine.missions.victory import score_exit, score_kill
from vtt.engine.movement.coherency import links
from vtt.engine.orders import Order, Remove
from vtt.engine.position import Position
from vtt.engine.special.consequences import Consequence
from vtt.engine.special.occasions import attacker_of, consequences
from vtt.engine.special.records import Situation
from vtt.engine.steps import Decision, Frames, P, Play, Question, Step


def lose(play: Play[P], team: str, figures: Sequence[str], cause: str) -> None:
    """Takes figures off the table, and scores their unit if that destroys it."""
    position = play.position
    unit = position.units[position.figures[figures[0]].unit]
    set_off = _set_off_by_losses(position, team, figures)
    play.update(
        poses={name: pose for name, pose in position.poses.items() if name not in figures},
        lost=(*position.lost, *figures),
    )
    places = {name: list(position.poses[name]) for name in figures if name in position.poses}
    secret = unit.side if position.hidden(team) and team in play.position.standing else None
    play.tell("lost", secret, unit=team, figures=list(figures), at=places, cause=cause)
    if unit.id not in play.position.survivors and position.has_exited(unit.id):
        score_exit(play, unit.id)
    elif unit.id not in play.position.survivors and not position.is_withdrawn(unit.id):
        score_kill(play, unit.id)
    play.then(*set_off, *play.deeds.after_losses(position, play.position, team))


def _set_off_by_losses(position: Position, team: str, figures: Sequence[str]) -> list[Consequence]:
    """T14: the deeds that follow from losing those figures, judged while they still stand."""
    if not position.special_rules or team not in position.standing:
        return []
    enemy = attacker_of(position, team)
    frames = [
        frame
        for figure in figures
        for frame in consequences(position, "loss", [Situation(team, enemy, figure)])
    ]
    if len(figures) == len(position.standing[team]):
        frames += consequences(position, "destroyed", [Situation(team, enemy)])
        frames += consequences(position, "kill", [Situation(enemy, team)] if enemy else [])
    return frames


def takeable_losses(losses: Iterable[Sequence[str]]) -> tuple[tuple[str, ...], ...]:
    """The losses that a figure is left to take, the one with fewest candidates first.

    Each loss is a list of the figures that may take it. Of any two lists, one holds the other.
    """
    kept: list[tuple[str, ...]] = []
    for candidates in sorted(losses, key=len):
        if len(candidates) > len(kept):
            kept.append(tuple(candidates))
    return tuple(kept)


@dataclass(frozen=True)
class Losses(Step[Any]):
    """Takes the chosen figures off the table."""

    tag = "Losses"
    team: str
    figures: tuple[str, ...]
    cause: str

    def run(self, play: Play[Position]) -> None:
        # A special rule may have taken some of them first.
        if figures := [name for name in self.figures if name not in play.position.lost]:
            lose(play, self.team, figures, self.cause)


@dataclass(frozen=True)
class Casualties(Question[Any]):
    """Asks a team's owner which figures fall.

    `losses` lists, for each loss, the figures that may take it: the shortest list first.
    """

    tag = "Casualties"
    team: str
    losses: tuple[tuple[str, ...], ...]
    cause: str

    def frames(self) -> Frames[Any]:
        """The question if there is a choice, or else the losses themselves."""
        if not self.losses:
            return ()
        return (self,) if len(self.losses[-1]) > len(self.losses) else self.taking(self.losses[-1])

    def instead(self, position: Position) -> Frames[Any] | None:
        """The same losses among those who are left, if a special rule has struck since they were dealt."""
        left = position.standing.get(self.team, {})
        if all(name in left for name in self.losses[-1]):
            return None
        losses = takeable_losses([name for name in some if name in left] for some in self.losses)
        return replace(self, losses=losses).frames()

    def is_foregone(self, view: Position) -> bool:
        return len({view.figures[name].profile.id for name in self.losses[-1]}) == 1

    def decision(self, position: Position) -> Decision:
        return Decision(position.first_figure(self.team).side, "casualties", (self.team,), minor=True)

    def proposal(self, view: Position) -> list[str]:
        """T3: the default casualties.

        They keep the team linked, then spare specialists and the first listed.
        """
        left = dict(view.standing[self.team])

        @cache
        def breaks(figure: str) -> int:
            rest = {name: footprint for name, footprint in left.items() if name != figure}
            return sum(not link.holds for link in links(view.setup.rules, rest))

        def value(figure: str) -> tuple[int, float]:
            alike = sum(view.figures[name].profile.id == view.figures[figure].profile.id for name in left)
            return -alike, self.usefulness(view, figure)

        chosen = []
        for candidates in self.losses:
            ranked = sorted((name for name in reversed(candidates) if name in left), key=value)
            harmless = next((name for name in ranked if not breaks(name)), None)
            chosen.append(harmless or min(ranked, key=breaks))
            del left[chosen[-1]]
            breaks.cache_clear()
        return chosen

    def usefulness(self, view: Position, figure: str) -> float:
        """How much a figure is worth keeping. Among figures that are alike, the least useful falls."""
        return 0

    def default(self, view: Position) -> Frames[Any]:
        return self.taking(self.proposal(view))

    def judge(self, view: Position, order: Order) -> Frames[Any]:
        if not isinstance(order, Remove):
            raise self.out_of_place(view, order)
        chosen = set(order.figures)
        if len(chosen) != len(self.losses) or len(chosen) != len(order.figures):
            raise Refusal("T11", "casualty-count", count=len(self.losses))
        for taken, candidates in enumerate(self.losses, 1):
            if len(chosen.intersection(candidates)) < taken:
                raise Refusal("T11", "not-a-casualty", figures=list(candidates))
        return self.taking(order.figures)

    def taking(self, figures: Sequence[str]) -> Frames[Any]:
        """The frames that remove those figures."""
        return (Losses(self.team, tuple(figures), self.cause),)
