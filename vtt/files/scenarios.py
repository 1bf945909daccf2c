"""Finding and opening scenarios."""

from pathlib import Path

from vtt.files.documents import read_document
from vtt.files.folders import scenario_folder
from vtt.files.forms import FORMAT
from vtt.files.problems import UNREADABLE, BadInput, Problem, bad_input, failure, unknown
from vtt.files.skirmishes import build_skirmish
from vtt.rulesets.action_points import ACTION_POINTS
from vtt.rulesets.action_points.skirmish import Skirmish
from vtt.shipped import ASSETS
from vtt.wording.language import N_, _


def _scenarios_in(folder: Path) -> list[Path]:
    try:
        return sorted(filter(_is_scenario, folder.iterdir()))
    except OSError:
        return []


def _is_scenario(path: Path) -> bool:
    """A broken one counts if it is named like one, so that its author is told what is wrong."""
    # Editors and file managers leave hidden files and backups beside the real ones.
    if path.name.startswith((".", "#")) or path.name.endswith(("~", ".bak")) or not path.is_file():
        return False
    try:
        return path.suffix.lower() in (".toml", ".json") or "ruleset" in read_document(path)
    except BadInput:
        return False


def shipped_scenarios() -> dict[str, Path]:
    """By name. A file's number only sets its place in the list."""
    return {path.stem.partition("-")[2]: path for path in _scenarios_in(ASSETS / "scenarios")}


def own_scenarios() -> list[Path]:
    return _scenarios_in(scenario_folder())


def find_scenario(name: str) -> Path:
    """A file, or else a shipped scenario. Raises `BadInput`."""
    shipped = shipped_scenarios()
    try:
        if Path(name).is_file() or (name not in shipped and Path(name).exists()):
            return Path(name)
    except OSError as error:
        raise failure(name, UNREADABLE, error) from error
    if name not in shipped:
        cause = unknown(
            N_("There is no such file, and no shipped scenario of that name."), name, list(shipped)
        )
        raise BadInput([Problem("", cause)], name)
    return shipped[name]


def open_scenario(path: Path) -> Skirmish:
    """Its opening position. Raises `BadInput`."""
    try:
        document = read_document(path)
        version, ruleset = document.get("format", FORMAT), document.get("ruleset", ACTION_POINTS.id)
        if isinstance(version, int) and version != FORMAT:
            cause = _("This version reads format {known}, not format {given}.", known=FORMAT, given=version)
            raise bad_input("format", cause)
        if ruleset != ACTION_POINTS.id:
            raise bad_input("ruleset", unknown(N_("Unknown ruleset “{name}”."), ruleset, [ACTION_POINTS.id]))
        return build_skirmish(document, path.stem)
    except BadInput as error:
        raise BadInput(error.problems, str(path)) from error
