"""The parts of the report on losses: to what, to whom, and where."""

from collections.abc import Iterator
from statistics import fmean

import htpy as h

from vtt.playtest.findings import Findings, Sample
from vtt.playtest.report.charts import amount_bar
from vtt.playtest.report.heat import RAMP, HeatMaps
from vtt.playtest.report.results import in_side_colours, side_name
from vtt.playtest.verdicts import figure_text
from vtt.report.document import table
from vtt.wording.language import _, localised
from vtt.wording.numbers import decimal


def losses(findings: Findings) -> h.Node:
    """The table of each side's mean losses, by cause."""
    means = {
        (cause, index, side): sample.losses(cause, [side])
        for cause in findings.causes
        for index, sample in enumerate(findings.samples)
        for side in findings.sides
    }
    most = max(estimate.value for estimate in means.values())
    rows = []
    for cause in findings.causes:
        for index, sample in enumerate(findings.samples):
            cells: list[h.Node] = []
            for side in findings.sides:
                mean = means[cause, index, side]
                words = figure_text(mean, False)
                cells.append(
                    in_side_colours(
                        findings, side, amount_bar(mean.value, most, words, bool(index)), " ", words
                    )
                )
            rows.append(["" if index else _(sample.scorer.cause_names[cause]), sample.name, *cells])
    note = _(
        "Figures lost by each side, in an average game. "
        "Other causes are wrecks, lack of room, and reserves that never came."
    )
    return [h.p(".aside")[note], table(["", "", *(side_name(findings, s) for s in findings.sides)], rows)]


def _exchange(sample: Sample, unit: str) -> tuple[float, float, float]:
    """A unit's cost, and the harm that it dealt and took in an average game."""
    tallies = [outcome.tally for outcome in sample.ended]
    dealt, taken = fmean(t.dealt.get(unit, 0) for t in tallies), fmean(t.taken.get(unit, 0) for t in tallies)
    return sample.scorer.cost(unit), dealt, taken


def units(findings: Findings) -> h.Node:
    """For each side, a table of what its units cost, dealt and took."""
    real = [unit for unit in findings.samples[0].start.units.values() if not unit.dummy]
    found = {unit.id: [_exchange(sample, unit.id) for sample in findings.samples] for unit in real}
    best = max(
        (dealt / cost for samples in found.values() for cost, dealt, _taken in samples if cost), default=1
    )

    def rows(side: str) -> Iterator[list[h.Node]]:
        for unit in (unit for unit in real if unit.side == side):
            for index, (cost, dealt, taken) in enumerate(found[unit.id]):
                cells: list[h.Node] = [
                    "" if index else localised(unit.name),
                    findings.samples[index].name,
                    decimal(cost, "0.#"),
                ]
                for amount, most in ((dealt, best), (taken, 1)):
                    share = decimal(amount / cost, "0.00") if cost else "–"
                    bar = amount_bar(amount / cost if cost else 0, most, share, bool(index))
                    cells += [decimal(amount), in_side_colours(findings, side, bar, " ", share)]
                yield cells

    method = _(
        "Means for one game. A loss to morale or in a wreck goes to the last attacker. "
        "Holding ground, leading and drawing fire are not counted."
    )
    parts = [h.p(".aside")[_(findings.samples[0].scorer.cost_note), " ", method]]
    heads = [_("Unit"), "", _("Cost"), _("Harm dealt"), _("Dealt ÷ cost"), _("Harm taken"), _("Taken ÷ cost")]
    for side in findings.sides:
        parts += [h.h3[side_name(findings, side)], table(heads, rows(side), "units")]
    return parts


def heat_maps(findings: Findings) -> h.Node:
    """A map of where each side's figures fell, under each set of rules."""
    maps = HeatMaps(findings.samples[0].start)
    panels = []
    for sample in findings.samples:
        fallen = [place for outcome in sample.ended for place in outcome.tally.fallen]
        for side in findings.sides:
            places = [(x, y) for owner, x, y in fallen if owner == side]
            words = _("figures fallen in a game: {count}", count=decimal(len(places) / len(sample.ended)))
            caption = h.figcaption[
                side_name(findings, side), " · ", " · ".join(filter(None, [sample.name, words]))
            ]
            panels.append((maps.density(places, len(sample.ended)), findings.sides[side], caption))
    peak = max(density.max() for density, _name, _caption in panels)
    figures = [
        h.figure[h.img(src=maps.picture(density, peak), alt=name), caption]
        for density, name, caption in panels
    ]
    colours = ", ".join(f"#{bytes(colour).hex()}" for colour in RAMP)
    scale = h.i(".ramp", style=f"background: linear-gradient(to right, {colours})")
    note = _("The darker the ground, the more figures fell there. All the maps have the same scale.")
    return [h.p(".aside")[note, " ", scale], h.div(".maps")[figures]]
