"""What a player typed in a file survives the editors: comments, layout, and edits made meanwhile."""

import json
import random
import re
import shutil
import tomllib
from dataclasses import replace

import pytest

from vtt.files.armies.drafts import ArmyDraft
from vtt.files.armies.finding import shipped_armies
from vtt.files.armies.listing import copy_to_own_armies, open_army, own_armies
from vtt.files.documents.reading import read_document
from vtt.files.editing.entries import appended, changed, removed, replaced, value_at
from vtt.files.scenarios.drafts import Draft
from vtt.files.scenarios.opening import shipped_scenarios
from vtt.files.scenarios.safety_copies import recovered, safety_copies, update_safety_copy
from vtt.files.scenarios.variants import keep_variant, open_variant, own_variants, variant_folder
from vtt.files.text.problems import BadInput
from vtt.files.user.folders import army_folder, scenario_folder
from vtt.session.house_rules.sets import HouseRules

FARM = """\
# The farm, for Thursday
Ruleset = "Action points"
turns = 4#short
table = { width = "1,2 m",   height = 80 }

# Along the lane
[[terrain]]
kind = "hedge"
points = [[10, 10], [30, 10]]   # clipped

# Behind the barn
[[terrain]]
kind = "Low wall"
points = [
  [10, 40],  # gate post
  [30, 40],
]

# The pond
[[terrain]]
kind = "water"
points = [[50, 50], [60, 50], [60, 60]]
# The end
"""
HEDGE = {"kind": "hedge", "points": [[1, 1], [5, 1]]}


