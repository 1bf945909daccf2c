"""T14: the order to take the action of a special rule."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from random import Random
from typing import Any

from vtt.engine.actions import ActionRule
from vtt.engine.events import Event, Refusal
from vtt.engine.movement.paths import pose_at
from vtt.engine.offers import Offer
from vtt.engine.orders import Action, Place
from vtt.engine.position import Position
from vtt.engine.special.bearers import borne_by, index_of
from vtt.engine.special.conditions import applies, gap, pieces_under, secret_of, side_of
from vtt.engine.special.limits import count_use, uses_left
from vtt.engine.special.occasions import consequences
from vtt.engine.special.records import SIDE_MARKS, Situation, SpecialRule, by_rule
from vtt.engine.special.scatter import Scattering, spot_eye, spotters
from vtt.engine.special.tokens import change_counter
from vtt.engine.special.vocabulary import MOST_USES_IN_AN_ACTIVATION
from vtt.engine.steps import Deeds, Frames, P, Play, Step
from vtt.geometry.bases import distance
from vtt.geometry.points import Point, step

# An offer to use a rule is named by this and the rule's id.
OFFER = "use:"


@dataclass(frozen=True)
class Use(Action):
    """The order to take the action of a special `rule`, perhaps on a `target` or `at` a spot."""

    do = "use"

    rule: str
    target: str | None = None
    at: Place | None = None


def actions_of(view: Position, team: str) -> list[SpecialRule]:
    """The rules whose action the team has: its own, and those of the terrain that it stands in."""
    if not view.special_rules:
        return []
    index = index_of(view)
    pieces = pieces_under(view, team) if index.on_terrain else ()
    bearers = (bearer for piece in pieces for bearer in (("kinds", piece.kind), ("pieces", piece.id)))
    rules = [*borne_by(view, team), *(rule for bearer in bearers for rule in index.borne.get(bearer, ()))]
    return list({rule.id: rule for rule in rules if rule.action is not None}.values())


def limits_on(view: Position, team: str, rule: SpecialRule) -> list[tuple[str, str, Mapping[str, Any]]]:
    """The limits on the uses of a rule's action, each as (who is counted, what is counted, the limit).

    One that costs no PA is for once in an activation, unless it says otherwise.
    """
    action = rule.action or {}
    repeats = action.get("pa") or action.get("per") == "activation"
    now = team, f"{rule.id} now", {"uses": MOST_USES_IN_AN_ACTIVATION if repeats else 1, "per": "activation"}
    holder = f"{SIDE_MARKS}{side_of(view, team)}" if action.get("shared") else team
    return [(holder, rule.id, action), now] if "uses" in action else [now]


@dataclass(frozen=True)
class Using(Step[Any]):
    """Pays for the action of a rule, and sets off its effects."""

    tag = "Using"

    team: str
    rule: str
    target: str = ""
    at: Point | None = None

    def run(self, play: Play[Any]) -> None:
        position, rule = play.position, index_of(play.position).by_id[self.rule]
        action, secret = rule.action or {}, secret_of(position, self.team)
        frames: Frames[Any] = (
            [Scattering(self.team, rule.id, self.at)]
            if self.at and "scatter" in action
            else consequences(position, "use", [Situation(self.team, self.target)], rule.id, self.at)
        )
        values: dict[str, Any] = {
            "target": self.target or None,
            "at": self.at and list(self.at),
            **by_rule(rule.id),
        }
        # B14: the opponent sees a team act, but not on which hidden friend.
        public = None if secret else Event("uses", {"unit": self.team, **values, "target": None})
        play.tell(
            "uses",
            secret or (self.target and secret_of(position, self.target)) or None,
            public,
            unit=self.team,
            **values,
        )
        play.deeds.pay(play, self.team, rule)
        for holder, what, limit in limits_on(position, self.team, rule):
            count_use(play, holder, what, limit)
        if "counter" in action:
            change_counter(play, side_of(position, self.team), action["counter"], -action.get("spend", 1))
        play.then(*frames)


class UseRule(ActionRule[P]):
    """The actions of special rules. Each is offered under its own name. The window picks its own spots."""

    rule = "T14"
    order = Use
    frames = (Using, Scattering)

    offer_names = ()

    def __init__(self, deeds: Deeds[P]) -> None:
        self._deeds = deeds

    def judge(self, view: P, actor: str, order: Use) -> Frames[P]:
        rules = actions_of(view, actor)
        rule = next((rule for rule in rules if order.rule in (rule.id, rule.written_id)), None)
        if rule is None:
            raise Refusal(
                "T14", "no-such-action", name=order.rule, unit=actor, choices=[r.written_id for r in rules]
            )
        self._require_able(view, actor, rule)
        target, at = _judge_aim(view, actor, rule, order)
        if not applies(view, rule.action or {}, Situation(actor, target)):
            view.forbid(Refusal("T14", "conditions-unmet", special=rule.id, unit=actor))
        return (Using(actor, rule.id, target, at),)

    def judge_for_any(self, view: P, actors: list[str], order: Use) -> Frames[P]:
        able = [a for a in actors if any(order.rule in (r.id, r.written_id) for r in actions_of(view, a))]
        return super().judge_for_any(view, able or actors[:1], order)

    def _require_able(self, view: P, team: str, rule: SpecialRule) -> None:
        """Raises the refusals that hold whatever the action is aimed at."""
        action = rule.action or {}
        self._deeds.cost(view, team, rule)
        for holder, what, limit in limits_on(view, team, rule):
            if not uses_left(view, holder, what, limit):
                view.forbid(Refusal("T14", "no-uses-left", special=rule.id, period=limit.get("per", "game")))
        if "counter" in action:
            left, cost = (
                view.counters.get(side_of(view, team), {}).get(action["counter"], 0),
                action.get("spend", 1),
            )
            if left < cost:
                view.forbid(
                    Refusal(
                        "T14",
                        "counter-short",
                        special=rule.id,
                        counter=action["counter"],
                        cost=cost,
                        left=left,
                    )
                )
        if rule.aims_at in (None, "spot") and not applies(view, action, Situation(team)):
            view.forbid(Refusal("T14", "conditions-unmet", special=rule.id, unit=team))

    def offers(self, view: P, actor: str) -> list[Offer]:
        return [self._offer(view, actor, rule) for rule in actions_of(view, actor)]

    def _offer(self, view: P, actor: str, rule: SpecialRule) -> Offer:
        orders = {} if rule.aims_at else {actor: Use(rule.id, unit=actor)}
        if_none = None
        if rule.aims_at not in (None, "spot"):
            teams = sorted(_targets(view, actor, rule), key=lambda team: gap(view, actor, team))
            orders = {team: Use(rule.id, team, unit=actor) for team in teams}
            if_none = Refusal("T14", "needs-a-target", special=rule.id)
        return self.offer(
            view,
            actor,
            orders,
            require=lambda view, team: self._require_able(view, team, rule),
            if_none=if_none,
            name=OFFER + rule.id,
        )

    def random_orders(self, view: P, actor: str, rng: Random) -> list[Action]:
        orders = super().random_orders(view, actor, rng)
        for rule in actions_of(view, actor) if actor in view.standing else ():
            if rule.aims_at == "spot":
                length = rng.uniform(0, (rule.action or {}).get("range", view.setup.table.width / 2))
                order = Use(rule.id, at=step(view.centre(actor), rng.uniform(0, 360), length), unit=actor)
                orders += [order] if self.check(view, actor, order) is None else []
        return rng.sample(orders, len(orders))


def _targets(view: Position, team: str, rule: SpecialRule) -> list[str]:
    """The teams on the table of the side that the rule's action is for."""
    side = side_of(view, team)
    wanted = {"friend": [side], "enemy": [view.setup.opponent(side)]}.get(str(rule.aims_at), view.setup.side)
    return [other for other in view.standing if side_of(view, other) in wanted]


