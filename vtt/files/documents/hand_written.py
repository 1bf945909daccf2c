"""A hand-written file with the files that it names, and all its faults at once, each on its line."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from vtt.catalogue import GAMES
from vtt.files.armies.duplicate_names import duplicate_names
from vtt.files.armies.finding import find_army
from vtt.files.documents.forms import require_format, validated
from vtt.files.documents.kinds import Kind, form_of, kind_and_game, kind_of
from vtt.files.documents.reading import read_document
from vtt.files.documents.references import dangling_references, respell_references, strings_at
from vtt.files.scenarios.variant_references import find_variant
from vtt.files.text.normalise import normalised
from vtt.files.text.parsing import with_line_numbers
from vtt.files.text.problems import BadInput, Problem, is_typo_for, key_path
from vtt.files.text.records import overlaid, parsed, plain

# By the place that names each. A file that cannot be had is its error.
_Companions = Mapping[str, tuple[Path, dict[str, Any]] | BadInput]

_MOST_DANGLING = 100


@contextmanager
def reading(path: Path) -> Iterator[Mapping[str, Any]]:
    """Reads a file, and gives its normalised document to a `with` block.

    A `BadInput` raised in the block gains the faults that it hid, and their lines.
    """
    try:
        document = read_document(path)
        require_format(document)
    except BadInput as error:
        raise BadInput(error.problems, str(path)) from error
    companions = _companions(document, path)
    if companions:
        respell_references(document, _documents(companions))
    try:
        yield document
    except BadInput as error:
        problems = list(error.problems)
        # A fault with no place is about the whole file, which may not even be of the kind wanted.
        if all(problem.place for problem in problems):
            problems = _with_hidden(problems, document, companions)
        raise BadInput(with_line_numbers(problems, path), str(path)) from error


def _companions(document: Mapping[str, Any], path: Path) -> _Companions:
    """The variant and the armies that a scenario names, each read or else its error."""
    companions: dict[str, tuple[Path, dict[str, Any]] | BadInput] = {}
    for keys, _holder, name in islice(strings_at(document, "variant", "sides.*.army"), 3):
        try:
            file = find_variant(name, path) if keys[0] == "variant" else find_army(name, path)
            companions[key_path(keys)] = file, read_document(file)
        except BadInput as error:
            companions[key_path(keys)] = error
    return companions


def _documents(companions: _Companions) -> list[dict[str, Any]]:
    return [companion[1] for companion in companions.values() if not isinstance(companion, BadInput)]


def _with_hidden(known: list[Problem], document: Mapping[str, Any], companions: _Companions) -> list[Problem]:
    """The `known` problems, and the others that the document and the files that it names have."""
    if "ruleset" not in document and any(is_typo_for(key, "ruleset") for key in document):
        # The form names the slip, which says more than that the key is missing.
        known = [problem for problem in known if problem.place != "ruleset"]
    places, others = {problem.place for problem in known}, _documents(companions)
    hidden = _faults(document, others if len(others) == len(companions) else None)
    for place, companion in companions.items():
        if isinstance(companion, BadInput):
            if not any(other.startswith(place) for other in places):
                hidden += [Problem(place, str(problem)) for problem in companion.problems]
            continue
        file, inner = companion
        within = str(Problem(place, file.name))
        kind = kind_and_game(inner)
        if kind and kind[0] == place.rpartition(".")[2]:
            # Those that are known already give way to the same with their lines.
            faults = _faults(inner, [])
            plain_ones = {Problem(within, str(problem)) for problem in faults}
            known = [problem for problem in known if problem not in plain_ones]
            hidden += [Problem(within, str(problem)) for problem in with_line_numbers(faults, file)]
            places.discard(within)
    return list(dict.fromkeys([*known, *(problem for problem in hidden if problem.place not in places)]))


def _faults(document: Mapping[str, Any], companions: list[dict[str, Any]] | None) -> list[Problem]:
    """The problems that are faults whatever else is wrong.

    With `companions` unknown, no reference is judged.
    """
    if kind := kind_and_game(document):
        return _faults_as(kind, document, companions)
    # With no game named that it knows, the file is judged by the one that it fits best.
    trials = []
    for kind in ((kind_of(document), ruleset) for ruleset in GAMES):
        normal = normalised(document, form_of(*kind), kind[1])
        respell_references(normal, companions or ())
        trials.append(_faults_as(kind, normal, companions))
    return min(trials, key=len)


def _faults_as(
    kind: tuple[Kind, str], document: Mapping[str, Any], companions: list[dict[str, Any]] | None
) -> list[Problem]:
    problems = list(islice(duplicate_names(document), _MOST_DANGLING))
    try:
        validated(form_of(*kind), document)
    except BadInput as error:
        problems += error.problems
    if kind[0] != "army" and isinstance(rules := document.get("rules"), dict):
        standard = GAMES[kind[1]].ruleset().standard_rules
        try:
            parsed(type(standard), overlaid(plain(standard), rules), ["rules"])
        except BadInput as error:
            problems += error.problems
    if companions is not None:
        problems += islice(dangling_references(document, companions), _MOST_DANGLING)
    return problems
