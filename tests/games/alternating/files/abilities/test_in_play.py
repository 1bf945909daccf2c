"""An imported army on the table: its abilities change the dice, for those who have them alone."""

import pytest

from tests.games.alternating.files.rosters.kit import (
    ability,
    fielded,
    gun,
    imported,
    line,
    model,
    pick,
    roster,
    saved,
    weapon,
)
from tests.games.alternating.kit import DEADLY, needs, spare, start, thrown, unit
from vtt.games.alternating.files.rosters.armies import import_roster
from vtt.games.alternating.rules.melee.charge import Charge
from vtt.games.alternating.rules.shooting.order import Shoot

BLADE = {"Range": "Melee", "Type": "Melee", "S": "User"}
FOE = unit("x", *((18, 10 + 1.5 * n) for n in range(8)), profile="civilian")


def squad(*parts, name="Waders", count=5, **keys):
    return pick(name, model("Wader", line("Wader"), *parts, number=count), kind="unit", **keys)


@pytest.fixture
def game(tmp_path):
    def begun(*selections, red=FOE, dice=None, **keys):
        blue, parts = fielded(imported(tmp_path, *selections, **keys))
        return start([*blue, spare("s")], [red, spare("r")], dice=dice, **parts)

    return begun


def test_a_flamer_rolls_no_dice_to_hit(game):
    flamer = gun("Tar thrower", Type="Assault 3", Abilities="This weapon automatically hits its target.")
    report = game(squad(flamer, count=1), dice={"wound": [1]}).play("waders", Shoot("x"))
    assert (thrown(report, "hit"), thrown(report, "wound")) == (0, 3)


def test_chargers_add_the_attacks_of_their_blades_and_of_their_charge(game):
    saw = gun(
        "Saw", 3, **BLADE, Abilities="When the bearer fights, it makes 1 extra attack with this weapon."
    )
    fury = ability("If this unit charged, add 1 to the Attacks of its models.")
    report = game(squad(saw, fury, count=3), dice={"charge": [6]}).play("waders", Charge("x"))
    assert sum(len(roll["dice"]) for roll in report.rolls("hit") if roll["unit"] == "waders") == 3 * (
        2 + 1 + 1
    )


def test_a_weapon_for_one_attack_does_not_make_them_all(game):
    text = "When the bearer fights, it can make 1 additional attack with this weapon. "
    text += "Only 1 attack can be made with this weapon."
    tail = gun("Tail", **BLADE, D="3", Abilities=text)
    report = game(squad(tail, count=1), dice={"charge": [6]}).play("waders", Charge("x"))
    own = {roll["weapon"]: len(roll["dice"]) for roll in report.rolls("hit") if roll["unit"] == "waders"}
    assert own == {"tail": 1, "bare-hands": 2}


def test_the_default_weighs_overheating_and_the_risk_is_real(game):
    burns = "On a hit roll of 1, the bearer is slain."
    modes = (gun("Coil, low", S="7")["profiles"][0], gun("Coil, high", S="8", Abilities=burns)["profiles"][0])
    trial = game(squad(pick("Coil", *modes), count=1)).activate("waders")
    assert [roll["weapon"] for roll in trial.do(Shoot("x")).rolls("hit")] == ["coil:low"]
    trial = game(squad(gun("Coil", Abilities=burns), count=1)).activate("waders")
    trial.do(Shoot("x"))
    assert trial.count("waders") == 0


def test_an_aura_reaches_only_its_own_detachment(tmp_path):
    aura = ability('Add 1 to hit rolls for friendly <CLAN> units within 12" of this model.')
    plain = roster(model("Chief", line("Chief"), aura), squad(gun("Reed gun"), count=1))
    plain["forces"].append(
        {**plain["forces"][0], "selections": [squad(gun("Reed gun"), name="Guests", count=1)]}
    )
    blue, parts = fielded(import_roster(saved(tmp_path, plain)))
    scores = [
        needs(start(blue, [FOE], **parts).play(name, Shoot("x")), "hit") for name in ("waders", "guests")
    ]
    assert scores == [[2], [3]]


def test_a_rule_for_troops_is_not_given_to_a_commander(tmp_path):
    text = "All Troops units in Marsh Detachments gain this ability. This unit can Advance and charge."
    army = imported(
        tmp_path,
        model("Chief", line("Chief"), ability(text), keywords=["HQ"]),
        squad(ability(text), keywords=["Troops"]),
    )
    assert [bool(verdict.rules) for verdict in army.verdicts] == [False, True]


