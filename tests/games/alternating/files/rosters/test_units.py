import pytest

from tests.games.alternating.files.rosters.kit import (
    ability,
    fen_host,
    gun,
    imported,
    line,
    model,
    pick,
    profile,
    roster,
    saved,
    weapon,
)
from vtt.games.alternating.files.rosters.armies import import_roster
from vtt.wording.language import use_language

BLADE = {"Range": "Melee", "Type": "Melee", "S": "User"}


@pytest.fixture
def unit(tmp_path):
    return lambda selection: imported(tmp_path, selection).units[0]


@pytest.fixture
def armed(tmp_path):
    return lambda selection: imported(tmp_path, selection).enforcer.units[0]


def make_up(unit):
    return [(r.count, r.model[1], *(weapon.name for weapon in r.weapons)) for r in unit.recruits]


def said(unit, kind):
    return " ".join(remark.text for remark in unit.remarks if remark.kind == kind)


def hero(*parts, **keys):
    return model("Hero", line("Hero"), *parts, **keys)


SQUADS = {
    "the profile is the squad's, and the troopers are upgrades": (
        pick(
            "Eel Squad",
            line("Eels"),
            line("Eel Chief"),
            pick("Eel Chief"),
            pick("Eel w/Net", gun("Net", 3), number=3),
        ),
        [(1, "Eel Chief"), (3, "Eels", "Net")],
    ),
    "a model is a mere wrapper": (
        model("Twins", pick("Twin", line("Twin"), gun("Net", 4), number=2)),
        [(2, "Twin", "Net", "Net")],
    ),
    "a figure has figures, counted in their name": (
        pick("Hero", line("Hero"), gun("Net"), model("2x Gnat", line("Gnat"), gun("Sting", 2))),
        [(1, "Hero", "Net"), (2, "Gnat", "Sting")],
    ),
    "a gun is named after its machine, which holds the crew's profile": (
        pick("Lobber", line("Lobber"), line("Loader"), gun("Lobber"), pick("Loader", gun("Net"))),
        [(1, "Lobber", "Lobber"), (1, "Loader", "Net")],
    ),
    "a weapon is a unit, and a mount is no figure": (
        hero(pick("Net", weapon("Net"), kind="unit"), pick("Toad", gun("Tongue"))),
        [(1, "Hero", "Net", "Tongue")],
    ),
    "wargear brings a new profile": (
        hero(pick("Stilts", line("Hero (Stilts)", M="12")), gun("Net")),
        [(1, "Hero (Stilts)", "Net")],
    ),
    "a weapon is only named, and nearly as its bearer": (
        pick(
            "Guard",
            model("Pike", line("Guard"), gun("Halberd")),
            pick("Halberdx", line("Halberdx"), pick("Halberd")),
        ),
        [(1, "Guard", "Halberd"), (1, "Halberdx", "Halberd")],
    ),
    "a profile that was not bought is no figure": (
        pick("Eel Squad", line("Eel"), line("Gun Team"), model("Eel", number=2), kind="unit"),
        [(2, "Eel")],
    ),
    "the squad's one gun is for all": (
        pick("Eels", weapon("Bomb", Type="Grenade 1"), model("Eel", line("Eel"), number=3), gun("Net")),
        [(3, "Eel", "Bomb", "Net")],
    ),
    "the squad's special guns go to different troopers": (
        pick(
            "Eels",
            model("Chief", line("Chief")),
            model("Eel", line("Eel"), gun("Net", 4), number=4),
            gun("Torch"),
            gun("Axe", 2),
        ),
        [(1, "Chief"), (1, "Eel", "Net", "Torch"), (2, "Eel", "Axe", "Net"), (1, "Eel", "Net")],
    ),
    "counts in names are counted once": (
        hero(pick("Two nets", weapon("Net")), pick("Two axes", gun("Axe", 2)), pick("2 Saws", gun("Saw"))),
        [(1, "Hero", "Axe", "Axe", "Net", "Net", "Saw", "Saw")],
    ),
}


