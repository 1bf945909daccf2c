"""Only an autosave whose whole content is in a newer one is erased."""

import shutil

from tests.files.saves.test_large_games import endless, play
from vtt.engine.orders import Default
from vtt.files.saves.autosave import Autosave
from vtt.files.saves.folder import all_saves
from vtt.files.saves.saved_game import SavedGame
from vtt.files.user.bins import move_to_bin
from vtt.session.commands import ForceDice, GiveOrder, SetNote, Undo


def open_game(saved_game, act=lambda session: session.execute(GiveOrder(Default()))):
    session = saved_game.seat.session
    autosave = Autosave(saved_game)
    session.attach_saver(autosave)
    act(session)
    autosave.wait(for_pruning=True)
    return autosave.path


def first_sitting(orders=3):
    play(saved_game := endless(), orders)
    return open_game(saved_game)


def continued(path, times):
    paths = [path]
    for _ in range(times):
        paths.append(open_game(SavedGame.open(paths[-1])))
    return paths[1:]


def test_many_short_games_erase_no_other_game():
    long = first_sitting(30)
    short = endless()
    others = []
    for number in range(25):
        short.game = f"game{number}"
        others.append(open_game(short, lambda session: session._saver()))
    assert set(all_saves()) == {long, *others}


def test_many_retries_of_one_game_erase_none_of_the_others(tmp_path):
    first = shutil.move(first_sitting(), tmp_path / "first")
    retries = []
    for face in (1, 2, 3):
        saved_game = SavedGame.open(first)
        saved_game.seat.submit(ForceDice({"morale": [face]}))
        retries.append(open_game(saved_game))
    noted = open_game(SavedGame.open(first), lambda session: session.execute(SetNote(session.now, "An idea")))
    later = continued(retries[-1], 22)
    assert set(all_saves()) == {*retries[:-1], noted, *later[-3:]}


def test_an_old_autosave_outlives_being_opened_and_played_otherwise(tmp_path):
    start = shutil.move(first_sitting(), tmp_path / "start")
    (further,) = continued(start, 1)
    for _ in range(3):
        open_game(SavedGame.open(start), lambda session: session.execute(ForceDice({"morale": [1]})))
    saved_game = SavedGame.open(further)
    open_game(saved_game, lambda session: session.execute(Undo()))
    saved_game.seat.submit(ForceDice({"morale": [2]}))
    assert further in all_saves()


def test_a_game_that_is_continued_keeps_only_its_last_three_sittings():
    sittings = continued(first_sitting(), 8)
    assert set(all_saves()) == set(sittings[-3:])


def test_a_damaged_or_renamed_autosave_is_never_erased():
    first = first_sitting()
    own = [first.with_name("mine.sandtable"), first.with_stem(f"Copy of {first.stem}")]
    for path in own:
        shutil.copy(first, path)
    first.write_bytes(damaged := first.read_bytes() + bytes(300))
    sittings = continued(first, 22)
    assert set(all_saves()) == {first, *own, *sittings[-3:]}
    assert first.read_bytes() == damaged


def test_a_copy_in_the_bin_does_not_count():
    start = first_sitting()
    (further,) = continued(start, 1)
    move_to_bin(*continued(further, 1))
    earlier = SavedGame.open(start)
    for _ in range(5):
        open_game(earlier, lambda session: session.execute(ForceDice({"morale": [1]})))
    assert further in all_saves()
