"""The rulebook and the house-rules screen, by mouse."""

import pygame
import pytest

from tests.builders import block, column, unit
from vtt.files.saves.saved_game import SavedGame
from vtt.files.scenarios.opening import open_scenario, shipped_scenarios
from vtt.files.scenarios.variants import open_variant, variant_folder, variant_path
from vtt.session.commands import BranchFrom
from vtt.ui.rulebook.screen import Rulebook
from vtt.wording.language import use_language
from vtt.wording.log import log_line
from vtt.wording.rulebook.settings import settings_of

SQUAD = [unit("squad", (10, 10))]


def edit(hands, terrain=()):
    table = hands.start(SQUAD, None, terrain).table
    hands.click("menu", "house-rules")
    return table, hands.window.screen.draft


def scroll_through(hands, name):
    """Yields after each screenful."""
    hands.point_at(name)
    seen = None
    while seen != (seen := hands.pixels()):
        yield
        hands.scroll(y=-11)


def test_it_opens_at_the_rule_that_was_asked_for_and_jumps_to_another(hands):
    position = open_scenario(shipped_scenarios()["first-blood"])
    hands.navigator.show(Rulebook(position, hands.navigator.main_menu, "A22"))
    assert "an activation is worth at most 20%" in hands.wait().words()
    hands.click("rule-A28")
    assert 'Targets within 12" answer' in hands.words()
    hands.click("back")
    assert hands.offered("new-game")


@pytest.mark.parametrize("scenario", [0, 5])
def test_every_setting_is_listed_and_nothing_is_cut(hands, scenario):
    """In French, which is the longer."""
    use_language("fr")
    hands.click("new-game", f"scenario-{scenario}", "edit-rules")
    ruleset = hands.window.screen.draft.house.ruleset
    spots = {spot.id for _ in scroll_through(hands, "settings") for spot in hands.window.gui.hotspots}
    assert {f"read-{setting.name}" for setting in settings_of(ruleset)} <= spots
    hands.click("tab-terrain")
    list(scroll_through(hands, "kinds"))
    hands.click("read-terrain")
    assert hands.window.screen.marked == "T6"
    assert hands.elided == set()


def test_a_number_is_stepped_within_its_limits_and_reset(hands):
    _, draft = edit(hands)
    hands.click("always_fails-plus", "always_fails-plus", "experience.green-minus", "changed-only")
    assert (draft.house.rules.always_fails, draft.house.rules.experience.green) == (11, 3)
    assert not hands.offered("read-morale")
    hands.click("reset-experience")
    assert len(draft.changes) == 1
    hands.click("reset-all")
    assert (draft.changes, hands.offered("accept")) == ([], False)


def test_a_number_is_typed_with_a_comma_and_a_bad_one_is_refused(hands):
    _, draft = edit(hands)
    hands.click("search")
    hands.type("B5")
    for text, radius in (("2,5", 2.5), ("7cm", 7), ("-1", 7), ('3"', 7), ("nan", 7)):
        hands.click("leader_escort")
        hands.type(text)
        hands.key(pygame.K_RETURN)
        assert draft.house.rules.leader_escort == radius
    assert "cannot be “nan”. Type a number from 0" in hands.words()


def test_terrain_that_would_trap_a_figure_is_refused(hands):
    _, draft = edit(hands, [block("woods", 0, 0, 20, 20)])
    hands.click("tab-terrain", "woods-movement", "option-impassable")
    assert (draft.changes, "standing in an obstacle: woods" in hands.words()) == ([], True)


def test_two_players_agree_to_new_rules_in_a_branch_that_a_save_keeps(hands, tmp_path):
    table, _ = edit(hands, [block("wheat", 30, 0, 50, 20)])
    hands.click("variant-fog-of-war", "accept")
    assert not hands.offered("confirm")
    hands.click("agree", "confirm")
    assert hands.table is table
    SavedGame(table.seat).write(tmp_path / "game", "game")
    seat = SavedGame.open(tmp_path / "game").seat
    old, new = (branch.now.game.position.setup for branch in seat.session.journal.branches)
    assert (old.rules.action_points, old.table.pieces[0].traits.cover) == ("fixed", "none")
    assert (new.rules.action_points, new.table.pieces[0].traits.cover) == ("rolled", "light")
    assert seat.session.journal.branch.name == "Fog of war"
    assert "Wheat (cover): light (was: none)" in log_line(seat.session.log[-1], seat.names).text


def test_rules_do_not_change_in_the_middle_of_a_move(hands):
    hands.start([unit("squad", *column(20, 40, 3))], [unit("watcher", (60, 30))])
    hands.drag("squad.1", (48, 40))
    hands.click("confirm", "menu", "house-rules", "morale-plus")
    assert (hands.offered("accept"), "An order is half played" in hands.words()) == (False, True)


