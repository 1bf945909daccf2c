import json

import pytest

from tests.games.alternating.files.rosters.kit import ability, fen_host, line, model, roster, saved
from vtt.files.documents.reading import read_document
from vtt.games.alternating.files.rosters.bases import Size, corrections_file, read_corrections, remember


@pytest.mark.parametrize("name", ["army.toml", "army.JSON"])
def test_a_roster_becomes_an_army_that_only_a22_refuses(vtt, tmp_path, name):
    result = vtt("import", saved(tmp_path, fen_host(), "list"), "-o", tmp_path / name, "--json")
    facts = json.loads(result.stdout)
    assert (facts["points"], facts["units"]) == (
        134.5,
        [{"name": "Waders", "points": 44.5, "figures": 5}, {"name": "Barge", "points": 90, "figures": 1}],
    )
    assert "Waders: The base of Wader is a guess: 32 mm round." in facts["warnings"]
    assert all(warning in result.stderr for warning in facts["warnings"])
    assert [line[-5:] for line in vtt("check", tmp_path / name).stderr.splitlines()] == ["(A22)"] * 2


def test_the_command_uses_corrected_bases(vtt, tmp_path):
    remember({"Marsh Folk / Wader": Size("oval", 60, 35)})
    result = vtt("import", saved(tmp_path, fen_host()), "-o", tmp_path / "army.toml")
    assert read_document(tmp_path / "army.toml")["profiles"]["wader-w-reed-gun"]["base"] == {"oval": [60, 35]}
    assert "base of Wader is" not in result.stderr


def test_damaged_corrections_are_reported_and_never_lost(vtt, tmp_path):
    corrections_file().parent.mkdir(parents=True, exist_ok=True)
    corrections_file().write_text("{oops")
    assert "cannot be read" in vtt("import", saved(tmp_path, fen_host()), "-o", tmp_path / "a.toml").stderr
    remember({"a": Size("round", 40, 40)})
    assert read_corrections() == {"a": Size("round", 40, 40)}
    assert corrections_file().with_suffix(".json.bak").read_text() == "{oops"


@pytest.mark.parametrize(
    ("content", "options", "code", "cause"),
    [
        (roster(), (), 1, "no units"),
        ("junk", (), 1, "not a roster"),
        (fen_host(), ("--square", 2), 2, "maps"),
    ],
)
def test_a_refusal_writes_nothing(vtt, tmp_path, content, options, code, cause):
    result = vtt("import", saved(tmp_path, content), "-o", tmp_path / "army.toml", *options)
    assert (result.exit_code, cause in result.stderr, (tmp_path / "army.toml").exists()) == (
        code,
        True,
        False,
    )


def test_a_roster_given_for_a_scenario_is_pointed_to_import(vtt, tmp_path):
    assert "This is a roster" in vtt("check", saved(tmp_path, fen_host())).stderr


def test_a_warning_names_its_unit_once(vtt, tmp_path):
    kite = model("Kite", line("Kite"), ability("It hums."), points=50, keywords=["Vehicle"])
    result = vtt("import", saved(tmp_path, roster(kite)), "-o", tmp_path / "army.toml", "--json")
    assert "Kite: “Knack” is kept as text." in json.loads(result.stdout)["warnings"]
