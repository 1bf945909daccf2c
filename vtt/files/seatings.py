"""What a save keeps beside its moments (branches, notes, standing orders and plans), and back."""

from collections.abc import Sequence
from typing import Any

from vtt.engine.game import Ruleset
from vtt.engine.orders import Order
from vtt.engine.steps import P
from vtt.files.save_forms import BranchForm, PlannedForm, Seating, UnfinishedForm
from vtt.files.strict import parsed, plain_as
from vtt.session.games import seat_for
from vtt.session.hot_seat import HotSeat
from vtt.session.journal import Branch, Journal, Moment, Remark
from vtt.session.plans import Planned
from vtt.session.session import Session
from vtt.session.unfinished import Unfinished


def _order_data(order: Order) -> dict[str, Any]:
    # Its places are poses, which the order's own form takes as plain lists.
    data: dict[str, Any] = plain_as(Any, vars(order))
    return data


def plan_from(ruleset: Ruleset[P], steps: Sequence[PlannedForm]) -> tuple[Planned, ...]:
    orders = {order.do: order for order in ruleset.orders} if steps else {}
    return tuple(Planned(parsed(orders[step.do], step.order), step.start, step.waived) for step in steps)


def plan_forms(plan: Sequence[Planned]) -> tuple[PlannedForm, ...]:
    return tuple(
        PlannedForm(do=s.order.do, order=_order_data(s.order), start=s.start, waived=s.waived) for s in plan
    )


def _unfinished(ruleset: Ruleset[P], form: UnfinishedForm | None) -> Unfinished | None:
    if form is None:
        return None
    order = parsed({order.do: order for order in ruleset.orders}[form.do], form.order)
    return Unfinished(
        order, plan_from(ruleset, form.plan), form.sides, form.handfuls, form.faces, form.sealed
    )


def _unfinished_form(held: Unfinished) -> UnfinishedForm:
    return UnfinishedForm(
        do=held.order.do,
        order=_order_data(held.order),
        plan=plan_forms(held.plan),
        sides=held.sides,
        handfuls=tuple(map(tuple, held.handfuls)),
        faces=held.faces,
        sealed=held.sealed,
    )


def seating_of(seat: HotSeat[P]) -> Seating:
    session, journal = seat.session, seat.session.journal
    return Seating(
        branches=tuple(
            BranchForm(
                name=b.name,
                now=b.now.number,
                tip=b.tip.number,
                remarks=tuple((r.depth, r.event) for r in b.remarks),
            )
            for b in journal.branches
        ),
        branch=journal.branches.index(journal.branch),
        notes=tuple(journal.notes.items()),
        players=seat.players,
        bots=seat.bots,
        solo=seat.solo,
        open_table=seat.open_table,
        asks_minor=tuple(sorted(session.asks_minor)),
        automatic=tuple(sorted(session.automatic)),
        team_orders=session.team_orders,
        side_orders=session.side_orders,
        deploys_itself=tuple(sorted(session.deploys_itself)),
        next_seed=session.next_seed,
        unfinished=_unfinished_form(session.unfinished) if session.unfinished else None,
    )


def seat_from(ruleset: Ruleset[P], seating: Seating, moments: dict[int, Moment[P]]) -> HotSeat[P]:
    branches = [
        Branch(form.name, moments[form.now], moments[form.tip], tuple(Remark(*r) for r in form.remarks))
        for form in seating.branches
    ]
    for branch in branches:
        branch.ahead()
    # A note may outlive its moment, whose number must not then go to another.
    notes = dict(seating.notes)
    journal = Journal(branches, branches[seating.branch], max([*moments, *notes]) + 1, notes)
    session = Session(journal, seating.asks_minor)
    session.automatic, session.deploys_itself = set(seating.automatic), set(seating.deploys_itself)
    session.team_orders, session.side_orders = dict(seating.team_orders), dict(seating.side_orders)
    session.next_seed = seating.next_seed
    seat = seat_for(session, seating.players, seating.open_table, seating.solo)
    session.bots = {
        side: name for side, name in seating.bots.items() if side in session.game.position.setup.side
    }
    session.unfinished = _unfinished(ruleset, seating.unfinished)
    return seat
