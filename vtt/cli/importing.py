"""`vtt import`: another program's file, made into one of ours."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import click

from vtt.catalogue import DEFAULT_GAME, GAMES
from vtt.cli.options import ANY_PATH, Command, json_option, output_option, write_result
from vtt.cli.streams import print_line
from vtt.engine.terrain import MILLIMETRES, LengthUnit
from vtt.files.armies.listing import holds_army
from vtt.files.documents.reading import read_document
from vtt.files.documents.saving import document_bytes
from vtt.files.game_files import game_of_roster
from vtt.files.maps.pictures import is_picture
from vtt.files.maps.universal_vtt import import_map, is_map
from vtt.files.saves.text import is_save
from vtt.files.text.problems import BadInput, Problem, bad_input
from vtt.files.user.outputs import require_other_than
from vtt.wording.language import N_, _
from vtt.wording.numbers import decimal, with_unit

_UNITS = {"mm": 1.0, "cm": MILLIMETRES["cm"]} | dict.fromkeys(
    ("in", "inch", "inches", '"', "”", "″", "po", "pouce", "pouces"), MILLIMETRES["in"]
)
_LENGTH = re.compile(r"([0-9]{1,9}(?:[.,][0-9]+)?|[.,][0-9]+)\s*(\D*)")


class Imported(NamedTuple):
    """What an import gives: the `document` to write, `facts` for `--json`, and their `summary` in words."""

    document: Mapping[str, Any]
    facts: Mapping[str, Any]
    summary: str
    warnings: list[str]


@click.command(
    "import", cls=Command, help=N_("Make an army from a roster, or a scenario from a Universal VTT map.")
)
@click.argument("file", type=ANY_PATH)
@output_option("OUT", N_("The .toml or .json file to write."))
@click.option(
    "--ruleset",
    type=click.Choice(list(GAMES)),
    default=DEFAULT_GAME,
    help=N_("The game to play on the map: alternating, if left out."),
)
@click.option("--square", metavar="LENGTH", help=N_("The side of a square of the map: 1in, if left out."))
@click.option("--shut-doors", is_flag=True, help=N_("Leave the doors of the map shut to sight."))
@json_option
def import_command(
    file: Path, output: Path, ruleset: str, square: str | None, shut_doors: bool, as_json: bool
) -> None:
    suffix = output.suffix.lower()
    if suffix not in (".toml", ".json"):
        raise click.BadParameter(_("Its name must end in .toml or .json."), param_hint="--output")
    require_other_than(output, [file])
    if not (again := _game_to_read_again(file)):
        _refuse_other_kinds(file)
    if game := again or game_of_roster(file) or _game_by_suffix(file):
        if shut_doors:
            cause = _("It is for maps. A roster becomes an army of the alternating game.")
            raise click.BadParameter(cause, param_hint="--shut-doors")
        document, facts, summary, warnings = _import_roster(file, output, game, ruleset, square)
    else:
        document, facts, summary, warnings = _import_map(file, output, ruleset, square, shut_doors)
    write_result(output, document_bytes(document, output), f"import {file.resolve().as_uri()}")
    for warning in warnings:
        click.echo(str(Problem(str(file), warning)), err=True)
    print_line(json.dumps({**facts, "warnings": warnings}) if as_json else summary)


def _game_to_read_again(file: Path) -> str | None:
    """The game of an army file whose abilities can be read again, if it is one."""
    document = read_document(file) if holds_army(file) else {}
    game = GAMES.get(str(document.get("ruleset")))
    return game.id if game and game.files().can_be_read_again(document) else None


def _game_by_suffix(file: Path) -> str | None:
    """The game whose rosters have this file's suffix, if any.

    A broken roster cannot be known by its content, and should not be told that it is no map.
    """
    suffix = file.suffix.lower()
    if is_map(file) or suffix == ".json":
        return None
    return next((game.id for game in GAMES.values() if suffix in game.files().roster_suffixes), None)


def _refuse_other_kinds(file: Path) -> None:
    """Raises `BadInput` for a picture, or a file of our own, naming it for what it is."""
    if is_map(file) or game_of_roster(file):
        return
    if is_picture(file):
        raise bad_input(str(file), _("This is a picture. Lay it under a table in the table editor."))
    try:
        own = is_save(file) or "ruleset" in read_document(file)
    except BadInput:
        return
    if own:
        raise bad_input(
            str(file), _("This is one of Sandtable’s own files. It opens as it is, with no import.")
        )


def _import_roster(file: Path, output: Path, game: str, ruleset: str, square: str | None) -> Imported:
    if square is not None or ruleset != game:
        cause = _("It is for maps. A roster becomes an army of the alternating game.")
        raise click.BadParameter(cause, param_hint="--ruleset" if square is None else "--square")
    army = GAMES[game].files().import_roster(file)
    units = [unit._asdict() for unit in army.units]
    summary = _(
        "{file} is written. Points: {points}. Units: {units}. Figures: {figures}.",
        file=output,
        points=decimal(army.points, "0.##"),
        units=len(units),
        figures=sum(unit.figures for unit in army.units),
    )
    summary += " " + _(
        "Abilities enforced: {enforced}. Partly: {partly}. Text only: {text}.", **army.abilities
    )
    facts = {"points": army.points, "units": units, "abilities": army.abilities}
    return Imported(army.document, facts, summary, army.warnings)


def _import_map(file: Path, output: Path, ruleset: str, square: str | None, shut_doors: bool) -> Imported:
    unit = GAMES[ruleset].ruleset().unit
    document, warnings = import_map(
        file,
        ruleset,
        None if square is None else _parse_length(square, unit),
        output.parent,
        shut_doors=shut_doors,
    )
    size = {key: with_unit(unit, decimal(length, "0.##")) for key, length in document["table"].items()}
    summary = _(
        "{file} is written. Table: {width} × {height}. Pieces of terrain: {count}.",
        file=output,
        count=len(document["terrain"]),
        **size,
    )
    return Imported(document, document["table"], summary, warnings)


def _parse_length(text: str, unit: LengthUnit) -> float:
    """A length such as `25mm`, converted to `unit`. A bare number is in that unit already."""
    units = {**_UNITS, "": MILLIMETRES[unit]}
    found = _LENGTH.fullmatch(text.strip().lower())
    number = float(found[1].replace(",", ".")) if found else 0
    if not found or found[2] not in units or not number:
        cause = _("“{given}” is not a length, such as 1.5, 1in, 2.5cm or 25mm.", given=text[:40])
        raise click.BadParameter(cause, param_hint="--square")
    return number * (units[found[2]] / MILLIMETRES[unit])
