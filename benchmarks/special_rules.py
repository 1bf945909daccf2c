"""What special rules cost in processor time: `python -m benchmarks.special_rules --help`.

Tactical bots play seeded games with no special rule, and with 150 typical ones. It exits with 1 if a game
or a decision is slower than its limit allows.
"""

import os
import pickle
import sys
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from itertools import cycle
from pathlib import Path
from random import Random
from subprocess import PIPE, Popen
from typing import Any, NamedTuple

import click
import numpy as np

from vtt.engine.position import Position
from vtt.engine.special.records import SpecialRule
from vtt.files.scenarios.opening import find_scenario, open_scenario
from vtt.files.special_rules.entries import read_rules

SCENARIOS, RULES = ("village", "broken-spire"), 150
# How many times slower it may be: with those rules than with none, and with none than an older checkout.
WITH_RULES, WITH_NONE = 1.5, 1.1

_HERE = Path(__file__).resolve().parent
_NEAR = {"friends": True, "within": 6}
_IN_EARSHOT = {"friends": True, "within": 15}
# By game: what bears each typical effect, and the effect. One in eight is an aura, and one in five a trigger.
_TYPICAL: Mapping[str, Sequence[tuple[str, Mapping[str, Any]]]] = {
    "alternating": (
        ("weapons", {"roll": "hit", "natural": 6, "extra_hits": 1}),
        ("weapons", {"roll": "wound", "natural": 6, "extra_ap": -1}),
        ("weapons", {"roll": "wound", "reroll": "failed", "if": {"target": {"keyword": "vehicle"}}}),
        ("weapons", {"characteristic": "damage", "add": 1, "if": {"half_range": True}}),
        ("weapons", {"characteristic": "shots", "least": 3, "if": {"target": {"figures": {"least": 6}}}}),
        ("weapons", {"ignore": "cover"}),
        ("weapons", {"roll": "hit", "modifier": 1, "if": {"target": {"keyword": "fly"}}}),
        ("profiles", {"characteristic": "invulnerable", "set": 5}),
        ("profiles", {"characteristic": "ignore_wounds", "set": 6}),
        ("profiles", {"roll": "hit", "modifier": -1, "against": True, "if": {"beyond": 12}}),
        ("profiles", {"characteristic": "attacks", "add": 1, "if": {"charged": True}}),
        ("profiles", {"roll": "hit", "reroll": "ones", "for": _NEAR}),
        ("profiles", {"characteristic": "leadership", "add": 1, "for": _NEAR}),
        ("profiles", {"on": "destroyed", "mortal_wounds": 1, "for": {"within": 3}, "if": {"die": 6}}),
        ("profiles", {"on": "turn-start", "heal": 1}),
        ("units", {"roll": "hit", "modifier": 1, "if": {"moved": False, "attack": "shooting"}}),
        ("units", {"roll": "charge", "reroll": "failed"}),
        ("units", {"roll": "morale", "reroll": "failed"}),
        ("units", {"characteristic": "move", "add": 1}),
        ("units", {"setting": "overwatch_hits_on", "set": 5}),
        ("units", {"roll": "save", "modifier": 1, "if": {"attack": "shooting"}, "for": _NEAR}),
        ("units", {"on": "charge", "mortal_wounds": 1, "if": {"die": 4}}),
        ("units", {"on": "kill", "roll": "wound", "reroll": "ones", "until": "next-turn-end"}),
        ("units", {"on": "shoot", "give": "marked", "to": "target", "until": "turn-end"}),
        ("units", {"roll": "hit", "reroll": "ones", "if": {"target": {"token": "marked"}}}),
    ),
    "action-points": (
        ("weapons", {"roll": "accuracy", "natural": 1, "extra_hits": 1}),
        ("weapons", {"roll": "effect", "reroll": "failed", "if": {"target": {"keyword": "vehicle"}}}),
        ("weapons", {"roll": "accuracy", "modifier": 1, "if": {"half_range": True}}),
        ("weapons", {"characteristic": "penetration", "add": 1}),
        ("weapons", {"characteristic": "range", "add": 2}),
        ("weapons", {"ignore": "long-range"}),
        ("weapons", {"characteristic": "rate", "add": 1, "if": {"attack": "reaction"}}),
        ("profiles", {"characteristic": "save", "set": 1}),
        ("profiles", {"roll": "accuracy", "modifier": -1, "against": True, "if": {"beyond": 30}}),
        ("profiles", {"roll": "accuracy", "modifier": -1, "against": True, "if": {"cover": True}}),
        ("profiles", {"roll": "experience", "modifier": 1, "if": {"attack": "melee"}}),
        ("profiles", {"roll": "morale", "modifier": 1, "for": _IN_EARSHOT}),
        ("profiles", {"roll": "experience", "reroll": "failed", "for": _IN_EARSHOT}),
        ("profiles", {"on": "destroyed", "give": "grieving", "for": _IN_EARSHOT, "until": "turn-end"}),
        ("profiles", {"on": "turn-start", "counter": {"name": "supply", "add": 1}}),
        ("units", {"roll": "accuracy", "modifier": 1, "if": {"moved": False}}),
        ("units", {"roll": "spot", "modifier": 1}),
        ("units", {"roll": "morale", "reroll": "failed"}),
        ("units", {"characteristic": "speed", "add": 1}),
        ("units", {"setting": "rally_cost", "set": 1}),
        ("units", {"roll": "accuracy", "reroll": "ones", "for": _IN_EARSHOT}),
        ("units", {"on": "attacked", "roll": "morale", "modifier": -1, "if": {"die": 2}}),
        ("units", {"on": "kill", "roll": "morale", "modifier": 1, "until": "next-turn-end"}),
        ("units", {"on": "shoot", "give": "marked", "to": "target", "until": "turn-end"}),
        ("units", {"roll": "accuracy", "modifier": 1, "if": {"target": {"token": "marked"}}}),
    ),
}


