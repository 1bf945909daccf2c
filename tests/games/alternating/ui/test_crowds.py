"""A crowded table on a laptop: its labels, its roster and its panels."""

import math
import random

import pygame
import pytest
from pygame import Rect

from tests.builders import figure
from tests.games.alternating.kit import WEAPONS, profile, spare, tank, unit
from tests.games.alternating.ui.test_playing import begin, file, told
from vtt.drawing.table.pen import Pen
from vtt.games.alternating.analysis.roles import roles_of
from vtt.games.alternating.ui.threats import threats_of
from vtt.ui.play.table import view as table_view


def crowd(seed, each=30):
    """Two armies packed side by side in the middle of the table, mixed up in cells of 4 by 4 inches."""
    chance = random.Random(seed)
    cells = chance.sample([(x, y) for x in range(10, 50, 4) for y in range(6, 34, 4)], 2 * each)

    def squad(name, x, y):
        places = chance.sample(
            [(x + 1.2 * i, y + 1.2 * j) for i in range(2) for j in range(2)], chance.randint(1, 4)
        )
        return {**unit(name, *places, points=40), "name": f"Reclaimer Assault Squad {name[1:]}"}

    return [[squad(f"{side}{n}", *cells.pop()) for n in range(1, each + 1)] for side in "br"]


@pytest.fixture
def pens(monkeypatch):
    """The pen of each frame, which knows where every label went."""
    made = []
    monkeypatch.setattr(table_view, "Pen", lambda *given: made.append(Pen(*given)) or made[-1])
    return made


def assert_no_label_on_a_base(hands, pens):
    pen = pens[-1]
    bases = [*map(pen.bounds, (*hands.position.footprints.values(), *hands.window.screen.tool.ghosts()))]
    assert len(pen.labelled) > 20
    for label in pen.labelled:
        assert label.collidelist(bases) < 0
        assert len(label.collidelistall(pen.labelled)) == 1
    for label, name in hands.table.labels:
        own = [*map(pen.bounds, hands.position.standing[name].values())]
        assert label.inflate(110, 110).collidelist(own) >= 0


@pytest.mark.parametrize("seed", range(4))
def test_no_label_covers_a_base_or_strays_from_its_unit(hands, pens, seed):
    begin(hands, *crowd(seed))
    assert_no_label_on_a_base(hands, pens)
    hands.click("b1.1", "confirm", "threat")
    assert_no_label_on_a_base(hands, pens)
    for action in ("shoot", "charge", "zoom-in"):
        hands.click(action)
        hands.point_at("r2.1")
        assert_no_label_on_a_base(hands, pens)
    hands.click("move")
    x, y = hands.position.poses["b1.1"].at
    hands.drag("b1.1", (x + 2, y + 2))
    assert_no_label_on_a_base(hands, pens)


def test_a_click_on_a_label_aims_at_its_unit(hands):
    begin(hands, [unit("a", (10, 10)), spare("s")], [unit("near", (16, 10)), unit("far", (22, 20))])
    hands.click("a.1", "confirm", "shoot")
    label = next(place for place, name in hands.table.labels if name == "far")
    hands.click(hands.table.camera.viewport.point(label.center), "confirm")
    assert [shot["target"] for shot in told(hands, "fires")] == ["far"]


def test_thirty_units_a_side_are_all_listed_and_keep_their_places(hands):
    begin(hands, *crowd(0))

    def rows():
        return {
            spot.id: tuple(spot.rect) for spot in hands.window.gui.hotspots if spot.id.startswith("roster-")
        }

    before = rows()
    assert len(before) == 60
    assert min(height for *_corner, height in before.values()) >= 16
    hands.click("roster-b7", "confirm", "alert", "confirm")
    assert rows() == before


def test_weapons_that_differ_only_at_the_end_of_a_long_name_are_not_cut(hands):
    modes = {name: {**WEAPONS["rifle"], "name": name.title()} for name in ("standard", "supercharge")}
    weapons = {"coil": {"name": "Master-crafted heavy plasma incinerator", "modes": modes}}
    blue = [unit("a", (10, 10), profile="gunner"), spare("s")]
    begin(hands, blue, [unit("b", (16, 10))], weapons=weapons, profiles={"gunner": profile("coil")})
    hands.click("a.1", "confirm", "b.1")
    assert "Supercharge" in hands.words()
    assert not [words for words in hands.window.gui.elided if "plasma" in words]


