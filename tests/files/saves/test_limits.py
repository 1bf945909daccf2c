import json

import pytest

from tests.files.saves.schema import FOLDER
from vtt.files.saves.saved_game import SavedGame
from vtt.files.saves.text import sealed_line
from vtt.files.text.problems import BadInput


def crowded(position):
    figure = position["figures"]["blue-0x.1"]
    position["figures"] |= {f"extra-{number}": figure for number in range(4000)}


def overarmed(position):
    position["figures"]["blue-0x.1"]["profile"]["weapons"][0]["rate"] = 10**9


@pytest.mark.parametrize(
    ("change", "message"), [(crowded, "at most 4000 figures"), (overarmed, "one volley")]
)
def test_a_save_past_the_limits_is_refused(tmp_path, change, message):
    save = json.loads((FOLDER / "autosave.sandtable").read_text("utf-8").splitlines()[0])
    del save["checksum"]
    change(save["start"]["position"])
    (path := tmp_path / "shared.sandtable").write_text(sealed_line(save))
    with pytest.raises(BadInput, match=message):
        SavedGame.open(path)


def test_short_entries_that_each_copy_a_long_table_are_refused(tmp_path):
    save = json.loads((FOLDER / "autosave.sandtable").read_text("utf-8").splitlines()[0])
    del save["checksum"]
    save["start"]["position"]["score"] |= dict.fromkeys(map(str, range(20_000)), 0)
    entry = {"parent": 0, "cause": "order", "changes": [[["position", "score", "0"], 1]]}
    save["journal"] += [{**entry, "number": number} for number in range(1000, 1020)]
    save["seating"]["branches"] = [{"name": "", "now": 1019, "tip": 1019}]
    (path := tmp_path / "shared.sandtable").write_text(sealed_line(save))
    with pytest.raises(BadInput, match="change a table of over 20000 values"):
        SavedGame.open(path)
