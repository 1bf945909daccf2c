"""Likely slips in a hand-written file get the message that cures them."""

import json

import pytest

from tests.files.samples import GONE, ambush, clash, written
from vtt.files.armies.duplicate_names import with_distinct_names
from vtt.files.armies.finding import shipped_armies
from vtt.files.scenarios.opening import check_file
from vtt.files.text.problems import BadInput


def problems(tmp_path, text):
    (path := tmp_path / "army.toml").write_text(text, "utf-8")
    with pytest.raises(BadInput) as refusal:
        check_file(path)
    return refusal.value.problems


@pytest.mark.parametrize("line", ["ws = 3+", "range = 15 cm", "gun = { range = 15 cm }"])
def test_a_bare_sign_or_unit_is_told_to_take_quotes(tmp_path, line):
    assert "goes in quotes, as in" in problems(tmp_path, line)[0].cause


def test_a_skirmish_army_that_names_no_game_is_told_so(tmp_path):
    text = shipped_armies()["border-rifles"].read_text("utf-8").replace('ruleset = "action-points"', "")
    assert [problem.place for problem in problems(tmp_path, text)] == ["ruleset"]


def places(tmp_path, document):
    with pytest.raises(BadInput) as refusal:
        check_file(written(document, tmp_path))
    return sorted(problem.place for problem in refusal.value.problems)


@pytest.mark.parametrize("sample", [ambush, clash])
@pytest.mark.parametrize(
    ("slip", "place"),
    [
        ({"ruleset": "chess"}, "ruleset"),
        ({"ruleset": GONE}, "ruleset"),
        ({"ruleset": GONE, "rulset": "x"}, "rulset"),
    ],
)
def test_a_fault_in_the_ruleset_hides_no_other_and_makes_none_up(tmp_path, sample, slip, place):
    document = sample(
        {**slip, "turns": "four", "table.width": "90 cm", "sides.0.units.0.figures.0.profile": "x"}
    )
    assert places(tmp_path, document) == [place, "sides[1].units[1].figures[1].profile", "turns"]


@pytest.mark.parametrize(
    ("keys", "slip"), [(["table"], "tabel"), (["table", "width"], "widht"), (["weapons"], "wepons")]
)
def test_a_misspelt_key_is_one_fault(tmp_path, keys, slip):
    document = ambush()
    holder = document["table"] if keys[1:] else document
    holder[slip] = holder.pop(keys[-1])
    (problem,) = problems(tmp_path, json.dumps(document))
    assert problem.cause == f"Unknown key “{slip}”. Did you mean “{keys[-1]}”?"


@pytest.mark.parametrize(
    ("sample", "place", "value"),
    [
        (ambush, "weapons.carbine.accuracy", 11),
        (ambush, "sides.0.units.0.morale", 11),
        (clash, "weapons.rifle.shots", 0),
    ],
)
def test_a_value_that_means_nothing_at_the_table_is_refused(tmp_path, sample, place, value):
    (found,) = places(tmp_path, sample({place: value}))
    assert found.endswith(place.rpartition(".")[2])


@pytest.mark.parametrize("sample", [ambush, clash])
@pytest.mark.parametrize("name", ["GUN ", {"en": "Other", "fr": "Gun"}])
def test_two_weapons_cannot_share_a_name_in_either_language(tmp_path, sample, name):
    rifle = sample()["weapons"]["cannon"]
    document = sample({"weapons.one": {**rifle, "name": "Gun"}, "weapons.two": {**rifle, "name": name}})
    assert places(tmp_path, document) == ["weapons.two.name"]
    assert check_file(written(with_distinct_names(document), tmp_path)).units
