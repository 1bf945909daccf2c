"""Writing special rules in the window, by mouse."""

import random
from dataclasses import replace

import pygame
import pytest
import tomli_w

from tests.builders import unit
from vtt.catalogue import GAMES
from vtt.engine.special.records import SpecialRule
from vtt.files.armies.finding import shipped_armies
from vtt.files.armies.listing import army_path
from vtt.files.documents.reading import read_document
from vtt.files.scenarios.drafts import Draft
from vtt.files.scenarios.opening import open_scenario, shipped_scenarios
from vtt.files.scenarios.variants import open_variant, variant_path
from vtt.files.special_rules.shelf import shelf_of
from vtt.files.user.writing import write_atomically
from vtt.session.house_rules.sets import HouseRules
from vtt.ui.house_rules.editor import ScenarioRulesEditor
from vtt.ui.special_rules.draft import RuleDraft
from vtt.ui.special_rules.editor import RuleEditor
from vtt.ui.special_rules.setting import RuleSetting, bearers_in
from vtt.wording.language import use_language

POSTED = """new-rule on pick-use add-then pick-give pick-posted add-effect on pick-move add-then pick-remove
pick-posted add-effect add-then pick-forbid pick-react add-unless pick-token pick-posted accept"""
SCENARIOS = {"action-points": "village", "alternating": "ash-market"}


def work(hands, controls):
    """Works each control, even one that is scrolled out of sight."""
    for name in controls.split():
        hands.window.gui.find(name).click()
        hands.window.draw()


def offered(hands):
    return {
        spot.id.removeprefix("pick-") for spot in hands.window.gui.hotspots if spot.id.startswith("pick-")
    }


def open_page(hands, ruleset="action-points"):
    position = open_scenario(shipped_scenarios()[SCENARIOS[ruleset]])
    screen = ScenarioRulesEditor(hands.navigator, position, hands.navigator.main_menu, "", print)
    hands.navigator.show(screen)
    hands.wait().click("tab-special")
    return screen


def test_posted_is_written_from_nothing_saved_as_a_variant_and_played(hands):
    hands.click("new-game", "edit-rules", "tab-special", *POSTED.split())
    (rule,) = hands.window.screen.draft.house.special
    assert (rule.id, rule.everyone, rule.action) == ("posted", True, {"pa": 1})
    assert rule.effects == shelf_of("action-points")[0].effects
    hands.click("save-variant")
    hands.type("club")
    hands.click("confirm", "accept", "start")
    assert (
        hands.position.special_rules
        == open_variant(variant_path("club", "action-points")).house.special
        == (rule,)
    )


def test_menus_offer_only_what_fits(hands):
    open_page(hands)
    work(hands, "new-rule add-then")
    assert "roll" in offered(hands)
    assert "give" not in offered(hands)
    work(hands, "pick-roll pick-accuracy")
    assert {"modifier", "natural"} <= offered(hands)
    assert offered(hands).isdisjoint({"extra_hits", "multiply", "until", "characteristic"})
    work(hands, "pick-natural pick-extra_hits add-if")
    assert "half_range" in offered(hands)
    assert "die" not in offered(hands)
    work(hands, "pick-not pick-any")
    assert offered(hands).isdisjoint({"not", "any", "all", "target"})
    work(hands, "pick-moved if-not-any-add pick-cover roll pick-morale")
    condition = {"not": {"any": [{"moved": True}, {"cover": True}]}}
    assert hands.window.screen.draft.now.rule.effects == ({"roll": "morale", "natural": 1, "if": condition},)
    assert not hands.offered("accept")


def test_the_sample_attack_follows_the_rule_and_the_players_choice(hands):
    open_page(hands)
    hands.click("new-rule", "add-then", "pick-roll", "pick-accuracy", "pick-modifier", "modifier-plus")
    odds = hands.window.screen.sample.odds()[1]
    assert odds["hits"][1] - odds["hits"][0] == pytest.approx(0.2 * odds["dice"][0])
    hands.click("sample-attacker", "pick-grenadiers", "sample-melee")
    assert hands.window.screen.sample.odds()[0].attacker == "grenadiers"
    assert "makes no difference" in hands.words()


def test_a_name_is_typed_and_dropping_the_rule_is_asked(hands):
    screen = open_page(hands)
    hands.click("new-rule", "add-action", "add-then", "pick-give", "pick-typed")
    hands.type("wary")
    hands.click("confirm")
    assert "gains the token “wary”" in hands.words()
    hands.send(pygame.QUIT)
    hands.wait().click("stay", "back", "leave")
    assert (hands.window.screen, screen.draft.house.special) == (screen, ())


