"""The part of the report that sets each side's dice against expectation."""

from collections import Counter

import htpy as h

from vtt.report.document import table, verdict_label
from vtt.report.luck import CHANCE_LIMIT, PurposeLuck, SideLuck, luck_by_side
from vtt.report.story import Story
from vtt.report.style import side_class
from vtt.wording.language import _, ngettext
from vtt.wording.numbers import decimal
from vtt.wording.phrasebook import phrasebook_of

# The gauge's ends, in standard deviations.
_REACH = 3.5
_BAR, _TALLEST = 30, 56


def dice_section(story: Story) -> h.Element:
    """The section with each side's luck: overall, by kind of roll, and by face."""
    method = _(
        "Fair dice fall in the shaded band 19 times in 20, so about one row in 20 lies outside it by chance "
        "alone. To the right is good luck. Tests are judged by their passes, and other rolls by their total."
    )
    parts = [h.h2[_("The dice")], h.p(".aside")[method]]
    for (side, roller), fortune in luck_by_side(story).items():
        name = story.names.side(side)
        titles = {
            "computer": name,
            "hand": _("{side}, with real dice", side=name),
            "either": _("{side}, with real dice or the computer’s", side=name),
        }
        heading = h.h3(".who")[h.i(".badge"), titles[roller]]
        parts.append(
            h.div(class_=side_class(story.names.position.setup, side))[heading, _side(story, fortune)]
        )
    return h.section(id="dice")[parts]


def _side(story: Story, fortune: SideLuck) -> h.Node:
    """One side's summary, charts and table."""
    purposes = {purpose: _(name) for purpose, name in phrasebook_of(story.names.position).rolls.items()}
    parts = []
    if fortune.dice:
        rolled = ngettext("{count} die rolled.", "{count} dice rolled.", fortune.dice)
        overall = h.b[_("Overall: {verdict}", verdict=_verdict(fortune.luck).lower())]
        summary = h.div[h.p[rolled, " ", overall], _gauge(fortune.luck, 260)]
        charts = [_histogram(sides, faces) for sides, faces in sorted(fortune.faces().items())]
        heads = [
            _("Kind of roll"),
            _("Dice rolled"),
            _("Mean"),
            _("Expected"),
            _("Tests passed"),
            _("Expected"),
            _("Luck"),
            "",
        ]
        rows = [_row(name, fortune.tallies[key]) for key, name in purposes.items() if key in fortune.tallies]
        parts += [h.div(".summary")[summary, charts], table(heads, rows, "luck")]
    else:
        parts.append(h.p[_("No dice to judge.")])
    if fortune.set_apart:
        listed = ", ".join(f"{purposes.get(key, key)} ({count})" for key, count in fortune.set_apart.items())
        note = _("Fixed dice, and those rolled with them, are not counted: {dice}", dice=listed)
        parts.append(h.p(".aside")[note])
    return parts


def _row(name: str, tally: PurposeLuck) -> list[h.Node]:
    """The cells of the table for one kind of roll."""
    luck, tests = tally.luck, sum(trial.tests for trial in tally.trials)
    passes = [f"{tally.passes}\xa0/\xa0{tests}", decimal(tally.expected_passes)] if tests else ["–", "–"]
    means = [decimal(tally.mean, "0.00"), decimal(tally.expected_mean, "0.00")]
    verdict = verdict_label(_verdict(luck), abs(luck) > CHANCE_LIMIT)
    return [name, str(len(tally.faces)), *means, *passes, _gauge(luck, 140), verdict]


def _verdict(luck: float) -> str:
    if abs(luck) <= CHANCE_LIMIT:
        return _("Within chance")
    return _("Unusually lucky") if luck > 0 else _("Unusually unlucky")


def _gauge(luck: float, width: int) -> h.Node:
    """A dot on a scale from bad luck to good, with the band that fair dice stay in."""

    def x(deviation: float) -> int:
        return round(width / 2 + min(max(deviation / _REACH, -1), 1) * (width / 2 - 6))

    return h.svg(width=width, height=18, viewBox=f"0 0 {width} 18", role="img", aria_label=_verdict(luck))[
        h.rect(".band", x=x(-CHANCE_LIMIT), y=2, width=x(CHANCE_LIMIT) - x(-CHANCE_LIMIT), height=14, rx=3),
        h.path(".axis", d=f"M0 9H{width}M{x(0)} 2V16"),
        h.circle(".ours", cx=x(luck), cy=9, r=5),
    ]


def _histogram(sides: int, faces: Counter[int]) -> h.Node:
    """A bar chart of how often each face of one kind of die came up."""
    pixels_a_die = _TALLEST / max(faces.values())
    floor = _TALLEST + 17
    marks = []
    for face in range(1, sides + 1):
        middle = (face - 0.5) * _BAR
        height = round(faces[face] * pixels_a_die, 1)
        marks += [
            h.rect(".ours", x=str(middle - 9), y=str(floor - height), width=18, height=str(height), rx=2),
            h.text(x=str(middle), y=10)[faces[face]],
            h.text(x=str(middle), y=floor + 13, font_weight=700)[face],
        ]
    expected = floor - faces.total() / sides * pixels_a_die
    marks.append(h.path(".fair", d=f"M0 {expected:.1f}H{sides * _BAR}"))
    caption = _("Faces of the D{sides}; dashed: expected", sides=sides)
    chart = h.svg(width=sides * _BAR, height=floor + 16, role="img", aria_label=caption)[marks]
    return h.figure[chart, h.figcaption[caption]]
