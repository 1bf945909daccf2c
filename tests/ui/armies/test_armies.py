import pygame
from PIL import Image

from vtt.files.armies.finding import shipped_armies
from vtt.files.armies.listing import own_armies
from vtt.files.documents.reading import read_document
from vtt.files.saves.saved_game import SavedGame
from vtt.files.user.bins import bin_of
from vtt.ui.armies.editor import ArmyEditor
from vtt.wording.language import use_language


def begin(hands, ruleset):
    hands.navigator.show_armies()
    hands.wait()
    hands.click("new", f"new-{ruleset}", "confirm", "new")


def write(hands, name, text):
    hands.click(name)
    hands.key(pygame.K_a, mod=pygame.KMOD_CTRL)
    hands.type(text)
    hands.key(pygame.K_RETURN)


def reach(hands, *names):
    """Scrolls down the page to each."""
    for name in names:
        gui = hands.window.gui
        for _ in range(30):
            if gui.find(name).rect.h > 20:
                break
            hands.point_at(next(spot.id for spot in gui.hotspots if spot.id.startswith("page-")))
            hands.scroll(y=-4)
        hands.click(name)


def saved():
    (path,) = own_armies()
    return read_document(path)


def test_a_force_is_built_from_nothing_played_and_saved_with_its_picture(hands, tmp_path):
    begin(hands, "action-points")
    hands.click("doctrine", "doctrine-flexible", "figures-add", "figures-1-team", "figures-1-team-b")
    assert [row["team"] for row in saved()["units"][0]["figures"]] == ["a", "b"]
    hands.click("tab-profiles")
    write(hands, "name", "Scout")
    Image.new("RGB", (400, 400), "green").save(tmp_path / "scout.png")
    hands.drop(tmp_path / "scout.png")
    hands.click("play", "start")
    position = hands.position
    assert {f.profile.id for f in position.figures.values() if f.unit == "squad"} == {"scout"}
    token = position.setup.sides[0].tokens["scout"]
    hands.navigator.game_saver.saved_game.write(path := tmp_path / "game.sandtable", "Game")
    assert path.read_text().count(token) == 1
    assert SavedGame.open(path).seat.session.game.position.setup == position.setup


def test_deleting_what_is_in_use_asks_and_can_be_undone(hands):
    begin(hands, "action-points")
    before = saved()
    hands.click("tab-profiles", "delete")
    assert "used by: Squad" in hands.words()
    hands.click("confirm")
    assert saved()["units"] == []
    hands.click("undo")
    assert saved() == before
    hands.click("redo")
    assert saved()["profiles"] == {}


def test_a_list_is_judged_as_it_is_written_and_a_bad_value_changes_nothing(hands):
    begin(hands, "alternating")
    assert not hands.window.screen._review.is_faulty("units", "squad")
    write(hands, "points", "400")
    assert hands.window.screen._review.is_faulty("units", "squad")
    hands.click("tab-weapons")
    write(hands, "shots", "2d6")
    write(hands, "damage", "lots")
    assert "Give a whole number, or dice" in hands.words()
    hands.click("modes-add")
    reach(hands, "modes-mode-2-type")
    hands.click("modes-mode-2-type-melee")
    first, second = saved()["weapons"]["rifle"]["modes"].values()
    assert (first["shots"].lower(), "damage" in first, "range" in second) == ("2d6", False, False)
    hands.click("tab-profiles")
    reach(hands, "has-psyker", "psyker-powers-add")
    hands.click("add-new")
    assert saved()["profiles"]["rifleman"]["psyker"]["powers"] == ["mind-blast"]
    hands.click("play")
    assert "over a points cap (A22)" in hands.words()
    write(hands, "limit", "4000")
    assert "over a points cap (A22)" not in hands.words()
    assert "The lists are unequal" in hands.words()


def test_an_army_that_cannot_be_saved_is_not_left_without_a_question(hands):
    begin(hands, "action-points")
    (path,) = own_armies()
    path.unlink()
    path.mkdir()
    hands.click("new", "back")
    assert isinstance(hands.window.screen, ArmyEditor)
    path.rmdir()
    hands.click("stay", "back")
    assert len(saved()["units"]) == 2


def test_the_list_copies_renames_and_deletes(hands):
    hands.navigator.show_armies()
    hands.wait()
    assert not hands.offered("delete")
    hands.click("copy", "rename")
    write(hands, "answer", "Mine")
    assert [path.name for path in own_armies()] == ["Mine.toml"]
    (path,) = own_armies()
    hands.click("delete", "confirm")
    assert own_armies() == []
    assert (bin_of(path.parent) / "Mine.toml").is_file()


def test_a_second_army_joins_the_first_and_a_drop_keeps_the_game(hands):
    for name in ("flying-column", "border-rifles"):
        hands.navigator.new_game(shipped_armies()[name])
    hands.wait()
    hands.click("start")
    assert [side.name["en"] for side in hands.position.setup.sides] == ["Flying Column", "Border Rifles"]
    game = hands.game
    hands.drop(shipped_armies()["iron-vigil"])
    hands.click("close")
    assert hands.game is game


def test_a_length_typed_in_another_unit_is_converted_and_a_count_takes_none(hands):
    begin(hands, "action-points")
    hands.click("tab-weapons")
    write(hands, "range", "24 in")
    write(hands, "rate", "7 cm")
    (weapon,) = saved()["weapons"].values()
    assert weapon["range"] == 60.96
    assert weapon["rate"] != 7
    hands.navigator.set_language("fr")
    assert "60.96" not in hands.wait().words()
    assert "60,96" in hands.words()


def test_a_weapon_shows_who_has_it_and_its_strength_in_the_players_words(hands):
    use_language("fr")
    begin(hands, "alternating")
    hands.click("tab-weapons")
    assert hands.window.screen._review.shown("weapons", "fusil")[1] == [f"escouade.{n}" for n in range(1, 6)]
    write(hands, "strength", "Util")
    assert saved()["weapons"]["fusil"]["strength"] == "user"
    assert "util." in hands.words()
    hands.click("new")
    write(hands, "name", "fusil")
    assert not hands.offered("play")