def _judge_aim(view: Position, team: str, rule: SpecialRule, order: Use) -> tuple[str, Point | None]:
    """The target or the spot of an order, whichever its rule needs. Raises `Refusal`."""
    action = rule.action or {}
    if rule.aims_at is None:
        return "", None
    target, at = "", None
    if rule.aims_at == "spot":
        if order.at is None:
            raise Refusal("T14", "needs-a-spot", special=rule.id)
        at = pose_at(order.at, 0).at
        if not (0 <= at[0] <= view.setup.table.width and 0 <= at[1] <= view.setup.table.height):
            raise Refusal("T14", "spot-off-table", at, special=rule.id)
        marks = [spot_eye(view, rule, at)]
    else:
        targets = _targets(view, team, rule)
        named = [order.target] if order.target in view.standing else view.teams_in(order.target or "")
        if len(named) != 1 or named[0] not in targets:
            raise Refusal("T14", "needs-a-target", special=rule.id)
        target, marks = named[0], view.eyes(named[0])
    if team not in view.standing:
        raise Refusal("T14", "conditions-unmet", special=rule.id, unit=team)
    eyes, place = view.eyes(team), at or view.centre(target)
    length = min(distance(eye.footprint, mark.footprint) for eye in eyes for mark in marks)
    if length > action.get("range", math.inf) + view.setup.rules.tolerance:
        view.forbid(
            Refusal("T14", "beyond-its-range", place, special=rule.id, distance=length, limit=action["range"])
        )
    if length < action.get("least_range", 0) - view.setup.rules.tolerance:
        limit = action["least_range"]
        view.forbid(
            Refusal("T14", "within-least-range", place, special=rule.id, distance=length, limit=limit)
        )
    if action.get("sight") and target != team:
        lookers = eyes + [eye for other in spotters(view, team, rule) for eye in view.eyes(other)]
        if not view.sight_blockers.sees(lookers, marks).any():
            code = "needs-a-spotter" if "spotter" in action else "needs-sight"
            view.forbid(Refusal("T14", code, place, special=rule.id))
    return target, at
