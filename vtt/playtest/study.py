"""A question for the lab: which games to play, under which rules."""

import math
import os
import shlex
import subprocess
from collections.abc import Sequence
from functools import cached_property

from vtt.files.scenarios.opening import shipped_scenarios
from vtt.files.text.problems import bad_input
from vtt.playtest.changes import LabScenario
from vtt.playtest.intervals import smallest_difference
from vtt.playtest.jobs import GameJob, Lineup
from vtt.wording.language import _, ngettext
from vtt.wording.numbers import percent

MOST_GAMES = 100_000
LARGEST_SEED = 10**6


class Study:
    """The plan of a playtest: the scenario, the bots, how many games, the seed and the changes.

    With `variant_changes`, each game is played twice: under the baseline, and with those changes on top.
    `starts` has the opening position of each. Raises `BadInput`.
    """

    def __init__(
        self,
        scenario: LabScenario,
        bots: tuple[str, str],
        games: int,
        seed: int,
        baseline_changes: Sequence[str] = (),
        variant_changes: Sequence[str] = (),
    ) -> None:
        self.scenario, self.bots, self.games, self.seed = scenario, bots, games, seed
        self.baseline_changes, self.variant_changes = tuple(baseline_changes), tuple(variant_changes)
        self.starts = [scenario.changed(baseline_changes)]
        if variant_changes:
            self.starts.append(scenario.changed(baseline_changes, variant_changes))
        self.baseline_name = scenario.variant_name((), baseline_changes)
        self.variant_name = scenario.variant_name(baseline_changes, variant_changes)
        start = self.starts[0]
        self.setup = start.setup
        if {unit.side for unit in start.units.values() if not unit.dummy} != set(start.setup.side):
            raise bad_input(str(scenario.path), _("A playtest needs units on both sides."))

    @cached_property
    def lineups(self) -> list[Lineup]:
        """The lineup of the baseline, and then that of any variant."""
        return [Lineup.of(start, self.bots) for start in self.starts]

    @property
    def variant_changes_nothing(self) -> bool:
        """Whether there is a variant, and it is the baseline over again."""
        return bool(self.variant_changes) and self.lineups[0] == self.lineups[1]

    def changes(self) -> dict[str, list[str]]:
        """The changes in words, by heading: those of the baseline, then those of the variant."""
        stages = (
            (_("Changed for the baseline"), self.baseline_name, (), self.baseline_changes),
            (_("Changed for the variant"), self.variant_name, self.baseline_changes, self.variant_changes),
        )
        return {
            f"{heading} ({name})" if name else heading: self.scenario.differences(before, changes)
            for heading, name, before, changes in stages
        }

    def round(self, number: int) -> list[GameJob]:
        """Game `number`, counted from 1, under each set of rules."""
        return [GameJob(lineup, self.seed, number, index > 0) for index, lineup in enumerate(self.lineups)]

    def rounds(self) -> list[list[GameJob]]:
        return [self.round(number) for number in range(1, self.games + 1)]

    def command(self, *more: str) -> str:
        """The command line that plays the same games, with `more` arguments."""
        path = self.scenario.path
        shipped = (name for name, each in shipped_scenarios().items() if each == path)
        words = ["vtt", "playtest", next(shipped, str(path)), "--games", str(self.games)]
        words += ["--seed", str(self.seed), "--bots", ",".join(self.bots)]
        words += ["--mission", self.scenario.mission] * bool(self.scenario.mission)
        for flag, changes in (("--set", self.baseline_changes), ("--vs", self.variant_changes)):
            words += [word for change in changes for word in (flag, change)]
        words += more
        return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def power_text(games: int, *, paired: bool) -> str:
    """A sentence on how small a difference in win rate so many games can show."""
    points = math.ceil(100 * smallest_difference(games, paired=paired))
    if points >= (100 if paired else 50):
        return _("So few games cannot show any difference reliably.")
    if paired:
        return ngettext(
            "{count} game under each set of rules can show a difference of {points} points in a win rate. "
            "A smaller one may be missed.",
            "{count} games under each set of rules can show a difference of {points} points in a win rate. "
            "A smaller one may be missed.",
            games,
            points=points,
        )
    return ngettext(
        "{count} game can show that a side is favoured if it wins at least {rate} of the time. "
        "A smaller advantage may be missed.",
        "{count} games can show that a side is favoured if it wins at least {rate} of the time. "
        "A smaller advantage may be missed.",
        games,
        rate=percent(0.5 + points / 100),
    )