def test_the_whole_sheet_opens_in_one_click(hands):
    begin(hands, [unit("a", (10, 10), abilities=["Oath of the Fen"]), spare("s")])
    hands.click("sheet-of-a")
    assert (hands.table.dialog, "Oath of the Fen" in hands.words()) == ("sheet", True)
    hands.click("close")
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        hands.send(kind, pos=hands.pixel("s.1"), button=pygame.BUTTON_RIGHT)
    assert (hands.table.dialog, hands.table.selected) == ("sheet", "s")


def test_folded_panels_leave_their_room_to_the_table_and_the_card_where_it_was(hands):
    begin(hands, [unit("a", (10, 10)), spare("s")]).click("a.1")
    frame, confirm = Rect(hands.table.camera.frame), hands.pixel("confirm")
    hands.click("fold-panel", "fold-strip")
    assert hands.table.camera.frame.w > frame.w + 390
    assert hands.pixel("confirm") == confirm
    hands.key(pygame.K_l)
    assert hands.table.instrument == "ruler"


def test_the_view_follows_the_action_once_it_is_asked_to(hands):
    begin(hands, [unit("a", (10, 10)), spare("s")], [unit("b", (16, 12)), spare("r")])
    camera = hands.table.camera
    whole = camera.viewport
    hands.click("follow", "a.1", "confirm", "b.1")
    assert camera.viewport.zoom == pytest.approx(2 * whole.zoom)
    assert all(camera.frame.collidepoint(hands.pixel(name)) for name in ("a.1", "b.1"))
    hands.click("shoot-and-end")
    assert camera.viewport == whole


def test_a_charge_ring_is_where_the_engine_gives_those_odds(hands):
    begin(hands, [unit("a", (10, 10)), spare("s")], [tank("t", (40, 30))])
    move, likely, long_shot, shot = threats_of(hands.position, "a")
    assert [(ring.kind, ring.reach) for ring in (move, likely, long_shot, shot)] == [
        ("move", 6), ("charge", 14), ("charge", 17), ("shoot", 24)
    ]  # fmt: skip
    hands.click("threat")
    hands.point_at("a.1")
    assert 'Charge 14": 58%' in hands.words()
    base = 2 * hands.position.footprints["a.1"].base.radius
    begin(
        hands,
        [unit("a", (10, 10)), spare("s")],
        [unit("b", (10 + base + likely.reach - move.reach - 0.1, 10))],
    )
    hands.click("a.1", "confirm", "charge")
    assert "It needs 7 or more on 2D6: 58%" in hands.words()


def test_a_squad_s_leader_and_special_weapon_are_told_from_the_rest(hands):
    profiles = {"chief": profile("rifle", leadership=9), "gunner": profile("rifle", "lance")}
    places = file(10, 10, 5)
    figures = [figure(places[0], "chief"), figure(places[1], "gunner"), *places[2:]]
    weapons = {"lance": {**WEAPONS["rifle"], "strength": 9}}
    begin(hands, [unit("a", *figures), spare("s")], profiles=profiles, weapons=weapons)
    assert roles_of(hands.position) == {"a.1": "leader", "a.2": "special"}


def test_dice_are_thrown_off_the_table_and_earlier_stages_stay(hands):
    begin(
        hands,
        [unit("a", *file(10, 10, 3)), spare("s")],
        [unit("b", (16, 10))],
        dice={"hit": [6, 1], "wound": [6]},
    )
    hands.click("a.1", "confirm", "b.1", "fold-panel")
    hands.key_down(pygame.K_RETURN)
    while hands.table.playback.current.event.values.get("purpose") != "save":
        hands.now += 0.2
        hands.window.draw()
    hands.window.draw()
    assert all(words in hands.words() for words in ("3 hits of 6", "3 wounds of 3"))
    assert math.isclose(hands.window.gui.under((1200, 700)).rect.right, 1361, abs_tol=1)
