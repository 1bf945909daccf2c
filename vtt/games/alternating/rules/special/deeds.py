"""T14: the deeds of special rules that touch a unit of the alternating game, and the price of an action."""

from collections.abc import Mapping
from typing import Any

from vtt.engine.amounts import NONE, Amount
from vtt.engine.events import Refusal
from vtt.engine.movement.clearances import require_clear
from vtt.engine.offers import refusal_of
from vtt.engine.special.consequences import rolled
from vtt.engine.special.figures import bearers_first, revive
from vtt.engine.special.lookup import defence_effects
from vtt.engine.special.records import Applied, Deed, Situation, SpecialRule, by_rule
from vtt.engine.special.tokens import marked
from vtt.engine.steps import Deeds, Frames, Play
from vtt.games.alternating.rules.damage.allocation import Saving, Wounding
from vtt.games.alternating.rules.damage.attacks import Attack, fire
from vtt.games.alternating.rules.damage.losses import ApplyDamage
from vtt.games.alternating.rules.damage.salvos import Salvo
from vtt.games.alternating.rules.damage.saves import mortal_wounds
from vtt.games.alternating.rules.forces import Mode
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.shooting.sighting import off_limits
from vtt.games.alternating.rules.shooting.volley import best_shots, possible_shots
from vtt.games.alternating.rules.special.command_points import buy_reroll, can_buy_reroll, reroll_rules
from vtt.games.alternating.rules.turn.chains import give_up, require_not_given_up, require_present
from vtt.geometry.bases import Footprint


class AlternatingDeeds(Deeds[Battle]):
    """Does a rule's deeds to a unit. An action may cost a step of its activation, or all of it."""

    def cost(self, view: Battle, team: str, rule: SpecialRule) -> None:
        require_present(view, team)
        step, deeds = (rule.action or {}).get("gives_up"), view.deeds(team)
        require_not_given_up(view, team, step or "")
        if "alert" in deeds.links:
            raise Refusal("A13", "alert-only")
        if step in deeds.links or (step == "activation" and (deeds.links or deeds.cast or deeds.given_up)):
            view.forbid(Refusal("T14", "too-late-to-give-up", special=rule.id, unit=team))

    def pay(self, play: Play[Battle], team: str, rule: SpecialRule) -> None:
        step = (rule.action or {}).get("gives_up")
        give_up(play, team, ("move", "sprint") if step == "move" else [step] if step else [], rule.id)

    def may_reroll(self, view: Battle, by: str) -> bool:
        return bool(reroll_rules(view, by)) and can_buy_reroll(view, by)

    def pay_for_reroll(self, play: Play[Battle], by: str) -> bool:
        buy_reroll(play, by)
        return True

    def frames(self, play: Play[Battle], deed: Deed) -> Frames[Battle]:
        position, unit, named = play.position, deed.team, by_rule(deed.rule)
        status = position.status[unit]
        # A unit in reserve is out of reach.
        match deed.key if not status.reserve else None:
            case "mortal_wounds":
                play.tell("rule-strikes", unit=unit, **named)
                number = rolled(play, deed, "mortal")
                return _mortal_wounds(play.position, deed, number) if number else ()
            case "attack" if unit in position.standing:
                play.tell("rule-strikes", unit=unit, **named)
                return (Attack(deed.source, unit, (attack_salvo(position, deed),), "special"),)
            case "fire" if deed.value:
                _return_fire(play, deed)
            case "slay":
                play.tell("rule-strikes", unit=unit, **named)
                return (
                    ApplyDamage(
                        unit, tuple(bearers_first(position, deed)[: rolled(play, deed)]), {}, "special"
                    ),
                )
            case "heal" if any(name in position.wounds for name in position.survivors[unit]):
                _heal(play, deed)
            case "revive":
                revive(play, deed, rolled(play, deed), lambda places: _may_stand(position, unit, places))
            case "alert" if (
                deed.value != status.alert and unit in position.standing and not position.engaged(unit)
            ):
                play.position = position.with_status(unit, alert=deed.value)
                play.tell("alert" if deed.value else "alert-ends", unit=unit, **named)
            case "ready" if deed.value and status.activated and not position.has_done(unit, "readied"):
                play.position = marked(position, unit, "readied").with_status(unit, activated=False)
                play.tell("readied", unit=unit, **named)
        return ()


def _mortal_wounds(position: Battle, deed: Deed, number: int) -> Frames[Battle]:
    """The frames that inflict a deed's mortal wounds.

    Those that a weapon deals its own unit fall on its bearer.
    """
    wounds = (mortal_wounds(position, deed.team, number, deed.source),)
    if deed.weapon and deed.team == deed.source:
        return (Saving(deed.team, wounds, tuple(bearers_first(position, deed)), "special", deed.source),)
    return (Wounding(deed.team, wounds, "special", deed.source),)


def attack_salvo(position: Battle, deed: Deed) -> Salvo:
    """The dice of a rule's `attack` on a unit.

    It takes no account of range or cover, and with no skill it hits.
    """
    attack: Mapping[str, Any] = deed.value
    stats = {
        "strength": Amount(attack["strength"]),
        "ap": attack.get("ap", 0),
        "damage": Amount.of(attack.get("damage", 1)),
    }
    effects = defence_effects(
        position, Situation(deed.team, attacker=deed.source * (deed.source != deed.team))
    )
    hits = Applied(deed.rule, {"roll": "hit", "automatic": "skill" not in attack})
    return Salvo(
        unit=deed.source,
        target=deed.team,
        mode=Mode(id="", name="", type="assault", times=0, **stats),
        count=deed.times,
        attacks=Amount.of(attack["shots"]),
        own=NONE,
        skill=attack.get("skill", 2),
        effects=(hits, *effects),
    )


def _return_fire(play: Play[Battle], deed: Deed) -> None:
    """Has the source fire at the unit out of turn, as if on alert."""
    position, unit, target = play.position, deed.source, deed.team
    if unit not in position.standing or target not in position.foes_of(unit) or position.engaged(unit):
        return
    shots = best_shots(position, possible_shots(position, unit, target, "alert"), "alert")
    if shots and not off_limits(position, unit, target):
        play.tell("rule-acts", unit=unit, special_rules=[deed.rule])
        fire(play, shots, "alert")


def _heal(play: Play[Battle], deed: Deed) -> None:
    """Gives wounds back to the unit's most wounded figure."""
    wounds = play.position.wounds
    figure = max(play.position.survivors[deed.team], key=lambda name: wounds.get(name, 0))
    healed = min(rolled(play, deed), wounds[figure])
    play.update(
        wounds={name: lost for name, lost in {**wounds, figure: wounds[figure] - healed}.items() if lost}
    )
    play.tell("healed", unit=deed.team, figure=figure, wounds=healed, special_rules=[deed.rule])


def _may_stand(position: Battle, unit: str, places: Mapping[str, Footprint]) -> bool:
    """Whether a figure may come back there: in no melee that its unit is not in."""
    reach, opponents = position.rules.engagement, position.opponents(unit)
    return refusal_of(lambda: require_clear(position, places, reach, "A25", opponents)) is None


DEEDS = AlternatingDeeds()
