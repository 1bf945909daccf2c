"""What a save keeps beside its moments (branches, notes, standing orders and plans), and back."""

from collections.abc import Sequence
from typing import Any, Generic, NamedTuple

from vtt.engine.game import Ruleset
from vtt.engine.orders import Order
from vtt.engine.steps import P
from vtt.files.saves.forms import BranchForm, PlannedForm, RemarkForm, Seating, UnfinishedForm
from vtt.files.text.records import parsed, plain, plain_as
from vtt.session.commands import KeepPlans, SuspendOrder
from vtt.session.hot_seat import HotSeat, seat_for
from vtt.session.journal import Branch, Journal, Moment, Remark
from vtt.session.plans import PlannedOrder
from vtt.session.sequences import shared_start
from vtt.session.session import Session
from vtt.session.unfinished import UnfinishedOrder


def _order_data(order: Order) -> dict[str, Any]:
    # Its places are poses, which the order's own form takes as plain lists.
    data: dict[str, Any] = plain_as(Any, vars(order))
    return data


def plan_from(ruleset: Ruleset[P], steps: Sequence[PlannedForm]) -> tuple[PlannedOrder, ...]:
    """The planned orders that a save's forms describe."""
    orders = {order.do: order for order in ruleset.orders} if steps else {}
    return tuple(
        PlannedOrder(parsed(orders[step.do], step.order), step.start, step.waived, step.settles)
        for step in steps
    )


def plan_forms(plan: Sequence[PlannedOrder]) -> tuple[PlannedForm, ...]:
    """Planned orders in the form that a save holds."""
    return tuple(
        PlannedForm(
            do=s.order.do, order=_order_data(s.order), start=s.start, waived=s.waived, settles=s.settles
        )
        for s in plan
    )


def _unfinished(ruleset: Ruleset[P], form: UnfinishedForm | None) -> UnfinishedOrder | None:
    if form is None:
        return None
    order = parsed({order.do: order for order in ruleset.orders}[form.do], form.order)
    return UnfinishedOrder(
        order, plan_from(ruleset, form.plan), form.sides, form.handfuls, form.faces, form.sealed
    )


def _unfinished_form(held: UnfinishedOrder) -> UnfinishedForm:
    return UnfinishedForm(
        do=held.order.do,
        order=_order_data(held.order),
        plan=plan_forms(held.plan),
        sides=held.sides,
        handfuls=tuple(map(tuple, held.handfuls)),
        faces=held.faces,
        sealed=held.sealed,
    )


def _remark_forms(remarks: Sequence[Remark]) -> tuple[RemarkForm, ...]:
    later = [*(remark.depth for remark in remarks[1:]), None]
    return tuple(
        (None if depth == after else depth, event)
        for (depth, event), after in zip(remarks, later, strict=False)
    )


def _remarks_from(forms: Sequence[RemarkForm]) -> list[Remark]:
    remarks: list[Remark] = []
    for depth, event in reversed(forms):
        remarks.append(Remark(remarks[-1].depth if depth is None else depth, event))
    return remarks[::-1]


class _WrittenRemarks(NamedTuple):
    """A branch's `remarks` as `data`, which leaves out those `shared` with the branch `before` it."""

    remarks: tuple[Remark, ...]
    before: tuple[Remark, ...]
    shared: int
    data: list[Any]


class SeatingWriter(Generic[P]):
    """Converts one game's seating to JSON data. Remarks pile up, so only those that change are converted."""

    def __init__(self, seat: HotSeat[P]) -> None:
        self._seat = seat
        self._written: dict[Branch[P], _WrittenRemarks] = {}

    def data(self) -> dict[str, Any]:
        """The seating as it is now."""
        branches = []
        before: tuple[Remark, ...] = ()
        for branch in self._seat.session.journal.branches:
            written = self._remarks(branch, before)
            form = {"name": branch.name, "now": branch.now.number, "tip": branch.tip.number}
            form["remarks"] = written.data
            if written.shared:
                form["shared"] = written.shared
            branches.append(form)
            before = branch.remarks
        return {**plain(_seating_without_branches(self._seat)), "branches": branches}

    def _remarks(self, branch: Branch[P], before: tuple[Remark, ...]) -> _WrittenRemarks:
        written = self._written.get(branch)
        if written is None or written.remarks is not branch.remarks or written.before is not before:
            shared = shared_start(before, branch.remarks)
            data = plain_as(tuple[RemarkForm, ...], _remark_forms(branch.remarks[shared:]))
            written = self._written[branch] = _WrittenRemarks(branch.remarks, before, shared, data)
        return written


def _seating_without_branches(seat: HotSeat[P]) -> Seating:
    session, journal = seat.session, seat.session.journal
    return Seating(
        branches=(),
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
        plans=seat.plans,
    )


def _branches(forms: Sequence[BranchForm], moments: dict[int, Moment[P]]) -> list[Branch[P]]:
    branches = []
    remarks: tuple[Remark, ...] = ()
    for form in forms:
        remarks = (*remarks[: max(form.shared, 0)], *_remarks_from(form.remarks))
        if not moments[form.now].leads_to(moments[form.tip]):
            raise ValueError(form.now)
        branches.append(Branch(form.name, moments[form.now], moments[form.tip], remarks))
    return branches


def seat_from(ruleset: Ruleset[P], seating: Seating, moments: dict[int, Moment[P]]) -> HotSeat[P]:
    """The seat, with its session and journal, that a save's `seating` and `moments` describe."""
    branches = _branches(seating.branches, moments)
    # A note may outlive its moment, whose number must not then go to another.
    notes = dict(seating.notes)
    journal = Journal(branches, branches[seating.branch], max([*moments, *notes]) + 1, notes)
    sides = journal.branch.now.game.position.setup.side
    bots = {side: name for side, name in seating.bots.items() if side in sides}
    session = Session(journal, seating.asks_minor, bots)
    session.automatic = frozenset(seating.automatic)
    session.deploys_itself = frozenset(seating.deploys_itself)
    session.team_orders, session.side_orders = dict(seating.team_orders), dict(seating.side_orders)
    session.next_seed = seating.next_seed
    seat = seat_for(session, seating.players, seating.open_table, seating.solo)
    for owner, plans in seating.plans.items():
        seat.submit(KeepPlans(owner, plans))
    seat.submit(SuspendOrder(_unfinished(ruleset, seating.unfinished)))
    return seat
