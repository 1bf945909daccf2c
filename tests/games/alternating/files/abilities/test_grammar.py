"""Invented texts, in the manner of rosters, and the effects that they are read as."""

import pytest

from vtt.games.alternating.files.abilities.grammar import read_text
from vtt.games.alternating.files.abilities.records import Context

UNIT = Context("Knack", "unit", ("Reed Wader", "Wader Elder"), ("Reed gun",), frozenset(["infantry"]), 8, 5)
WEAPON = UNIT._replace(ability="Reed gun", source="weapon")
SHOOTING, MELEE = {"attack": "shooting"}, {"attack": "melee"}
EITHER = {"any": [{"charged": True}, {"was_charged": True}]}


@pytest.mark.parametrize(
    ("text", "effect"),
    [
        ("This weapon hits automatically.", {"roll": "hit", "automatic": True}),
        ("Re-roll failed wound rolls for this weapon.", {"roll": "wound", "reroll": "failed"}),
        (
            "Add 1 to hit rolls for this weapon against targets that can FLY.",
            {"roll": "hit", "modifier": 1, "if": {"target": {"keyword": "fly"}}},
        ),
        (
            "Whenever the bearer fights, it may make 2 extra attacks with this weapon.",
            {"characteristic": "bonus_attacks", "add": 2},
        ),
        ("Only 1 attack can be made with this weapon.", {"characteristic": "attack_limit", "set": 1}),
        (
            "For each wound roll of 5+ for this weapon, that hit has an AP of -3.",
            {"roll": "wound", "modified": {"least": 5}, "set_ap": -3},
        ),
        (
            "On an unmodified hit roll of 2, the bearer is slain.",
            {"roll": "hit", "natural": 2, "slay": 1, "to": "bearer", "dice": 1},
        ),
        (
            "If the target is within half range, roll 2 dice for damage and keep the highest.",
            {"roll": "damage", "best_of_two": True, "if": {"half_range": True}},
        ),
        ("This weapon may target units not visible to the bearer.", {"ignore": "sight"}),
        ("This weapon can only be fired once per game.", {"characteristic": "ammunition", "set": 1}),
        ("Make 3 hit rolls for each attack with this weapon.", {"characteristic": "hit_rolls", "set": 3}),
        ("Cette arme touche automatiquement.", {"roll": "hit", "automatic": True}),
    ],
)
def test_a_weapon(text, effect):
    reading = read_text(text, WEAPON)
    assert (reading.effects, reading.left) == ([effect], [])


@pytest.mark.parametrize(
    ("text", "effect"),
    [
        (
            'Friendly MARSH units within 9" of this model can re-roll wound rolls of 1.',
            {"roll": "wound", "reroll": "ones", "for": {"friends": "marsh", "within": 9}},
        ),
        (
            'Enemy units within 3" of this model must subtract 2 from their Leadership.',
            {"characteristic": "leadership", "add": -2, "for": {"enemies": True, "within": 3}},
        ),
        (
            "Subtract 1 from hit rolls for ranged attacks that target this model.",
            {"roll": "hit", "modifier": -1, "against": True, "if": SHOOTING},
        ),
        (
            "This model has a 3+ invulnerable save against melee weapons.",
            {"characteristic": "invulnerable", "set": 3, "if": MELEE},
        ),
        (
            "If this model charged or was charged, add 2 to its Attacks.",
            {"characteristic": "attacks", "add": 2, "if": EITHER},
        ),
        (
            'If this model is destroyed, roll a D6. On a 5+ each unit within 4" suffers 2 mortal wounds.',
            {
                "on": "loss",
                "if": {"die": {"least": 5}},
                "mortal_wounds": 2,
                "for": {"within": 4},
            },
        ),
        (
            "At the start of your turn, this model regains 2 lost wounds.",
            {"on": "turn-start", "heal": 2, "to": "bearer"},
        ),
        (
            "While this unit has 12 or more models, add 1 to its Strength.",
            {"characteristic": "user_strength", "add": 1, "if": {"figures": {"least": 12}}},
        ),
        (
            "Add 1 to the Damage of a melee attack made by this model if the wound roll is 5+.",
            {"roll": "wound", "modified": {"least": 5}, "extra_damage": 1, "if": MELEE},
        ),
        ("This model can Advance and charge.", {"allow": "sprint-and-charge"}),
        (
            "Ajoutez 1 aux jets de touche de cette figurine en mêlée.",
            {"roll": "hit", "modifier": 1, "if": MELEE},
        ),
    ],
)
def test_a_unit(text, effect):
    reading = read_text(text, UNIT)
    assert (reading.effects, reading.left) == ([effect], [])


