"""What the games of a study add up to."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from vtt.engine.position import Position
from vtt.playtest.intervals import Estimate, mean_count, paired_gap, rate, rate_gap, signed_mean
from vtt.playtest.jobs import Outcome, Played
from vtt.playtest.scorer import CAUSES, scorer_for
from vtt.playtest.special_uses import leaves_a_trace
from vtt.playtest.study import Study
from vtt.wording.language import _, localised


class Sample:
    """The games under one set of rules. Rates and means are over those that reached their end."""

    def __init__(self, name: str, start: Position, outcomes: Sequence[Outcome]) -> None:
        self.name, self.start, self.outcomes = name, start, outcomes
        self.scorer = scorer_for(start)
        self.ended = [outcome for outcome in outcomes if not outcome.fault]
        self.wins = Counter(outcome.winner for outcome in self.ended)

    def share(self, holds: Callable[[Outcome], float]) -> Estimate:
        """The share of games of which `holds` is true."""
        return rate(sum(bool(holds(outcome)) for outcome in self.ended), len(self.ended))

    def margin(self) -> Estimate:
        """The mean of the first side's points less the second's."""
        return signed_mean([outcome.margin for outcome in self.ended], largest_swing(self.start))

    def length(self) -> Estimate:
        """The mean number of turns."""
        turns = self.start.setup.most_turns
        return mean_count([outcome.turns for outcome in self.ended], turns, turns)

    def decisions(self) -> Estimate:
        """The mean number of decisions."""
        counts = [outcome.decisions for outcome in self.ended]
        # A rare game may take a turn's worth more than any that was seen.
        return mean_count(counts, max(counts, default=0) / self.start.setup.most_turns)

    def losses(self, cause: str, sides: Sequence[str]) -> Estimate:
        """The mean number of figures that these sides lost to one cause."""
        figures = sum(figure.side in sides for figure in self.start.figures.values())
        counts = [lost_to(cause, sides, outcome) for outcome in self.ended]
        return mean_count(counts, largest_unit(self.start), figures)

    def going_first(self, side: str) -> tuple[Estimate, Estimate, Estimate] | None:
        """A side's win rate when it goes first, when it goes second, and the gap.

        None if one never happened.
        """
        first = [o.winner == side for o in self.ended if o.tally.first == side]
        second = [o.winner == side for o in self.ended if o.tally.first not in (side, None)]
        rates = rate(sum(first), len(first)), rate(sum(second), len(second))
        return (*rates, rate_gap(*rates)) if first and second else None

    def uses(self, rule: str) -> list[int]:
        """How many times a rule came into play, in each game."""
        return [outcome.tally.rules[rule] for outcome in self.ended]

    def unused_rules(self) -> list[str]:
        """The ids of the rules that are counted, and never came into play."""
        return [rule for rule, counted in self.scorer.rules.items() if counted and not any(self.uses(rule))]

    def special_uses(self, rule: str) -> list[int] | None:
        """How many times a special rule came into play, in each game.

        None if it is not in force, or leaves no trace.
        """
        own = next((each for each in self.start.special_rules if each.id == rule), None)
        if own is None or not leaves_a_trace(self.start, own, self.scorer.logged_characteristics):
            return None
        return [outcome.tally.special[rule] for outcome in self.ended]

    def counts(self) -> dict[str, Any]:
        """The numbers of games, wins, draws and errors, and the uses of any special rules, for `--json`."""
        uses = {rule.id: self.special_uses(rule.id) for rule in self.start.special_rules}
        special = {
            rule: None if own is None else {"times": sum(own), "games": sum(map(bool, own))}
            for rule, own in uses.items()
        }
        return {
            "games": len(self.outcomes),
            "wins": {side: self.wins[side] for side in self.start.setup.side},
            "draws": self.wins[None],
            "errors": len(self.outcomes) - len(self.ended),
            **({"special_rules": special} if special else {}),
        }


class Measure(NamedTuple):
    """One statistic under each set of rules. With two, `gap` is the variant's less the baseline's."""

    label: str
    is_rate: bool
    values: list[Estimate]
    gap: Estimate | None


def won(side: str | None, outcome: Outcome) -> bool:
    """Whether that side won. With None, whether the game was drawn."""
    return outcome.winner == side


def lost_to(cause: str, sides: Sequence[str], outcome: Outcome) -> int:
    """How many figures these sides lost to one cause in a game."""
    return sum(outcome.tally.losses[side, cause] for side in sides)


def largest_unit(start: Position) -> int:
    """The number of figures in the largest unit: what one rare event can cost."""
    return max(map(len, start.survivors.values()))


def largest_swing(start: Position) -> int:
    """The points that one rare event can be worth: every objective for a turn, and the dearest unit."""
    objectives = sum(objective.points for objective in start.setup.objectives)
    return objectives + max(unit.kill_points for unit in start.units.values())


class Findings:
    """The statistics of a study, from the rounds that were played.

    `pairs` holds the baseline's and the variant's outcome of each round in which both reached their end; with
    no variant, they are the same one. `faults` may include a game whose pair was cut short.
    """

    def __init__(self, study: Study, rounds: Sequence[Sequence[Played]], faults: Sequence[Played]) -> None:
        self.study, self.rounds, self.faults = study, rounds, faults
        self.sides = {side.id: localised(side.name) for side in study.setup.sides}
        names = (_("Baseline"), _("Variant")) if study.variant_changes else ("",)
        self.samples = [
            Sample(name, start, [played[index][1] for played in rounds])
            for index, (name, start) in enumerate(zip(names, study.starts, strict=True))
        ]
        self.special_rules = {rule.id: rule for start in study.starts for rule in start.special_rules}
        both = zip(self.samples[0].outcomes, self.samples[-1].outcomes, strict=True)
        self.pairs = [(was, now) for was, now in both if not (was.fault or now.fault)]
        # The first four causes are always shown, and the others only if they cost a figure.
        self.causes = [
            cause
            for index, cause in enumerate(CAUSES)
            if index < 4
            or any(lost_to(cause, list(self.sides), o) for sample in self.samples for o in sample.ended)
        ]
        self.results = [
            *(self._rate(_("{side}: wins", side=name), partial(won, s)) for s, name in self.sides.items()),
            self._rate(_("Draws"), partial(won, None)),
        ]
        first = next(iter(self.sides.values()))
        self.margin = Measure(
            _("Score margin for {side}", side=first),
            False,
            [sample.margin() for sample in self.samples],
            self._mean_gap(lambda outcome: outcome.margin, largest_swing(study.starts[0])),
        )
        self.length = Measure(
            _("Length, in turns"),
            False,
            [sample.length() for sample in self.samples],
            self._mean_gap(lambda outcome: outcome.turns, study.setup.most_turns - 1),
        )
        self.losses = [self._losses(cause) for cause in self.causes]

    @property
    def measures(self) -> list[Measure]:
        """The rows of the table of results: wins, draws, margin, length and losses."""
        return [*self.results, self.margin, self.length, *self.losses]

    def data(self) -> dict[str, Any]:
        """The result as `--json` prints it."""
        gap = self.results[0].gap
        seed = {"seed": self.study.seed}
        if gap is None:
            return self.samples[0].counts() | seed
        difference = {"win_rate": gap.value, "low": gap.low, "high": gap.high}
        return {
            "baseline": self.samples[0].counts(),
            "variant": self.samples[1].counts(),
            "difference": difference,
        } | seed

    def _rate(self, label: str, holds: Callable[[Outcome], float]) -> Measure:
        shifts = Counter(holds(now) - holds(was) for was, now in self.pairs)
        gap = paired_gap(shifts[1], shifts[-1], len(self.pairs)) if self.study.variant_changes else None
        return Measure(label, True, [sample.share(holds) for sample in self.samples], gap)

    def _losses(self, cause: str) -> Measure:
        sides = list(self.sides)
        return Measure(
            _("Figures lost: {cause}", cause=_(self.samples[0].scorer.cause_names[cause]).lower()),
            False,
            [sample.losses(cause, sides) for sample in self.samples],
            self._mean_gap(partial(lost_to, cause, sides), largest_unit(self.study.starts[0])),
        )

    def _mean_gap(self, of: Callable[[Outcome], float], jump: float) -> Estimate | None:
        """The mean change in a quantity from baseline to variant. None with no variant."""
        differences = [of(now) - of(was) for was, now in self.pairs]
        return signed_mean(differences, jump) if self.study.variant_changes else None
