"""A run across watched ground, in words."""

from collections.abc import Sequence
from itertools import groupby

from vtt.analysis.routes.bounds import Bound
from vtt.analysis.routes.planned_bounds import Crossing, CrossingManner
from vtt.analysis.routes.runs import Run
from vtt.engine.position import Position
from vtt.engine.setup import Setup
from vtt.wording.language import _, ngettext
from vtt.wording.losses import about_losses, losses_text
from vtt.wording.numbers import decimal, measured_length, percent
from vtt.wording.terms import term


def bound_name(setup: Setup, bound: Bound) -> str:
    """The name of one bound, as in "PA 2" or "Move 2"."""
    return bounds_name(setup, [bound])


def bounds_name(setup: Setup, bounds: Sequence[Bound]) -> str:
    """The name of several bounds, as in "PA 1, 3–5"."""
    streaks = groupby(enumerate(bounds), key=lambda pair: pair[1].number - pair[0])
    spans = ([bound.number for _rank, bound in streak] for _gap, streak in streaks)
    number = ", ".join(f"{span[0]}–{span[-1]}" if len(span) > 1 else str(span[0]) for span in spans)
    return _("PA {number}", number=number) if setup.moves_by_pa else _("Move {number}", number=number)


def bound_risk(setup: Setup, bound: Bound) -> str:
    """A bound's risk as one number: the chance of being pinned, or else the losses."""
    if setup.moves_by_pa:
        return percent(bound.stopped)
    return losses_text(bound.losses)


def risk_heading(setup: Setup) -> str:
    """The heading over the risks of a run's bounds."""
    return _("Chance of being pinned, PA by PA") if setup.moves_by_pa else _("Expected losses, move by move")


def arrival_text(setup: Setup) -> str:
    """The words that follow the percentage of runs that get there, as in "arrive unpinned"."""
    return _("arrive unpinned") if setup.moves_by_pa else _("arrive with anybody left")


def extent_text(setup: Setup, run: Run) -> str:
    """A run's length, and the PA or the moves that it takes."""
    length, count = measured_length(setup, run.length), len(run.bounds)
    if setup.moves_by_pa:
        return _("{length} · {pa} PA", length=length, pa=count)
    return f"{length} · " + ngettext("{count} move", "{count} moves", count)


def exposure_text(setup: Setup, run: Run) -> str:
    """How much of a run the enemy can see."""
    return (
        _("{length} exposed", length=measured_length(setup, run.exposed_length))
        if run.watchers
        else _("Unseen")
    )


def expected_losses_text(run: Run, *rivals: Run) -> str:
    """A run's expected losses: in figures, or in wounds if it or a rival is unlikely to lose a figure."""
    if any(each.losses < 0.05 <= each.wounds for each in (run, *rivals)):
        return _("about {wounds} wounds", wounds=decimal(run.wounds))
    return about_losses(run.losses)


def no_way_text(position: Position, team: str) -> str:
    """Why a team may have no route to a spot."""
    if any(map(position.level, position.standing.get(team, ()))):
        return _("It is upstairs, and must come down to get there.")
    return _("It has no way to get there, or no room to stand there.")


def crossing_text(crossing: Crossing) -> str:
    """How a run gets past an obstacle, in words."""
    return passage_text(crossing.manner, crossing.kind, crossing.chance)


def passage_text(manner: CrossingManner, kind: str, chance: float = 1) -> str:
    """How to get past an obstacle, as in "Cross: hedge".

    `kind` is that of the opening, or else of the piece.
    """
    if manner == "through":
        return _("Go through: {opening}", opening=term(kind))
    if manner == "over":
        return _("Cross: {terrain}", terrain=term(kind))
    return _("Climb: {terrain}, {chance} to succeed", terrain=term(kind), chance=percent(chance))


def verdict(setup: Setup, run: Run) -> str:
    """A sentence on a run's chance of arriving, and its expected losses."""
    if not run.risky:
        return _("No known enemy gets a chance to fire.")
    return _(
        "{chance} {arriving}, with {toll}, if every watcher fires at each chance.",
        chance=percent(run.arrives),
        arriving=arrival_text(setup),
        toll=expected_losses_text(run),
    )


def caveats(run: Run) -> list[str]:
    """Sentences on what a run's odds leave out."""
    found = []
    if run.spent:
        found.append(
            _("A watcher with no shot left cannot fire again this turn, but it may keep one for later.")
        )
    if count := len(run.markers):
        found.append(
            ngettext(
                "{count} marker, ringed, can see this way. It is not counted.",
                "{count} markers, ringed, can see this way. They are not counted.",
                count,
            )
        )
    if run.climbs < 1:
        found.append(
            _(
                "A failed climb draws no fire, and is tried again. With none failed, {chance} arrive.",
                chance=percent(run.arrives * run.climbs),
            )
        )
    return found


def odds_label(setup: Setup, run: Run) -> str:
    """A run's odds in a few words, for beside the pointer. Those of a glance are rounded."""
    if not setup.moves_by_pa:
        return expected_losses_text(run)
    if run.glance:
        return _("about {chance} arrive", chance=percent(min(max(round(run.arrives * 20), 1), 19) / 20))
    return _("{chance} arrive", chance=percent(run.arrives))
