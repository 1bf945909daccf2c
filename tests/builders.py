"""A kit for rule tests: place figures, force the dice, act, and read the report.

    game = start([unit("squad", (10, 10))], [unit("nest", (40, 10))], dice={"accuracy": [5]})
    report = game.do(Shoot("nest"))
    assert report.needs("accuracy") == [5]

The table is 120 x 90 cm, with blue on the left and red on the right. A trooper's base is 2.5 cm across.
The alternating game's kit, tests/games/alternating/kit.py, builds on this one.
"""

import json
import tomllib

from vtt.engine.game import Game
from vtt.engine.orders import Default, End, Move, React
from vtt.files.saves.states import StateConverter
from vtt.games.action_points.files.scenarios import build_skirmish
from vtt.games.action_points.rules.ruleset import ACTION_POINTS
from vtt.shipped import ASSETS

WEAPONS = {
    "rifle": {"range": 60, "rate": 1, "accuracy": 5},
    "mg": {"range": 90, "rate": 4, "accuracy": 6, "arc": 90},
    "cannon": {"range": 100, "rate": 1, "accuracy": 7, "penetration": 3},
}
PROFILES = {
    "rifleman": {"base": 25, "weapons": ["rifle"]},
    "civilian": {"base": 25},
    "gunner": {"base": 40, "weapons": ["mg"]},
    "oval": {"base": {"oval": [60, 30]}, "weapons": ["rifle"]},
    "rectangle": {"base": {"rectangle": [60, 30]}, "weapons": ["rifle"]},
    "tank": {"base": {"rectangle": [100, 50]}, "weapons": ["cannon"], "mobility": "tracked", "armour": 2},
    "truck": {"base": {"oval": [100, 50]}, "mobility": "wheeled"},
}
# A rifle on each shape of base, with how far the base reaches along its facing and across it.
SHAPES = [("rifleman", 1.25, 1.25), ("oval", 3.0, 1.5), ("rectangle", 3.0, 1.5)]


def figure(at, profile="rifleman", **keys):
    """`at` is (x, y), (x, y, facing), or None for a figure still to deploy."""
    place = {} if at is None else {"at": list(at[:2]), "facing": at[2] if len(at) > 2 else 0}
    return {"profile": profile, **place, **keys}


def unit(name, *figures, profile="rifleman", **keys):
    """Each of `figures` is a place, or a `figure(...)`."""
    listed = [entry if isinstance(entry, dict) else figure(entry, profile) for entry in figures]
    return {"id": name, "figures": listed, **keys}


def flexible(name, teams, **keys):
    """`teams` maps each team's letter to its places."""
    figures = [figure(at, team=team) for team, places in teams.items() for at in places]
    return unit(name, *figures, doctrine="flexible", **keys)


def dummy(name, at):
    return {"id": name, "dummy": True, "at": at and list(at)}


def bystander(name="far", at=(115, 85)):
    """An unarmed figure in a corner, so that its side is not wiped out."""
    return unit(name, at, profile="civilian")


def column(x, y, count, spacing=3):
    return [(x, y + spacing * index) for index in range(count)]


def piece(kind, *points, **keys):
    """Its id is its kind, unless `id` is given."""
    return {"id": kind, "kind": kind, "points": [list(point) for point in points], **keys}


def block(kind, left, top, right, bottom, **keys):
    return piece(kind, (left, top), (right, top), (right, bottom), (left, bottom), **keys)


def opening(start, end, kind="door"):
    return {"kind": kind, "points": [list(start), list(end)]}


def scenario(blue, red=None, terrain=(), *, blue_keys=None, red_keys=None, **keys):
    """A scenario document. `weapons` and `profiles` add to the kit's own."""
    return {
        "ruleset": "action-points",
        "table": {"width": 120, "height": 90},
        "terrain": list(terrain),
        "sides": [
            {"id": "blue", "units": list(blue), **(blue_keys or {})},
            {"id": "red", "units": [bystander()] if red is None else list(red), **(red_keys or {})},
        ],
        **keys,
        "weapons": WEAPONS | keys.get("weapons", {}),
        "profiles": PROFILES | keys.get("profiles", {}),
    }


