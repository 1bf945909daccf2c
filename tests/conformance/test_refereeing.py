"""Random games with a meddling referee: whatever he does, the game goes on, saves, and reads in words.

For a longer hunt: `python -m tests.conformance.test_refereeing RULESET FIRST_SEED LAST_SEED`.
"""

import json
import random
import sys
import traceback
from dataclasses import replace

import pytest

from tests.builders import reloaded
from tests.conformance.subjects import SUBJECTS
from vtt.engine.game import Game
from vtt.engine.orders import Default
from vtt.engine.real_dice import DiceWanted, by_hand
from vtt.engine.referee.interventions import AddFigure, BringOn, MoveFigures, RemoveFigure, SetDial, SetScore
from vtt.engine.referee.rulings import FixCard, FixDice, Lift, Overrule, RollFreely, UseRealDice
from vtt.wording.log import log_line
from vtt.wording.phrasebook import names_for, phrasebook_of
from vtt.wording.refusals import refusal_text

MOST_DECISIONS = 1500


def whim(rng, game):
    position, ruleset = game.position, game.ruleset
    figures, table = list(position.figures), position.setup.table
    active = [name for name in figures if position.figures[name].unit in position.active]
    figure = rng.choice(active if active and rng.random() < 0.4 else figures)
    absent = [name for name in figures if name not in position.poses and name not in position.lost]
    near = rng.choice([*position.poses.values(), (table.width / 2, table.height / 2)])
    place = [near[axis] + rng.uniform(-1, 1) * table.width / 16 for axis in (0, 1)]
    dials = [] if figure in position.lost else ruleset.referee.dials(position, figure)
    purpose = rng.choice(list(ruleset.purposes))
    return rng.choice(
        [
            *[MoveFigures({figure: place})] * 2,
            RemoveFigure(figure),
            BringOn(position.figures[rng.choice(absent or figures)].unit, tuple(place)),
            AddFigure(figure, place),
            AddFigure(rng.choice(position.lost or figures), place),
            *(SetDial(figure, dial.name, rng.randint(dial.least, min(dial.most, 6))) for dial in dials),
            *(Lift(rng.choice(list(ruleset.referee.subjects))) for _ in range(4)),
            SetScore(rng.choice(list(position.score)), rng.randrange(9)),
            FixDice(purpose, (rng.randint(1, ruleset.purposes[purpose]),) * rng.randrange(4)),
            FixCard(rng.choice([None, *ruleset.cards(position)])),
            RollFreely(2, 6),
            UseRealDice(rng.random() < 0.5),
        ]
    )


def played(rng, act):
    handfuls = []
    while True:
        try:
            with by_hand(handfuls, ()):
                return act()
        except DiceWanted as request:
            wanted = request
        assert wanted.count > 0
        assert wanted.by
        handfuls.append([rng.choice([None, rng.randint(1, wanted.sides)]) for _ in range(wanted.count)])


def reads(game, events):
    json.dumps([event.values for event in events], allow_nan=False)
    for event in events:
        for known in filter(None, (event, event.known(()))):
            log_line(known, names_for(game.position))
    return game


def meddled(rng, game, intervention):
    if refusal := intervention.check(game):
        assert refusal_text(refusal, names_for(game.position))
        return game
    scenes = []
    after, events = played(rng, lambda: (scenes.clear(), intervention(game, scenes))[1])
    assert events[0].kind.startswith("referee-")
    assert len(scenes) == len(events)
    return reads(after, events)


def meddled_game(subject, seed):
    rng = random.Random(seed)
    game, _ = Game.new(subject.ruleset, subject.opening(rng), seed).resumed()
    for count in range(MOST_DECISIONS):
        while game.decision and count < 150 and rng.random() < 0.45:
            game = meddled(rng, game, whim(rng, game))
        if game.decision is None:
            return
        assert game.check(Default()) is None
        if game.position.waived:
            view = game.position.known([game.decision.side])
            assert all(game.check(o) is None for o, _ in subject.offered(view, game.decision) if o)
        # The random player counts on the rules to know which of its orders is legal.
        lawful = replace(game, position=game.position.waiving(()))
        for order in [*subject.orders(rng, lawful.position, lawful.decision), Default()]:
            while (refusal := game.check(order)) and refusal.waivable and count < 150 and rng.random() < 0.8:
                game = meddled(rng, game, Overrule(refusal))
                assert refusal.code in game.position.waived
            if refusal is None:
                break
        if count % 40 == 20:
            assert reloaded(game) == game
        game = reads(*played(rng, lambda game=game, order=order: game.apply(order)))
        assert game.position.waived == ()
    raise AssertionError("the game never ends")


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("name", SUBJECTS)
def test_a_meddled_game_goes_on(name, seed):
    meddled_game(SUBJECTS[name], seed)


@pytest.mark.parametrize("name", SUBJECTS)
def test_every_roll_and_subject_has_a_name(name):
    subject = SUBJECTS[name]
    book = phrasebook_of(subject.opening(random.Random(0)))
    assert book.rolls.keys() == subject.ruleset.purposes.keys()
    assert book.subjects.keys() == subject.ruleset.referee.subjects.keys()


if __name__ == "__main__":
    for number in range(int(sys.argv[2]), int(sys.argv[3]) + 1):
        try:
            meddled_game(SUBJECTS[sys.argv[1]], number)
        except Exception:
            print(f"Seed {number}:", traceback.format_exc(limit=-4), flush=True)