@pytest.mark.parametrize(
    "text",
    [
        "This model has a 4+ invulnerable save when the moon is full.",
        "This model has a 4+ invulnerable save. This ability ceases once it has sung.",
        "Choose one of the following: - This model can Advance and charge. - It whistles.",
        "Once it has been given the order, re-roll hit rolls of 1 for this unit.",
        "You can re-roll one wound roll for this unit.",
        "Cette figurine a une sauvegarde invulnérable de 4+ les nuits sans lune.",
    ],
)
def test_a_rule_with_a_term_that_is_not_understood_is_not_enforced_at_all(text):
    reading = read_text(text, UNIT)
    assert reading.left
    assert not reading.does_something


def test_a_clause_that_stands_alone_is_named_and_the_rest_is_enforced():
    reading = read_text("This model can Advance and charge. In addition, it frightens the geese.", UNIT)
    assert reading.effects == [{"allow": "sprint-and-charge"}]
    assert reading.left == ["In addition, it frightens the geese"]


def test_a_choice_makes_an_action():
    text = 'At the end of your Movement phase, pick a friendly BARGE within 2". It regains D3 lost wounds.'
    reading = read_text(text, UNIT)
    assert reading.action == {"target": "friend", "range": 2, "if": {"target": {"keyword": "barge"}}}
    assert reading.effects == [{"on": "use", "heal": "D3", "to": "target"}]


def test_a_stratagem_is_an_action_with_a_cost():
    text = "Use this Stratagem in your turn. "
    text += "Until the end of the turn, add 1 to hit rolls for this unit."
    reading = read_text(text, UNIT._replace(ability="Steady, lads (2 CP)"))
    assert (reading.action["counter"], reading.action["spend"]) == ("CP", 2)
    assert [(effect["on"], effect["modifier"]) for effect in reading.effects] == [("use", 1)]


@pytest.mark.parametrize("word", ["during deployment, ", 'within 6" of ', "{", "re-roll ", "§1 ", "a. "])
def test_a_long_repetitive_text_is_left(word):
    reading = read_text(word * (4000 // len(word)), UNIT)
    assert reading.effects == []


def test_a_bonus_that_the_profile_holds_is_not_added_again():
    reading = read_text(
        "The bearer makes 1 extra attack with this weapon. This is included in its profile.", WEAPON
    )
    assert (reading.effects, reading.left) == ([], [])


def test_leadership_in_the_morale_phase_does_not_count_for_flight():
    (effect,) = read_text("In the Morale phase, add 1 to the Leadership of this model.", UNIT).effects
    assert effect == {"roll": "morale", "modifier": 1}


@pytest.mark.parametrize(
    ("saves", "subjects"), [("saving throws", ["save", "invulnerable"]), ("armour saving throws", ["save"])]
)
def test_a_bonus_to_saves_is_for_both_kinds_unless_it_names_one(saves, subjects):
    effects = read_text(f"Add 1 to {saves} for this unit against ranged attacks.", UNIT).effects
    assert [effect.get("roll") or effect["characteristic"] for effect in effects] == subjects


def test_the_keyword_of_a_charger_or_of_a_neighbour_of_either_side_is_kept():
    text = "Re-roll failed hit rolls for this unit if it charges or is charged by a GOOSE unit. "
    text += 'Add 1 to Morale tests for this unit while it is within 2" of any GOOSE units.'
    fury, dread = read_text(text, UNIT).effects
    assert fury["if"] == {**EITHER, "target": {"keyword": "goose"}}
    assert dread["if"] == {"near": {"friends": "goose", "enemies": "goose", "within": 2}}


@pytest.mark.parametrize(
    ("source", "keys"), [("any Reed Waders", {"for_each": "member"}), ("this model", {"each": True})]
)
def test_a_die_for_the_neighbours_of_any_bearer_is_rolled_once(source, keys):
    text = f'At the start of your turn, roll a D6 for each enemy unit within 6" of {source}; '
    (effect,) = read_text(text + "on a 6 that unit suffers 1 mortal wound.", UNIT).effects
    assert {key: effect[key] for key in ("each", "for_each") if key in effect} == keys


def test_how_near_the_parts_of_a_squadron_deploy_is_named_as_left():
    text = (
        'Its models must be placed within 4" of each other. From that point on, each acts as a separate unit.'
    )
    reading = read_text(text, UNIT)
    assert reading.effects == [{"allow": "operate-alone", "to": "unit"}]
    assert reading.left == ['its models must be placed within 4" of each other']


def test_a_sentence_that_follows_another_cell_without_a_full_stop_is_read():
    text = "Smite and one power from the Lore of Reeds When this model manifests Smite, it inflicts 1 mortal "
    text += "wound instead of D3, and D3 mortal wounds instead of D6 if the Psychic test is 10 or more."
    assert {"characteristic": "smite_wounds", "set": 1} in read_text(text, UNIT).effects


def test_firing_twice_in_the_shooting_phase_leaves_overwatch_out():
    (effect,) = read_text("This model can fire twice in the following Shooting phase.", UNIT).effects
    assert (effect["if"], effect["unless"]) == (SHOOTING, {"stance": "overwatch"})
