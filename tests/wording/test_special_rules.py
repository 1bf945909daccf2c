"""T14: special rules as sentences, labels, lines of the log and refusals, in both languages."""

import re
from functools import cache
from random import Random

import pytest

from tests.builders import reloaded, start, unit
from tests.conformance.referee import random_game
from tests.conformance.subjects import WITH_RULES
from tests.engine.referee.test_games_box import do, under_rules
from tests.engine.special.random_rules import random_rule, random_value
from tests.games.action_points.rules import test_special_rules as skirmish
from tests.games.alternating.rules import test_special_rules as battle
from tests.wording.proofreading import slips
from vtt.catalogue import ruleset_of
from vtt.engine.events import Event
from vtt.engine.orders import Shoot
from vtt.engine.special.records import SpecialRule
from vtt.engine.special.using import Use
from vtt.files.scenarios.opening import find_scenario, open_scenario
from vtt.files.special_rules.shelf import shelf_of
from vtt.session.commands import ChangeRules
from vtt.session.house_rules.sets import HouseRules
from vtt.wording.language import LANGUAGES, use_language
from vtt.wording.log import log_line
from vtt.wording.numbers import show_lengths_in
from vtt.wording.phrasebook import names_for, phrasebook_of
from vtt.wording.refusals import refusal_text
from vtt.wording.special_rules.bearers import bearers_text
from vtt.wording.special_rules.labels import choice_label, key_label
from vtt.wording.special_rules.names import as_words, rule_name
from vtt.wording.special_rules.sentences import action_text, effect_text, rule_text

PATROL, BLOOD = "first-patrol", "first-blood"
RAW = re.compile(r"[{}\[\]_]|\b(None|True|False)\b|  ")
every_game = pytest.mark.parametrize("scenario", [PATROL, BLOOD])


@cache
def table(scenario):
    return open_scenario(find_scenario(scenario))


def worded(scenario, effect, **rule):
    return effect_text(table(scenario), SpecialRule(id="it", effects=(effect,), **rule), effect)


def lines(events, position):
    return [line for event in events if (line := log_line(event, names_for(position)))]


@every_game
def test_random_rules_read_as_prose_in_both_languages(scenario):
    position, rng = table(scenario), Random(1)
    rules = [random_rule(rng, position, "it") for _ in range(300)]
    english = [rule_text(position, rule) for rule in rules]
    use_language("fr")
    french = [rule_text(position, rule) for rule in rules]
    assert [text for text in english + french if RAW.search(re.sub("“.*?”|«.*?»", "x", text))] == []
    assert slips(french) == []
    assert len(set(english)) > 250


def keys_and_choices(keys, within=""):
    for key, value in keys.items():
        yield within, key, value.choices
        yield from keys_and_choices(value.fields, key)


@every_game
def test_every_key_and_choice_has_a_label_of_its_own(scenario):
    position = table(scenario)
    vocabulary = position.vocabulary
    use_language("fr")
    for within, keys in (
        ("", vocabulary.effect_keys),
        ("if", vocabulary.conditions),
        ("action", vocabulary.action_keys),
    ):
        assert len({key_label(position, key, within) for key in keys}) == len(keys)
        for inside, key, choices in keys_and_choices(keys, within):
            labels = [choice_label(position, key, choice) for choice in choices]
            assert len(set(labels)) == len(labels), key
            assert slips([key_label(position, key, inside), *labels]) == []
            assert key_label(position, key, inside) != as_words(key)


@every_game
def test_every_deed_and_every_purpose_has_words(scenario):
    position, rng = table(scenario), Random(2)
    for key, value in position.vocabulary.deeds.items():
        given = (
            True
            if value.kind == "switch"
            else 2
            if value.kind == "whole"
            else random_value(rng, position, key, value)
        )
        assert "…" not in worded(scenario, {"on": "move", key: given}), key
    assert phrasebook_of(position).rolls.keys() == ruleset_of(position).purposes.keys()