@pytest.mark.parametrize("quirk", SQUADS)
def test_figures_and_their_weapons_are_found_by_structure(unit, quirk):
    selection, expected = SQUADS[quirk]
    assert make_up(unit(selection)) == expected


def test_profiles_are_modes_of_one_weapon_or_weapons_of_their_own(unit):
    staff = pick("Staff", weapon("Staff (melee)", **BLADE), weapon("Staff (shooting)"))
    heading = weapon("Bow", Range="-", Type="-", S="-", AP="-", D="-")
    bow = pick("Bow", heading, weapon("Bow - Far"), weapon("Bow, near"))
    pair = pick("Net & sling", weapon("Net"), weapon("Sling"))
    tube = pick("Tube", weapon("Mud shell"), weapon("Salt shell"))
    weapons = unit(hero(staff, bow, pair, tube)).recruits[0].weapons
    assert {each.name: list(each.form.get("modes", ())) for each in weapons} == {
        "Bow": ["far", "near"],
        "Net": [],
        "Sling": [],
        "Staff": ["melee", "shooting"],
        "Tube": ["mud-shell", "salt-shell"],
    }


@pytest.mark.parametrize(
    ("given", "expected", "understood"),
    [
        ({"Type": "Rapid\xa0fire 2 ", "Range": "19”"}, {"type": "rapid-fire", "shots": 2, "range": 19}, True),
        ({"Type": "Heavy 2d3", "D": "3+D3", "AP": "–2"}, {"shots": "2D3", "damage": "D3+3", "ap": -2}, True),
        ({**BLADE, "S": "x2", "AP": ""}, {"type": "melee", "strength": "x2", "ap": 0}, True),
        ({**BLADE, "S": "+D3"}, {"strength": "+D3"}, True),
        (
            {"Abilities": "When attacking with this weapon, subtract 1 from the hit roll."},
            {"to_hit": -1},
            True,
        ),
        ({"AP": "-D3"}, {"ap": -2}, False),
        ({"S": "*", "Abilities": "It wounds on a 2+."}, {"strength": 4}, True),
        ({"Range": '9"-33"'}, {"range": 33}, True),
        ({"Type": "Spray 5/3"}, {"type": "assault", "shots": 3}, False),
        ({"Type": "Heavy 99D6", "D": "2*"}, {"shots": 1, "damage": 2}, False),
    ],
)
def test_weapon_values(armed, given, expected, understood):
    found = armed(hero(gun("Net", **given)))
    assert expected.items() <= found.figures[0].weapons[0].items()
    assert ("Net" not in said(found.unit, "unknown")) == understood
    assert not any(verdict.left for verdict in found.verdicts)


def rows(headings, *cells):
    return [profile(f"Row {n}", "Cracks", dict(zip(headings, c, strict=True))) for n, c in enumerate(cells)]


NUMBERED = ["Remaining W", "Characteristic 1", "Characteristic 2", "Characteristic 3"]
STARRED = line("Ark", M="*", BS="*", W="9")
TABLES = {
    "named": [STARRED, *rows(["Wounds", "BS", "Movement"], ["1-4", "5+", '3"'], ["5-9+", "2+", '11"'])],
    "header last": [
        STARRED,
        *rows(NUMBERED, ["5+", "2+", "11", "-"], ["1-4", "5+", "3", ""], ["-", "BS", "M", ""]),
    ],
    "no header": [STARRED, *rows(NUMBERED, ["5-9", '11"', "2+", ""], ["1-4", '3"', "5+", ""])],
    "on an upgrade": [STARRED, pick("Cracks", *rows(NUMBERED[:3], ["5-9", "11", "2+"], ["1-4", "3", "5+"]))],
    "a profile each": [
        line("Ark [2] (1-4 wounds remaining)", M='3"', BS="5+", W="N/A"),
        line("Ark [1] (5+ wounds remaining)", M='11"', BS="2+", W="9"),
    ],
    "the first unmarked": [line("Ark", M="11", BS="2+", W="9"), line("Ark (1-4W)", M="3", BS="5+", W="-")],
    "spans as wounds": [line("Ark 1", M="11", BS="2+", W="5-9"), line("Ark 2", M="3", BS="5+", W="1-4")],
}


