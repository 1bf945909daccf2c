"""What a special rule does to the odds of one attack, staged on bare ground."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import product
from typing import Any, ClassVar, Generic, Literal, NamedTuple, TypeVar

from vtt.engine.position import Position
from vtt.engine.special.bearers import (
    as_a_whole,
    bearers_of,
    borne_by,
    equipment,
    living_teams,
    members,
    unit_of,
)
from vtt.engine.special.pieces import with_pieces
from vtt.engine.special.records import BearerKind, Effect, SpecialRule, subject_of
from vtt.geometry.points import Pose

P = TypeVar("P", bound=Position)
Manner = Literal["shooting", "reaction", "melee"]
Circumstance = Literal["cover", "far", "moved"]
Outcome = Literal["range", "dice", "hits", "wounds", "losses", "shaken", "routs", "destroyed", "wins"]

# The losses after which a sample morale test is taken, in a game where it is not part of the attack.
LOSSES_TESTED = 3
_FILES, _MOST_TRIED = 5, 6
# Shares of the attacker's usual range.
_NEAR, _FAR = 0.3, 0.8
# The conditions that pick out some of an attack's dice, and so are judged rather than supposed.
_OF_THE_DICE = ("attack", "weapon", "weapon_type")
_TAKEN_BY_THE_TARGET = ("morale", "leadership")


class Sample(NamedTuple):
    """One team's attack on another."""

    attacker: str
    target: str
    manner: Manner = "shooting"
    circumstances: frozenset[Circumstance] = frozenset()


class SampleAttack(ABC, Generic[P]):
    """A game's odds for a sample attack in `position`, which does not hold the rule that is tried."""

    # Those that can make a difference to its shots.
    circumstances: ClassVar[tuple[Circumstance, ...]]

    def __init__(self, position: P) -> None:
        self.position = position
        self._before: dict[Sample, Mapping[Outcome, float]] = {}

    @abstractmethod
    def readied(self, position: P, team: str) -> P:
        """The position with the team in the open, and fit to fight."""

    @abstractmethod
    def shooting(self, position: P, sample: Sample) -> dict[Outcome, float]:
        """The odds of the sample's shots, once its two teams face each other."""

    @abstractmethod
    def melee(self, position: P, sample: Sample) -> dict[Outcome, float]:
        """The odds of the sample's blows."""

    @property
    def teams(self) -> list[str]:
        """The teams that can take part."""
        position = self.position
        return [team for team in living_teams(position) if not position.units[unit_of(position, team)].dummy]

    def targets(self, attacker: str) -> list[str]:
        owners = self.position.owners
        return [team for team in self.teams if owners[team] != owners[attacker]]

    def compared(self, rule: SpecialRule, sample: Sample) -> dict[Outcome, tuple[float, float]]:
        """Each figure of the attack without the rule, and with it.

        The rule is supposed to be in play: the party that it would count for has it, and its conditions hold.
        """
        if sample not in self._before:
            self._before[sample] = self._odds(self.position, sample)
        rules = (*self.position.special_rules, *_supposed(self.position, rule, sample))
        after = self._odds(replace(self.position, special_rules=rules), sample)
        return {outcome: (was, after[outcome]) for outcome, was in self._before[sample].items()}

    def telling(self, rule: SpecialRule) -> Sample | None:
        """A sample that the rule changes, by or at one of its bearers if possible; or else any sample."""
        borne = replace(self.position, special_rules=(rule,))
        bearers = [team for team in self.teams if borne_by(borne, team)] or self.teams
        # The largest teams give the most readable odds.
        bearers.sort(key=lambda team: -len(members(self.position, team)))
        pairs = []
        for team in bearers[:_MOST_TRIED]:
            if others := self.targets(team):
                other = max(others, key=lambda other: len(members(self.position, other)))
                pairs += [(team, other), (other, team)]
        if not pairs:
            return None
        if any(_is_defensive(self.position, effect) for effect in rule.effects[:1] if subject_of(effect)):
            pairs = [(target, attacker) for attacker, target in pairs]
        ways: list[tuple[Manner, frozenset[Circumstance]]] = [
            ("shooting", frozenset()),
            ("melee", frozenset()),
            ("reaction", frozenset()),
            *(("shooting", frozenset([each])) for each in self.circumstances),
        ]
        samples = [Sample(*pair, *way) for pair, way in product(pairs[:2], ways)]
        samples += [Sample(*pair, *way) for pair, way in product(pairs[2:], ways[:2])]
        if not any(_supposed(self.position, rule, samples[0])):
            return samples[0]
        return next((each for each in samples if differ(self.compared(rule, each))), samples[0])

    def _odds(self, position: P, sample: Sample) -> dict[Outcome, float]:
        if sample.manner == "melee":
            return self.melee(self._staged(position, sample, 0), sample)
        # The distance is the same with the rule and without it.
        ranges = Counter(gun.range for gun in self._staged(self.position, sample, 0).guns(sample.attacker))
        usual = max(ranges, key=lambda reach: (ranges[reach], reach), default=1)
        staged = self._staged(position, sample, usual * (_FAR if "far" in sample.circumstances else _NEAR))
        longest = max((gun.range for gun in staged.guns(sample.attacker)), default=0)
        return {"range": longest, **self.shooting(staged, sample)}

    def _staged(self, position: P, sample: Sample, distance: float) -> P:
        """The position with the two teams alone on bare ground, face to face in ranks, `distance` apart."""
        poses = {}
        for team, way in ((sample.attacker, -1), (sample.target, 1)):
            figures = members(position, team)
            step = 2.1 * max(position.figures[name].profile.base.radius for name in figures)
            for number, name in enumerate(figures):
                rank, file = divmod(number, _FILES)
                across = (file - (min(len(figures), _FILES) - 1) / 2) * step
                poses[name] = Pose(way * (distance / 2 + (rank + 0.5) * step), across, 90 + 90 * way)
            position = self.readied(position, team)
        return replace(with_pieces(position, ()), poses=poses, tokens={}, marks={}, waived=())


