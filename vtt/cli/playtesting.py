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
from vtt.cli.streams import say
from vtt.files.saves.text import is_save
from vtt.files.scenarios.opening import find_scenario
from vtt.files.scenarios.writing import files_of
from vtt.files.text.problems import bad_input, unknown
from vtt.files.user.folders import report_folder, save_folder
from vtt.files.user.outputs import require_other_than
from vtt.files.user.writing import copy_notice
from vtt.playtest.batch import Batch, Hand
from vtt.playtest.changes import Scenario, overridden
from vtt.playtest.findings import Findings
from vtt.playtest.spreadsheet import sheet_paths
from vtt.playtest.study import LARGEST_SEED, MOST_GAMES, Study, power_text
from vtt.playtest.verdicts import (
    CAVEAT,
    IDLE,
    fault_text,
    faults_text,
    headings,
    row,
    scope,
    time_left_text,
    verdict,
)
from vtt.playtest.workers import Died, cores
from vtt.wording.language import N_, _

_SECONDS_BETWEEN_LINES = 10


def _bots(_context: click.Context, _option: click.Parameter, given: str) -> tuple[str, str]:
    names = [name.strip() for name in given.split(",")]
    for name in (name for name in names if name not in NAMES):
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
    callback=_bots,
    metavar="NAME,NAME",
    help=N_("The bot of each side: tactical, if left out, or random."),
)
@click.option(
    "--vs",
    "against",
    multiple=True,
    metavar="CHANGE",
    help=N_(
        "Play each game again with this change: SETTING=VALUE, weapons.NAME.KEY=VALUE, "
        "profiles.NAME.KEY=VALUE or a variant. It may be repeated."
    ),
)
@click.option(
    "--set", "settings", multiple=True, metavar="CHANGE", help=N_("Change the baseline, in the same way.")
)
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
    against: Sequence[str],
    settings: Sequence[str],
    report: Path | None,
    replay: int | None,
    workers: int | None,
    as_json: bool,
) -> None:
    if replay and (seed is None or replay > games):
        cause = _("It needs the --seed of the batch, and the number of one of its games.")
        raise click.BadParameter(cause, param_hint="--replay")
    for flag, changes in (("--set", settings), ("--vs", against)):
        if cause := overridden(changes):
            raise click.BadParameter(cause, param_hint=flag)
    if is_save(path := find_scenario(scenario)):
        raise bad_input(scenario, _("This is a save. A playtest starts from a scenario."))
    study = Study(
        Scenario(path),
        bots,
        games,
        secrets.randbelow(LARGEST_SEED) if seed is None else seed,
        settings,
        against,
    )
    if replay:
        saves = _replayed(study, replay)
        say(json.dumps({"saves": saves}) if as_json else "\n".join(saves))
        return
    if report:
        _require_writable(report, [*files_of(path), *map(Path, (*settings, *against))])
        require_pygame_ce()
    _announce(study)
    batch = Batch(study.rounds(), workers or cores(), report.parent if report else report_folder())
    follow(batch)
    findings = Findings(study, batch.rounds, batch.faults)
    for fixture, outcome in findings.faults:
        assert outcome.fault
        _warn(f"{fault_text(fixture, outcome.fault)}\n{outcome.fault.traceback}")
    say(json.dumps(findings.data()) if as_json else _summary(findings))
    if report:
        from vtt.playtest.report.page import write_report

        for copy in write_report(findings, report):
            _warn(copy_notice(copy))
        _warn(
            _(
                "The report is {file}, and the games are in {sheet}.",
                file=report,
                sheet=sheet_paths(report)[-1],
            )
        )


def follow(batch: Batch) -> None:
    """Shows its progress until it ends. Ctrl+C cancels it, and a second one ends the program."""
    live, shown = sys.stderr.isatty(), time.monotonic()

    def cancel(_signal: int, _frame: object) -> None:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        batch.cancel()

    before = signal.signal(signal.SIGINT, cancel)
    try:
        while not batch.finished:
            time.sleep(0.05)
            if time.monotonic() - shown > (0.5 if live else _SECONDS_BETWEEN_LINES):
                line, shown = (
                    f"{batch.done} / {batch.size} · {time_left_text(batch.seconds_left)}",
                    time.monotonic(),
                )
                click.echo(f"\r{line:<70}" if live else line, err=True, nl=not live)
    finally:
        signal.signal(signal.SIGINT, before)
        batch.cancel()
    _warn("\r" * live + f"{batch.done} / {batch.size}".ljust(70 * live))


def _warn(words: str) -> None:
    click.echo(words, err=True)


def _announce(study: Study) -> None:
    for heading, before, changes in (
        (_("Changed for the baseline"), (), study.settings),
        (_("Changed for the variant"), study.settings, study.against),
    ):
        for line in study.scenario.differences(before, changes):
            _warn(f"{heading} · {line}")
    if study.idle:
        _warn(_(IDLE))
    _warn(power_text(study.games, paired=bool(study.against)))


def _require_writable(report: Path, sources: Sequence[Path]) -> None:
    """Before the games, so that none is played in vain."""
    if not report.name or report.suffix.lower() == ".csv":
        raise bad_input(str(report), _("Give the report a name that ends in .html."))
    for path in (report, *sheet_paths(report)):
        there = next(each for each in (path, *path.absolute().parents) if os.path.exists(each))
        if os.path.isdir(there) == (there == path) or not os.access(there, os.W_OK):
            raise bad_input(str(path), _("No file can be written there."))
        require_other_than(path, sources)


def _replayed(study: Study, number: int) -> list[str]:
    hand = Hand()
    try:
        return [str(hand.save(fixture, save_folder())) for fixture in study.round(number)]
    except Died as death:
        raise bad_input("--replay", _("It could not be saved: {reason}", reason=death.last_words)) from death
    finally:
        hand.close()


def _summary(findings: Findings) -> str:
    rows = [headings(findings), *map(row, findings.measures)] if findings.pairs else []
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    table = ["  ".join(map(str.ljust, cells, widths)).rstrip() for cells in rows]
    errors = [faults_text(len(findings.faults))] if findings.faults else []
    return "\n".join([scope(findings), verdict(findings), *errors, "", *table, "", _(CAVEAT)])