@pytest.mark.parametrize("shape", TABLES)
def test_damage_tables(unit, shape):
    ark = unit(model("Ark", *TABLES[shape], keywords=["Vehicle"]))
    form = ark.recruits[0].form
    assert (make_up(ark), ark.remarks) == ([(1, "Ark")], [])
    assert (form["move"], form["bs"], form["wounds"]) == (11, "2+", 9)
    assert form["damage_table"] == [{"wounds": 4, "move": 3, "bs": "5+"}]


def test_a_star_with_no_table_and_a_column_with_no_rule_are_reported(unit):
    ark = unit(model("Ark", STARRED, *rows(["Wounds", "M", "Bells"], ["5-9", "8", "3"], ["1-4", "4", "1"])))
    assert "BS is “*”" in said(ark, "unknown")
    assert "“Bells”" in said(ark, "unknown")
    assert "Bells: 3" in ark.abilities[0].text


@pytest.mark.parametrize(
    ("text", "saves"),
    [
        ("Models in this unit have a 5+ invulnerable save.", ["5+", "5+"]),
        ("It glows. CHIEF has a 4+ invul save, and limps.", ["4+", None]),
        ("Eel models have an invulnerable save of 6+.", ["6+", "6+"]),
        ("This model has a 5+ invulnerable save against mud.", [None, None]),
        ('Friendly units within 4" have a 5+ invulnerable save.', [None, None]),
        ("Choose a gift. This unit has a 3+ invulnerable save.", [None, None]),
        ("This unit has a 3+ invulnerable save, but only when it is wet.", [None, None]),
    ],
)
@pytest.mark.parametrize("language", ["en", "fr"])
def test_an_invulnerable_save_is_in_the_profile_only_if_it_always_holds(armed, text, saves, language):
    use_language(language)
    eels = armed(pick("Eels", ability(text), model("Chief", line("Chief")), model("Eel", line("Eel"))))
    assert [each.profile.get("invulnerable") for each in eels.figures] == saves


def test_wargear_gives_its_save_only_to_the_figure_that_has_it(armed):
    lid = pick("Lid", ability("A model with a lid has a 4+ invulnerable save.", "Lid"))
    eels = armed(pick("Eels", model("Chief", line("Chief"), lid), model("Eel", line("Eel"))))
    assert [each.profile.get("invulnerable") for each in eels.figures] == ["4+", None]


LATER = 'Bring it on in a later Movement phase, {}, more than 9" from foes.'


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("During deployment it may dive. " + LATER.format("anywhere"), {"may_arrive": ["deep-strike"]}),
        (
            "During deployment it may go. " + LATER.format('within 6" of an edge'),
            {"may_arrive": ["outflank"]},
        ),
        ("During deployment, if it has a snorkel, it may dive. " + LATER.format("anywhere"), {}),
        ('During deployment it may start anywhere more than 9" from foes.', {}),
        ("It may be split into two units.", {"splits": True}),
        ("If it contains 10 models, it may be split into two units.", {}),
        (
            "It can transport 8 eels. Models embarked on it can shoot.",
            {"transport": {"capacity": 8, "firing_points": 8}},
        ),
    ],
)
def test_what_prose_gives_a_unit(armed, text, keys):
    found = armed(hero(ability(text), number=4))
    assert {k: v for k, v in found.form.items() if k in ("may_arrive", "splits", "transport")} == keys
    assert found.verdicts[0].does_something == bool(keys)