@pytest.mark.parametrize("ruleset", GAMES)
def test_every_ready_rule_opens_and_is_kept_as_it_is(hands, ruleset):
    use_language("fr")
    screen = open_page(hands, ruleset)
    for rule in (replace(rule, everyone=True) for rule in shelf_of(ruleset)[::3]):
        screen.special.edit(rule)
        hands.window.draw()
        work(hands, f"part-effects-{len(rule.effects) - 1}")
        assert hands.window.gui.elided == []
        work(hands, "accept")
        assert screen.draft.house.special[-1] == rule


def wander(hands, ruleset, seed, clicks):
    """Clicks at random in the editor. Yields the state of the rule after each click."""
    open_page(hands, ruleset)
    work(hands, "new-rule")
    chance, editor = random.Random(seed), hands.window.screen
    avoided = (
        "accept",
        "back",
        "pick-typed",
        "name",
        "text",
        "menu-close",
        "sample",
        "give-",
        "bearers",
        "every",
    )
    for _ in range(clicks):
        spots = [spot for spot in hands.window.gui.hotspots if spot.click and not spot.id.startswith(avoided)]
        chance.choices(spots, [6 if "add" in spot.id and "effect" not in spot.id else 1 for spot in spots])[
            0
        ].click()
        hands.window.draw()
        yield editor.draft.now


@pytest.mark.parametrize("ruleset", GAMES)
def test_whatever_is_clicked_a_rule_is_finished_or_says_why_not(hands, ruleset):
    states = list(wander(hands, ruleset, 1, 80))
    assert all(bool(state.finished) != any(each.fault for each in state.findings) for state in states)
    assert any(state.finished for state in states)


def test_in_a_game_a_hidden_units_rules_are_neither_shown_nor_lost(hands):
    bonus = [{"roll": "accuracy", "modifier": 1}]
    rules = {"ghostly": {"effects": bonus}, "keen": {"effects": bonus}}
    lurker = unit("lurker", (60, 60), camouflaged=True, special_rules=["ghostly", "keen"])
    hands.start([unit("squad", (10, 10), special_rules=["keen"])], [lurker], special_rules=rules)
    hands.click("menu", "house-rules", "tab-special", "edit-keen", "modifier-plus", "part-given_to")
    hands.click("sample-target", "menu-close", "accept", "rulebook", "back", "accept")
    hands.click(*["agree"] * hands.offered("agree"), "confirm")
    ghostly, keen = hands.position.special_rules
    assert (ghostly.given_to, keen.given_to) == ({"units": ("lurker",)}, {"units": ("squad", "lurker")})
    assert (keen.effects[0]["modifier"], len(hands.table.seat.session.journal.branches)) == (2, 2)
    assert not [words for words in hands.seen if "lurker" in words.lower() or "ghostly" in words.lower()]


def start_with_a_secret_house_rule(hands, rule):
    hands.start([unit("squad", (10, 10))], [unit("lurker", (60, 60), camouflaged=True)])
    secret = replace(rule, given_to={"units": ("lurker",)}, everyone=False, source="variant")
    hands.table.change_rules(HouseRules.of(hands.position).with_special(secret), "Ours")
    hands.wait().click("menu", "house-rules")
    hands.seen.clear()
    return secret


def test_no_list_count_file_or_log_of_the_house_rules_tells_a_hidden_rule(hands):
    ghostly = SpecialRule(id="ghostly", name="Ghostly", effects=({"roll": "accuracy", "modifier": 1},))
    secret = start_with_a_secret_house_rule(hands, ghostly)
    work(hands, "variant-standard tab-special open-shelf shelf-posted accept save-variant confirm")
    assert len(hands.window.screen.draft.changes) == 1
    assert "ghostly" not in variant_path("Posted", "action-points").read_text().lower()
    hands.click("accept")
    assert not [words for words in hands.seen if "ghostly" in words.lower()]
    hands.click(*["agree"] * hands.offered("agree"), "confirm")
    assert [rule.id for rule in hands.position.special_rules] == ["ghostly", "posted"]
    assert hands.position.special_rules[0] == secret