@pytest.mark.parametrize(("profile", "lost"), [("raider", 0), ("gunner", 1)])
def test_an_ability_that_limits_another(game, profile, lost):
    hide = ability(
        "Each time this unit loses a wound, roll a D6; on a 4+ that wound is not lost.", "Thick Hide"
    )
    small = ability(
        "They only gain the benefit of their Thick Hide ability against attacks with a Damage of 1."
    )
    trial = game(
        squad(hide, small, count=2), red=unit("x", (20, 10), profile=profile), dice={**DEADLY, "ignore": [6]}
    )
    trial.play("s")
    trial.play("x", Shoot("waders"))
    assert trial.count("waders") == 2 - lost


def test_the_roster_s_command_points_are_a_counter(game):
    option = pick("Battle-forged CP", costs=[{"name": "CP", "value": 7}])
    assert game(option, squad()).position.counters == {"blue": {"CP": 7}}


def test_the_counts_and_the_sheet_name_what_is_left(tmp_path):
    texts = [
        "This unit can Advance and charge.",
        "This unit can Advance and charge. It hums all day.",
        "It sings at dawn.",
    ]
    army = imported(
        tmp_path, squad(*(ability(text, f"Knack {name}") for text, name in zip(texts, "xyz", strict=True)))
    )
    assert army.counts() == {"enforced": 1, "partly": 1, "text": 1}
    (written,) = army.document()["units"]
    assert [(each["enforced"], each.get("left")) for each in written["abilities"]] == [
        ("whole", None), ("partly", ["It hums all day"]), ("no", None),
    ]  # fmt: skip
    assert sum("It hums all day" in warning or "Knack z" in warning for warning in army.warnings()) == 2


def with_drones(*parts):
    drones = model("Decoy Drone", line("Decoy Drone"), number=2, keywords=["Drone"])
    return pick(
        "Skiffs", *parts, model("Skiff", line("Skiff", W="6"), keywords=["Vehicle"]), drones, kind="unit"
    )


@pytest.mark.parametrize(
    ("text", "bearers"),
    [
        (
            'If this model is destroyed, roll a D6. On a 6 each unit within 2" suffers a mortal wound.',
            [True, False],
        ),
        (
            'If a Skiff is destroyed, roll a D6. On a 6 each unit within 2" suffers a mortal wound.',
            [True, False],
        ),
        ('Add 1 to hit rolls for friendly units within 4" of any friendly Decoy Drones.', [False, True]),
    ],
)
def test_a_unit_s_ability_goes_only_to_the_figures_that_it_speaks_of(tmp_path, text, bearers):
    (armed,) = imported(tmp_path, with_drones(ability(text))).enforcer.units
    assert ["special_rules" in figures.profile for figures in armed.figures] == bearers


def test_a_relic_takes_the_place_of_its_weapon(tmp_path):
    relic = pick(
        "Old Bess", weapon("Old Bess"), ability("Old Bess replaces the bearer's reed gun.", "Old Bess")
    )
    document = imported(
        tmp_path, model("Hero", line("Hero"), gun("Reed gun"), gun("Sling"), relic)
    ).document()
    assert document["profiles"]["hero"]["weapons"] == ["old-bess", "sling"]


def test_a_character_s_name_is_not_his_helpers(tmp_path):
    figures = model("Old Tom", line("Old Tom", W="5")), model("Page", line("Page"), number=2)
    party = pick(
        "Old Tom and Pages",
        ability("Old Tom has a 4+ invulnerable save."),
        *figures,
        kind="unit",
        keywords=["Character"],
    )
    assert [
        each.profile.get("invulnerable") for each in imported(tmp_path, party).enforcer.units[0].figures
    ] == ["4+", None]


def test_a_misspelt_keyword_is_still_known(tmp_path):
    aura = ability('Add 1 to hit rolls for friendly MARSH MILITIA units within 6" of this model.')
    army = imported(tmp_path, model("Chief", line("Chief"), aura), squad(keywords=["Marsh Millitia"]))
    assert "marsh militia" in army.document()["units"][1]["keywords"]


def test_an_auxiliary_is_of_no_sept_and_lacks_its_tenet(tmp_path):
    aura = ability('Re-roll hit rolls of 1 for friendly <SEPT> units within 6" of this model.')
    tenet = {"name": "Marsh Tenet", "description": "Add 1 to the Leadership of models with this tenet."}
    hired = squad(name="Hirelings", keywords=["Kroot"])
    plain = roster(model("Chief", line("Chief"), aura), squad(), hired)
    plain["forces"][0]["rules"] = [tenet]
    _chief, own, other = import_roster(saved(tmp_path, plain)).document()["units"]
    assert ["<sept>" in each["keywords"] for each in (own, other)] == [True, False]
    assert (own["special_rules"], other.get("special_rules")) == (["marsh-tenet"], None)
