"""The games of a study as CSV, one to a row. Its headings are the same in every language."""

import csv
import io
from collections.abc import Sequence
from pathlib import Path

from babel.numbers import get_decimal_symbol

from vtt.playtest.findings import Findings
from vtt.playtest.jobs import GameJob, Outcome
from vtt.playtest.scorer import CAUSES
from vtt.wording.language import language

_FIRST_COLUMNS = "game rules dice_seed bot_seed result winner went_first turns decisions wiped_out"


def sheet_paths(report: Path) -> list[Path]:
    """The CSV files beside a report: one with commas and, in some languages, one with semicolons.

    Where the decimal sign is a comma, a spreadsheet would put all of the first in one column.
    """
    paths = [report.with_suffix(".csv"), report.with_name(f"{report.stem}-excel.csv")]
    return paths if get_decimal_symbol(language()) == "," else paths[:1]


def games_csv(findings: Findings, separator: str = ",") -> bytes:
    """The CSV file of a study: a row of headings, and a row for each game."""
    sides = list(findings.sides)
    text = io.StringIO()
    heads = [*_FIRST_COLUMNS.split(), *(f"score_{side}" for side in sides)]
    heads += [*(f"lost_{side}_{cause}" for side in sides for cause in CAUSES), "error", "save"]
    heads += [f"special_{rule}" for rule in findings.special_rules]
    counted = [
        [rule for rule in findings.special_rules if sample.special_uses(rule) is not None]
        for sample in findings.samples
    ]
    writer = csv.DictWriter(text, heads, delimiter=separator)
    writer.writeheader()
    for played in findings.rounds:
        for job, outcome in played:
            row = _row(job, outcome, counted[job.variant])
            writer.writerow({key: _defused(value) for key, value in row.items()})
    content = text.getvalue()
    # Without the mark, spreadsheets take UTF-8 for a local encoding.
    return content.encode("utf-8" if content.isascii() else "utf-8-sig", errors="replace")


def _row(job: GameJob, outcome: Outcome, special: Sequence[str]) -> dict[str, object]:
    """One game's cells. `special` are the ids of the special rules that are counted in it."""
    rules = "variant" if job.variant else "baseline"
    row = {
        "game": job.number,
        "rules": rules,
        "dice_seed": job.dice_seed,
        "bot_seed": job.bot_seed,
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
        **{f"special_{rule}": tally.special[rule] for rule in special},
    }


def _defused(value: object) -> object:
    """The value, behind an apostrophe if a spreadsheet would run it as a formula."""
    if value is None or isinstance(value, int):
        return value
    return f"'{value}" if str(value).lstrip().startswith(("=", "+", "-", "@")) else value
