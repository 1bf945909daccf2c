"""The games of a study as CSV, one to a row. Its headings are the same in every language."""

import csv
import io

from vtt.playtest.findings import Findings
from vtt.playtest.fixtures import Fixture, Outcome
from vtt.playtest.scorer import CAUSES

_FIXED = "game rules dice_seed bot_seed result winner went_first turns decisions wiped_out"


def games_csv(findings: Findings) -> str:
    sides, text = list(findings.sides), io.StringIO()
    heads = [*_FIXED.split(), *(f"score_{side}" for side in sides)]
    heads += [*(f"lost_{side}_{cause}" for side in sides for cause in CAUSES), "error", "save"]
    writer = csv.DictWriter(text, heads)
    writer.writeheader()
    for played in findings.rounds:
        for fixture, outcome in played:
            writer.writerow({key: _inert(value) for key, value in _row(fixture, outcome).items()})
    return text.getvalue()


def _row(fixture: Fixture, outcome: Outcome) -> dict[str, object]:
    rules = "variant" if fixture.variant else "baseline"
    row = {
        "game": fixture.number,
        "rules": rules,
        "dice_seed": fixture.dice_seed,
        "bot_seed": fixture.bot_seed,
    }
    if fault := outcome.fault:
        return row | {"result": "error", "decisions": fault.decision, "error": fault.kind, "save": fault.save}
    tally = outcome.tally
    return {
        **row,
        "result": "win" if outcome.winner else "draw",
        "winner": outcome.winner,
        "went_first": tally.first,
        "turns": outcome.turns,
        "decisions": outcome.decisions,
        "wiped_out": int(outcome.wiped_out),
        **{f"score_{side}": points for side, points in outcome.score.items()},
        **{f"lost_{side}_{cause}": tally.losses[side, cause] for side in outcome.score for cause in CAUSES},
    }


def _inert(value: object) -> object:
    """A spreadsheet would run a name that starts like a formula."""
    if value is None or isinstance(value, int):
        return value
    return f"'{value}" if str(value).lstrip().startswith(("=", "+", "-", "@")) else value
