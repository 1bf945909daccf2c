"""The bots' figures for the manual: `python -m benchmarks.bots --help`.

Every line gives its games' faults and speed as well, so that one batch serves several figures.
It exits with 1 if a game went wrong.
"""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import product
from random import Random
from statistics import fmean
from typing import Any

import click
import numpy as np

from tests.conformance.subjects import SUBJECTS
from vtt.bots.choosing import NAMES
from vtt.catalogue import ruleset_of
from vtt.cli.playtesting import show_progress
from vtt.files.scenarios.opening import find_scenario, open_scenario, shipped_scenarios
from vtt.files.user.folders import report_folder
from vtt.playtest.batch import Batch
from vtt.playtest.changes import LabScenario
from vtt.playtest.intervals import rate
from vtt.playtest.jobs import GameJob, Lineup, Outcome
from vtt.playtest.study import Study
from vtt.playtest.verdicts import fault_text, figure_text
from vtt.playtest.workers import cores

_BOTH_TACTICAL = ("tactical", "tactical")


class BatchRunner:
    """Plays batches of bot games, prints their figures, and counts their `faults`."""

    def __init__(self, seed: int, workers: int, scenarios: Sequence[str]) -> None:
        self.seed, self._workers, self.faults = seed, workers, 0
        named = scenarios or shipped_scenarios()
        opened = {name: open_scenario(find_scenario(name)) for name in named}
        self.starts = {name: start for name, start in opened.items() if scenarios or not start.setup.teaching}

    def largest(self) -> list[str]:
        by_size = sorted(self.starts, key=lambda name: len(self.starts[name].figures))
        return list({ruleset_of(self.starts[name]).id: name for name in by_size}.values())

    def scenario(self, name: str, bots: tuple[str, str], games: int) -> list[Outcome]:
        study = Study(LabScenario(find_scenario(name)), bots, games, self.seed)
        return self.play(f"{name}, {' against '.join(bots)}", study.rounds())

    def play(self, title: str, rounds: Sequence[Sequence[GameJob]]) -> list[Outcome]:
        began, batch = time.perf_counter(), Batch(rounds, self._workers, report_folder())
        show_progress(batch)
        seconds, outcomes = time.perf_counter() - began, [played[0][1] for played in batch.rounds]
        kinds = Counter(outcome.fault.kind for outcome in outcomes if outcome.fault)
        faults = ", ".join(f"{kind} {kinds[kind]}" for kind in ("crash", "stall", "refusal", "death"))
        print(f"{title}: {len(outcomes)} games in {seconds:.0f} s on {self._workers} workers; {faults}")
        if ended := [outcome for outcome in outcomes if not outcome.fault]:
            print(f"  {_speed(ended)}", flush=True)
        for fixture, outcome in batch.faults:
            assert outcome.fault
            self.faults += 1
            print(f"  seed {fixture.seed}, {fixture.lineup.bots}: {fault_text(fixture, outcome.fault)}")
            print(outcome.fault.traceback, flush=True)
        if len(outcomes) < len(rounds):
            raise click.Abort
        return outcomes


def _speed(ended: Sequence[Outcome]) -> str:
    cpu, wall = [o.cpu_seconds for o in ended], [o.wall_seconds for o in ended]
    thinking = np.concatenate([outcome.thinking for outcome in ended]) * 1000
    return (
        f"a game: {fmean(cpu):.2f} s of CPU (at most {max(cpu):.2f}), {fmean(wall):.2f} s of wall time, "
        f"{fmean(o.decisions for o in ended):.0f} decisions; "
        f"95% of decisions within {np.percentile(thinking, 95):.0f} ms of CPU (at most {thinking.max():.0f})"
    )


def _share(outcomes: Sequence[Outcome], side: str | None) -> str:
    """A game that went wrong counts against it."""
    wins = sum(not outcome.fault and outcome.winner == side for outcome in outcomes)
    return f"{wins} of {len(outcomes)}, {figure_text(rate(wins, len(outcomes)), True)}"


@click.group(help=__doc__)
@click.option("--seed", default=1, show_default=True)
@click.option("--workers", default=cores(), type=click.IntRange(1))
@click.option(
    "--scenario", "scenarios", multiple=True, help="In place of the shipped ones. It may be repeated."
)
@click.pass_context
def main(context: click.Context, seed: int, workers: int, scenarios: Sequence[str]) -> None:
    context.obj = BatchRunner(seed, workers, scenarios)


@main.result_callback()
@click.pass_context
def _exit(context: click.Context, /, *_results: object, **_options: object) -> None:
    context.exit(1 if context.obj.faults else 0)


def _figure(function: Callable[..., Any]) -> click.Command:
    return main.command()(click.argument("games", type=click.IntRange(1))(click.pass_obj(function)))


@_figure
def strength(runner: BatchRunner, games: int) -> None:
    """Tactical against random: GAMES from each seat of each scenario."""
    for name, start in runner.starts.items():
        for side, bots in zip(
            start.setup.side, (("tactical", "random"), ("random", "tactical")), strict=True
        ):
            print(
                f"  tactical wins as {side}: {_share(runner.scenario(name, bots, games), side)}", flush=True
            )


@_figure
def balance(runner: BatchRunner, games: int) -> None:
    """GAMES of each scenario between tactical bots. They also give the figures of `speed`."""
    for name, start in runner.starts.items():
        outcomes = runner.scenario(name, _BOTH_TACTICAL, games)
        for side in (*start.setup.side, None):
            print(f"  {side or 'draws'}: {_share(outcomes, side)}", flush=True)


@_figure
def speed(runner: BatchRunner, games: int) -> None:
    """GAMES between tactical bots, of the village and of the largest scenario of each game."""
    for name in dict.fromkeys([*{"village"} & runner.starts.keys(), *runner.largest()]):
        runner.scenario(name, _BOTH_TACTICAL, games)


@_figure
@click.option("--largest", default=50, show_default=True, help="Games of each game's largest scenario.")
@click.option(
    "--ruleset", "rulesets", multiple=True, type=click.Choice(list(SUBJECTS)), help="Only this game."
)
def soak(runner: BatchRunner, games: int, largest: int, rulesets: Sequence[str]) -> None:
    """GAMES a ruleset, each on a small random table of its own, with every pairing of bots in turn."""
    pairings = list(product(NAMES, NAMES))

    def fixture(lineup: Callable[[tuple[str, str]], Lineup], number: int) -> list[GameJob]:
        return [GameJob(lineup(pairings[number % len(pairings)]), runner.seed, number)]

    for ruleset in rulesets or SUBJECTS:
        tables = (
            SUBJECTS[ruleset].opening(Random(f"{runner.seed}/{number}")) for number in range(1, games + 1)
        )
        rounds = [fixture(partial(Lineup.of, table), number) for number, table in enumerate(tables, 1)]
        runner.play(f"{ruleset}, random tables", rounds)
    for name in runner.largest() if largest else ():
        if ruleset_of(runner.starts[name]).id in (rulesets or SUBJECTS):
            lineup = cache(partial(Lineup.of, runner.starts[name]))
            runner.play(f"{name}, every pairing", [fixture(lineup, n) for n in range(1, largest + 1)])


if __name__ == "__main__":
    main()
