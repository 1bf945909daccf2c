"""`python -m tests.files.saves.samples` adds the sample saves that are missing. It never rewrites one."""

import os
import re
import shutil
import tempfile
from functools import partial

from tests.files.saves.games import Table
from tests.files.saves.schema import FOLDER
from vtt.catalogue import GAMES
from vtt.engine.orders import Move
from vtt.engine.referee.interventions import SetScore
from vtt.engine.referee.rulings import FixDice
from vtt.engine.steps import Question
from vtt.files.saves.autosave import Autosave
from vtt.files.saves.folder import SUFFIX
from vtt.files.saves.saved_game import SavedGame
from vtt.geometry.points import Pose
from vtt.session.commands import (
    BranchFrom,
    ChangeRules,
    ForceDice,
    GiveOrder,
    Intervene,
    SetNote,
    SetSideOrder,
    SwitchBranch,
    Undo,
)
from vtt.session.house_rules.sets import HouseRules
from vtt.session.plans import PlannedOrder
from vtt.wording.rulebook.settings import fields_of

# The smallest save in at least this many games is kept, for each kind of decision.
FEWEST_GAMES, MOST_GAMES = 12, 200


def samples(folder=FOLDER):
    return sorted(folder.glob(f"*{SUFFIX}"))


def unmet(games):
    """The (ruleset, question) that none of these games stops in."""
    met = {(game.ruleset.id, type(game.question)) for game in games}
    kinds = [(name, frame) for name, game in GAMES.items() for frame in game.ruleset().frames]
    return [kind for kind in kinds if issubclass(kind[1], Question) and kind not in met]


def _smallest(ruleset, questions):
    texts = {}
    for seed in range(MOST_GAMES if questions else 0):
        table, wanted = Table(ruleset, seed), set(questions)
        while table.session.game.decision and wanted:
            question = type(table.session.game.question)
            # After an order at least, so that it has a journal.
            if question in wanted and table.session.now.cause == "order":
                wanted.remove(question)
                text = table.saved_game.text(f"{ruleset}: {question.tag}")
                texts[question] = min(text, texts.get(question, text), key=len)
            table.play(1)
        if seed >= FEWEST_GAMES and len(texts) == len(questions):
            break
    return texts


def _finished(path):
    table = Table("alternating", 30).play(6)
    session, main = table.session, table.session.journal.branch
    session.execute(SetNote(session.now, "Été à Caen : et si l’on attendait ?"))
    fork = session.now
    table.play(4).seat.submit(BranchFrom(fork, "Other dice", new_dice=True))
    session.execute(ForceDice({"hit": [6, 1]}))
    table.play(6).seat.submit(Undo(agreed=True))
    session.execute(SetNote(session.now, "This went worse."))
    table.seat.submit(SwitchBranch(main))
    table.play().saved_game.write(path, "Finished, with branches and notes")


def _autosave(path):
    """It stops at a prompt, with the rest of a plan still to be played."""
    for seed in range(MOST_GAMES):
        table = Table("action-points", seed)
        session = table.session
        autosave = Autosave(table.saved_game)
        session.attach_saver(autosave)
        session.execute(ForceDice({"morale": [1, 9]}))
        session.execute(SetSideOrder(table.sides[0], "hold"))
        table.play(3).seat.submit(Undo(agreed=True))
        while session.game.decision and not session.now.plan and session.journal.count < 30:
            order, poses = table.order(), session.game.position.poses
            paths = order.paths if isinstance(order, Move) else {}
            ends = {name: Pose(*way[-1]) for name, way in paths.items() if way}
            back = PlannedOrder(Move({name: [poses[name]] for name in ends}), ends)
            session.execute(GiveOrder(order, plan=[back] if ends else []))
        if session.now.plan and session.game.decision.kind == "reaction":
            shutil.copyfile(autosave.path, path)
            return


def _playtest(ruleset, path):
    """A referee's changes and a note, and then a branch under other rules, which stops in mid-game."""
    for seed in range(MOST_GAMES):
        table = Table(ruleset, seed).play(8)
        seat, session = table.seat, table.session
        if not session.game.decision or session.game.decision.kind != "action" or session.game.decision.minor:
            continue
        seat.submit(Intervene(SetScore(table.sides[0], 7)))
        seat.submit(Intervene(FixDice(next(iter(session.game.ruleset.purposes)), (6, 1))))
        session.execute(SetNote(session.now, "Trop sûre d’elle ?"))
        fork, house = session.now, HouseRules.of(session.game.position)
        house = house.with_value(fields_of(ruleset)["coherency"], 9.5)
        if kinds := [piece.kind for piece in session.game.position.setup.table.pieces]:
            house = house.with_traits(kinds[0], cover="dense")
        table.play(2).seat.submit(BranchFrom(fork, "Règles du club"))
        seat.submit(ChangeRules(house, "Règles du club"))
        if kinds and table.play(3).session.game.decision and len(table.saved_game.text("")) < 60_000:
            table.saved_game.write(path, "Essai")
            return


def add_missing(folder=FOLDER):
    missing = unmet(SavedGame.open(path).seat.session.game for path in samples(folder))
    for ruleset in GAMES:
        for question, text in _smallest(ruleset, [kind for name, kind in missing if name == ruleset]).items():
            words = re.sub("(?<=.)(?=[A-Z])", "-", question.tag).lower()
            with (folder / f"{ruleset}-{words}{SUFFIX}").open("x", encoding="utf-8", newline="\n") as file:
                file.write(text)
    playtests = [(f"{ruleset}-playtest", partial(_playtest, ruleset)) for ruleset in GAMES]
    for name, make in (("finished", _finished), ("autosave", _autosave), *playtests):
        if not (path := folder / f"{name}{SUFFIX}").exists():
            make(path)


if __name__ == "__main__":
    before = samples()
    with tempfile.TemporaryDirectory() as home:
        os.environ["VTT_HOME"] = home
        add_missing()
    print("\n".join(f"Added {path.name}" for path in samples() if path not in before) or "Nothing to add.")
