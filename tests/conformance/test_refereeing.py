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
from tests.conformance.subjects import SUBJECTS, WITH_RULES
from vtt.engine.game import Game
from vtt.engine.orders import Default
from vtt.engine.real_dice import DiceWanted, RerollOffered, by_hand
from vtt.engine.referee.adjustments import Adjustment, AdjustRoll, KeepAdjustment, rerolls_for
from vtt.engine.referee.ground import LayTemplate, PlaceTerrain, RemoveTerrain, kinds_to_place
from vtt.engine.referee.interventions import AddFigure, BringOn, MoveFigures, RemoveFigure, SetDial, SetScore
from vtt.engine.referee.rulings import (
    FixCard,
    FixDice,
    Lift,
    Overrule,
    PauseAfterRolls,
    RollFreely,
    UseRealDice,
)
from vtt.engine.referee.tallies import SetCounter, SetTokens
from vtt.engine.referee.troops import ChangeProfile, PutBack, TakeOff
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
    gone = figure in position.lost or figure in position.withdrawn
    dials = [] if gone else ruleset.referee.dials(position, figure)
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
            *rng.sample(from_the_box(rng, game, figure, tuple(place)), 9),
        ]
    )


def from_the_box(rng, game, figure, place):
    position, team = game.position, game.position.figures[figure].team
    purpose = rng.choice(list(position.vocabulary.rolls))
    adjustment = Adjustment(rng.randint(-3, 3), rng.choice(["", *rerolls_for(position, purpose)]))
    numbers = [number.name for number in game.ruleset.referee.characteristics(position, figure)]
    away = [position.figures[name].team for name in position.withdrawn]
    radius = rng.uniform(0.5, position.setup.table.width / 16)
    return [
        *[AdjustRoll((team,), purpose, adjustment, rng.random() < 0.5)] * 2,
        KeepAdjustment((team,), purpose),
        PauseAfterRolls(rng.random() < 0.6),
        SetTokens(team, rng.choice(["posted", "burning"]), rng.randrange(3)),
        SetCounter(rng.choice(list(position.score)), "command", rng.randrange(5)),
        LayTemplate(place, radius),
        PlaceTerrain(
            rng.choice(list(kinds_to_place(position))), place, radius, rng.randrange(180), rng.random() < 0.5
        ),
        RemoveTerrain(rng.choice(["", *position.setup.table.piece])),
        *(ChangeProfile(figure, rng.choice(numbers or [""]), by, rng.random() < 0.5) for by in (-1, 1)),
        TakeOff((team,)),
        *[PutBack(rng.choice(away or [team]), place)] * 2,
    ]


def played(rng, act):
    handfuls = []
    while True:
        try:
            with by_hand(handfuls, ()):
                return act()
        except DiceWanted as request:
            wanted = request
        assert wanted.by
        if isinstance(wanted, RerollOffered):
            handfuls.append(rng.choice([[], [rng.randrange(len(wanted.shown))]]))
        else:
            assert wanted.count > 0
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
    for side in game.position.setup.side:
        known = {f.team for g in (game, after) for f in g.position.known([side]).figures.values()}
        told = events[0].known([side])
        assert not {told.values.get("unit"), *told.values.get("under", ())} & (
            set(game.position.standing) - known
        )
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


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("name", WITH_RULES)
def test_a_meddled_game_goes_on_under_special_rules(name, seed):
    meddled_game(WITH_RULES[name], seed)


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