def position(blue, red=None, terrain=(), **keys):
    return build_skirmish(scenario(blue, red, terrain, **keys), "Test")


def start(blue, red=None, terrain=(), *, cards=None, dice=None, seed=0, ask_all=False, **keys):
    """A game at its first decision. Unless `cards` says otherwise, blue's first unit is drawn first."""
    game = Game.new(ACTION_POINTS, position(blue, red, terrain, **keys), seed)
    return Skirmish(game.forcing(dice or {}, [blue[0]["id"]] if cards is None else cards), ask_all)


def state_data(game):
    return StateConverter(game.ruleset).data(game)


def reloaded(game):
    """The game after a trip through JSON text."""
    return StateConverter(game.ruleset).game(json.loads(json.dumps(state_data(game), allow_nan=False)))


class Report(list):
    """A list of events."""

    @property
    def kinds(self):
        return [event.kind for event in self]

    def all(self, kind):
        return [event.values for event in self if event.kind == kind]

    def one(self, kind):
        (values,) = self.all(kind)
        return values

    def rolls(self, purpose=None):
        return [roll for roll in self.all("roll") if purpose in (None, roll["purpose"])]

    def needs(self, purpose):
        """The highest passing face of each test rolled for that purpose."""
        return [test["needs"] for roll in self.rolls(purpose) for test in roll["tests"]]

    def seen_by(self, side):
        return Report(filter(None, (event.known([side]) for event in self)))


class Trial:
    """A game of either ruleset being played. Minor decisions take their defaults, unless `ask_all`."""

    def __init__(self, game, ask_all=False):
        self.game, events = game.resumed()
        self.log = Report(events)
        self._ask_all = ask_all

    @property
    def position(self):
        return self.game.position

    @property
    def decision(self):
        return self.game.decision

    def force(self, cards=None, **dice):
        self.game = self.game.forcing(dice, cards)
        return self

    def do(self, order, side=None):
        self.game, events = self.game.apply(order, side)
        while self.decision and self.decision.minor and not self._ask_all:
            self.game, more = self.game.apply(Default())
            events += more
        self.log += events
        return Report(events)

    def refusal(self, order, side=None):
        """The rule and the code of the refusal, as in "B6 too-far"; None if the order is legal."""
        refusal = self.game.check(order, side)
        return refusal and f"{refusal.rule} {refusal.code}"

    def shift(self, team, dx, dy=0):
        """The order that moves every figure of the team alike."""
        figures = self.position.standing[team]
        return Move({name: [(base.at[0] + dx, base.at[1] + dy)] for name, base in figures.items()})

    def advance(self, team, dx, dy=0):
        return self.do(self.shift(team, dx, dy))

    def react(self, *teams):
        return self.do(React(teams))

    def end(self):
        return self.do(End())

    def reload(self):
        self.game = reloaded(self.game)

    def at(self, name):
        return self.position.poses[name].at

    def alive(self, team):
        return list(self.position.standing.get(team, ()))


class Skirmish(Trial):
    """A game of action points."""

    def pa(self, team):
        return self.position.teams[team].pa

    def state(self, team):
        return self.position.teams[team].state

    def hidden(self, team):
        return self.position.hidden(team)

    def marker(self, team):
        return self.position.teams[team].marker


def shelf(*names):
    """Those rules of the shipped shelf, as a scenario's `special_rules`. Each is for those that name it."""
    rules = tomllib.loads((ASSETS / "special_rules" / "action-points.toml").read_text("utf-8"))[
        "special_rules"
    ]
    return {name: {key: value for key, value in rules[name].items() if key != "everyone"} for name in names}


def lorry(name, at, capacity=6, **keys):
    return unit(name, at, **{"profile": "truck", "transport": {"capacity": capacity}, **keys})


def riders(name, transport, count=2, **keys):
    return unit(name, *[None] * count, embarked_in=transport, **keys)
