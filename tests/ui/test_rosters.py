"""The alternating game's rosters, unit sheet and counters, drawn from a given position."""

from dataclasses import replace
from types import SimpleNamespace

import pygame
import pytest
from pygame import Rect, Surface

from vtt.drawing.games import look_of
from vtt.files.scenarios import open_scenario, shipped_scenarios
from vtt.geometry.points import Pose
from vtt.rulesets.alternating.forces import Ability
from vtt.rulesets.alternating.muster import divided
from vtt.rulesets.alternating.records import Spell
from vtt.ui.gui import Gui
from vtt.ui.play.alternating.roster import HEIGHT, draw_rosters, shortened
from vtt.ui.play.alternating.sheet_panel import draw_sheet
from vtt.wording.games import names_for

BAND = Rect(0, 0, 1015, HEIGHT)


@pytest.fixture(scope="module")
def battle():
    """The Marshal and the Slag ox are engaged, and nobody else is on the table."""
    listed = divided(open_scenario(shipped_scenarios()["broken-spire"]))
    (marshal,), (ox,) = listed.survivors["marshal"], listed.survivors["ox"]
    return listed.placed({marshal: Pose(30, 20), ox: Pose(32.6, 20)})


def blank():
    gui = Gui()
    gui.begin(Surface((1440, 770)), 1)
    return gui


def rosters(view, chosen=(), joinable=(), click=print):
    gui, seat = blank(), SimpleNamespace(names=names_for(view), decision=None)
    draw_rosters(gui, BAND, SimpleNamespace(view=view, seat=seat), chosen, joinable, click)
    return gui


def sheet(view, unit, height=600):
    gui = blank()
    bottom = draw_sheet(gui, Rect(0, 0, 308, height), view, names_for(view), unit)
    assert bottom <= min(270, height * 0.55)
    assert not gui.elided
    return " ".join(gui.written)


def crowded(view, count):
    (figure,) = (view.figures[name] for name in view.survivors["augur"])
    more = [f"extra-{number}" for number in range(count - len(view.units_of("vigil")))]
    return replace(
        view,
        units={**view.units, **{u: replace(view.units["augur"], id=u, name=f"Scouts {u[6:]}") for u in more}},
        figures={**view.figures, **{f"{u}.1": replace(figure, id=f"{u}.1", unit=u, team=u) for u in more}},
        status={**view.status, **dict.fromkeys(more, view.status["augur"])},
    )


def test_every_state_is_told_in_words(battle):
    view = battle.with_status("marshal", activated=True).with_status("battery", alert=True, activated=True)
    view = view.with_status("tanks:1", waiting=True).with_status("ox", assaults=2)
    view = replace(view, begun=("vigil",), active=("augur",), lost=tuple(view.survivors["sparks"]))
    gui = rosters(replace(view, initiative="foundry"), ["tanks:2"], ["tanks:3"])
    for unit, words in {
        "marshal": "Engaged · Activated",
        "battery": "On alert · Activated",
        "ox": "overwhelmed · Ready",
        "augur": "Active now",
        "breakers": "Embarked in Bastion · Ready",
        "kestrels": "In reserve: deep strike · Too late",
        "tanks:1": "coordination order",
        "tanks:2": "Picked",
        "tanks:3": "May join",
        "sparks": "0 of 2\nDestroyed",
    }.items():
        assert words in gui.find(f"roster-{unit}").tip.text
    assert "initiative" in gui.find("army-foundry").tip.text
    assert "Inert" in rosters(replace(battle, passed=("vigil",))).find("roster-augur").tip.text


def test_a_click_names_the_unit(battle):
    clicked = []
    gui = rosters(battle, click=clicked.append)
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        gui.handle(pygame.Event(kind, pos=gui.find("roster-tanks:2").rect.center, button=1))
    assert clicked == ["tanks:2"]


@pytest.mark.parametrize("count", [20, 45])
def test_twenty_units_fit_and_more_scroll(battle, count):
    gui = rosters(crowded(battle, count))
    spots = (gui.find(f"roster-{unit}") for unit in crowded(battle, count).units_of("vigil"))
    chips = [spot.rect for spot in spots if spot]
    assert sum(chip.w >= 40 and BAND.contains(chip) for chip in chips) == 20
    assert bool(gui.find("rosters-vigil-bar")) == (count > 20)


def test_short_names_keep_what_tells_parts_apart():
    names = ["Battle tanks A", "Battle tanks B", "Wardens II", "Wardens III", "Wardens III A", "Squad 12"]
    short = [shortened(blank(), name, 38) for name in names]
    assert len(set(short)) == len(names)
    assert all(blank().width_of(name, 12, True) <= 38 for name in short)


def test_every_sheet_keeps_to_its_room_alive_or_lost(battle):
    for unit in battle.units:
        assert "pts" in sheet(battle, unit)
        assert "Destroyed" in sheet(replace(battle, lost=tuple(battle.survivors[unit])), unit, 300)
    assert "Click a unit" in sheet(battle, None)


def test_a_sheet_shows_damage_powers_passengers_and_abilities(battle):
    (ox,), (augur,) = battle.survivors["ox"], battle.survivors["augur"]
    hurt = replace(battle, wounds={ox: 11})
    assert "Wounds 2/13" in sheet(hurt, "ox")
    assert f'Sv {hurt.move_of(ox):g}"' in sheet(hurt, "ox")
    assert "Assaults used: 0 of 2" in sheet(hurt, "ox")
    power = next(power for power in battle.figures[augur].profile.psyker.powers if power.modifiers)
    assert "+1 Toughness" in sheet(replace(battle, spells=(Spell(power, "augur", "marshal"),)), "marshal")
    assert "Smite" in sheet(battle, "augur")
    assert "Breakers" in sheet(battle, "bastion")
    gifted = replace(battle.units["ox"], abilities=(Ability(name="Stubborn", text="Never flees."),))
    assert "Stubborn (not enforced)" in sheet(replace(battle, units={**battle.units, "ox": gifted}), "ox")


def test_counters_on_the_table(battle):
    look = look_of(battle.with_status("ox", assaults=2, activated=True))
    names = names_for(look.view)
    assert [counter.text for counter in look.counters("marshal", names)] == ["Marshal 0/2"]
    assert [counter.text for counter in look.counters("ox", names)] == ["Slag ox 2/2", "", "Overwhelmed"]
    (ox,), (hull,) = battle.survivors["ox"], battle.survivors["pod"]
    assert look.livery(ox) != look_of(battle).livery(ox)
    assert look.has_arc(hull)
