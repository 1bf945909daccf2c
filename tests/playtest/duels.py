"""A scenario that plays in a moment, and bots that go wrong."""

import os
import time

from tests.builders import PROFILES, WEAPONS, column, unit
from tests.files.samples import written
from vtt.bots.bot import Bot, Choice, Reason
from vtt.engine.orders import Default, Shoot
from vtt.playtest.changes import LabScenario
from vtt.playtest.findings import Findings
from vtt.playtest.playing import play
from vtt.playtest.study import Study


def duel(folder, first="blue", **keys):
    document = {
        "ruleset": "action-points",
        "title": "Duel",
        "turns": 2,
        "table": {"width": 40, "height": 14},
        "kill_points": 1,
        "weapons": WEAPONS,
        "profiles": PROFILES,
        "sides": [
            {"id": first, "name": first, "units": [unit("left", *column(6, 5, 2))]},
            {"id": "red", "name": "red", "units": [unit("right", *column(34, 5, 2))]},
        ],
    }
    return written(document | keys, folder, "duel.json")


def study_of(path, games=4, against=(), bots=("tactical", "tactical"), seed=7):
    return Study(LabScenario(path), bots, games, seed, variant_changes=against)


def played_here(study):
    """With no worker."""
    rounds = [[(job, play(job, int)) for job in jobs] for jobs in study.rounds()]
    return Findings(study, rounds, [played for each in rounds for played in each if played[1].fault])


class Thread:
    """It stands in for a worker, whose process takes a second to start."""

    decision = 0

    def run(self, task):
        return task(int)

    def kill(self):
        pass

    close = kill


class Saboteur(Bot):
    """It ends its activations, and in turn 2 does what its name says."""

    def __init__(self, _position, name):
        self.name = name

    def choose(self, view, question, rng):
        order = Default()
        match self.name if view.turn == 2 else "":
            case "crash":
                raise ZeroDivisionError("out of ideas")
            case "refusal":
                order = Shoot("nobody")
            case "death":
                os._exit(3)
            case "sleep":
                time.sleep(60)
        return Choice(order, Reason(""))
