"""A game's whole state as JSON data, and back. Reading one runs no rule."""

from collections.abc import Mapping
from typing import Any

from vtt.engine.dice import Dice
from vtt.engine.game import Game, Ruleset
from vtt.engine.steps import P
from vtt.files.strict import parsed, plain


def state_data(game: Game[P]) -> dict[str, Any]:
    return {
        "ruleset": game.ruleset.id,
        "position": plain(game.position),
        "stack": [{type(frame).__name__: plain(frame)} for frame in game.stack],
        "dice": plain(game.dice),
    }


def game_from(ruleset: Ruleset[P], data: Mapping[str, Any]) -> Game[P]:
    frames = {frame.__name__: frame for frame in ruleset.frames}
    stack = tuple(
        parsed(frames[name], fields, ["stack", index, name])
        for index, entry in enumerate(data["stack"])
        for name, fields in entry.items()
    )
    position = parsed(ruleset.position, data["position"], ["position"])
    return Game(ruleset, position, stack, parsed(Dice, data["dice"], ["dice"]))
