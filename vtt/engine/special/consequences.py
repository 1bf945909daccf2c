"""T14: doing the deeds of a special rule that has been set off."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from vtt.engine.amounts import Amount
from vtt.engine.events import Event
from vtt.engine.missions.victory import award
from vtt.engine.position import Position
from vtt.engine.special.bearers import index_of, members
from vtt.engine.special.conditions import secret_of, side_of
from vtt.engine.special.limits import count_use
from vtt.engine.special.pieces import clear, place, round_piece
from vtt.engine.special.records import UNKNOWN_RULE, Deed, Effect, Token, by_rule, in_span, subject_of
from vtt.engine.special.tokens import change_counter, give, remove
from vtt.engine.steps import Play, Step
from vtt.engine.terrain import KINDS
from vtt.engine.throwing import roll_sums
from vtt.geometry.bases import Footprint
from vtt.geometry.points import Point

PURPOSE = "special"
_SHARED = ("give", "remove", "counter", "points", "place", "clear")
# Deeds that move figures or change the ground wait for the order under way, which counts on both.
_AT_REST = ("place", "clear", "revive", "ready", "fall_back", "camouflage", "fire")
_OF_A_TRIGGER = (
    "on",
    "to",
    "for",
    "template",
    "each",
    "for_each",
    "until",
    "uses",
    "per",
    "if",
    "unless",
    "count",
)


class Outcome(NamedTuple):
    """A rule's effect `number`, to be done so many `times` to `teams`, and perhaps `for_side`.

    `at` is where it places terrain, and `weapon` the one that set it off. A template has `covered` figures.
    """

    number: int
    effect: Effect
    teams: tuple[str, ...]
    for_side: bool = True
    at: Point | None = None
    times: int = 1
    weapon: str = ""
    covered: tuple[str, ...] = ()


def die_of(position: Position, effect: Effect) -> Mapping[str, int] | None:
    """The faces on which an effect with a `die` is done, as a span.

    A number is a score, as in the game's tests.
    """
    wanted = effect.get("if", {}).get("die")
    if wanted is None or isinstance(wanted, Mapping):
        return wanted
    return {"most" if position.vocabulary.die.roll_under else "least": wanted}


def chance_of(position: Position, effect: Effect) -> float:
    """The chance that an effect that is set off is done."""
    span, sides = die_of(position, effect), position.vocabulary.die.sides
    return 1.0 if span is None else sum(in_span(face, span) for face in range(1, sides + 1)) / sides


def rolls_for_figures(effect: Effect) -> bool:
    """Whether the effect's die is rolled for each lost, or surviving, figure of its bearer."""
    return effect.get("for_each") in ("lost", "figure")


def rolls_for_members(effect: Effect) -> bool:
    """Whether the effect's die is rolled for each team of its group."""
    return "for" in effect and bool(effect.get("each") or effect.get("for_each") == "member")


def dice_for_each(position: Position, team: str, effect: Effect) -> int:
    """How many dice an effect with `for_each` rolls: one for each lost or surviving figure of its bearer."""
    if effect["for_each"] == "lost":
        return sum(position.figures[name].team == team for name in position.lost)
    return len(members(position, team))