class Timing(NamedTuple):
    """The processor's `seconds` and the `decisions`, for an average game."""

    seconds: float
    decisions: float

    def __str__(self) -> str:
        each = 1000 * self.seconds / self.decisions
        return f"{self.seconds:.2f} s a game, {self.decisions:.0f} decisions, {each:.2f} ms each"


def typical_rules(start: Position, count: int = RULES) -> tuple[SpecialRule, ...]:
    """So many rules, dealt out in turn to the units, the profiles and the weapons of a position."""
    figures, rng = [f for f in start.figures.values() if not start.units[f.unit].dummy], Random(0)
    names = {
        "units": sorted({figure.unit for figure in figures}),
        "profiles": sorted({figure.profile.id for figure in figures}),
        "weapons": sorted({weapon for figure in figures for weapon in figure.profile.weapon_ids}),
    }
    bearers = {kind: cycle(rng.sample(own, len(own))) for kind, own in names.items()}
    entries = {
        f"rule-{number}": {"given_to": {kind: [next(bearers[kind])]}, "effects": [effect]}
        for number, (kind, effect) in zip(range(count), cycle(_TYPICAL[start.setup.game]))
    }
    return tuple(read_rules(start.vocabulary, entries).values())


def timings(
    scenario: str, games: int, batches: Sequence[tuple[Path, tuple[SpecialRule, ...]]]
) -> list[Timing]:
    """The timing of each batch, which is a checkout and its rules.

    Each has a process of its own, so that none warms another's caches. They play by turns, so that a busy
    machine slows them alike.
    """
    command, totals = [sys.executable, str(_HERE / "timed_games.py"), scenario], np.zeros((len(batches), 2))
    with ExitStack() as stack:
        players = []
        for checkout, _ in batches:
            variables = {**os.environ, "PYTHONPATH": str(checkout), "PYTHONDONTWRITEBYTECODE": "1"}
            players.append(stack.enter_context(Popen(command, stdin=PIPE, stdout=PIPE, env=variables)))
        for seed in range(games):
            for total, player, (checkout, rules) in zip(totals, players, batches, strict=True):
                assert player.stdin
                assert player.stdout
                player.stdin.write((b"" if seed else pickle.dumps(rules)) + pickle.dumps(seed))
                player.stdin.flush()
                if not (line := player.stdout.readline()):
                    raise click.ClickException(f"game {seed} of {scenario} failed in {checkout}")
                total += [float(number) for number in line.split()]
    return [Timing(*total) for total in (totals / games).tolist()]


def _compare(title: str, timing: Timing, baseline: Timing, limit: float) -> bool:
    game = timing.seconds / baseline.seconds
    decision = game * baseline.decisions / timing.decisions
    within = max(game, decision) <= limit
    verdict = "within" if within else "OVER"
    print(f"  {title}: {game:.2f} times a game, {decision:.2f} a decision; {verdict} the limit of {limit}")
    return within


@click.command(help=__doc__)
@click.option("--games", default=10, show_default=True, type=click.IntRange(1), help="In each batch.")
@click.option("--scenario", "scenarios", multiple=True, help="In place of the usual two. It may be repeated.")
@click.option(
    "--against",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    help="Another checkout, with which to compare the games that have no rule.",
)
def main(games: int, scenarios: Sequence[str], against: Path | None) -> None:
    if against and not (against / "vtt").is_dir():
        raise click.BadParameter("it holds no vtt folder", param_hint="--against")
    verdicts = []
    for name in scenarios or SCENARIOS:
        batches = [(_HERE.parent, ()), (_HERE.parent, typical_rules(open_scenario(find_scenario(name))))]
        plain, ruled, *older = timings(name, games, [*batches, (against, ())] if against else batches)
        print(f"{name}, {games} games\n  no rule: {plain}\n  {RULES} rules: {ruled}")
        verdicts.append(_compare(f"{RULES} rules against none", ruled, plain, WITH_RULES))
        for timing in older:
            print(f"  {against}: {timing}")
            verdicts.append(_compare("no rule against that checkout", plain, timing, WITH_NONE))
            verdicts.append(_compare(f"{RULES} rules against that checkout", ruled, timing, WITH_RULES))
    sys.exit(0 if all(verdicts) else 1)


if __name__ == "__main__":
    main()
