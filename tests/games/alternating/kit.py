"""The rule-test kit of the alternating game.

    game = start([unit("a", (10, 10))], [unit("b", (20, 10))], dice={"hit": [3]})
    report = game.activate("a").do(Shoot("b"))

The table is 60 x 40 inches, with blue on the left. Blue has the initiative, and armies are of 1500 points.
A trooper's base is 1 inch across. Unless `dice` says otherwise, every attack misses and all morale holds.
"""

from tests import builders
from tests.builders import Report, Trial
from vtt.engine.game import Game
from vtt.engine.orders import Move
from vtt.games.alternating.files.scenarios import build_battle
from vtt.games.alternating.rules.melee.charge import Charge
from vtt.games.alternating.rules.orders import Activate, Pass
from vtt.games.alternating.rules.ruleset import ALTERNATING

INCH = 25.4
DICE = {"initiative": [6, 1], "hit": [1], "morale": [1], "sprint": [3], "charge": [3], "wreck": [6]}
DEADLY = {"hit": [6], "wound": [6], "save": [1]}
WEAPONS = {
    "rifle": {"type": "rapid-fire", "range": 24, "strength": 4},
    "carbine": {"type": "assault", "range": 18, "strength": 4},
    "pistol": {"type": "pistol", "range": 12, "strength": 4},
    "cannon": {"type": "heavy", "range": 36, "strength": 8, "ap": -3, "damage": 6},
    "grenade": {"type": "grenade", "range": 6, "shots": 3, "strength": 4},
}


def profile(*weapons, **keys):
    stats = {"move": 6, "ws": 3, "bs": 3, "strength": 4, "toughness": 4, "wounds": 1, "attacks": 1}
    return {"base": INCH, **stats, "leadership": 7, "save": 4, "weapons": list(weapons), **keys}


PROFILES = {
    "trooper": profile("rifle"),
    "civilian": profile(),
    "raider": profile("carbine"),
    "veteran": profile("rifle", "pistol"),
    "gunner": profile("cannon"),
    "flyer": profile(fly=True),
    "psyker": profile("rifle", wounds=4, psyker={"casts": 1, "denies": 1}),
    "oval": profile(base={"oval": [4 * INCH, 2 * INCH]}),
    "tank": profile("cannon", base={"rectangle": [4 * INCH, 2 * INCH]}, move=12, toughness=7, wounds=6),
}


def unit(name, *figures, profile="trooper", points=100, **keys):
    """Each of `figures` is a place, None for one that is off the table, or a `figure(...)`."""
    return builders.unit(name, *figures, profile=profile, points=points, **keys)


def tank(name, *at, **keys):
    """4 inches long and 2 wide."""
    return unit(name, *at, **{"profile": "tank", "type": "vehicle", **keys})


def carrier(name, *at, capacity=10, firing_points=0, must_disembark=False, **keys):
    seats = {"capacity": capacity, "firing_points": firing_points, "must_disembark": must_disembark}
    return tank(name, *at, transport=seats, **keys)


def riders(name, transport, count=1, **keys):
    return unit(name, *[None] * count, embarked_in=transport, **keys)


def spare(name, y=39):
    """Unarmed and out of the way, so that its side has another go and is not wiped out."""
    return unit(name, (59 if name.startswith("r") else 1, y), profile="civilian")


def position(blue, red=None, terrain=(), *, army_points=1500, illegal_lists=False, **keys):
    sides = {"blue": blue, "red": [spare("r")] if red is None else red}
    document = {
        "ruleset": "alternating",
        "table": {"width": 60, "height": 40},
        "terrain": [piece | {"id": f"piece-{number}"} for number, piece in enumerate(terrain)],
        "sides": [{"id": side, "army_points": army_points, "units": list(u)} for side, u in sides.items()],
        **keys,
        "weapons": WEAPONS | keys.get("weapons", {}),
        "profiles": PROFILES | keys.get("profiles", {}),
    }
    return build_battle(document, "Test", illegal_lists=illegal_lists)


def start(blue, red=None, terrain=(), *, dice=None, seed=0, ask_all=False, **keys):
    game = Game.new(ALTERNATING, position(blue, red, terrain, **keys), seed)
    return Engagement(game.forcing(DICE | (dice or {})), ask_all)


class Engagement(Trial):
    @property
    def asks(self):
        """As in "red reaction"."""
        return self.decision and f"{self.decision.side} {self.decision.kind}"

    def activate(self, *units):
        self.do(Activate(units))
        return self

    def barred(self, *units):
        """Why they cannot be activated together."""
        return self.refusal(Activate(units))

    def play(self, name, *orders):
        """A whole activation, in which nobody reacts. With no orders, the unit stands still."""
        report = self.do(Activate([name]))
        for order in orders or [Move({})]:
            report += self.charge(order) if isinstance(order, Charge) else self.do(order)
        return Report(report + (self.end() if self.position.activation else []))

    def charge(self, order):
        """Its targets hold."""
        report = self.do(order)
        return Report(report + (self.react() if self.decision and "reaction" in self.asks else []))

    def finish_turn(self):
        report, turn = Report(), self.position.turn
        while self.decision and self.position.turn == turn:
            report += self.do(Pass())
        return report

    def together(self, **shifts):
        """One move, which takes each unit named so far along x, or by (x, y)."""
        moves = (self.shift(name, *(by if isinstance(by, tuple) else [by])) for name, by in shifts.items())
        return Move({figure: path for move in moves for figure, path in move.paths.items()})

    def status(self, name):
        return self.position.status[name]

    def count(self, name):
        return len(self.position.survivors.get(name, ()))

    def gap(self, name, other):
        return self.position.gap(name, other)


def needs(report, purpose):
    """The lowest passing face of each roll."""
    return [roll["needs"] for roll in report.rolls(purpose)]


def thrown(report, purpose):
    """How many dice were rolled."""
    return sum(len(roll["dice"]) for roll in report.rolls(purpose))


def strikers(report):
    return [values["unit"] for values in report.all("assault")]