def differ(compared: Mapping[Outcome, tuple[float, float]]) -> bool:
    """Whether the rule changes any figure."""
    return any(abs(was - now) > 1e-9 for was, now in compared.values())


def _is_defensive(position: Position, effect: Effect) -> bool:
    """Whether an effect counts in an attack when the target has it, rather than the attacker."""
    subject = subject_of(effect)
    assert subject
    defends = position.vocabulary.role_of(subject) == "defence" or subject[1] in _TAKEN_BY_THE_TARGET
    return defends != bool(effect.get("against"))


def _is_of_the_dice(key: str, value: Any) -> bool:
    """Whether a condition asks only about the attack and its weapon."""
    inner = [value] if key == "not" else value if key in ("any", "all") else None
    return (
        key in _OF_THE_DICE
        if inner is None
        else all(_is_of_the_dice(*pair) for each in inner for pair in each.items())
    )


def _supposed(position: Position, rule: SpecialRule, sample: Sample) -> Iterator[SpecialRule]:
    """Each effect that could change an attack, as a rule of its own that is sure to be in play."""
    borne = replace(position, special_rules=(rule,))
    for number, effect in enumerate(rule.effects):
        subject = subject_of(effect)
        if subject is None or subject[0] == "intercept":
            continue
        lasting = "on" in effect
        asked = effect.get("while" if lasting else "if", {})
        dropped = ["if", "unless", "while", "for", "on", "each", "for_each", "uses", "per"]
        dropped += ["to", "until", "count", *position.vocabulary.deeds] * lasting
        sure: dict[str, Any] = {key: value for key, value in effect.items() if key not in dropped}
        if kept := {key: value for key, value in asked.items() if _is_of_the_dice(key, value)}:
            sure["if"] = kept
        party = sample.target if _is_defensive(position, effect) else sample.attacker
        for team in sample[:2] if subject[0] == "setting" else [party]:
            side, given = position.owners[team], dict[BearerKind, tuple[str, ...]]()
            if borne_by(borne, team) and not (lasting or "for" in effect or "to" in effect):
                # A weapon's rule is for that weapon's dice alone.
                for kind, name in set(bearers_of(rule)).intersection(equipment(position, team)):
                    own: Any = kind
                    given[own] = (*given.get(own, ()), f"{side}/{name.removeprefix(f'{side}/')}")
            whole = not given or not set(bearers_of(rule)).isdisjoint(as_a_whole(position, team))
            given = {"sides": (side,)} if whole else given
            yield SpecialRule(id=f"{rule.id} {number} {side}", given_to=given, effects=(sure,))
