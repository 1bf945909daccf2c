"""Findings in words, the same in the terminal, the window and the report."""

import math

from babel.dates import format_timedelta

from vtt.files.scenarios.missions import mission_names
from vtt.playtest.findings import Findings, Measure
from vtt.playtest.intervals import Estimate, rate
from vtt.playtest.jobs import Fault, GameJob, Outcome
from vtt.wording.language import N_, _, language, ngettext
from vtt.wording.numbers import decimal, percent

CAVEAT = N_(
    "Bots are not people. They do not learn or plan far ahead, and they may use a rule better or "
    "worse than your players would. Take these figures as a reason to try something on a real table, "
    "not as proof."
)
NO_CHANGE = N_("The variant changes nothing in this scenario: it plays the same games as the baseline.")
BOTS = {"tactical": N_("Tactical bot"), "random": N_("Random bot")}
FAULTS = {
    "crash": N_("Crash"),
    "refusal": N_("Refused order"),
    "stall": N_("Stall"),
    "death": N_("The process died"),
}


def figure_text(estimate: Estimate, is_rate: bool) -> str:
    """An estimate with its interval, as in "54% (44% to 63%)"."""
    return _ranged(estimate, [percent(value) if is_rate else _plain(value) for value in estimate])


def gap_text(estimate: Estimate, is_rate: bool) -> str:
    """A difference with its sign and its interval. That of a rate is in percentage points."""
    scale = 100 if is_rate else 1
    return _ranged(estimate, [_plain(value * scale, "+0.0;-0.0") for value in estimate])


def _plain(value: float, pattern: str = "0.0") -> str:
    """A number with enough digits to tell it from 0. Empty if it is infinite."""
    if not math.isfinite(value):
        return ""
    # An interval that leaves out 0 must not seem to reach it.
    digits = pattern if round(value, 1) else pattern.replace("0.0", "0.0##")
    return decimal(value, digits).replace("-", "−") if round(value, 3) else decimal(0)


def _ranged(estimate: Estimate, words: list[str]) -> str:
    """The value followed by its interval, if that has ends."""
    value, low, high = words
    return (
        _("{value} ({low} to {high})", value=value, low=low, high=high)
        if math.isfinite(estimate.high)
        else value
    )


def gap_verdict(gap: Estimate) -> str:
    """What a difference shows, in a few words: higher, lower, nothing clear, or too few games."""
    if not math.isfinite(gap.high):
        return _("too few games")
    if not gap.clear:
        return _("no clear difference")
    return _("higher") if gap.value > 0 else _("lower")


def measure_headings(findings: Findings) -> list[str]:
    """The column headings of the table of measures."""
    if findings.study.variant_changes:
        return ["", *(sample.name for sample in findings.samples), _("Difference"), ""]
    return ["", _("Result (95% interval)")]


def measure_cells(measure: Measure) -> list[str]:
    """A measure's row of the table: its label, its values, and any difference with its verdict."""
    gap = [gap_text(measure.gap, measure.is_rate), gap_verdict(measure.gap)] if measure.gap else []
    return [measure.label, *(figure_text(value, measure.is_rate) for value in measure.values), *gap]


def verdict_text(findings: Findings) -> str:
    """The headline: whom the scenario favours, or what the variant does to the first side's win rate."""
    (first, one), (second, other) = findings.sides.items()
    if not findings.pairs:
        return _("No game reached its end, so there is nothing to say.")
    if gap := findings.results[0].gap:
        values = {"side": one, "gap": gap_text(gap, True)}
        if not gap.clear:
            return _("No clear difference in the win rate of {side}: {gap} points.", **values)
        if gap.value > 0:
            return _("The variant raises the win rate of {side}: {gap} points.", **values)
        return _("The variant lowers the win rate of {side}: {gap} points.", **values)
    wins = findings.samples[0].wins
    lean = rate(wins[first], wins[first] + wins[second])
    if lean.low <= 0.5 <= lean.high:
        return _("No clear difference between the two sides.")
    return _("The scenario favours {side}, with these bots.", side=one if lean.value > 0.5 else other)


def scope_text(findings: Findings) -> str:
    """One line on what was played: any mission, the variants, the number of games, the bots and the seed."""
    study, done = findings.study, len(findings.rounds)
    games = ngettext("{count} game", "{count} games", done)
    if study.variant_changes:
        games = ngettext("{count} pair of games", "{count} pairs of games", done)
    if done < study.games:
        games = _("{games} of {planned} (cancelled)", games=games, planned=study.games)
    bots = (_(BOTS[bot]).lower() for bot in study.bots)
    seats = (f"{name} ({bot})" for name, bot in zip(findings.sides.values(), bots, strict=True))
    parts = [mission_names(study.setup.game)[study.scenario.mission]] if study.scenario.mission else []
    if study.baseline_name:
        parts.append(_("Baseline: {name}", name=study.baseline_name))
    if study.variant_name:
        parts.append(_("Variant: {name}", name=study.variant_name))
    return " · ".join([*parts, games, " – ".join(seats), _("seed {seed}", seed=study.seed)])


def faults_text(count: int) -> str:
    """A sentence on how many games went wrong."""
    return ngettext(
        "{count} game went wrong. It is counted as an error, and left out of the rates.",
        "{count} games went wrong. They are counted as errors, and left out of the rates.",
        count,
    )


def game_name(job: GameJob, *, paired: bool = False) -> str:
    if job.variant:
        return _("Game {number}, variant", number=job.number)
    if paired:
        return _("Game {number}, baseline", number=job.number)
    return _("Game {number}", number=job.number)


def fault_text(job: GameJob, fault: Fault) -> str:
    """What went wrong in a game, at which decision, and where it is saved."""
    what = _(
        "{game}: {fault}, at decision {number}.",
        game=game_name(job),
        fault=_(FAULTS[fault.kind]).lower(),
        number=fault.decision + 1,
    )
    if fault.save:
        return f"{what} " + _("It is saved just before that, in {file}", file=fault.save)
    return f"{what} " + _("It could not be saved: {reason}", reason=fault.trouble)


def outcome_text(findings: Findings, outcome: Outcome) -> str:
    """A game's score and winner, or its kind of fault."""
    if outcome.fault:
        return _(FAULTS[outcome.fault.kind])
    winner = findings.sides[outcome.winner] if outcome.winner else _("Drawn game")
    return "{}–{} · {}".format(*outcome.score.values(), winner)


def time_left_text(seconds: float | None) -> str:
    if seconds is None:
        return _("working out the time left")
    return _(
        "about {time} left", time=format_timedelta(max(round(seconds), 1), threshold=1.5, locale=language())
    )