@pytest.mark.parametrize(
    ("scenario", "effect", "words"),
    [
        (PATROL, {"roll": "accuracy", "reroll": "ones"}, "It re-rolls 10s on its accuracy tests."),
        (PATROL, {"roll": "pa", "reroll": "ones"}, "It re-rolls 1s on its rolls for PA."),
        (
            PATROL,
            {"roll": "morale", "modifier": -1, "if": {"moved": True}},
            "It gets a penalty of 1 on its morale tests if it has moved this turn.",
        ),
        (
            PATROL,
            {"forbid": "react", "unless": {"token": "posted"}},
            "It cannot take opportunity fire unless it has the token “posted”.",
        ),
        (
            PATROL,
            {"on": "attacked", "morale_test": True},
            "When it is attacked, the attacker takes a morale test.",
        ),
        (
            PATROL,
            {"on": "attacked", "pa": 1, "if": {"die": 3}},
            "When it is attacked, on a roll of 3 or less on a D10, it gains 1 PA.",
        ),
        (BLOOD, {"roll": "morale", "reroll": "ones"}, "It re-rolls 6s on its morale tests."),
        (
            BLOOD,
            {"roll": "hit", "modifier": -1, "against": True},
            "The enemy gets −1 to its hit rolls against it.",
        ),
        (BLOOD, {"characteristic": "invulnerable", "set": 5}, "It has a 5+ invulnerable save."),
        (BLOOD, {"characteristic": "bs", "add": -1}, "It improves its Ballistic Skill by 1."),
        (
            BLOOD,
            {"roll": "wound", "natural": 6, "mortal_wounds": "D3"},
            "Each time one of its wound rolls is a natural 6, the target suffers D3 mortal wounds.",
        ),
        (
            BLOOD,
            {"roll": "hit", "natural": 1, "slay": 1},
            "Each time one of its hit rolls is a natural 1, it loses 1 figure.",
        ),
        (
            BLOOD,
            {"allow": "fly", "if": {"not": {"moved": True, "figures": {"least": 5}}}},
            "It can fly if it has not moved this turn or it has under 5 figures left.",
        ),
    ],
)
def test_an_effect_says_what_the_engine_does(scenario, effect, words):
    assert worded(scenario, effect) == words


def test_an_action_is_done_to_its_target_and_its_lengths_are_in_the_shown_unit():
    show_lengths_in("cm")
    rule = SpecialRule(id="it", action={"target": "friend", "range": 10}, effects=({"on": "use", "heal": 1},))
    assert rule_text(table(BLOOD), rule) == (
        "Action: costs nothing, aimed at a friend within 25.4\xa0cm. "
        "When it takes this action, the target regains 1 lost wound."
    )


@every_game
@pytest.mark.parametrize(
    "effect",
    [
        {},
        {"on": ""},
        {"on": "use"},
        {"roll": ""},
        {"roll": "morale", "if": {}},
        {"roll": "morale", "natural": {}, "if": {"any": [], "near": {}, "tokens": {}, "target": {}}},
        {"characteristic": "range", "add": None, "for": {}},
        {"on": "move", "place": {}, "counter": {}, "attack": {}, "give": ""},
        {"intercept": 2},
    ],
)
def test_an_unfinished_effect_shows_a_gap(scenario, effect):
    assert "…" in worded(scenario, effect)
    assert not RAW.search(worded(scenario, effect))
    assert action_text(table(scenario), SpecialRule(id="it")) == ""


def test_a_rule_is_named_even_if_it_is_secret_or_gone():
    names = [rule_name(table(PATROL), rule) for rule in (":hidden", ":referee", "red/dug-in")]
    assert names == ["Hidden rule", "Referee", "Dug in"]


@pytest.mark.parametrize("ruleset", WITH_RULES)
def test_every_event_of_a_rule_has_a_line_that_names_it(ruleset):
    turns = [turn for seed in range(3) for turn in random_game(WITH_RULES[ruleset], seed)]
    told = [(event, turn.after.position) for turn in turns for event in turn.events]
    told = [(event, position) for event, position in told if "special_rules" in event.values]
    assert len(told) > 20
    for code in LANGUAGES:
        use_language(code)
        for event, position in told:
            line = log_line(event, names_for(position))
            words = " ".join([line.text, *(f"{t.working} {t.verdict}" for t in line.throws)])
            assert all(rule_name(position, rule) in words for rule in event.values["special_rules"]), event
            assert "{" not in words


