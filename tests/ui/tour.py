"""A way to every screen and dialog. Each leg yields at a stop, which its caller then draws."""

import time
from unittest import mock

import pygame

from tests.builders import block, unit
from tests.files.maps.builders import map_file
from tests.files.saves.schema import FOLDER
from tests.games.alternating.files.rosters.kit import fen_host, saved
from tests.playtest.duels import Thread, duel
from vtt.files.scenarios.drafts import Draft
from vtt.files.scenarios.opening import shipped_scenarios
from vtt.ui.widgets.notices import WaitDialog
from vtt.ui.widgets.text_dialog import TextDialog


def through(hands, controls):
    """Works each control, and stops after it unless its name follows a -. A * stands for any ending."""
    for name in controls.split():
        spots = hands.window.gui.hotspots
        found = [spot for spot in spots if spot.click and spot.id.startswith(name.rstrip("*"))]
        spot = found[0] if name.endswith("*") and found else hands.window.gui.find(name.lstrip("-"))
        assert spot, f"no {name} among {[spot.id for spot in spots if spot.id]}"
        spot.click()
        if name.startswith("-"):
            hands.window.draw()
        else:
            yield name


def keys(hands):
    hands.window.step([pygame.Event(pygame.KEYDOWN, key=pygame.K_F1, mod=0, unicode="", scancode=0)])
    yield "keys"
    yield from through(hands, "-close")


def menus(hands, home):
    yield "main menu"
    yield from through(hands, "help -close settings keys -close -close load")
    hands.navigator.new_game()
    yield "new game"
    yield from through(hands, "edit-rules tab-terrain read-terrain -back save-variant -cancel -back")
    yield from through(
        hands, "-edit-rules tab-special open-shelf shelf-posted part-action add-if -menu-close"
    )
    yield from through(hands, "part-given_to bearers-pieces accept remove-posted -confirm -back -leave")
    yield from through(hands, "scenario-7 start place-*")


def armies(hands, home):
    hands.navigator.show_armies()
    yield "shelf"
    for ruleset in ("action-points", "alternating"):
        yield from through(
            hands, f"new -new-{ruleset} -confirm new tab-profiles tab-weapons tab-special_rules -back"
        )
    hands.drop(saved(home, fen_host()))
    yield "roster"
    yield from through(hands, "base-0-0")


def tables(hands, home):
    hands.navigator.choose_table(to_plan=False)
    yield "chooser"
    hands.navigator.import_map(map_file(home))
    yield "map"
    hands.navigator.import_roster()
    yield "files"
    draft = Draft.open(shipped_scenarios()["first-patrol"])
    hands.navigator.edit(draft)
    yield "editor"
    yield from keys(hands)
    tools = ("draw", "pieces", "openings", "units", "mission", "table", "photo")
    yield from through(hands, " ".join(f"tool-{tool}" for tool in tools))
    hands.navigator.ask(TextDialog("Title", "Words", 2000, print, hands.navigator.dismiss))
    yield "briefing"
    hands.navigator.plan(draft)
    yield "planner"
    yield from keys(hands)
    yield from through(hands, "weapon route probe defend -add-gun -dropdown-close -plans rename-plan -cancel")


def skirmish(hands, home):
    nest = unit("nest", (50, 20), camouflaged=True)
    hands.start(
        [unit("a", (20, 20)), unit("b", (20, 60))],
        [nest, unit("r", (50, 30))],
        [block("woods", 45, 15, 55, 25)],
    )
    yield "game"
    for dialog in ("briefing", "standing-orders", "help", "keys"):
        yield from through(hands, f"-menu {dialog} -close")
    yield from through(hands, "menu save -cancel referee referee-dice referee-score -referee-done shoot")
    yield from through(hands, "-confirm")
    hands.wait()
    yield from through(
        hands, "undo -close turn note -cancel -first play-on -cancel -back -menu house-rules -back"
    )
    hands.navigator.recover_from(ValueError("a test"))
    yield "mishap"


def battle(hands, home):
    hands.navigator.open_save(FOLDER / "alternating-culling.sandtable")
    hands.wait()
    yield "battle"
    yield from through(hands, "-menu standing-orders -close -menu rulebook")
    hands.navigator.load_game()
    yield "saves"
    hands.navigator.tell("Title", "Words")
    yield "notice"
    hands.navigator.ask(WaitDialog("Title", "Words", lambda: None))
    yield "waiting"


def lab(hands, home):
    def until(control):
        deadline = time.monotonic() + 120
        while hands.window.dialog or not hands.window.gui.find(control):
            assert time.monotonic() < deadline
            time.sleep(0.05)
            hands.window.draw()

    post = {"name": {"en": "Posted", "fr": "Posté"}, "everyone": True, "action": {"pa": 1}}
    post["effects"] = [{"on": "use", "roll": "accuracy", "modifier": 1, "until": "turn-end"}]
    scenario = duel(home, special_rules={"post": post})
    with (
        mock.patch("vtt.playtest.batch.Worker", Thread),
        mock.patch("vtt.ui.lab.screen.shipped_scenarios", return_value={"duel": scenario}),
    ):
        hands.navigator.open_lab()
        yield "lab"
        yield from through(hands, "variant-special -done")
        yield from through(hands, "variant-values -rate-plus done" + " -games-minus" * 4 + " start")
        until("report")
        yield "results"
        yield from through(hands, "game-*")
        until("play-on")
        yield "replay"
        yield from keys(hands)


LEGS = [menus, armies, tables, skirmish, battle, lab]