def test_a_saved_variant_is_picked_for_a_solo_game(hands):
    variant_folder().mkdir(parents=True)
    (variant_folder() / "broken.toml").write_text("rules = 3")
    hands.click("new-game", "mode-solo", "edit-rules", "variant-broken")
    assert "broken.toml: ruleset: This key is required." in hands.words()
    hands.click("morale-plus", "set-action_points-rolled", "save-variant")
    hands.type("Club")
    hands.click("confirm", "back")
    assert open_variant(variant_path("Club", "action-points")).house.rules.morale == 7
    assert "As in the scenario" in hands.words()
    hands.click("variant", "variant-Club", "pa-fixed")
    assert "Your own mix" in hands.words()
    hands.click("pa-rolled")
    assert "Club" in hands.words()
    hands.click("start")
    assert (hands.position.rules.morale, hands.table.seat.solo) == (7, True)


def test_a_search_finds_rules_settings_and_terrain_without_accents(hands):
    use_language("fr")
    edit(hands)
    hands.click("search")
    hands.type("REPERAGE tranche")
    assert (hands.offered("read-spot_band"), hands.offered("read-morale")) == (True, False)
    hands.click("tab-terrain")
    assert not hands.offered("woods-cover")
    hands.click("clear-search", "rulebook", "search")
    hands.type("reperage")
    assert (hands.offered("rule-B15"), hands.offered("rule-T1")) == (True, False)


def test_no_slip_loses_rules_that_are_not_saved(hands):
    table, draft = edit(hands)
    hands.click("morale-plus", "variant-fog-of-war", "variant-mix")
    assert (draft.house.rules.morale, len(draft.changes)) == (7, 1)
    hands.key(pygame.K_ESCAPE, pygame.K_ESCAPE)
    hands.click("back", "leave")
    assert (hands.table, hands.position.rules.morale) == (table, 6)


def test_a_variant_replaces_only_its_own_game_s_and_is_deleted_to_a_bin(hands):
    variant_folder().mkdir(parents=True)
    other, own = variant_folder() / "Club.toml", variant_folder() / "Club (2).toml"
    other.write_text(text := 'ruleset = "alternating"\nname = "Club"')
    own.write_text('ruleset = "action-points"\nname = "Club"\ndescription = "Ours"')
    edit(hands)
    hands.click("morale-plus", "save-variant")
    hands.type("Club")
    hands.click("confirm", "delete-Club (2)", "confirm")
    kept = open_variant(variant_folder() / "deleted" / own.name)
    assert (other.read_text(), kept.description, kept.house.rules.morale) == (text, "Ours", 7)
    assert not hands.offered("variant-Club (2)")


def test_new_rules_log_no_rewind(hands):
    edit(hands)
    hands.click("morale-plus", "accept", "agree", "confirm")
    assert (hands.log[-1], "branched-by-consent" in hands.log) == ("rules-changed", False)


@pytest.mark.parametrize(("given", "kept"), [("Branch 2", "House rules"), ("What if", "What if")])
def test_new_rules_take_over_a_branch_that_is_still_unplayed(hands, given, kept):
    seat = hands.start(SQUAD).table.seat
    seat.submit(BranchFrom(seat.session.now, given, new_dice=True))
    change = ("menu", "house-rules", "morale-plus", "accept", "agree", "confirm")
    hands.click(*change[:4])
    assert f"as “{kept}”" in hands.words()
    assert hands.window.gui.find("answer") is None
    hands.type("x")
    hands.click(*change[4:])
    assert [branch.name for branch in seat.session.journal.branches] == ["", kept]
    assert hands.log[-3:] == ["branched-by-consent", "new-dice", "rules-changed"]
    hands.click(*change)
    assert [b.now.game.position.rules.morale for b in seat.session.journal.branches] == [6, 7, 8]


def test_hidden_figures_are_judged_only_once_both_have_agreed(hands):
    nest = unit("nest", *column(60, 40, 5), camouflaged=True)
    terrain = [block("rubble", 58, 38, 62, 41), block("woods", 55, 43, 65, 60)]
    journal = hands.start(SQUAD, [nest], terrain).table.seat.session.journal
    hands.click("menu", "house-rules", "tab-terrain", "woods-movement", "option-impassable")
    draft = hands.window.screen.draft
    assert draft.trouble == "Not changed. Marker 1 would be left standing in an obstacle: woods."
    next(_ for _ in scroll_through(hands, "kinds") if hands.offered("rubble-movement"))
    hands.click("rubble-movement", "option-impassable")
    assert (len(draft.changes), draft.trouble) == (1, "")
    hands.click("accept", "agree", "confirm")
    assert "A hidden figure would be left standing in an obstacle: rubble" in hands.words()
    assert (len(journal.branches), journal.branch.now.cause) == (1, "begin")


def test_no_face_can_both_always_succeed_and_always_fail(hands):
    _, draft = edit(hands)
    hands.click("always_passes")
    hands.type("10")
    hands.key(pygame.K_RETURN)
    assert (draft.changes, "must be below automatic failure (10)" in hands.words()) == ([], True)
    hands.click("always_fails-plus", "always_passes")
    hands.type("10")
    hands.key(pygame.K_RETURN)
    assert (draft.house.rules.always_passes, draft.trouble) == (10, "")
