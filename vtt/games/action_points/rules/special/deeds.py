"""T14: the deeds of special rules that touch a team of the action-points game, and the price of an action."""

from collections.abc import Mapping
from dataclasses import replace

from vtt.engine.events import Refusal
from vtt.engine.rolls import DieTest
from vtt.engine.setup import TOWARDS
from vtt.engine.special.consequences import rolled
from vtt.engine.special.figures import bearers_first, revive
from vtt.engine.special.lookup import defence_effects, effects_on
from vtt.engine.special.records import (
    UNKNOWN_RULE,
    Applied,
    Deed,
    Mark,
    Situation,
    SpecialRule,
    Token,
    by_rule,
    mentions,
)
from vtt.engine.special.tokens import give, marked
from vtt.engine.special.vocabulary import MOST_USES_IN_AN_ACTIVATION
from vtt.engine.steps import Deeds, Frames, Play
from vtt.games.action_points.rules.camouflage.hiding import (
    concealed,
    enemy_too_near,
    reveal,
    reveal_if_in_the_open,
    reveal_those_near_enemies,
    seen_in_the_open,
)
from vtt.games.action_points.rules.d10 import d10_test, take_test
from vtt.games.action_points.rules.forces import Weapon
from vtt.games.action_points.rules.morale import Shaken, fall_back, shift_morale
from vtt.games.action_points.rules.movement.transports import bailing_out
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.requirements import MOST_PA, pay, require_pa, require_real, require_steady
from vtt.games.action_points.rules.shooting.effects import effect_roll
from vtt.games.action_points.rules.shooting.hits import fire, roll_salvos
from vtt.games.action_points.rules.shooting.opportunity import Provocation
from vtt.games.action_points.rules.shooting.volley import Salvo, aim, can_hurt
from vtt.games.action_points.rules.special.saves import Slaying
from vtt.geometry.points import bearing

_GAINED_PA = Mark("gained PA", "activation")


class ActionPointsDeeds(Deeds[Skirmish]):
    """Does a rule's deeds to a team. An action costs PA, and is for a steady team."""

    def cost(self, view: Skirmish, team: str, rule: SpecialRule) -> None:
        action = rule.action or {}
        require_real(view, team)
        # An action that names a state of morale says for itself who may take it.
        if not mentions(action, ["state"]):
            require_steady(view, team)
        require_pa(view, team, action.get("pa", 0))
        if action.get("fires") and view.rules_of(team).fire_forbids_move and view.teams[team].moved:
            view.forbid(Refusal("B11", "moved-so-holds", unit=team))

    def pay(self, play: Play[Skirmish], team: str, rule: SpecialRule) -> None:
        action = rule.action or {}
        pay(play, team, action.get("pa", 0))
        if action.get("fires"):
            # B18: the PA that costs a team its camouflage draws no fire.
            play.then(*[Provocation(team, "fire")] * (not play.position.hidden(team)))
            play.position = marked(play.position, team, "fired").with_team(team, fired=True)
            reveal(play, team, "fired")

    def after_losses(self, before: Skirmish, after: Skirmish, team: str) -> Frames[Skirmish]:
        return bailing_out(before, after, team)

    def aim_test(self, view: Skirmish, team: str, score: int, penalty: int) -> DieTest:
        situation = Situation(team, attacker=team, attack="shooting")
        test = d10_test(view.rules, score, {"unseen": penalty})
        return test.under(effects_on(view, "roll", "accuracy", situation))

    def take_aim(self, play: Play[Skirmish], team: str, test: DieTest, rule: str) -> bool:
        return take_test(play, team, "accuracy", "aim", test)

    def frames(self, play: Play[Skirmish], deed: Deed) -> Frames[Skirmish]:
        team, named = deed.team, by_rule(deed.rule)
        # B20: under a template, a hidden team shows only if it suffers.
        blind = deed.key == "attack" and bool(deed.figures)
        if deed.key in ("attack", "slay") and team in play.position.standing and not blind:
            reveal(play, team, "special")
        if team not in play.position.standing:
            return ()
        position, secret = play.position, play.position.secret(team)
        match deed.key:
            case "attack":
                play.tell("rule-strikes", secret, unit=team, **named)
                _attack(play, deed)
            case "fire" if deed.value and deed.source in position.standing:
                _return_fire(play, deed)
            case "slay":
                play.tell("rule-strikes", unit=team, **named)
                return (Slaying(team, rolled(play, deed), "special", tuple(bearers_first(position, deed))),)
            case "revive":
                revive(play, deed, rolled(play, deed), lambda _: True)
                reveal_those_near_enemies(play)
                reveal_if_in_the_open(play, team)
            case "morale" if deed.value < 0 or (deed.value and not position.steady(team)):
                play.tell("rule-acts", secret, unit=team, **named)
                shift_morale(play, team, -deed.value * deed.times)
            case "morale_test" if deed.value:
                play.tell("rule-acts", secret, unit=team, **named)
                return (Shaken(team, 0),) * deed.times
            case "pa":
                _change_pa(play, deed._replace(value=deed.value * deed.times))
            case "camouflage":
                _camouflage(play, deed)
            case "fall_back":
                play.tell("rule-acts", secret, unit=team, **named)
                fall_back(play, team, _away(position, deed), deed.value * deed.times)
            case "ready" if deed.value:
                _return_card(play, deed)
        return ()


