"""Players' own rosters, which are not part of the project."""

import csv
from pathlib import Path

import pytest

from tests.games.alternating.files.rosters.games import opening, played
from tests.games.alternating.files.rosters.kit import as_json, fen_host, saved
from vtt.games.alternating.files.rosters.armies import import_roster
from vtt.games.alternating.files.rosters.reading import read_plain

SAMPLES = Path(__file__).parents[6] / "shared" / "samples"


def lean(value):
    """As New Recruit writes it, with nothing that is empty."""
    if isinstance(value, dict):
        return {key: lean(item) for key, item in value.items() if item}
    return [lean(item) for item in value] if isinstance(value, list) else value


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("rosters/[89]e-*")), ids=lambda path: path.name)
def test_a_sample_gives_its_listed_units_as_xml_and_as_json(path, tmp_path):
    with (SAMPLES / "roster-units.tsv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["file"] == path.name]
    if not rows:
        pytest.skip("it is empty")
    army = import_roster(path)
    expected = [(row["unit"], float(row["points"]), int(row["figures"])) for row in rows]
    assert [(unit.name, unit.form["points"], unit.figures) for unit in army.units] == expected
    assert import_roster(saved(tmp_path, as_json(lean(read_plain(path))))).document() == army.document()


def test_bots_play_an_imported_army_to_the_end(tmp_path):
    army = import_roster(saved(tmp_path, fen_host()))
    end, _decisions = played(opening([army, army], tmp_path, turns=1), ("random", "random"))
    assert (len(end.figures), bool(end.result)) == (12, True)
