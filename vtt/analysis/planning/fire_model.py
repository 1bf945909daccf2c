"""What the planner asks of a game."""

import math
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any, ClassVar, Generic, Literal, NamedTuple

from vtt.analysis.planning.fire_effects import forbidden_distances
from vtt.catalogue import game_of
from vtt.engine.fire.aiming import Gun
from vtt.engine.position import Figure, Profile, Unit
from vtt.engine.special.bearers import borne_by
from vtt.engine.special.conditions import applies
from vtt.engine.special.lookup import effects_on, fire_prohibition, ignores
from vtt.engine.special.occasions import foreseen
from vtt.engine.special.records import Situation, mentions
from vtt.engine.special.using import actions_of
from vtt.engine.steps import P
from vtt.geometry.points import Floats

# T14: the occasions that come to a team which stays where it is and waits.
_WAITING = ("game-start", "turn-start", "activation-start", "activation-end")
# A watcher that can fire so often in a turn is taken to have no limit.
_MANY_VOLLEYS = 6


class RangeBand(NamedTuple):
    """The range of `gun` within which fire is better: it is not `long`, or its shots are `doubled`."""

    gun: Gun
    kind: Literal["long", "doubled"]


class Threat(NamedTuple):
    """The `losses` that a gun can expect to deal in one reaction: (within `close`, beyond it) by cover.

    Its `attacks` are laid out in the same way, for `FireModel.harm`.
    A figure fires the guns of one `hand`, and one gun from each `slot` of it.
    """

    gun: Gun
    close: float
    losses: Sequence[Sequence[float]]
    attacks: Sequence[Sequence[Any]]
    hand: str
    slot: int = 0


class FireModel(ABC, Generic[P]):
    """A game's rules of reaction fire in one position, as the planner needs them."""

    # T14: the subjects that `nerve` depends on.
    nerve_subjects: ClassVar[tuple[tuple[str, str], ...]] = ()

    def __init__(self, position: P) -> None:
        self.position = position

    @abstractmethod
    def arms(self, team: str, *, reaction: bool) -> list[tuple[Gun, Situation]]:
        """T14: the guns that special rules let the team fire, each with the situation of its shot."""

    def guns(self, team: str, *, reaction: bool = True) -> list[Gun]:
        """What the team can fire in reaction, or else in its own action, whoever the target is."""
        position = self.position
        if not position.has_special_rules:
            return position.guns(team)
        if (key := (Gun, team, reaction)) not in position.cache:
            position.cache[key] = [
                gun._replace(
                    blind=not reaction and ignores(position, "sight", situation),
                    barred=tuple(self._barred(situation)),
                )
                for gun, situation in self.arms(team, reaction=reaction)
            ]
        found: list[Gun] = position.cache[key]
        return found

    def _barred(self, situation: Situation) -> Iterator[tuple[float, float]]:
        """T14: the spans of distance over which a rule forbids the shot."""
        orders, limits = ("shoot", *["react"] * situation.reaction), forbidden_distances(self.position)
        for low, high in pairwise([-math.inf, *limits, math.inf]) if limits else ():
            there = situation._replace(distance=min(high, limits[-1] + 1))
            found = (
                applied for order in orders for applied in effects_on(self.position, "forbid", order, there)
            )
            if any(
                not mentions(applied.effect, ("target", "higher", "facing", "attacked_by_another"))
                for applied in found
            ):
                yield low, high

    def may_react_to(self, gun: Gun, target: str) -> bool:
        """T14: whether no rule forbids the gun to react to that team, where it stands."""
        position = self.position
        if not position.has_special_rules:
            return True
        return any(
            (own.eye, own.range, own.arc) == (gun.eye, gun.range, gun.arc)
            and not fire_prohibition(position, situation._replace(other=target))
            for own, situation in self.arms(position.figures[gun.eye.id].team, reaction=True)
        )

    def volleys_left(self, team: str) -> float:
        """T14: how often the team can react before its own fire leaves a rule forbidding it."""
        position = self.position
        for fired in range(_MANY_VOLLEYS) if position.has_special_rules else ():
            if not (arms := type(self)(position).arms(team, reaction=True)):
                return fired
            shots = {situation.weapon: situation for _, situation in arms}.values()
            before, position = position, foreseen(position, "shoot", *shots)
            if (position.tokens, position.marks) == (before.tokens, before.marks):
                break
        return math.inf

    def prepared(self, teams: Collection[str]) -> P:
        """T14: the position once those teams have done whatever their rules ask before they may react."""
        position = self.position
        if not position.has_special_rules:
            return position
        if (key := (FireModel, *teams)) not in position.cache:
            after = position
            for team in teams:
                after = type(self)(after)._prepared(team)
            # A position that held itself would outlive its last use.
            position.cache[key] = None if after is position else after
        found: P = position.cache[key] or position
        return found

    def _prepared(self, team: str) -> P:
        """The position after the team has waited, or taken an action, if it can then react with more."""

        def count(position: P) -> int:
            return len(type(self)(position).arms(team, reaction=True))

        best, most = self.position, count(self.position)
        if most >= len(replace(best, special_rules=(), tokens={}).guns(team)):
            return best
        if team in best.marks:
            rested = replace(best, marks={name: own for name, own in best.marks.items() if name != team})
            best, most = (rested, count(rested)) if count(rested) > most else (best, most)
        situation = Situation(team)
        steps = [
            *(
                (rule, effect["on"])
                for rule in borne_by(best, team)
                for effect in rule.effects
                if effect.get("on") in _WAITING
            ),
            *(
                (rule, "use")
                for rule in actions_of(best, team)
                if rule.aims_at is None and applies(best, rule.action or {}, situation)
            ),
        ]
        for rule, occasion in steps:
            tokens = foreseen(replace(best, special_rules=(rule,)), occasion, situation).tokens
            if tokens != best.tokens and (more := count(after := replace(best, tokens=tokens))) > most:
                best, most = after, more
        return best

    @abstractmethod
    def enlisted(self, unit: Unit, figures: Mapping[str, Figure]) -> P:
        """The position with one more unit, of one team, off the table."""

    @abstractmethod
    def refitted(self, profile: Any, reach: float, arc: float | None) -> Profile:
        """The profile with that range and arc for its longest weapon."""

    @abstractmethod
    def brought_on(self, unit: str) -> P:
        """The position with the unit no longer waiting off the table."""

    @abstractmethod
    def watching(self, team: str) -> bool:
        """Whether the team would react to a move as things stand."""

    @abstractmethod
    def on_watch(self, teams: Collection[str]) -> P:
        """The position with those teams ready to react, and `prepared`."""

    @abstractmethod
    def bands(self, team: str) -> list[RangeBand]:
        """The range bands of the team's guns."""

    @abstractmethod
    def threats(self, team: str, target: str, distance: float | None = None) -> list[Threat]:
        """What each of the team's guns threatens to the team `target`, wherever that may stand.

        T14: special rules are judged with the target where it is, and with each shot at that `distance`.
        """

    def nerve(self, team: str) -> float:
        """The chance that a watcher fires at all."""
        return 1

    @abstractmethod
    def losses(self, target: str) -> Floats:
        """The figures that the team has lost at each amount of harm, from none to all that it can take."""

    @abstractmethod
    def harm(self, attack: Any, target: str) -> Floats:
        """What a threat's attack does to the team: chances by (harm taken before, harm taken after)."""


def fire_model_of(position: P) -> FireModel[P]:
    """The fire model of the position's game."""
    return game_of(position).fire_model()(position)
