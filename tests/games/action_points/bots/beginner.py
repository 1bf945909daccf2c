"""A player who does what the teaching game's tips say, and no more."""

import math

from vtt.bots.choosing import bot_for, consult
from vtt.engine.game import Game
from vtt.engine.orders import Default, End, React
from vtt.games.action_points.analysis.wayfinding import Wayfinder
from vtt.games.action_points.rules.ruleset import ACTION_POINTS
from vtt.games.action_points.rules.turn.activation import ACTIONS

NEAR_THE_FLAG = 5


def beginners_order(game):
    """Rally, drag straight at the flag, shoot from there, and take every opportunity fire."""
    decision = game.decision
    view = game.position.known([decision.side])
    if decision.kind == "reaction":
        return React(decision.units)
    if decision.kind != "action":
        return Default()
    team = decision.units[0]
    offered = ACTIONS.offers(view, team)
    order = first_order(offered["rally"]) or towards_the_flag(view, team) or first_order(offered["shoot"])
    return order if order and game.check(order) is None else End()


def first_order(offer):
    return next(iter(offer.orders.values()), None)


def towards_the_flag(view, team):
    flag = view.setup.objectives[0].at
    if not view.teams[team].pa or math.dist(view.centre(team), flag) < NEAR_THE_FLAG:
        return None
    finder = Wayfinder(view, team)
    guide = min(view.standing[team], key=lambda name: math.dist(view.poses[name].at, view.centre(team)))
    segments = finder.onward([], guide, flag)
    if finder.journey(segments).refusal:
        segments = finder.shortened(segments)
    stages = finder.journey(segments).stages if segments else []
    return stages[0].order if stages else None


def beginners_game(start, seed):
    """The events of a game with the beginner in the first seat and the `tactical` bot in the second."""
    game, bot, number = Game.new(ACTION_POINTS, start, seed).resumed()[0], bot_for(start, "tactical"), 0
    log = []
    while not game.position.result:
        own = game.decision.side == start.setup.sides[0].id
        order = beginners_order(game) if own else consult(bot, game, seed, number).order
        game, events = game.apply(order)
        log += events
        number += 1
    return log
