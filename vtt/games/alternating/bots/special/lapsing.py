"""T14: a position without the tokens and the placed terrain that are about to go."""

from collections.abc import Callable
from dataclasses import replace

from vtt.engine.special.pieces import with_pieces
from vtt.engine.special.records import Token
from vtt.games.alternating.rules.position import Battle


def after_activation(view: Battle) -> Battle:
    """The position without what ends with the activation under way."""
    return _without(view, lambda unit, token: token.until == "activation-end" and unit in view.active)


def after_turn(view: Battle) -> Battle:
    """The position without what ends with the turn."""
    return _without(view, lambda _unit, token: token.until == "turn-end")


def on_activating(view: Battle, unit_id: str) -> Battle:
    """The position without what lasts until the unit's next activation."""
    return _without(view, lambda _unit, token: token.until == "next-activation" and token.giver == unit_id)


def _without(view: Battle, is_over: Callable[[str, Token], bool]) -> Battle:
    """It is the same position if nothing is over, and a unit that keeps all its tokens keeps that tuple."""
    left = {
        unit: tuple(token for token in held if not is_over(unit, token))
        for unit, held in view.tokens.items()
        if any(is_over(unit, token) for token in held)
    }
    if left:
        view = replace(view, tokens={**view.tokens, **left})
    if gone := [name for name, token in view.passing.items() if is_over(token.giver, token)]:
        view = with_pieces(view, [piece for piece in view.setup.table.pieces if piece.id not in gone])
    return view
