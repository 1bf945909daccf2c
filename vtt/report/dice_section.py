"""The part of the report that sets each side's dice against expectation."""

from collections import Counter

from vtt.report.luck import CHANCE, Fortune, Tally, fortunes
from vtt.report.markup import Html, joined, table, tag
from vtt.report.story import Story
from vtt.report.style import side_class
from vtt.wording.language import _, ngettext
from vtt.wording.numbers import decimal
from vtt.wording.phrasebook import phrasebook_of

# The gauge's ends, in standard deviations.
_REACH = 3.5
_BAR, _TALLEST = 30, 56


def dice_section(story: Story) -> Html:
    method = _(
        "Fair dice fall in the shaded band 19 times in 20, so about one row in 20 lies outside it by chance "
        "alone. To the right is good luck. Tests are judged by their passes, and other rolls by their total."
    )
    parts = [tag("h2", _("The dice")), tag("p.aside", method)]
    for (side, roller), fortune in fortunes(story).items():
        name = story.names.side(side)
        titles = {
            "computer": name,
            "hand": _("{side}, with real dice", side=name),
            "either": _("{side}, with real dice or the computer’s", side=name),
        }
        heading = tag("h3.who", tag("i.badge"), titles[roller])
        style = side_class(story.names.position.setup, side)
        parts.append(tag(f"div.{style}", heading, _side(story, fortune)))
    return tag("section", *parts, id="dice")


def _side(story: Story, fortune: Fortune) -> Html:
    purposes = {purpose: _(name) for purpose, name in phrasebook_of(story.names.position).rolls.items()}
    parts = []
    if fortune.dice:
        rolled = ngettext("{count} die rolled.", "{count} dice rolled.", fortune.dice)
        overall = tag("b", _("Overall: {verdict}", verdict=_verdict(fortune.luck).lower()))
        words = tag("div", tag("p", rolled, " ", overall), _gauge(fortune.luck, 260))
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
        parts += [tag("div.summary", words, *charts), table(heads, rows, "luck")]
    else:
        parts.append(tag("p", _("No dice to judge.")))
    if fortune.set_apart:
        listed = ", ".join(f"{purposes.get(key, key)} ({count})" for key, count in fortune.set_apart.items())
        note = _("Fixed dice, and those rolled with them, are not counted: {dice}", dice=listed)
        parts.append(tag("p.aside", note))
    return joined(parts)


def _row(name: str, tally: Tally) -> list[str]:
    luck, tests = tally.luck, sum(trial.tests for trial in tally.trials)
    passes = [f"{tally.passes}\xa0/\xa0{tests}", decimal(tally.expected_passes)] if tests else ["–", "–"]
    means = [decimal(tally.mean, "0.00"), decimal(tally.expected_mean, "0.00")]
    verdict = tag("b" if abs(luck) > CHANCE else "span.aside", _verdict(luck))
    return [name, str(len(tally.faces)), *means, *passes, _gauge(luck, 140), verdict]


def _verdict(luck: float) -> str:
    if abs(luck) <= CHANCE:
        return _("Within chance")
    return _("Unusually lucky") if luck > 0 else _("Unusually unlucky")


def _gauge(luck: float, width: int) -> Html:
    def x(deviation: float) -> int:
        return round(width / 2 + min(max(deviation / _REACH, -1), 1) * (width / 2 - 6))

    return tag(
        "svg",
        tag("rect.band", x=x(-CHANCE), y=2, width=x(CHANCE) - x(-CHANCE), height=14, rx=3),
        tag("path.axis", d=f"M0 9H{width}M{x(0)} 2V16"),
        tag("circle.ours", cx=x(luck), cy=9, r=5),
        width=width,
        height=18,
        viewBox=f"0 0 {width} 18",
        role="img",
        aria_label=_verdict(luck),
    )


def _histogram(sides: int, faces: Counter[int]) -> Html:
    unit, floor, marks = _TALLEST / max(faces.values()), _TALLEST + 17, []
    for face in range(1, sides + 1):
        middle, height = (face - 0.5) * _BAR, round(faces[face] * unit, 1)
        marks += [
            tag("rect.ours", x=middle - 9, y=floor - height, width=18, height=height, rx=2),
            tag("text", str(faces[face]), x=middle, y=10),
            tag("text", str(face), x=middle, y=floor + 13, font_weight=700),
        ]
    marks.append(tag("path.fair", d=f"M0 {floor - faces.total() / sides * unit:.1f}H{sides * _BAR}"))
    caption = _("Faces of the D{sides}; dashed: expected", sides=sides)
    chart = tag("svg", *marks, width=sides * _BAR, height=floor + 16, role="img", aria_label=caption)
    return tag("figure", chart, tag("figcaption", caption))
