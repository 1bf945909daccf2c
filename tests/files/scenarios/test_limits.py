import pytest

from tests.files.samples import ambush, clash, written
from vtt.files.documents.reading import read_document
from vtt.files.saves.text import MOST_LISTS, read_save_data
from vtt.files.scenarios.opening import open_scenario
from vtt.files.text.parsing import MOST_VALUES
from vtt.files.text.problems import BadInput


@pytest.mark.parametrize(
    ("text", "message"),
    [
        pytest.param("a = [" + "[]," * (MOST_VALUES // 2) + "]", "more than 500000 values", id="values"),
        pytest.param("".join(f"[{n}]\n" for n in range(100_001)), "more than 100000 keys", id="keys"),
        pytest.param("a" + ".a" * 50_000 + " = 1", "nested too deeply", id="dotted"),
        pytest.param("a" + '."b" ' * 50_000 + " = 1", "nested too deeply", id="quoted"),
    ],
)
def test_a_small_file_that_would_fill_the_memory_is_refused_unparsed(tmp_path, monkeypatch, text, message):
    monkeypatch.delattr("tomllib.loads")
    (path := tmp_path / "dense.toml").write_text(text)
    with pytest.raises(BadInput, match=message):
        read_document(path)


def test_the_points_of_all_the_terrain_are_counted_together(tmp_path, monkeypatch):
    path = written(ambush(), tmp_path)
    monkeypatch.setattr("vtt.files.documents.forms.MOST_CORNERS_IN_ALL", 11)
    with pytest.raises(BadInput, match="terrain: The terrain takes at most 11 points in all, not 12"):
        open_scenario(path)


@pytest.mark.parametrize(
    ("document", "dice"),
    [
        (
            clash(
                {
                    "weapons.cannon.shots": "20D6",
                    "profiles.tank.weapons": ["cannon"] * 20,
                    "sides.1.units.0.figures.0.count": 100,
                }
            ),
            240_000,
        ),
        (clash({"profiles.tank.attacks": "20D6", "sides.1.units.0.figures.0.count": 42}), 5040),
        (
            ambush(
                {
                    "weapons.carbine.rate": 100,
                    "sides.0.units.1.figures": [{"profile": "trooper", "count": 51}],
                }
            ),
            5100,
        ),
    ],
)
def test_a_volley_or_a_melee_of_too_many_dice_is_refused(tmp_path, document, dice):
    with pytest.raises(BadInput, match=f"could roll {dice} dice"):
        open_scenario(written(document, tmp_path))


@pytest.mark.parametrize("name", ["../SECRET", "OUT/secret", "out/SECRET", "Link"])
@pytest.mark.parametrize("place", ["variant", "sides.0.army"])
def test_a_loosely_spelt_name_does_not_lead_out_of_the_folder(tmp_path, place, name):
    secret = written({"ruleset": "alternating", "name": "x", "hidden-key": 1}, tmp_path, "secret.json")
    (folder := tmp_path / "shared").mkdir()
    (folder / "out").symlink_to(tmp_path)
    (folder / "link.json").symlink_to(secret)
    with pytest.raises(BadInput, match="own folder") as caught:
        open_scenario(written(clash({place: name}), folder))
    assert "hidden-key" not in str(caught.value)


def test_a_dense_save_is_refused_unparsed(tmp_path):
    (path := tmp_path / "dense").write_text('{"sandtable":"save","a":[' + "[]," * MOST_LISTS)
    with pytest.raises(BadInput, match="more than 4000000 values"):
        read_save_data(path)