def test_a_psyker_casts_all_its_powers_and_one_that_is_not_understood_is_text(tmp_path):
    texts = {"Boil": "Select a visible enemy unit. That unit suffers D3 mortal wounds.", "Fog": "It is damp."}
    powers = [
        profile(n, "Spell", {"Warp Charge": "6", "Range": '15"', "Details": t}) for n, t in texts.items()
    ]
    seer = model("Seer", line("Seer"), profile("Seer", "Psyker", {"Cast": "2", "Deny": "3"}), *powers)
    army = imported(tmp_path, pick("Coven", seer, model("Eel", line("Eel")), keywords=["Psyker"]))
    profiles = army.document()["profiles"]
    assert profiles["seer"]["psyker"] == {"casts": 2, "denies": 3, "powers": ["boil", "fog"]}
    assert "psyker" not in profiles["eel"]
    assert army.document()["powers"]["boil"]["mortal_wounds"] == "D3"
    assert army.document()["powers"]["fog"]["text"] == "It is damp."
    assert "Coven: “Fog” is kept as text." in army.warnings()


def test_a_squad_that_is_a_psyker_casts_once(unit):
    coven = unit(pick("Coven", model("Eel", line("Eel"), number=4), keywords=["Psyker"]))
    assert [(r.count, "psyker" in r.form) for r in coven.recruits] == [(1, True), (3, False)]


def test_a_french_catalogue(armed):
    stats = dict(
        zip(["M", "CC", "CT", "F", "E", "PV", "A", "Cd", "Sv"], line("")["characteristics"], strict=True)
    )
    body = profile("Héron", "Unité", {key: cell["$text"] for key, cell in stats.items()})
    bec = profile("Bec", "Arme", {"Portée": "Mêlée", "Type": "Mêlée", "F": "Util.", "PA": "-1", "D": "1D3"})
    arc = profile("Arc", "Arme", {"Portée": "20 ps", "Type": "Tir rapide 2", "F": "3", "PA": "0", "D": "1"})
    ward = ability("Cette figurine a une sauvegarde invulnérable de 5+.")
    ruled = armed(model("Héron", body, bec, arc, ward, keywords=["Monstre", "Vol", "Personnage"]))
    found, saves = ruled.unit, ruled.figures[0].profile
    (heron,) = found.recruits
    assert (found.form["type"], found.form["character"], said(found, "unknown")) == ("monster", True, "")
    assert (heron.form["toughness"], heron.form["fly"], saves["invulnerable"]) == (5, True, "5+")
    assert [(w.form["type"], w.form["damage"]) for w in heron.weapons] == [("rapid-fire", 1), ("melee", "D3")]


def test_nested_forces_are_detachments_and_their_options_reach_their_own_units(tmp_path):
    plain = roster(hero(customName="Old Tom"), pick("Creed", profile("Damp", "Creed", {"Effect": "Wet."})))
    plain["forces"][0]["forces"] = roster(hero(), hero(), pick("Wall", points=30))["forces"]
    army = import_roster(saved(tmp_path, plain))
    assert [
        (u["name"], u["entry"], u["detachment"], u.get("abilities")) for u in army.document()["units"]
    ] == [
        (
            "Old Tom (Hero)",
            "hero",
            "sortie",
            [{"name": "Damp", "text": "Wet.", "enforced": "no", "source": "detachment"}],
        ),
        ("Hero 1", "hero", "sortie-2", None),
        ("Hero 2", "hero", "sortie-2", None),
    ]
    assert any("Wall (30 points)" in warning for warning in army.warnings())


def test_points_types_and_bases(tmp_path):
    document = import_roster(
        saved(tmp_path, {**fen_host(), "costLimits": [{"name": "pts", "value": 500}]})
    ).document()
    assert document["army_points"] == 500
    assert [(unit["points"], unit["type"]) for unit in document["units"]] == [
        (44.5, "infantry"),
        (90, "vehicle"),
    ]
    assert [each["base"] for each in document["profiles"].values()] == [32, 32, {"rectangle": [115, 75]}]


@pytest.mark.parametrize(
    "shape", ["Punt {n} ({span} wounds)", "{n}. Punt ({span})", "Punt [{n}] ({span} wounds left)"]
)
def test_the_rows_of_a_damage_table_may_be_numbered(unit, shape):
    rows = [("6+", "9", '9"'), ("3-5", "N/A", '5"'), ("1-2", "N/A", '2"')]
    lines = (line(shape.format(n=n, span=span), W=w, M=m) for n, (span, w, m) in enumerate(rows, 1))
    (punt,) = unit(model("Punt", *lines)).recruits
    assert [(row["wounds"], row["move"]) for row in punt.form["damage_table"]] == [(5, 5), (2, 2)]


