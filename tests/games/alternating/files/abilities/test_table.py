"""Rules that are only named, the player's corrections, and reading an army again."""

import re
import tomllib
from pathlib import Path

import pytest

from tests.games.alternating.files.rosters.kit import (
    ability,
    fielded,
    gun,
    imported,
    line,
    model,
    pick,
    profile,
    weapon,
)
from vtt.files.documents.saving import write_document
from vtt.files.text.problems import BadInput
from vtt.games.alternating.files.abilities.records import AbilityText
from vtt.games.alternating.files.abilities.table import (
    add_table,
    export_corrections,
    remember_correction,
    table_folder,
)
from vtt.games.alternating.files.rosters.rereading import reread_army

SINGS, BOLD = AbilityText("Knack", "It sings at dawn."), {"effects": [{"roll": "morale", "automatic": True}]}
PAGE = Path(__file__).parents[5] / "docs/rosters.md"


@pytest.fixture
def hero(tmp_path):
    return lambda *parts: imported(tmp_path, model("Hero", line("Hero"), *parts))


def effects(army):
    return [effect for verdict in army.verdicts for rule in verdict.rules for effect in rule["effects"]]


@pytest.mark.parametrize("text", ["", "See page 12.", "(pg 90)"])
def test_a_name_alone_is_looked_up(hero, text):
    army = hero(ability(text, "living metal (Aura)"))
    assert (effects(army), army.verdicts[0].origin) == ([{"on": "turn-start", "heal": 1}], "table")


def test_a_text_elsewhere_in_the_roster_comes_before_the_table(hero):
    spelt = ability("Re-roll failed wound rolls for this weapon.", "Plague Weapon")
    assert effects(hero(gun("Rake", Abilities="Plague Weapon"), spelt)) == [
        {"roll": "wound", "reroll": "failed"}
    ]


def test_an_unknown_name_in_a_bundle_is_left(hero):
    (verdict,) = hero(ability("This unit has the following abilities: Daemonic and Goose Call.")).verdicts
    assert (verdict.enforced, verdict.left) == ("partly", ["goose call"])


def test_the_manual_s_table_can_be_added(hero, tmp_path):
    (path := tmp_path / "fen.toml").write_text(
        re.search(r"```toml\n(.*?)```", PAGE.read_text("utf-8"), re.S)[1]
    )
    assert (add_table(path), add_table(path), len(list(table_folder().iterdir()))) == (2, 2, 1)
    assert effects(hero(ability("", "Folk of the Fen"))) == [
        {"ignore": "cover"},
        {"allow": "secure-objectives"},
    ]


def test_a_wrong_table_is_refused_and_a_spoilt_one_is_named(hero, tmp_path):
    (path := tmp_path / "fen.toml").write_text(
        '[[abilities]]\nname = "Sight"\neffects = [{ ignore = "covr" }]'
    )
    with pytest.raises(BadInput, match="Did you mean “cover”"):
        add_table(path)
    table_folder().mkdir(parents=True)
    path.rename(table_folder() / path.name)
    assert any("fen.toml" in warning for warning in hero().warnings())


def test_a_correction_holds_for_that_text_alone_until_it_is_forgotten(hero):
    remember_correction(SINGS, BOLD)
    assert effects(hero(ability("it sings  at dawn"))) == BOLD["effects"]
    assert effects(hero(ability("It sings at dusk."))) == []
    remember_correction(SINGS, None)
    assert effects(hero(ability(SINGS.text))) == []


def test_a_shared_correction_holds_none_of_the_text(hero):
    remember_correction(SINGS, BOLD)
    shared = export_corrections()
    remember_correction(SINGS, None)
    assert "dawn" not in shared.read_text("utf-8")
    add_table(shared)
    assert hero(ability(SINGS.text)).counts()["enforced"] == 1


def test_reading_again_brings_in_corrections_and_keeps_the_player_s_changes(hero, tmp_path):
    document = hero(ability(SINGS.text), gun("Tar", Abilities="This weapon hits automatically.")).document()
    document["special_rules"]["own"] = {"effects": [{"allow": "fly"}]}
    document["units"][0] |= {"name": "Old Tom", "special_rules": ["own"]}
    write_document(document, path := tmp_path / "army.toml")
    assert reread_army(path).document() == tomllib.loads(path.read_text("utf-8"))
    remember_correction(SINGS, BOLD)
    again = reread_army(path).document()
    assert (again["units"][0]["name"], again["units"][0]["special_rules"]) == ("Old Tom", ["own", "knack"])
    assert again["special_rules"].keys() == {*document["special_rules"], "knack"}


