"""B14: a dummy moves as one of its side's real teams would in its place, so that no move gives it away."""

from collections.abc import Iterator
from dataclasses import replace

from vtt.bots.bot import Choice, Reason
from vtt.engine.dice import Dice
from vtt.engine.events import Refusal
from vtt.engine.game import Game
from vtt.engine.orders import Move, Order
from vtt.games.action_points.bots.team_values import Estimates, TeamEstimate
from vtt.games.action_points.rules.movement.crossing import Cross
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.ruleset import ACTION_POINTS
from vtt.games.action_points.rules.turn.activation import Acting
from vtt.wording.language import N_


def model_for(estimates: Estimates, dummy: str) -> TeamEstimate:
    """The real team that the dummy imitates: a hidden one if there is any, and another for each dummy."""
    view = estimates.view
    dummies = [team for team in estimates.friends if view.unit_of(team).dummy]
    real = [friend for friend in estimates.friends.values() if friend.name not in dummies]
    models = [friend for friend in real if friend.hidden] or real
    if not models:
        return estimates.friends[dummy]
    return models[dummies.index(dummy) % len(models)]


def disguised(dummy: TeamEstimate, model: TeamEstimate) -> TeamEstimate:
    """The dummy with the model's figures and weapons, all standing where it does."""
    profile = model.profile._replace(bases=dummy.profile.bases[:1] * len(model.profile.bases))
    return replace(
        model,
        name=dummy.name,
        profile=profile,
        state=0,
        hidden=True,
        pa=dummy.pa,
        pace=dummy.pace,
        forbidden=dummy.forbidden,
    )


def bluffs(view: Skirmish, dummy: str, choices: Iterator[Choice]) -> Iterator[Choice]:
    """Those of a real team's `choices` that keep the marker on the table, up to the first that is no move."""
    reason = Reason(N_("{team}: keeping up the bluff."), {"team": dummy})
    for choice in choices:
        if not isinstance(choice.order, Move | Cross):
            return
        if _stays_hidden(view, dummy, choice.order):
            yield Choice(choice.order, reason)


def _stays_hidden(view: Skirmish, team: str, order: Order) -> bool:
    """Tries the order against the enemies that can be seen."""
    trial = Game(ACTION_POINTS, replace(view, unknown={}), (Acting(view.teams[team].unit),), Dice(0))
    try:
        after, _events = trial.apply(order)
    except Refusal:
        return False
    return after.position.hidden(team)