@pytest.mark.parametrize("alike", [True, False])
def test_a_new_rule_with_a_hidden_ones_id_leaves_it_whole(hands, alike):
    posted = next(rule for rule in shelf_of("action-points") if rule.id == "posted")
    other = SpecialRule(id="posted", effects=({"roll": "accuracy", "modifier": 1},))
    secret = start_with_a_secret_house_rule(hands, posted if alike else other)
    work(hands, "tab-special open-shelf shelf-posted accept accept")
    hands.click(*["agree"] * hands.offered("agree"), "confirm")
    first, *rest = hands.position.special_rules
    assert (first.effects, first.given_to) == (secret.effects, secret.given_to)
    assert [(rule.name, rule.effects) for rule in rest] == [(posted.name, posted.effects)] * (not alike)


def test_an_armys_rule_is_written_from_a_weapons_page_and_follows_it(hands):
    hands.navigator.show_armies()
    hands.wait().click("new", "new-alternating", "confirm", "new")
    work(hands, "keywords-add add-scout tab-weapons special_rules-add add-ready shelf-hail")
    assert isinstance(hands.window.screen, RuleEditor)
    work(hands, "accept modes-add")
    work(hands, "modes-mode-special_rules-add add-ready shelf-venom accept")
    draft = hands.window.screen.editor.draft
    hands.window.screen.editor.put(hands.window.screen.editor.place, [], name="Pike")
    given = {rule.id: rule.given_to for rule in draft.position.special_rules}
    assert given == {"hail": {"weapons": ("pike",)}, "venom": {"weapons": ("pike:mode",)}}
    assert read_document(draft.path)["units"][0]["keywords"] == ["scout"]
    hands.wait().click(
        "tab-special_rules", "remove-hail", "edit-venom", "part-given_to", "everyone", "accept"
    )
    assert list(read_document(draft.path)["special_rules"]) == ["venom"]
    assert (draft.document["special_rules"]["venom"]["everyone"], draft.problems) == (True, [])


def test_a_brought_armys_rules_join_the_house_rules_and_stay_out_of_the_scenario(hands):
    army = read_document(shipped_armies()["iron-vigil"])
    army["special_rules"]["lucky"] = {"everyone": True, "effects": [{"roll": "hit", "reroll": "ones"}]}
    write_atomically(army_path("mine"), tomli_w.dumps({**army, "name": "Mine"}).encode())
    hands.click("new-game", "scenario-7")
    work(hands, "edit-rules tab-special open-shelf shelf-braced accept accept")
    work(hands, "force-0 army-mine edit-rules")
    assert {"lucky", "braced"} <= hands.window.screen.draft.house.special_by_id.keys()
    work(hands, "back edit")
    assert list(hands.navigator.open_draft.draft.document["special_rules"]) == ["braced"]


def test_in_the_table_editor_a_piece_names_its_own_rule(hands):
    hands.navigator.edit(draft := Draft.open(shipped_scenarios()["village"]))
    piece = draft.position.setup.table.pieces[3].id
    hands.wait().click("tool-mission", "edit-rules", "tab-special")
    work(hands, f"open-shelf shelf-minefield bearers-pieces give-{piece} accept accept")
    assert draft.document["terrain"][3]["special_rules"] == ["minefield"]
    (rule,) = open_scenario(draft.save("mined")).special_rules
    assert rule.given_to == {"pieces": (piece,)}


def first_blood():
    position = open_scenario(shipped_scenarios()["first-blood"])
    return RuleSetting(position, bearers_in(position, {}), [], {})


@pytest.mark.parametrize(
    ("code", "words"), [("en", "Nothing in this game"), ("fr", "Rien dans cette partie")]
)
def test_bearers_that_are_not_in_the_game_are_not_shown_by_id(code, words):
    use_language(code)
    setting = first_blood()
    figure = next(iter(setting.position.figures.values()))
    absent = SpecialRule(id="it", given_to={"profiles": ("kilnback",)})
    mixed = replace(absent, given_to={"profiles": ("kilnback", f"{figure.side}/{figure.profile.id}")})
    assert setting.bearers_text(absent) == words
    assert setting.bearers_text(mixed) == figure.profile.name[code]


@pytest.mark.parametrize(
    ("code", "effect", "name"),
    [
        ("en", {"roll": "wound", "modifier": 1}, "+1 to wound rolls"),
        ("fr", {"roll": "wound", "modifier": 1}, "+1 aux jets de blessure"),
        ("fr", {"roll": "hit", "reroll": "ones"}, "Relance des jets de touche"),
        ("en", {"characteristic": "toughness", "add": 1}, "+1 Toughness"),
    ],
)
def test_a_new_rule_is_named_after_its_change(code, effect, name):
    use_language(code)
    draft = RuleDraft(SpecialRule(id="", everyone=True, effects=(effect,)), first_blood())
    assert draft.now.finished.name == name