def attack_salvo(
    position: Skirmish, attack: Mapping[str, int], source: str, target: str, times: int = 1
) -> Salvo:
    """The dice of a rule's `attack` on a team.

    It takes no account of range or cover, and with no accuracy it hits.
    """
    weapon = Weapon(id="", name="", range=0, **{"accuracy": 0, **attack})
    effects = defence_effects(position, Situation(target, attacker=source * (source != target)))
    test = d10_test(position.rules, weapon.accuracy, {}, weapon.rate * times)
    test = test if weapon.accuracy else test.under([Applied(UNKNOWN_RULE, {"automatic": True})])
    victims = tuple(
        name
        for name in position.standing[target]
        if can_hurt(weapon, position.figures[name].profile, effects)
    )
    return Salvo(test, victims, effect_roll(position.rules, effects), effects)


def _attack(play: Play[Skirmish], deed: Deed) -> None:
    salvo = attack_salvo(play.position, deed.value, deed.source, deed.team, deed.times)
    test = replace(
        salvo.test, effects=tuple(applied._replace(rule=deed.rule) for applied in salvo.test.effects)
    )
    victims = tuple(name for name in salvo.victims if name in deed.figures or not deed.figures)
    # A hidden team rolls the dice itself, so that they are its secret.
    roller = deed.team if play.position.hidden(deed.team) else deed.source
    roll_salvos(play, [salvo._replace(test=test, victims=victims)], [Situation(roller, deed.team)], "special")


def _return_fire(play: Play[Skirmish], deed: Deed) -> None:
    """Has the source fire at the team out of turn, if that is an enemy in view."""
    position, team, target = play.position, deed.source, deed.team
    hostile = position.teams[team].side != position.teams[target].side and not position.hidden(target)
    if hostile and (volley := aim(position, team, target, reaction=True)):
        play.tell("rule-acts", position.secret(team), unit=team, special_rules=[deed.rule])
        fire(play, team, target, volley, "reaction")


def _change_pa(play: Play[Skirmish], deed: Deed) -> None:
    """Changes the PA that an active team has left, or else those of the team's next activation."""
    position, team = play.position, play.position.teams[deed.team]
    if team.unit not in position.active:
        effect = {"characteristic": "pa", "add": deed.value}
        give(play, team.id, Token(deed.rule, "activation-end", effect=effect))
    elif (pa := min(max(team.pa + deed.value, 0), MOST_PA)) != team.pa:
        if pa > team.pa:
            # Or a rule that pays a team for moving would let its activation go on for ever.
            if position.marks.get(team.id, ()).count(_GAINED_PA) >= MOST_USES_IN_AN_ACTIVATION:
                return
            position = marked(position, team.id, *_GAINED_PA, again=True)
        play.position = position.with_team(team.id, pa=pa, granted=max(team.granted, pa))
        play.tell(
            "pa-changed",
            position.secret(team.id),
            unit=team.id,
            pa=pa,
            was=team.pa,
            special_rules=[deed.rule],
        )


def _camouflage(play: Play[Skirmish], deed: Deed) -> None:
    """B14: lifts the team's marker, or hides it if it would not be seen again at once."""
    position, team = play.position, deed.team
    if not deed.value:
        reveal(play, team, "special")
    elif position.passengers(position.teams[team].unit):
        return
    elif not (position.hidden(team) or enemy_too_near(position, team) or seen_in_the_open(position, team)):
        play.position = concealed(position, team)
        play.tell(
            "camouflaged", unit=team, marker=play.position.teams[team].marker, special_rules=[deed.rule]
        )


def _away(position: Skirmish, deed: Deed) -> float:
    """The heading of a team that is driven back: away from an enemy that does it, or else to its own edge."""
    side = position.teams[deed.team].side
    if deed.source in position.standing and position.teams[deed.source].side != side:
        return bearing(position.centre(deed.source), position.centre(deed.team))
    return TOWARDS[position.setup.side[side].edge]


def _return_card(play: Play[Skirmish], deed: Deed) -> None:
    """Puts the unit's card back in the pile, at most once a turn."""
    position, unit = play.position, play.position.teams[deed.team].unit
    if unit not in position.pile and not any(
        position.has_done(team, "readied") for team in position.teams_in(unit)
    ):
        play.position = replace(marked(position, deed.team, "readied"), pile=(*position.pile, unit))
        play.tell("readied", position.secret(deed.team), unit=deed.team, special_rules=[deed.rule])


DEEDS = ActionPointsDeeds()