@dataclass(frozen=True)
class Consequence(Step[Any]):
    """Does the `outcomes` of one rule of one team. They share one die, unless they say otherwise.

    `chain` holds the rules that set it off. With a `secret`, only that side may know which rule it is.
    """

    tag = "Consequence"

    rule: str
    team: str
    outcomes: tuple[Outcome, ...]
    chain: tuple[str, ...] = ()
    secret: str | None = None

    def run(self, play: Play[Any]) -> None:
        first, shared = len(play.events), 0
        secret = self.secret or secret_of(play.position, self.team)
        deeds: list[Deed] = []
        for outcome in self.outcomes:
            effect, span = outcome.effect, die_of(play.position, outcome.effect)
            outcome = outcome._replace(
                teams=tuple(team for team in outcome.teams if members(play.position, team))
            )
            if not (outcome.teams or outcome.for_side):
                continue
            if "uses" in effect:
                count_use(play, self.team, f"{self.rule} {outcome.number}", effect)
            if rolls_for_figures(effect):
                if not (times := self._passes(play, effect, span)):
                    continue
                outcome = outcome._replace(times=times)
            elif span and rolls_for_members(effect):
                teams = tuple(
                    team for team in outcome.teams if in_span(self._roll(play, span, team)[0], span)
                )
                outcome = outcome._replace(teams=teams, for_side=outcome.for_side and bool(teams))
            elif span and not in_span(shared := shared or self._roll(play, span)[0], span):
                continue
            deeds += self._do(play, outcome)
        if secret:
            play.events[first:] = [unnamed(event, secret) for event in play.events[first:]]
        chain = (*self.chain, self.rule)
        play.then(*(DoDeed(deed, chain, secret) for deed in deeds if deed.key not in _AT_REST))
        play.later(*(DoDeed(deed, chain, secret) for deed in deeds if deed.key in _AT_REST))

    def _passes(self, play: Play[Any], effect: Effect, span: Mapping[str, int] | None) -> int:
        """How many of the dice of a `for_each` pass."""
        dice = dice_for_each(play.position, self.team, effect)
        return (
            sum(in_span(face, span) for face in self._roll(play, span, dice=dice)) if span and dice else dice
        )

    def _roll(self, play: Play[Any], span: Mapping[str, int], target: str = "", dice: int = 1) -> list[int]:
        die, secret = play.position.vocabulary.die, self.secret or secret_of(play.position, self.team)
        teams = [target] if target else [team for outcome in self.outcomes for team in outcome.teams]
        # B14: a die for hidden teams alone would tell that they are there.
        if teams and all(secret_of(play.position, team) for team in teams):
            secret = secret or secret_of(play.position, teams[0])
        shown = play.roll(PURPOSE, dice, die.sides, secret, by=self.team)
        values: dict[str, Any] = {"target": target} if target else {}
        faces = [span.get("least", 1), span.get("most", die.sides)]
        play.tell(
            "roll",
            secret,
            purpose=PURPOSE,
            unit=self.team,
            dice=shown,
            faces=faces,
            special_rules=[self.rule],
            **values,
        )
        return shown

    def _do(self, play: Play[Any], outcome: Outcome) -> list[Deed]:
        """Does the deeds that are alike in every game, and returns the others."""
        effect, named = outcome.effect, by_rule(self.rule)
        count = effect["count"] * outcome.times if "count" in effect else None
        teams = outcome.teams
        for team in teams:
            if "remove" in effect:
                remove(play, team, effect["remove"], count, **named)
            if "give" in effect:
                give(
                    play,
                    team,
                    Token(effect["give"], effect.get("until", "game-end"), self.team),
                    count,
                    **named,
                )
            if subject_of(effect):
                lasting = lasting_effect(play.position, effect)
                give(play, team, Token(self.rule, effect.get("until", "turn-end"), self.team, lasting))
        side = side_of(play.position, self.team)
        if outcome.for_side and "counter" in effect:
            change_counter(
                play, side, effect["counter"]["name"], effect["counter"]["add"] * outcome.times, **named
            )
        if outcome.for_side and (
            points := max(effect.get("points", 0) * outcome.times, -play.position.score[side])
        ):
            award(play, side, points)
            play.tell("scored", side=side, points=points, **named)
        keys = [key for key in play.position.vocabulary.deeds if key in effect and key not in _SHARED]
        deeds = []
        for team in teams:
            covered = tuple(name for name in outcome.covered if play.position.figures[name].team == team)
            times = outcome.times * max(len(covered), 1)
            deeds += [
                Deed(self.rule, key, effect[key], team, self.team, times, outcome.weapon, covered)
                for key in keys
            ]
        if outcome.for_side and "place" in effect and outcome.at:
            value = {**effect["place"], "at": list(outcome.at), "until": effect.get("until", "game-end")}
            deeds.append(Deed(self.rule, "place", value, self.team, self.team))
        if outcome.for_side and "clear" in effect:
            value = {"kind": effect["clear"], "at": outcome.at and list(outcome.at)}
            deeds.append(Deed(self.rule, "clear", value, self.team, self.team))
        return deeds


