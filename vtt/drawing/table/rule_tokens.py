"""The tokens and the lasting effects of a team, as small labels."""

from collections import Counter

from vtt.drawing.canvas.palette import BRASS, INK, PAPER_TEXT, rgb
from vtt.drawing.table.labels import Label
from vtt.engine.position import Position
from vtt.engine.special.tokens import token_names
from vtt.wording.special_rules.names import rule_name

_TOKEN = rgb("#9FE3D2")
_MOST = 3


def token_texts(view: Position, team: str) -> list[str]:
    """The name of each kind of token that the team has, with its count if it has several."""
    held = Counter(token_names(view, team))
    return [name + f" ×{count}" * (count > 1) for name, count in held.items()]


def token_labels(view: Position, team: str) -> list[Label]:
    """A label for each token and each rule whose effect lasts. The sheet has those that do not fit."""
    if team not in view.tokens:
        return []
    lasting = dict.fromkeys(token.name for token in view.tokens[team] if token.effect)
    labels = [Label(words, _TOKEN, PAPER_TEXT, icon="token") for words in token_texts(view, team)]
    labels += [Label(rule_name(view, rule), INK, BRASS, icon="special") for rule in lasting]
    if len(labels) > _MOST:
        return [*labels[: _MOST - 1], Label(f"+{len(labels) - _MOST + 1}", _TOKEN, PAPER_TEXT)]
    return labels
