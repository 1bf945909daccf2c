"""Seeded random games, and what must hold at each of their decisions.

For a longer hunt than the suite's: `python -m tests.conformance.referee RULESET FIRST_SEED LAST_SEED`,
with a shipped scenario or a file after them to play that rather than random tables.
"""

import hashlib
import json
import random
import sys
import traceback
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

import pytest

from tests.builders import Report, reloaded, state_data
from tests.conformance.subjects import SUBJECTS
from vtt.engine.events import Refusal
from vtt.engine.game import Game
from vtt.engine.orders import Default, Order
from vtt.files.scenarios.opening import find_scenario, open_scenario
from vtt.geometry.bases import overlap
from vtt.wording.log import log_line
from vtt.wording.phrasebook import names_for
from vtt.wording.refusals import refusal_text

MOST_DECISIONS = 2000


class Turn(NamedTuple):
    """One decision: the orders that `check` refused, the one played, and what came of it."""

    game: Game
    refused: list
    order: Order
    after: Game
    events: list


def random_game(subject, seed):
    rng = random.Random(seed)
    game, _ = Game.new(subject.ruleset, subject.opening(rng), seed).resumed()
    for _ in range(MOST_DECISIONS):
        if game.decision is None:
            return
        refused = []
        for order in subject.orders(rng, game.position, game.decision):
            if (refusal := game.check(order)) is None:
                break
            refused.append((order, refusal))
        after, events = game.apply(order)
        yield Turn(game, refused, order, after, events)
        game = after


def digest(turns):
    story = [[state_data(turn.after), repr(turn.events)] for turn in turns]
    return hashlib.sha256(json.dumps(story).encode()).hexdigest()


def _told(refusal):
    return refusal and repr((refusal.args, refusal.at))


def the_default_is_legal(_subject, turn):
    after, _ = turn.game.apply(Default())
    assert (after.decision is None) == (after.position.result is not None)


def check_and_apply_agree(_subject, turn):
    for order, refusal in turn.refused:
        with pytest.raises(Refusal) as raised:
            turn.game.apply(order)
        assert _told(raised.value) == _told(refusal)
    rival = turn.game.position.setup.opponent(turn.game.decision.side)
    assert turn.game.check(turn.order, rival).rule == "T11"


def offers_are_accepted(subject, turn):
    view = turn.game.position.known([turn.game.decision.side])
    for order, refusal in subject.offered(view, turn.game.decision):
        if order:
            assert turn.game.check(order) is None
        else:
            assert refusal_text(refusal, names_for(view))


def a_save_has_the_same_future(_subject, turn):
    loaded = reloaded(turn.game)
    assert loaded == turn.game
    assert loaded.apply(turn.order) == (turn.after, turn.events)


def secrets_change_no_view(subject, turn):
    game, decision = turn.game, turn.game.decision
    for side in game.position.setup.side:
        twin = replace(game, position=subject.swapped(game.position, side))
        assert twin.position.known([side]) == game.position.known([side])
        if side == decision.side and twin != game:
            assert twin.decision == decision
            for order, refusal in [*turn.refused, (turn.order, None)]:
                assert _told(twin.check(order)) == _told(refusal)
            ours, theirs = (subject.offered(g.position.known([side]), decision) for g in (game, twin))
            assert [(o, _told(r)) for o, r in ours] == [(o, _told(r)) for o, r in theirs]


def _gives_away(position, event):
    """Whether a hidden team shows itself, fires from under its marker, or is lost."""
    lost = event.kind == "lost" and position.hidden(event.values["unit"])
    return lost or (event.public or event).kind in ("revealed", "marker-fires")


def secrets_change_no_event(subject, turn):
    for side in turn.game.position.setup.side:
        twin = replace(turn.game, position=subject.disguised(turn.game.position, side))
        if twin == turn.game:
            continue
        after, events = twin.apply(turn.order)
        if not any(_gives_away(turn.game.position, event) for event in (*events, *turn.events)):
            assert Report(events).seen_by(side) == Report(turn.events).seen_by(side)
            assert after.position.known([side]) == turn.after.position.known([side])
            assert (after.decision and after.decision.side) == (
                turn.after.decision and turn.after.decision.side
            )


def events_name_no_secret(_subject, turn):
    for side in turn.game.position.setup.side:
        told = Report(turn.events).seen_by(side)
        shown = {values["unit"] for values in told.all("revealed")}
        views = [game.position.known([side]) for game in (turn.game, turn.after)]
        known = {figure.team for view in views for figure in view.figures.values()}
        text = repr([event.values for event in told])
        for figure in turn.game.position.figures.values():
            if figure.team not in known | shown:
                assert repr(figure.team) not in text
                assert repr(figure.id) not in text


def bases_have_room(subject, turn):
    if turn.game.decision.kind not in ("action", "activation"):
        return
    position = turn.game.position
    for (name, base), (other, other_base) in combinations(position.footprints.items(), 2):
        assert not overlap(base, other_base, 2 * position.setup.rules.tolerance), (name, other)
    for name, base in position.footprints.items():
        assert position.movement_terrain(name).solids.fits(base), name
    subject.at_rest(position)


def moves_are_reported(_subject, turn):
    places = {name: pose.at for name, pose in turn.game.position.poses.items()}
    for kind, values in ((event.kind, event.values) for event in turn.events):
        if kind == "moved":
            places |= {name: tuple(path[-1]) for name, path in values["paths"].items()}
        elif kind == "revived":
            places |= {name: tuple(pose[:2]) for name, pose in values["at"].items()}
    assert all(places.get(name, pose.at) == pose.at for name, pose in turn.after.position.poses.items())


def everything_can_be_worded(_subject, turn):
    names = names_for(turn.after.position)
    assert all("{" not in refusal_text(refusal, names) for _, refusal in turn.refused)
    lines = [log_line(event, names) for event in turn.events]
    assert all(line.text or line.throws for line in lines if line)


LAWS = [
    the_default_is_legal,
    check_and_apply_agree,
    offers_are_accepted,
    a_save_has_the_same_future,
    secrets_change_no_view,
    secrets_change_no_event,
    events_name_no_secret,
    bases_have_room,
    moves_are_reported,
    everything_can_be_worded,
]


def hunt(subject, seeds):
    decisions = 0
    for seed in seeds:
        turns = []
        try:
            for turn in random_game(subject, seed):
                turns.append(turn)
                for law in LAWS:
                    law(subject, turn)
            assert not turns or turns[-1].after.position.result
            subject.in_order(turns)
        except Exception:
            print(
                f"seed {seed}, at or after {turns and turns[-1].order}\n{traceback.format_exc()}", flush=True
            )
        decisions += len(turns)
    print(f"{len(seeds)} games played, with {decisions} decisions")


if __name__ == "__main__":
    ruleset, first, last, *scenario = sys.argv[1:]
    shipped = {"opening": lambda _: open_scenario(find_scenario(*scenario))} if scenario else {}
    hunt(SUBJECTS[ruleset]._replace(**shipped), range(int(first), int(last) + 1))
