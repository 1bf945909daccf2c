"""Finding and opening scenarios."""

from pathlib import Path

from vtt.files.documents import read_document
from vtt.files.folders import scenario_folder
from vtt.files.forms import FORMAT
from vtt.files.problems import BadInput, Problem, bad_input, unknown
from vtt.files.skirmishes import build_skirmish
from vtt.rulesets.action_points import ACTION_POINTS
from vtt.rulesets.action_points.skirmish import Skirmish
from vtt.shipped import ASSETS
from vtt.wording.language import N_, _


def _scenarios_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("*") if path.suffix.lower() in (".toml", ".json"))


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
        raise BadInput(
            [Problem("", _("The file cannot be read: {reason}.", reason=error.strerror))], name
        ) from error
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