@pytest.mark.parametrize(
    "text",
    [
        "When this unit would lose a wound, roll a D6: on a 4+ that wound is not lost.",
        "• It is damp. • When this unit would lose a wound, roll a D6, on a 4+ that wound is not lost.",
    ],
)
def test_punctuation_does_not_hide_a_rule(armed, text):
    assert armed(hero(ability(text))).figures[0].profile["ignore_wounds"] == "4+"


@pytest.mark.parametrize("words", [" profile, subtract 1 from the", ", subtract 1 from that attack's"])
def test_one_word_does_not_hide_a_rule(armed, words):
    flail = gun("Flail", **BLADE, Abilities=f"When attacking with this weapon{words} hit roll")
    assert armed(hero(flail)).figures[0].weapons[0]["to_hit"] == -1


def test_a_condition_that_the_unit_always_meets(armed):
    text = (
        "During deployment, if every model in it has this ability, it can lie in the mud. At the end of any "
        'of your Movement phases, set it up anywhere more than 9" from enemy models.'
    )
    assert armed(hero(ability(text))).form["may_arrive"] == ["deep-strike"]


@pytest.mark.parametrize(
    "text",
    [
        "Models in this unit have a 5+ invulnerable save.",
        "Cette unité a une sauvegarde invulnérable de 5+, qui monte à 3+ en mêlée.",
    ],
)
def test_a_unit_s_rule_that_is_listed_on_one_figure_goes_to_all(armed, text):
    squad = armed(
        pick("Seer", line("Seer", W="4"), ability(text), model("Page", line("Page"), number=2), kind="unit")
    )
    assert [each.profile["invulnerable"] for each in squad.figures] == ["5+", "5+"]


def test_a_squad_s_gun_skips_those_who_chose_their_own(unit):
    ranks = model("Netter", line("Netter"), gun("Sling", 2, Type="Pistol 1"), number=2)
    others = [model(f"Netter w/ {name}", line("Netter"), gun(name)) for name in ("Net gun", "Harpoon")]
    squad = make_up(unit(pick("Netters", ranks, *others, gun("Net gun"), kind="unit")))
    assert squad[-2:] == [(1, "Netter", "Net gun"), (1, "Netter", "Harpoon")]
    assert squad[0][2:] == ("Net gun", "Sling")


def test_wargear_in_a_name_does_not_choose_the_profile(unit):
    lines = line("Bog Guard", A="1"), line("Bog Guard Corporal", A="3")
    figures = (model(name, gun("Pike")) for name in ("Fen Guard Corporal", "Fen Guard w/Long Pole"))
    assert [
        each.form["attacks"] for each in unit(pick("Guards", *lines, *figures, kind="unit")).recruits
    ] == [3, 1]


def test_a_weapon_that_holds_a_profile_is_not_its_figure(unit):
    paired = pick("Sickle", weapon("Sickle", **BLADE), line("Reaper (Paired)", A="4"))
    squad = unit(
        pick("Reapers", line("Reaper"), model("Reaper w/ sickles", gun("Hook", **BLADE), paired), kind="unit")
    )
    assert [(each.name, each.form["attacks"]) for each in squad.recruits] == [("Reaper w/ sickles", 4)]


def test_modes_that_are_selections_and_a_pair_in_brackets(unit):
    bess = pick("Bess", gun("Bess - ball"), gun("Bess - shot"))
    (figure,) = unit(hero(bess, pick("Hook (Pair)", weapon("Hook", **BLADE)))).recruits
    assert [(each.name, list(each.form.get("modes", ()))) for each in figure.weapons] == [
        ("Bess", ["ball", "shot"]), ("Hook", []), ("Hook", []),
    ]  # fmt: skip
