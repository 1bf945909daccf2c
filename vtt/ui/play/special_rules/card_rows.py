"""The row of a card that names the special rules which touch its roll."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from pygame import Rect

from vtt.drawing.canvas.palette import BRASS, PAPER, PAPER_TEXT, Colour, mixed
from vtt.engine.position import Position
from vtt.engine.special.bearers import index_of
from vtt.engine.special.records import Applied, SpecialRule, rules_of
from vtt.ui.play.panels.card import WIDTH, Card
from vtt.ui.widgets.gui import Hotspot, Tip
from vtt.wording.language import N_, _
from vtt.wording.special_rules.names import rule_name
from vtt.wording.special_rules.sentences import effect_text

# What a rule does to the dice that the score to reach does not show.
_DICE = {"automatic": N_("automatic"), "reroll": N_("re-roll"), "best_of_two": N_("best of two")}
_MOST_NAMED, _MOST_EXPLAINED = 8, 10


def rule_of(view: Position, rule_id: str) -> SpecialRule:
    """The rule of that id. One that is a secret, or a referee's, has nothing but the id."""
    return index_of(view).by_id.get(rule_id) or SpecialRule(id=rule_id)


def effects_tip(view: Position, effects: Sequence[Applied]) -> Tip:
    """The tip that puts each of the effects into words."""
    lines = dict.fromkeys(
        _(
            "{rule}: {effect}",
            rule=rule_name(view, rule),
            effect=effect_text(view, rule_of(view, rule), effect),
        )
        for rule, effect, *_rest in effects
    )
    return Tip("\n".join([*list(lines)[:_MOST_EXPLAINED], *["…"] * (len(lines) > _MOST_EXPLAINED)]))


def add_rules(card: Card, view: Position, found: Iterable[Applied]) -> None:
    """Adds the names of the effects' rules, if there are any. Pointing at them gives the effects in words."""
    if not (effects := list(found)):
        return
    names = [_named(view, rule, effects) for rule in rules_of(effects)]
    more = len(names) - _MOST_NAMED
    words = " · ".join([*names[:_MOST_NAMED], *[f"+{more}"] * (more > 0)])
    add_plate(card, "card-rules", words, "special", BRASS, partial(effects_tip, view, effects))


def add_plate(card: Card, name: str, words: str, icon: str, tint: Colour, tip: Callable[[], Tip]) -> None:
    """Adds a tinted row of words after an icon. Its `tip` is made only once it is pointed at."""
    gui = card.gui
    width = gui.px(WIDTH - 24 - 34)

    def draw(rect: Rect) -> None:
        gui.add(Hotspot(name, rect.copy(), tip=tip() if gui.hovered == name else None))
        gui.plate(rect, mixed(PAPER, tint, 0.45))
        gui.icon(icon, (rect.left + gui.px(15), rect.top + gui.px(13)), 15, PAPER_TEXT)
        gui.paragraph(words, (rect.left + gui.px(29), rect.top + gui.px(4)), width, 13, PAPER_TEXT)

    card.row(gui.height_of(words, 13, width) / gui.scale + 8, draw)


def _named(view: Position, rule: str, effects: Sequence[Applied]) -> str:
    own = [applied.effect for applied in effects if applied.rule == rule]
    does = ", ".join(_(words) for key, words in _DICE.items() if any(effect.get(key) for effect in own))
    return rule_name(view, rule) + f" ({does})" * bool(does)