def die_by_die(position: Position, frames: Iterable[Consequence]) -> Iterator[Consequence]:
    """The frames as the odds see them: each die of a `for_each` is a frame of its own."""
    for frame in frames:
        yield replace(
            frame, outcomes=tuple(each for each in frame.outcomes if not rolls_for_figures(each.effect))
        )
        for outcome in (each for each in frame.outcomes if rolls_for_figures(each.effect)):
            effect = {key: value for key, value in outcome.effect.items() if key not in ("for_each", "uses")}
            single = replace(frame, outcomes=(outcome._replace(effect=effect),))
            yield from [single] * dice_for_each(position, frame.team, outcome.effect)


def rolled(play: Play[Any], deed: Deed, purpose: str = "amount") -> int:
    """What the amount of a deed comes to, for all the times that it is done."""
    dice = Amount.of(deed.value).under(())
    secret = secret_of(play.position, deed.source) or secret_of(play.position, deed.team)
    return sum(roll_sums(play, purpose, deed.source, dice, deed.times, secret, special_rules=[deed.rule]))


def lasting_effect(position: Position, effect: Effect) -> Effect:
    """The standing effect that a trigger lays on a team.

    Its `while` is judged each time that it is asked about.
    """
    lasting = {
        k: v for k, v in effect.items() if k not in _OF_A_TRIGGER and k not in position.vocabulary.deeds
    }
    if "while" in lasting:
        lasting["if"] = lasting.pop("while")
    return lasting


def unnamed(event: Event, secret: str) -> Event:
    """B14: the event as the secret of that side.

    The opponent still sees what happened, but not by which rule.
    """
    if event.secret == secret:
        return event
    masked = {"special_rules": [UNKNOWN_RULE]} if "special_rules" in event.values else {}
    public = Event(event.kind, {**event.values, **masked})
    return (
        replace(public, secret=event.secret) if event.secret else replace(event, secret=secret, public=public)
    )


@dataclass(frozen=True)
class DoDeed(Step[Any]):
    """Does one deed that touches figures or the ground.

    What follows from it is set off by the rules in `chain`.
    """

    tag = "DoDeed"

    deed: Deed
    chain: tuple[str, ...]
    secret: str | None = None

    def run(self, play: Play[Any]) -> None:
        deed, first = self.deed, len(play.events)
        play.then(ChainOfRules(play.position.chain_of_rules))
        play.update(chain_of_rules=self.chain)
        if deed.key == "place":
            self._place(play)
        elif deed.key == "clear":
            self._clear(play)
        elif members(play.position, deed.team):
            play.then(*play.deeds.frames(play, deed))
        if self.secret:
            play.events[first:] = [unnamed(event, self.secret) for event in play.events[first:]]

    def _clear(self, play: Play[Any]) -> None:
        """Removes the pieces of a kind at the spot that was chosen, or else beside the team."""
        position, value = play.position, self.deed.value
        beside = position.standing.get(self.deed.team, {}).values()
        places = [Footprint.point((value["at"][0], value["at"][1]))] if value["at"] else beside
        pieces = [
            piece
            for piece in position.setup.table.pieces
            if piece.kind == value["kind"]
            and any(base.distance_to(piece.shape) <= position.setup.rules.cover_reach for base in places)
        ]
        clear(play, pieces, special_rules=[self.deed.rule])

    def _place(self, play: Play[Any]) -> None:
        value, rule = self.deed.value, index_of(play.position).by_id[self.deed.rule]
        traits = rule.kinds.get(value["kind"]) or KINDS[value["kind"]]
        piece = round_piece(
            play.position, value["kind"], traits, (value["at"][0], value["at"][1]), value["radius"]
        )
        place(play, piece, value["until"], self.deed.source, value.get("drift", 0), special_rules=[rule.id])


@dataclass(frozen=True)
class ChainOfRules(Step[Any]):
    """Goes back to the `chain` of rules that was under way before a deed."""

    tag = "ChainOfRules"

    chain: tuple[str, ...]

    def run(self, play: Play[Any]) -> None:
        play.update(chain_of_rules=self.chain)
