"""The alternating game's own invariants."""

from collections import Counter

from vtt.geometry.bases import distance


def at_rest(position):
    """At any decision that is not a reaction or a minor one."""
    rules = position.rules
    assert not set(position.lost) & set(position.poses)
    for name, lost in position.wounds.items():
        assert name not in position.lost, name
        assert 0 < lost < position.figures[name].profile.wounds, name
    aboard = Counter()
    for unit, figures in position.survivors.items():
        status = position.status[unit]
        assert 0 <= status.ripostes <= status.assaults <= rules.assaults_per_turn, unit
        assert status.ripostes <= rules.ripostes_per_turn, unit
        assert not (status.reserve and status.embarked_in), unit
        if status.reserve or status.embarked_in:
            assert unit not in position.standing, unit
            assert not status.alert, unit
        elif position.initiative:
            assert list(position.standing[unit]) == figures, unit
        if status.embarked_in:
            aboard[status.embarked_in] += len(figures)
        if status.alert or status.waiting:
            assert not _in_contact(position, unit), unit
    for hull, count in aboard.items():
        assert hull in position.survivors, hull
        assert count <= position.units[hull].transport.capacity, hull
    assert not position.booked


def _in_contact(position, unit):
    enemies = position.enemies_of(position.units[unit].side)
    gaps = (
        distance(base, enemy)
        for figure, base in position.standing[unit].items()
        for other, enemy in enemies.items()
        if position.level(other) == position.level(figure)
    )
    return min(gaps, default=99) <= position.rules.engagement


def in_order(turns):
    """A3, A4, A11: told from the events and the decisions, and not from what the engine remembers."""
    spent, inert, assaults, went = set(), set(), Counter(), None
    for turn in turns:
        for event in turn.events:
            values = event.values
            if event.kind == "turn":
                spent, inert, assaults, went = set(), set(), Counter(), None
            elif event.kind == "activated":
                assert not spent & set(values["units"]), values
                assert values["forced"] or values["side"] not in inert, values
                spent |= set(values["units"])
                went = values["side"]
            elif event.kind in ("taken-back", "coordinates", "left-behind"):
                spent -= set(values.get("units") or [values["unit"]])
                went = None if event.kind == "taken-back" else went
            elif event.kind == "passes":
                inert.add(values["side"])
            elif event.kind == "assault":
                assaults[values["unit"]] += 1
                assert assaults[values["unit"]] <= turn.after.position.rules.assaults_per_turn, values
            elif event.kind == "roll" and values["purpose"] == "flee":
                # A15: from a charge, flight takes the unit's activation.
                assert values["unit"] in turn.game.position.active or values["unit"] not in spent, values
                spent.add(values["unit"])
        position, decision = turn.after.position, turn.after.decision
        if decision and decision.kind == "activation":
            assert not spent & set(decision.units), decision
            rival = position.setup.opponent(decision.side)
            idle = [unit for unit in position.teams_of(rival) if unit not in spent]
            assert decision.side != went or rival in inert or not idle, (decision, idle)