def test_an_army_of_the_first_release_loses_the_save_that_was_half_read(hero, tmp_path):
    document = hero().document()
    text = "This model has a 3+ invulnerable save against ranged weapons.\nAlready applied: 3+ save."
    document["units"][0]["abilities"] = [{"name": "Mist", "text": text}]
    document["profiles"]["hero"]["invulnerable"] = "3+"
    write_document({**document, "format": 1}, path := tmp_path / "army.toml")
    army = reread_army(path)
    assert "invulnerable" not in army.document()["profiles"]["hero"]
    assert effects(army) == [{"characteristic": "invulnerable", "set": 3, "if": {"attack": "shooting"}}]


def test_reading_again_doubles_no_power_and_loses_no_weapon_s_rule(hero, tmp_path):
    text = "Select a visible enemy unit. That unit suffers D3 mortal wounds."
    power = profile("Boil", "Psychic Power", {"Warp Charge": "5", "Range": '18"', "Details": text})
    psyker = profile("Hero", "Psyker", {"Cast": "1", "Deny": "1", "Powers Known": "Smite and one more"})
    both = "When attacking with this weapon, choose one or both of the profiles below. "
    both += "If you choose both, subtract 1 from all hit rolls for this weapon."
    combi = pick(
        "Combi-tar", weapon("Tar"), weapon("Reed"), profile("Combi Weapon", "Weapon", {"Abilities": both})
    )
    document = hero(psyker, pick("Boil", power), combi).document()
    assert document["powers"]["boil"]["mortal_wounds"] == "D3"
    assert [rule["effects"] for rule in document["special_rules"].values()][-1] == [{"allow": "all-modes"}]
    write_document(document, path := tmp_path / "army.toml")
    assert reread_army(path).document() == tomllib.loads(path.read_text("utf-8"))


def test_a_player_s_entry_stands_for_a_text_that_is_not_read_and_names_what_it_lacks(hero, tmp_path):
    path = tmp_path / "club.toml"
    write_document({"abilities": [{"name": "Knack", "includes": ["Marsh Sigt"], **BOLD}]}, path)
    add_table(path)
    army = hero(ability(SINGS.text))
    assert effects(army) == BOLD["effects"]
    assert "Marsh Sigt" in army.verdicts[0].notes[0]


def test_a_rule_written_for_a_power_comes_with_its_cast_and_goes_with_an_added_file(hero, tmp_path):
    power = profile("Fog", "Spell", {"Warp Charge": "6", "Range": '15"', "Details": "It is damp."})
    parts = profile("Hero", "Psyker", {"Cast": "1", "Deny": "1"}), power
    write_document(
        {"abilities": [{"name": "Fog", "effects": [{"roll": "hit", "modifier": -1}]}]},
        path := tmp_path / "a.toml",
    )
    add_table(path)
    (effect,) = effects(army := hero(*parts))
    assert (effect["on"], effect["to"], effect["if"], effect["modifier"]) == (
        "cast",
        "target",
        {"power": "fog"},
        -1,
    )
    fielded(army)
    remember_correction(army.verdicts[0].ability, None)
    assert effects(hero(*parts)) == []


def test_reading_again_keeps_a_rule_that_the_player_has_changed(hero, tmp_path):
    document = hero(ability("Re-roll hit rolls of 1 for this model.")).document()
    document["special_rules"]["knack"]["effects"][0]["reroll"] = "failed"
    write_document(document, path := tmp_path / "army.toml")
    army = reread_army(path)
    assert army.document() == tomllib.loads(path.read_text("utf-8"))
    assert any("You have changed the rule of “Knack”" in line for line in army.warnings())


def test_an_entry_names_the_sentences_that_it_leaves(hero, tmp_path):
    entry = {"name": "Knack", "mentions": ["sings"], "leaves": ["dusk"], **BOLD}
    write_document({"abilities": [entry]}, table_folder() / "own.toml")
    (verdict,) = hero(ability("It sings at dawn. It is hoarse at dusk.")).verdicts
    assert (verdict.enforced, verdict.left) == ("partly", ["It is hoarse at dusk"])
