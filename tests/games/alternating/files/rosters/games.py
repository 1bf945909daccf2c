"""Bots play each roster against the next, so many times.

`python -m tests.games.alternating.files.rosters.games GAMES ROSTER...`
"""

import sys
import tempfile
import time
import traceback
from itertools import product
from pathlib import Path

from vtt.bots.choosing import bot_for, consult
from vtt.catalogue import ruleset_of
from vtt.engine.game import Game
from vtt.files.documents.saving import write_document
from vtt.files.scenarios.opening import build_scenario, read_scenario, shipped_scenarios
from vtt.files.text.problems import BadInput
from vtt.games.alternating.files.rosters.armies import import_roster

MOST_DECISIONS = 20_000


def opening(armies, folder, turns=None):
    """On the largest shipped table, with its zones, and A22 waived."""
    table = read_scenario(shipped_scenarios()["broken-spire"])
    sides = []
    for side, army in zip(table["sides"], armies, strict=True):
        write_document(army.document(), folder / f"{side['id']}.toml")
        sides.append({**{key: side[key] for key in ("id", "edge", "zone")}, "army": side["id"]})
    changes = {"sides": sides, "rules": {"allow_oversize": True}, "turns": turns or table["turns"]}
    return build_scenario({**table, **changes}, folder / "game.toml")


def played(position, names=("tactical", "random"), seed=1):
    """Its last position, and how many decisions it took."""
    game, _events = Game.new(ruleset_of(position), position, seed).resumed()
    bots = {side: bot_for(position, name) for side, name in zip(position.setup.side, names, strict=True)}
    for number in range(MOST_DECISIONS):
        if game.position.result:
            return game.position, number
        game, _events = game.apply(consult(bots[game.decision.side], game, seed, number).order)
    raise AssertionError(f"the game stalls at {game.decision}")


def main(games, paths):
    armies = {}
    for path in paths:
        try:
            armies[path.name] = import_roster(path)
        except BadInput as error:
            print(error)
    names, failures = list(armies), 0
    for pair, seed in product(zip(names, [*names[1:], *names[:1]], strict=True), range(1, games + 1)):
        began = time.process_time()
        try:
            with tempfile.TemporaryDirectory() as scratch:
                position = opening([armies[name] for name in pair], Path(scratch))
                end, decisions = played(position, ("tactical", "random" if seed % 2 else "tactical"), seed)
            print(
                *pair, end.result, f"{decisions} decisions, {time.process_time() - began:.0f} s", flush=True
            )
        except Exception:
            failures += 1
            print(*pair, traceback.format_exc(), flush=True)
    return failures


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]), [Path(name) for name in sys.argv[2:]]))
