"""`python -m benchmarks.routes`: how safe the safest route is, and how long it takes.

Judging 200 rival routes in each of 200 positions takes about an hour, and does not depend on the search.
So `--rivals FILE` keeps their best figures from one run to the next.
"""

import argparse
import json
import random
import statistics
import time
from pathlib import Path

from benchmarks.route_cases import GAMES, Case, case_of, tries

# In chance of arriving: how far below the best rival still counts as level with it.
MARGIN = 0.02


def best_rival(case: Case, count: int, seed: int) -> float:
    """The best chance of arriving among so many random and hand-like routes."""
    evaluator, best = case.evaluator(), 0.0
    for waypoints in tries(case, count, random.Random(seed)):
        if (run := evaluator.shortest(waypoints)) and case.reached_by(run):
            best = max(best, run.arrives)
        if best > 0.9995:
            break
    return best


def safest(case: Case) -> tuple[float, float]:
    """The safest route's chance of arriving, and the seconds from nothing worked out to its odds."""
    began = time.process_time()
    run = case.evaluator().safest(case.goal)
    return run.arrives if run and case.reached_by(run) else 0, time.process_time() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=200)
    parser.add_argument("--routes", type=int, default=200)
    parser.add_argument("--rivals", type=Path)
    options = parser.parse_args()
    known = json.loads(options.rivals.read_text()) if options.rivals and options.rivals.exists() else {}
    gains, seconds = list[float](), list[float]()
    for seed in range(options.positions):
        case, key = case_of(seed), f"{seed} {options.routes}"
        if key not in known:
            known[key] = best_rival(case, options.routes, seed)
            if options.rivals:
                options.rivals.write_text(json.dumps(known))
        chance, took = safest(case)
        gains.append(chance - known[key])
        seconds.append(took)
        if gains[-1] < -MARGIN:
            print(f"position {seed}, {case.name}: {chance:.0%} against {known[key]:.0%}")
    for first, game in enumerate(GAMES):
        own, times = gains[first::2], sorted(seconds[first::2])
        print(
            f"{game}: within 2 points in {sum(gain >= -MARGIN for gain in own)} of {len(own)}, "
            f"better by over 2 in {sum(gain > MARGIN for gain in own)}, "
            f"mean gain {100 * statistics.mean(own):.1f}; "
            f"median {statistics.median(times):.2f} s, worst {times[-1]:.2f} s, "
            f"{sum(took > 1 for took in times)} over 1 s"
        )


if __name__ == "__main__":
    main()
