"""Seeded tactical games of one scenario, timed: `python timed_games.py SCENARIO`.

`benchmarks.special_rules` runs it in a process of its own, on this checkout or on an older one. Its input is
pickled: the special rules that replace the scenario's, and then a seed for each game. It prints each game's
seconds and decisions.
"""

import pickle
import sys
import time
from dataclasses import replace
from io import BufferedReader, FileIO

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
    orders = BufferedReader(FileIO(sys.stdin.fileno()))
    start, rules = open_scenario(find_scenario(sys.argv[1])), pickle.load(orders)
    if hasattr(start, "special_rules"):
        start = replace(start, special_rules=rules)
    while orders.peek():
        seed, began = pickle.load(orders), time.process_time()
        decisions = decisions_of(start, seed)
        print(time.process_time() - began, decisions, flush=True)


if __name__ == "__main__":
    main()
