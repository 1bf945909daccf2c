"""Seeded tactical games of one scenario, timed: `python timed_games.py SCENARIO GAMES`.

`benchmarks.special_rules` runs it in a process of its own, on this checkout or on an older one. The scenario's
special rules give way to those that are pickled on its input. It prints seconds and decisions.
"""

import pickle
import sys
import time
from dataclasses import replace

from vtt.bots.choosing import bot_for, consult
from vtt.catalogue import ruleset_of
from vtt.engine.game import Game
from vtt.engine.position import Position
from vtt.files.scenarios.opening import find_scenario, open_scenario


def decisions_of(start: Position, seed: int) -> int:
    """Plays one game, and counts its decisions."""
    game, number = Game.new(ruleset_of(start), start, seed).resumed()[0], 0
    bots = {side: bot_for(start, "tactical") for side in start.setup.side}
    while game.decision:
        game = game.apply(consult(bots[game.decision.side], game, seed, number).order)[0]
        number += 1
    return number


def main() -> None:
    start, rules = open_scenario(find_scenario(sys.argv[1])), pickle.load(sys.stdin.buffer)
    if hasattr(start, "special_rules"):
        start = replace(start, special_rules=rules)
    began = time.process_time()
    decisions = sum(decisions_of(start, seed) for seed in range(int(sys.argv[2])))
    print(time.process_time() - began, decisions)


if __name__ == "__main__":
    main()
