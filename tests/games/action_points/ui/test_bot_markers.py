"""The window shows nothing of a bot's unseen orders, not even by how long they take."""

from tests import builders
from tests.builders import block, dummy, unit
from tests.ui.play.test_bots import seated, stand_in, until
from vtt.bots.bot import Choice, Reason
from vtt.engine.orders import End
from vtt.games.action_points.rules.morale import Rally
from vtt.session.commands import ForceDice


def test_a_marker_that_acts_unseen_looks_just_like_a_dummy_that_waits(hands, monkeypatch):
    def choose(view, _question):
        rallies = not view.steady("d") and view.teams["d"].pa
        return Choice(Rally() if rallies else End(), Reason("A secret."))

    def film(hidden):
        position = builders.position(
            [unit("a", (20, 20))], [hidden, builders.bystander()], [block("woods", 80, 10, 100, 30)]
        )
        seat = seated(hands, position, (None, "tactical"), ["d", "a"])
        seat.submit(ForceDice({"morale": [10]}))
        return until(hands, lambda: hands.position.active == ("a",), step=0.125)

    stand_in(monkeypatch, choose)
    monkeypatch.setattr("vtt.ui.play.bots.BOT_WAIT_SECONDS", 30)
    assert film(unit("d", (90, 20), camouflaged=True, state="pinned")) == film(dummy("d", (90, 20)))
