"""Finding and opening scenarios."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from vtt.catalogue import GAMES
from vtt.engine.position import Position
from vtt.files.armies.finding import is_army, ruleset_of_army, shipped_armies
from vtt.files.documents.hand_written import reading
from vtt.files.documents.reading import read_document
from vtt.files.game_files import Brought, GameFiles
from vtt.files.maps.pictures import is_picture, with_picture
from vtt.files.scenarios.plans import plans_of
from vtt.files.scenarios.tables import ProblemCollector
from vtt.files.scenarios.variant_references import with_variant
from vtt.files.scenarios.variants import Variant, build_variant, is_variant, shipped_variants
from vtt.files.text.problems import UNREADABLE, BadInput, Problem, bad_input, file_error, unknown
from vtt.files.text.titles import title_of
from vtt.files.user.folders import files_in, scenario_folder
from vtt.shipped import ASSETS
from vtt.wording.language import N_, _
from vtt.wording.numbers import suggestion


def _is_scenario(path: Path) -> bool:
    """Whether a file in the player's folder is listed as a scenario.

    A broken one counts if it is named like one, so that its author is told what is wrong.
    """
    named_so = path.suffix.lower() in (".toml", ".json")
    if is_picture(path):
        return False
    try:
        document = read_document(path)
    except BadInput:
        return named_so
    return (named_so or "ruleset" in document) and not (is_army(document) or is_variant(document))


def shipped_scenarios() -> dict[str, Path]:
    """The files of the scenarios that come with the product, by name.

    A file's number only sets its place in the list.
    """
    return {path.stem.partition("-")[2]: path for path in sorted((ASSETS / "scenarios").glob("[0-9]*.toml"))}


def own_scenarios() -> list[Path]:
    """The scenario files in the player's folder."""
    return list(filter(_is_scenario, files_in(scenario_folder())))


def find_scenario(name: str, *, or_army: bool = False) -> Path:
    """The file at that path, or else the shipped scenario of that name.

    With `or_army`, shipped armies and variants count too. Raises `BadInput`.
    """
    shipped = shipped_scenarios()
    if or_army:
        shipped |= shipped_armies() | shipped_variants()
    try:
        if Path(name).is_file() or (name not in shipped and Path(name).exists()):
            return Path(name)
    except OSError as error:
        raise file_error(name, UNREADABLE, error) from error
    if name not in shipped:
        cause = unknown(
            N_("There is no such file, and no shipped scenario of that name."), name, list(shipped)
        )
        raise BadInput([Problem("", cause)], name)
    return shipped[name]


def open_scenario(path: Path, *, illegal_lists: bool = False) -> Position:
    """The opening position of a scenario file.

    `illegal_lists` leaves A22 to a muster screen. Raises `BadInput`.
    """
    with reading(path) as document:
        _require_scenario(document)
        return build_scenario(document, path, illegal_lists=illegal_lists)


def read_scenario(path: Path) -> Mapping[str, Any]:
    """The document of a scenario file, without the files that it names. Raises `BadInput`."""
    with reading(path) as document:
        _require_scenario(document)
        return document


def _require_scenario(document: Mapping[str, Any]) -> None:
    if is_army(document):
        raise bad_input("", _("This is an army, or a scenario with no “table” and no “sides”."))
    if is_variant(document):
        raise bad_input("", _("This is a variant, or a scenario with no “table” and no “sides”."))


def check_file(path: Path) -> Position | Variant:
    """A scenario's opening position, an army beside an empty table, or a variant. Raises `BadInput`."""
    with reading(path) as document:
        if is_variant(document):
            return build_variant(document, title_of(path))
        return build_any_army(document, path) if is_army(document) else build_scenario(document, path)


def build_any_army(
    document: Mapping[str, Any],
    path: Path,
    *,
    illegal_lists: bool = False,
    lenient: ProblemCollector | None = None,
) -> Position:
    """An army of any game, as the first side of an empty table.

    Raises `BadInput`, or tells `lenient` what it can.
    """
    return _files_of(ruleset_of_army(document)).build_army(document, path, lenient, illegal_lists)


def build_scenario(
    document: Mapping[str, Any],
    path: Path,
    *,
    illegal_lists: bool = False,
    lenient: ProblemCollector | None = None,
    brought: Brought = (None, None),
) -> Position:
    """The opening position of a scenario's document, whose file is `path`.

    Raises `BadInput`. Faults that still leave a position go to `lenient` instead, if it is given.
    """
    if "plans" in document:
        # Only for its faults: play ignores them.
        plans_of(document)
    files = _files_of(document.get("ruleset"))
    completed = with_picture(with_variant(document, path), path.parent)
    position = files.build_scenario(completed, path, lenient, brought, illegal_lists)
    # The rules that only its variant has go with that variant.
    own = document.get("special_rules", {})
    rules = (
        replace(r, source="variant") if r.source == "scenario" and r.id not in own else r
        for r in position.special_rules
    )
    return replace(position, special_rules=tuple(rules)) if position.special_rules else position


def _files_of(ruleset: object) -> GameFiles:
    """The `GameFiles` of the game that a document names. Raises `BadInput` if it names none."""
    if ruleset is None:
        raise bad_input("ruleset", _("This key is required.") + " " + suggestion("", list(GAMES)))
    if not isinstance(ruleset, str) or ruleset not in GAMES:
        raise bad_input("ruleset", unknown(N_("Unknown ruleset “{name}”."), ruleset, list(GAMES)))
    return GAMES[ruleset].files()
