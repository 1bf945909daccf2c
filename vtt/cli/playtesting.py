"""`vtt playtest`: many games between bots, and what they add up to."""

import json
import os
import secrets
import signal
import sys
import time
from collections.abc import Sequence
from pathlib import Path

import click

from vtt.bots.choosing import NAMES
from vtt.cli.options import ANY_PATH, Command, json_option, require_pygame_ce, seed_option
from vtt.cli.streams import print_line
from vtt.files.saves.text import is_save
from vtt.files.scenarios.opening import find_scenario
from vtt.files.scenarios.writing import files_of
from vtt.files.text.problems import bad_input, unknown
from vtt.files.user.folders import report_folder, save_folder
from vtt.files.user.outputs import require_other_than
from vtt.files.user.writing import copy_notice
from vtt.playtest.batch import Batch, GameRunner
from vtt.playtest.changes import LabScenario, conflict_text
from vtt.playtest.findings import Findings
from vtt.playtest.special_counts import special_rule_lines
from vtt.playtest.spreadsheet import sheet_paths
from vtt.playtest.study import LARGEST_SEED, MOST_GAMES, Study, power_text
from vtt.playtest.verdicts import (
    CAVEAT,
    NO_CHANGE,
    fault_text,
    faults_text,
    measure_cells,
    measure_headings,
    scope_text,
    time_left_text,
    verdict_text,
)
from vtt.playtest.workers import WorkerDied, cores
from vtt.wording.language import N_, _

_SECONDS_BETWEEN_LINES = 10


def _parse_bots(_context: click.Context, _option: click.Parameter, given: str) -> tuple[str, str]:
    names = [name.strip() for name in given.split(",")]
    for name in names:
        if name not in NAMES:
            raise click.BadParameter(unknown(N_("Unknown bot “{name}”."), name, NAMES))
    if len(names) != 2:
        raise click.BadParameter(_("Name two bots, in the order of the sides, as in tactical,random."))
    return names[0], names[1]


@click.command(
    "playtest", cls=Command, help=N_("Have bots play SCENARIO many times, and say what came of it.")
)
@click.argument("scenario")
@click.option(
    "--games",
    required=True,
    type=click.IntRange(1, MOST_GAMES),
    metavar="N",
    help=N_("How many games to play."),
)
@seed_option
@click.option(
    "--bots",
    default="tactical,tactical",
    callback=_parse_bots,
    metavar="NAME,NAME",
    help=N_("The bot of each side: tactical, if left out, or random."),
)
@click.option(
    "--vs",
    "variant_changes",
    multiple=True,
    metavar="CHANGE",
    help=N_(
        "Play each game again with this change: SETTING=VALUE, weapons.NAME.KEY=VALUE, "
        "profiles.NAME.KEY=VALUE, special_rules.ID=off, special_rules.ID.KEY=VALUE or a variant. "
        "It may be repeated."
    ),
)
@click.option(
    "--set",
    "baseline_changes",
    multiple=True,
    metavar="CHANGE",
    help=N_("Change the baseline, in the same way."),
)
@click.option("--mission", default="", metavar="NAME", help=N_("Lay this mission on the table first."))
@click.option(
    "--report",
    type=ANY_PATH,
    metavar="OUT.html",
    help=N_("Write a report, and a CSV of the games beside it."),
)
@click.option(
    "--replay",
    type=click.IntRange(1, MOST_GAMES),
    metavar="N",
    help=N_("Play only game N, and write it as a save."),
)
@click.option(
    "--workers",
    type=click.IntRange(1, 256),
    metavar="N",
    help=N_("How many games at a time: one for each core, if left out."),
)
@json_option
def playtest_command(
    scenario: str,
    games: int,
    seed: int | None,
    bots: tuple[str, str],
    variant_changes: Sequence[str],
    baseline_changes: Sequence[str],
    mission: str,
    report: Path | None,
    replay: int | None,
    workers: int | None,
    as_json: bool,
) -> None:
    if replay and (seed is None or replay > games):
        cause = _("It needs the --seed of the batch, and the number of one of its games.")
        raise click.BadParameter(cause, param_hint="--replay")
    for flag, changes in (("--set", baseline_changes), ("--vs", variant_changes)):
        if cause := conflict_text(changes):
            raise click.BadParameter(cause, param_hint=flag)
    if is_save(path := find_scenario(scenario)):
        raise bad_input(scenario, _("This is a save. A playtest starts from a scenario."))
    study = Study(
        LabScenario(path, mission),
        bots,
        games,
        secrets.randbelow(LARGEST_SEED) if seed is None else seed,
        baseline_changes,
        variant_changes,
    )
    if replay:
        saves = _save_round(study, replay)
        print_line(json.dumps({"saves": saves}) if as_json else "\n".join(saves))
        return
    if report:
        _require_writable(report, [*files_of(path), *map(Path, (*baseline_changes, *variant_changes))])
        require_pygame_ce()
    _print_plan(study)
    batch = Batch(study.rounds(), workers or cores(), report.parent if report else report_folder())
    show_progress(batch)
    findings = Findings(study, batch.rounds, batch.faults)
    for job, outcome in findings.faults:
        assert outcome.fault
        _print_to_stderr(f"{fault_text(job, outcome.fault)}\n{outcome.fault.traceback}")
    print_line(json.dumps(findings.data()) if as_json else _summary(findings))
    if report:
        from vtt.playtest.report.page import write_report

        for copy in write_report(findings, report):
            _print_to_stderr(copy_notice(copy))
        _print_to_stderr(
            _(
                "The report is {file}, and the games are in {sheet}.",
                file=report,
                sheet=sheet_paths(report)[-1],
            )
        )