def typed(content=FARM, name="farm.toml", folder=scenario_folder):
    folder().mkdir(parents=True, exist_ok=True)
    (path := folder() / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def save(draft, document):
    draft.change(document)
    return draft.save("farm").read_text("utf-8")


def comments(text):
    return sorted(re.findall(r"#.*", text))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_save_changes_only_what_was_changed_however_often(encoding):
    draft = Draft.open(typed(FARM.encode(encoding)))
    for turns in (5, 6):
        assert save(draft, {**draft.document, "turns": turns}) == FARM.replace("4#", f"{turns}#")
    assert [path.name for path in scenario_folder().iterdir()] == ["farm.toml"]


def test_windows_line_ends_stay():
    path = typed(FARM.replace("\n", "\r\n"))
    draft = Draft.open(path)
    save(draft, {**draft.document, "turns": 5})
    assert path.read_bytes().decode() == FARM.replace("4#", "5#").replace("\n", "\r\n")


def test_a_comment_stays_above_its_piece_when_its_neighbour_grows_or_goes():
    draft = Draft.open(typed())
    text = save(draft, changed(draft.document, ["terrain", 0], id="lane"))
    assert 'id = "lane"\n\n# Behind the barn\n[[terrain]]\nkind = "Low wall"' in text
    text = save(draft, appended(removed(draft.document, ["terrain"], [1]), ["terrain"], HEDGE))
    assert '# The pond\n[[terrain]]\nkind = "water"' in text
    assert comments(text) == comments(FARM)
    draft.undo()
    draft.undo()
    assert draft.save("farm").read_text("utf-8") == FARM


def test_a_copy_under_another_name_has_the_comments_and_what_it_replaces_is_kept():
    other = typed(FARM.replace("Thursday", "Friday"), "other.toml")
    draft = Draft.open(typed())
    assert draft.save("other").read_text("utf-8") == FARM
    assert "Friday" in (copy := other.with_name("other.toml.bak")).read_text("utf-8")
    assert str(copy) in draft.news


def test_an_edit_made_outside_is_merged_with_the_editor_s():
    draft = Draft.open(path := typed())
    typed(outside := FARM.replace("4#short", "9 # long").replace("[60, 60]", "[60, 66]") + "# Bring dice\n")
    text = save(draft, replaced(draft.document, ["terrain", 0, "points", 1], [35, 10]))
    assert text == outside.replace("[30, 10]", "[35, 10]")
    assert (draft.document, draft.unsaved) == (read_document(path), False)
    assert "another program" in draft.news


@pytest.mark.parametrize("outside", [FARM.replace("= 4", "= 9"), FARM + "[broken", FARM + "colour = 3\n"])
def test_an_outside_edit_that_cannot_be_merged_is_kept_in_a_copy_that_is_named(outside):
    draft = Draft.open(path := typed())
    typed(outside)
    assert "turns = 5" in save(draft, {**draft.document, "turns": 5})
    assert (copy := path.with_name("farm.toml.bak")).read_text("utf-8") == outside
    assert str(copy) in draft.news


def test_a_clash_costs_only_its_own_value_and_is_named():
    draft = Draft.open(typed())
    typed(outside := FARM.replace("= 4", "= 9").replace("height = 80", "height = 90"))
    assert save(draft, {**draft.document, "turns": 5}) == outside.replace("= 9#", "= 5#")
    assert "another program at: turns." in draft.news


def test_a_recovered_draft_keeps_comments_and_edits_made_since_the_crash():
    draft = Draft.open(typed())
    draft.change({**draft.document, "turns": 5})
    update_safety_copy(draft)
    typed(outside := FARM.replace("height = 80", "height = 90"))
    assert recovered(*safety_copies()).save("farm").read_text("utf-8") == outside.replace("4#", "5#")


def test_json_keeps_its_schema_and_spellings_or_else_a_copy():
    document = {"$schema": "s.json", "ruleset": "action-points", "table": {"width": "1 m", "height": 80}}
    draft = Draft.open(path := typed(json.dumps(document, indent=4), "farm.json"))
    assert (
        save(draft, {**draft.document, "turns": 5}) == json.dumps({**document, "turns": 5}, indent=4) + "\n"
    )
    assert draft.news == ""
    draft = Draft.open(typed(by_hand := json.dumps(document).replace(", ", ",\n", 1), "farm.json"))
    save(draft, {**draft.document, "turns": 6})
    assert path.with_name("farm.json.bak").read_text("utf-8") == by_hand


def test_a_table_too_large_to_be_read_again_is_refused_and_the_file_stays(monkeypatch):
    draft = Draft.open(path := typed())
    monkeypatch.setattr("vtt.files.text.parsing.MOST_VALUES", 40)
    draft.change(appended(draft.document, ["terrain"], HEDGE, HEDGE, HEDGE))
    with pytest.raises(BadInput, match="more than 40 values"):
        draft.save("farm")
    assert (path.read_text("utf-8"), draft.unsaved) == (FARM, True)


def test_the_army_editor_keeps_comments_and_outside_edits():
    text = "# Mine\n" + shipped_armies()["border-rifles"].read_text("utf-8")
    path = typed(text, "Border Rifles.toml", army_folder)
    draft = ArmyDraft(open_army(path).document, path, dict)
    draft.change(changed(draft.document, ["weapons", "smg"], range=25))
    path.write_text(path.read_text("utf-8").replace("range = 70", "range = 75 # Bren"), "utf-8")
    draft.change(changed(draft.document, ["weapons", "smg"], range=26))
    assert path.read_text("utf-8") == text.replace("= 24", "= 26").replace("range = 70", "range = 75 # Bren")
    assert draft.document["weapons"]["lmg"]["range"] == 75
    draft.undo()
    draft.undo()
    assert path.read_text("utf-8") == text.replace("range = 70", "range = 75 # Bren")


def test_an_army_brought_from_elsewhere_keeps_its_comments_and_is_listed_whatever_its_name(tmp_path):
    text = shipped_armies()["border-rifles"].read_text("utf-8").replace("Border Rifles", "#1 platoon")
    (tmp_path / "sent.toml").write_text(f"# From Zoé\n{text}", "utf-8")
    path = copy_to_own_armies(tmp_path / "sent.toml")
    assert (own_armies(), path.read_text("utf-8")) == ([path], f"# From Zoé\n{text}")


VARIANT = """\
# Agreed in March
ruleset = "action-points"
name = { en = "Club", fr = "Soirée club" }

[rules]
coherency = 6  # was 5

[kinds.orchard]
like = "woods"
"""


@pytest.mark.parametrize("file", ["Club.toml", "march.toml"])
def test_replacing_a_variant_keeps_its_comments_its_french_name_and_its_own_terrain(file):
    path = typed(VARIANT, file, variant_folder)
    house = HouseRules.standard("action-points")
    keep_variant("Club", replace(house, rules=replace(house.rules, coherency=7)))
    assert own_variants() == [path]
    assert path.read_text("utf-8").replace("format = 1\n", "") == VARIANT.replace("= 6", "= 7")


def test_a_variant_whose_name_starts_with_a_hash_is_listed():
    keep_variant("#1 club", HouseRules.standard("alternating"))
    assert [open_variant(path).name for path in own_variants()] == ["#1 club"]


def places(tree, keys=()):
    yield keys
    if isinstance(tree, dict | list):
        for key in tree if isinstance(tree, dict) else range(len(tree)):
            yield from places(tree[key], (*keys, key))


def edited(document, chance):
    """With one thing changed, copied, deleted or renamed, anywhere in it."""
    *above, key = chance.choice([keys for keys in places(document) if keys and keys != ("ruleset",)])
    holder, deed = value_at(document, above), chance.choice(["change", "copy", "delete", "rename"])
    value = holder[key]
    if isinstance(holder, list):
        items = {"copy": [value, value], "delete": []}.get(deed, [7 if type(value) is int else value])
        return replaced(document, above, [*holder[:key], *items, *holder[key + 1 :]])
    if deed == "rename" and isinstance(value, dict):
        return replaced(document, above, {f"{k}-x" if k == key else k: v for k, v in holder.items()})
    return changed(
        document, above, **{"copy": {f"{key}-y": value}, "delete": {key: None}}.get(deed, {key: 7})
    )


@pytest.mark.parametrize(
    "path", [*shipped_scenarios().values(), *shipped_armies().values()], ids=lambda p: p.stem
)
def test_any_edit_of_a_shipped_file_keeps_its_layout(path, tmp_path):
    from vtt.files.documents.saving import DocumentFile

    text, chance = path.read_text("utf-8"), random.Random(path.stem)
    text = re.sub(r"(?m)^\[", lambda _: f"# note {chance.random()}\n[", text)
    (path := shutil.copy(path, tmp_path / "file.toml")).write_text(text, "utf-8")
    file, document = DocumentFile.open(path), read_document(path)
    for _edit in range(6):
        document = edited(document, chance)
        file, _document, news = file.save(document, path)
        assert (news, tomllib.loads(path.read_text("utf-8"))) == ("", document)
        assert set(re.findall("# note.*", text)) <= set(comments(path.read_text("utf-8")))
