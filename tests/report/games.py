"""Games to look back on."""

import random

from tests.conformance.subjects import SUBJECTS
from vtt.engine.orders import Default
from vtt.files.scenarios.opening import find_scenario, open_scenario
from vtt.report.story import Story
from vtt.session.commands import Begin, GiveOrder
from vtt.ui.menus.matches import Match


def match_of(scenario, players=("Alex", "Camille"), **terms):
    return Match(open_scenario(find_scenario(scenario)), players, seed=3, mustered=True, **terms)


def play(seat, orders):
    """So many random orders, or fewer if the game ends."""
    session, chance = seat.session, random.Random(1)
    subject = next(subject for subject in SUBJECTS.values() if subject.ruleset is session.game.ruleset)
    session.execute(Begin())
    for _ in range(orders):
        game = session.game
        if game.decision is None:
            break
        tried = (
            [] if game.decision.kind == "deployment" else subject.orders(chance, game.position, game.decision)
        )
        seat.submit(GiveOrder(next(order for order in (*tried, Default()) if not game.check(order))))
    return seat


def story_of(seat):
    return Story(seat, seat.session.journal.branch)
