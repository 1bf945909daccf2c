"""Seeded random games at a seat, and all that a save must keep of one."""

import json
import random

from tests.conformance.subjects import subject_for
from vtt.engine.game import Game
from vtt.engine.orders import Default
from vtt.files.saves.saved_game import SavedGame
from vtt.session.commands import (
    Begin,
    BranchFrom,
    ForceDice,
    GiveOrder,
    Redo,
    SetAutomatic,
    SetNote,
    SetSideOrder,
    SetTeamOrders,
    SwitchBranch,
    Undo,
)
from vtt.session.hot_seat import seat_for
from vtt.session.session import Session
from vtt.wording.log import log_line
from vtt.wording.phrasebook import names_for

MOST_DECISIONS = 2000


class Table:
    """A game on a random table, in which minor decisions are asked."""

    def __init__(self, ruleset, seed):
        self.subject, self.rng = subject_for(ruleset, seed), random.Random(seed)
        position = self.subject.opening(self.rng)
        self.sides = list(position.setup.side)
        self.session = Session(Game.new(self.subject.ruleset, position, seed), self.sides)
        self.seat = seat_for(self.session, dict(zip(self.sides, ("Zoé", "Max"), strict=True)), False)
        self.saved_game = SavedGame(self.seat, game=f"{seed:012x}")
        self.session.execute(Begin())

    def order(self):
        game = self.session.game
        tried = self.subject.orders(self.rng, game.position, game.decision)
        return next(order for order in tried if game.check(order) is None)

    def play(self, count=MOST_DECISIONS):
        for _ in range(count):
            if self.session.game.decision:
                self.session.execute(GiveOrder(self.order()))
        return self

    def meddle(self):
        """One of the things that players do between orders."""
        rng, session, journal = self.rng, self.session, self.session.journal
        match rng.choice("uuurbsnnfo"):
            case "u":
                for _ in range(rng.randint(1, 3)):
                    if session.now.cause != "begin":
                        self.seat.submit(Undo(agreed=True, dice="new" if rng.random() < 0.2 else None))
            case "r" if journal.branch.ahead():
                self.seat.submit(Redo())
            case "b":
                self.seat.submit(
                    BranchFrom(rng.choice(session.now.path()[1:][-4:]), f"Essai n° {journal.count}")
                )
            case "s":
                self.seat.submit(SwitchBranch(rng.choice(journal.branches)))
            case "n":
                session.execute(SetNote(session.now, rng.choice(["", 'Été "à"\n1.0, 🎲'])))
            case "f":
                session.execute(ForceDice({rng.choice(list(session.game.ruleset.purposes)): [1, 6, 3]}))
            case "o":
                session.execute(SetSideOrder(rng.choice(self.sides), rng.choice(["ask", "fire", "hold"])))
                self.seat.submit(SetTeamOrders({rng.choice(list(session.game.position.units)): "hold"}))
                self.seat.submit(SetAutomatic(rng.choice(self.sides), ["casualties"]))
                session._saver()


def as_json(value):
    """A save does not tell a tuple from a list."""
    return json.loads(json.dumps(value, default=vars, allow_nan=False))


def kept(seat):
    """Read from the game itself, and not through the code that saves it."""
    session, journal = seat.session, seat.session.journal
    passing = ("journal", "scenes", "watchers_to_ask")
    return {
        "game": session.game,
        # The engine goes through its tables in order.
        "poses": list(session.game.position.poses),
        "log": as_json(session.log),
        "moments": [
            (m.number, m.parent and m.parent.number, m.cause, m.side, m.sealed, as_json([m.events, m.plan]))
            for m in journal.moments()
        ],
        "branches": [(b.name, b.now.number, b.tip.number, as_json(b.remarks)) for b in journal.branches],
        "branch": journal.branches.index(journal.branch),
        "notes": journal.notes,
        "session": {k: v for k, v in vars(session).items() if k not in passing and not k.startswith("_")},
        "seat": (type(seat), seat.players, seat.solo, seat.open_table),
    }


def worded(session):
    names = names_for(session.game.position)
    return [log_line(event, names) for event in session.log]


def played_out(session):
    for _ in range(MOST_DECISIONS):
        if session.game.decision is None:
            break
        session.execute(GiveOrder(Default()))
    return session.game.position.result
