"""T9: the engine's own deployment leaves squadrons and characters able to act together."""

from tests.games.alternating.kit import spare, start, tank, unit
from vtt.engine.orders import Default
from vtt.games.alternating.rules.orders import Activate


def test_parts_deploy_in_formation_and_characters_with_troops():
    heroes = [unit(name, None, character=True) for name in ("early", "late")]
    squads = [unit(name, *[None] * 7) for name in ("a", "b")]
    game = start([heroes[0], *squads, heroes[1], tank("t", None, None, None, points=450)], [spare("r")])
    while game.decision.kind == "deployment":
        game.do(Default())
    assert game.game.check(Activate(["a", "early"])) is None
    assert any(game.game.check(Activate([squad, "late"])) is None for squad in "ab")
    assert game.game.check(Activate(["t:1", "t:2"])) is None
    assert min(game.gap("t:3", other) for other in ("t:1", "t:2")) <= 4
