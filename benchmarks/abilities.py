"""How many of some rosters' abilities are enforced: `python -m benchmarks.abilities FOLDER...`."""

import sys
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from vtt.files.text.problems import BadInput
from vtt.games.alternating.files.abilities.enforcing import Verdict
from vtt.games.alternating.files.abilities.grammar import read_text
from vtt.games.alternating.files.abilities.table import NamedRules
from vtt.games.alternating.files.rosters.armies import import_roster

AIMS = {"weapon": 0.9, "unit": 0.75}
SLOWEST = 3


def kind_of(verdict: Verdict) -> str:
    """Wargear, powers and stratagems count with the abilities of their unit."""
    return verdict.ability.source if verdict.ability.source in ("weapon", "detachment") else "unit"


def report(title: str, verdicts: Sequence[Verdict]) -> dict[str, float]:
    """Prints a line for each kind of ability, and returns the share of it that is enforced whole."""
    print(title)
    shares = {}
    for kind in ("weapon", "unit", "detachment"):
        if own := [verdict for verdict in verdicts if kind_of(verdict) == kind]:
            counts = Counter(verdict.enforced for verdict in own)
            shares[kind] = counts["whole"] / len(own)
            print(
                f"  {kind}: {counts['whole']} of {len(own)} whole ({shares[kind]:.1%}), of which "
                f"{sum(verdict.idle for verdict in own)} need no rule; {counts['partly']} partly; "
                f"{counts['no']} text"
            )
    return shares


def main(folders: Sequence[Path]) -> bool:
    """Prints the figures for the rosters in the folders, and returns whether they meet their aims."""
    read: list[list[Verdict]] = []
    slowest = (0.0, "")
    for path in sorted((path for folder in folders for path in folder.iterdir()), key=lambda path: path.name):
        read_text.cache_clear()
        began = time.perf_counter()
        try:
            army = import_roster(path)
        except BadInput:
            print(f"{path.name} is no roster that can be read.")
            continue
        slowest = max(slowest, (time.perf_counter() - began, f"{path.name}, {army.points:.0f} points"))
        # The player's own corrections would flatter the figures.
        army.use_table(NamedRules(own=False))
        read.append(army.verdicts)
    shares = report(f"All {len(read)} rosters", [verdict for each in read for verdict in each])
    report(f"Every third roster ({len(read[::3])})", [verdict for each in read[::3] for verdict in each])
    print(f"The slowest import took {slowest[0]:.2f} s: {slowest[1]}.")
    return slowest[0] < SLOWEST and all(shares.get(kind, 0) >= aim for kind, aim in AIMS.items())


if __name__ == "__main__":
    sys.exit(not main([Path(name) for name in sys.argv[1:]]))