def show_progress(batch: Batch) -> None:
    """Shows a batch's progress until it ends. Ctrl+C cancels it, and a second one ends the program."""
    live = sys.stderr.isatty()
    shown = time.monotonic()

    def cancel(_signal: int, _frame: object) -> None:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        batch.cancel()

    before = signal.signal(signal.SIGINT, cancel)
    try:
        while not batch.finished:
            time.sleep(0.05)
            if time.monotonic() - shown > (0.5 if live else _SECONDS_BETWEEN_LINES):
                shown = time.monotonic()
                line = f"{batch.done} / {batch.size} · {time_left_text(batch.seconds_left)}"
                click.echo(f"\r{line:<70}" if live else line, err=True, nl=not live)
    finally:
        signal.signal(signal.SIGINT, before)
        batch.cancel()
    line = f"{batch.done} / {batch.size}"
    _print_to_stderr(f"\r{line:<70}" if live else line)


def _print_to_stderr(words: str) -> None:
    click.echo(words, err=True)


def _print_plan(study: Study) -> None:
    """Says on standard error what is changed, and what so many games can show."""
    for heading, before, changes in (
        (_("Changed for the baseline"), (), study.baseline_changes),
        (_("Changed for the variant"), study.baseline_changes, study.variant_changes),
    ):
        for line in study.scenario.differences(before, changes):
            _print_to_stderr(f"{heading} · {line}")
    if study.variant_changes_nothing:
        _print_to_stderr(_(NO_CHANGE))
    _print_to_stderr(power_text(study.games, paired=bool(study.variant_changes)))


def _require_writable(report: Path, sources: Sequence[Path]) -> None:
    """Raises `BadInput` if the report or its CSV could not be written, or would replace a source.

    It is asked before the games, so that none is played in vain.
    """
    if not report.name or report.suffix.lower() == ".csv":
        raise bad_input(str(report), _("Give the report a name that ends in .html."))
    for path in (report, *sheet_paths(report)):
        there = next(each for each in (path, *path.absolute().parents) if os.path.exists(each))
        # What exists must be the file itself, or a folder above it.
        in_the_way = os.path.isdir(there) if there == path else not os.path.isdir(there)
        if in_the_way or not os.access(there, os.W_OK):
            raise bad_input(str(path), _("No file can be written there."))
        require_other_than(path, sources)


def _save_round(study: Study, number: int) -> list[str]:
    """Plays game `number` under each set of rules, and returns the paths of the saves."""
    runner = GameRunner()
    try:
        return [str(runner.save(job, save_folder())) for job in study.round(number)]
    except WorkerDied as death:
        raise bad_input("--replay", _("It could not be saved: {reason}", reason=death.output)) from death
    finally:
        runner.close()


def _summary(findings: Findings) -> str:
    """The findings as plain text, with a table of the measures."""
    rows = [measure_headings(findings), *map(measure_cells, findings.measures)] if findings.pairs else []
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    table = ["  ".join(map(str.ljust, cells, widths)).rstrip() for cells in rows]
    errors = [faults_text(len(findings.faults))] if findings.faults else []
    if special := special_rule_lines(findings):
        table += ["", _("How often each special rule came into play"), *special]
    return "\n".join([scope_text(findings), verdict_text(findings), *errors, "", *table, "", _(CAVEAT)])
