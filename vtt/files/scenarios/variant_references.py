"""A scenario that names a variant."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from vtt.files.documents.reading import read_document
from vtt.files.scenarios.variants import build_variant, own_variants, shipped_variants
from vtt.files.text.problems import BadInput, Problem, bad_input, unknown
from vtt.files.text.records import overlaid
from vtt.files.text.relative_paths import find_beside, matching_name
from vtt.wording.language import N_


def with_variant(scenario: Mapping[str, Any], source: Path) -> Mapping[str, Any]:
    """The scenario with its variant's `rules`, `kinds` and `special_rules` beneath its own.

    Raises `BadInput`.
    """
    name, place = scenario.get("variant"), "variant"
    # The scenario's own form says what is wrong with any other value.
    if not name or not isinstance(name, str):
        return scenario
    try:
        path = find_variant(name, source)
        place = str(Problem(place, path.name))
        document = read_document(path)
        build_variant(document, path.stem, scenario["ruleset"])
    except BadInput as error:
        raise BadInput([Problem(place, str(problem)) for problem in error.problems]) from error
    return overlaid(
        {key: document[key] for key in ("rules", "kinds", "special_rules") if key in document}, scenario
    )


def find_variant(name: str, scenario: Path) -> Path:
    """The variant file of that name: beside the scenario, shipped, or the player's own. Raises `BadInput`."""
    if path := find_beside(name, scenario, N_("A variant file must be in the scenario’s own folder.")):
        return path
    # A shipped one wins, so that a scenario that names it plays alike on every machine.
    known = {path.stem: path for path in own_variants()} | shipped_variants()
    name = matching_name(name, list(known))
    if name not in known:
        cause = N_("There is no file “{name}” beside the scenario, and no variant of that name.")
        raise bad_input("", unknown(cause, name, list(known)))
    return known[name]
