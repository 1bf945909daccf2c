"""The parts of the report on losses: to what, to whom, and where."""

from collections.abc import Iterator
from statistics import fmean

import htpy as h

from vtt.playtest.findings import Arm, Findings
from vtt.playtest.report.charts import amount_bar
from vtt.playtest.report.heat import RAMP, HeatMaps
from vtt.playtest.report.results import side_name, styled
from vtt.playtest.verdicts import figure_text
from vtt.report.document import table
from vtt.wording.language import _, spoken
from vtt.wording.numbers import decimal


def losses(findings: Findings) -> h.Node:
    means = {
        (cause, index, side): arm.losses(cause, [side])
        for cause in findings.causes
        for index, arm in enumerate(findings.arms)
        for side in findings.sides
    }
    most = max(estimate.value for estimate in means.values())
    rows = []
    for cause in findings.causes:
        for index, arm in enumerate(findings.arms):
            cells: list[h.Node] = []
            for side in findings.sides:
                mean = means[cause, index, side]
                words = figure_text(mean, False)
                cells.append(
                    styled(findings, side, amount_bar(mean.value, most, words, bool(index)), " ", words)
                )
            rows.append(["" if index else _(arm.scorer.cause_names[cause]), arm.name, *cells])
    note = _(
        "Figures lost by each side, in an average game. "
        "Other causes are wrecks, lack of room, and reserves that never came."
    )
    return [h.p(".aside")[note], table(["", "", *(side_name(findings, s) for s in findings.sides)], rows)]


def _exchange(arm: Arm, unit: str) -> tuple[float, float, float]:
    """Its cost, and what it dealt and took in an average game."""
    tallies = [outcome.tally for outcome in arm.ended]
    dealt, taken = fmean(t.dealt.get(unit, 0) for t in tallies), fmean(t.taken.get(unit, 0) for t in tallies)
    return arm.scorer.cost(unit), dealt, taken


def units(findings: Findings) -> h.Node:
    real = [unit for unit in findings.arms[0].start.units.values() if not unit.dummy]
    found = {unit.id: [_exchange(arm, unit.id) for arm in findings.arms] for unit in real}
    best = max((dealt / cost for arms in found.values() for cost, dealt, _taken in arms if cost), default=1)

    def rows(side: str) -> Iterator[list[h.Node]]:
        for unit in (unit for unit in real if unit.side == side):
            for index, (cost, dealt, taken) in enumerate(found[unit.id]):
                cells: list[h.Node] = [
                    "" if index else spoken(unit.name),
                    findings.arms[index].name,
                    decimal(cost, "0.#"),
                ]
                for amount, most in ((dealt, best), (taken, 1)):
                    share = decimal(amount / cost, "0.00") if cost else "–"
                    bar = amount_bar(amount / cost if cost else 0, most, share, bool(index))
                    cells += [decimal(amount), styled(findings, side, bar, " ", share)]
                yield cells

    method = _(
        "Means for one game. A loss to morale or in a wreck goes to the last attacker. "
        "Holding ground, leading and drawing fire are not counted."
    )
    parts = [h.p(".aside")[_(findings.arms[0].scorer.measure), " ", method]]
    heads = [_("Unit"), "", _("Cost"), _("Harm dealt"), _("Dealt ÷ cost"), _("Harm taken"), _("Taken ÷ cost")]
    for side in findings.sides:
        parts += [h.h3[side_name(findings, side)], table(heads, rows(side), "units")]
    return parts


def heat_maps(findings: Findings) -> h.Node:
    maps = HeatMaps(findings.arms[0].start)
    panels = []
    for arm in findings.arms:
        fallen = [place for outcome in arm.ended for place in outcome.tally.fallen]
        for side in findings.sides:
            places = [(x, y) for owner, x, y in fallen if owner == side]
            words = _("figures fallen in a game: {count}", count=decimal(len(places) / len(arm.ended)))
            caption = h.figcaption[
                side_name(findings, side), " · ", " · ".join(filter(None, [arm.name, words]))
            ]
            panels.append((maps.density(places, len(arm.ended)), findings.sides[side], caption))
    peak = max(density.max() for density, _name, _caption in panels)
    figures = [
        h.figure[h.img(src=maps.picture(density, peak), alt=name), caption]
        for density, name, caption in panels
    ]
    colours = ", ".join(f"#{bytes(colour).hex()}" for colour in RAMP)
    scale = h.i(".ramp", style=f"background: linear-gradient(to right, {colours})")
    note = _("The darker the ground, the more figures fell there. All the maps have the same scale.")
    return [h.p(".aside")[note, " ", scale], h.div(".maps")[figures]]