def test_the_log_strikes_out_a_re_rolled_die_and_names_the_rules():
    effects = {"roll": "accuracy", "reroll": "ones"}, {"roll": "accuracy", "modifier": 1}
    trial = skirmish.duel(*effects, name="Dead-eye", dice={"accuracy": [10, 2], "effect": [10]})
    fired, rolled, *_ = lines(trial.do(Shoot("b")), trial.position)
    (throw,) = rolled.throws
    assert fired.text == "A fired at b (Dead-eye)"
    assert [(die.face, die.tells, die.discarded) for die in throw.heaps] == [
        (10, False, True),
        (2, True, False),
    ]
    assert (
        throw.working == "rifle: accuracy 5 · on the die: −1\xa0Dead-eye · struck out: re-rolled or dropped"
    )


def test_extra_hits_are_told_apart_from_the_dice_that_hit():
    effects = {"roll": "hit", "reroll": "ones"}, {"roll": "hit", "natural": 6, "extra_hits": 2}
    trial = battle.duel(*effects, name="Arc", dice={"hit": [1, 6], "wound": [1]})
    throw = next(line.throws[0] for line in lines(trial.do(battle.Shoot("b")), trial.position) if line.throws)
    assert throw.verdict.endswith("1 hit of 1, and 2 extra hits")
    assert (throw.faces, throw.discarded) == ((6, 1), (False, True))
    assert "Arc" in throw.working


def test_an_action_and_its_refusals_name_the_rule():
    post = {**skirmish.POST, "action": {"pa": 1, "uses": 1}, "name": "Post"}
    hold = {"everyone": True, "effects": [{"forbid": "shoot", "if": {"token": "posted"}}]}
    trial = start([unit("a", (10, 20))], [unit("b", (30, 20))], special_rules={"post": post, "hold": hold})
    assert [line.text for line in lines(trial.do(Use("post")), trial.position)] == [
        "A used “Post”",
        "A gained the token “posted” (Post)",
    ]
    assert [
        refusal_text(trial.game.check(order), names_for(trial.position))
        for order in (Use("post"), Shoot("b"))
    ] == [
        "“Post” cannot be used again in this game.",
        "A: forbidden by the special rule “Hold”. It cannot fire if it has the token “posted”.",
    ]


def test_the_roll_for_pa_of_an_older_save_has_no_total():
    event = Event("roll", {"purpose": "pa", "unit": "a", "dice": [4]})
    assert lines([event], table(PATROL))[0].throws[0].verdict == "4 PA"


@pytest.mark.parametrize("game", ["skirmish", "battle"])
def test_a_rule_that_is_removed_in_play_keeps_its_name_in_the_history(game):
    name, effects = {"en": "Dig deep", "fr": "Creuser"}, [{"on": "use", "give": "dug"}]
    seat = under_rules({"dig": {"name": name, "everyone": True, "action": {}, "effects": effects}}, game)
    used = next(event for event in do(seat, Use("dig")) if event.kind == "uses")
    seat.submit(ChangeRules(HouseRules.of(seat.view).without_special("dig"), "Standard"))
    position = reloaded(seat.session.game).position
    assert not position.special_rules
    for code, called in name.items():
        use_language(code)
        assert called in lines([used], position)[0].text


@every_game
@pytest.mark.parametrize(("code", "words"), [("en", "this terrain"), ("fr", "ce décor")])
def test_the_shelfs_minefield_speaks_of_its_own_terrain(scenario, code, words):
    use_language(code)
    mines = next(rule for rule in shelf_of(ruleset_of(table(scenario)).id) if rule.id == "minefield")
    assert words in rule_text(table(scenario), mines)


@pytest.mark.parametrize(("code", "words"), [("en", "the bearer’s next"), ("fr", "de l’unité porteuse")])
def test_an_effect_on_the_enemy_says_whose_activation_ends_it(code, words):
    use_language(code)
    smoke = {"on": "use", "roll": "hit", "modifier": -1, "against": True, "until": "next-activation"}
    assert words in worded(BLOOD, smoke)


def test_the_rulebook_leaves_out_bearers_that_are_not_in_the_game():
    rule = SpecialRule(id="it", given_to={"profiles": ("kilnback",), "units": ("gone",), "pieces": ("x",)})
    assert bearers_text(names_for(table(BLOOD)), rule).startswith("Nothing in this game has this rule.")
