"""Units, the activation under way and the details of a decision, as the protocol's JSON."""

from typing import Any

from vtt.cli.protocol_adapter import ProtocolAdapter
from vtt.engine.special.tokens import token_names
from vtt.engine.steps import Question
from vtt.games.alternating.rules.damage.losses import BailOut, ChooseCasualties
from vtt.games.alternating.rules.melee.blows import Blows, within_reach
from vtt.games.alternating.rules.melee.charge import ChargeMove, ChargeReaction
from vtt.games.alternating.rules.movement.proposed_moves import ProposedMove
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.psychic import Denial
from vtt.games.alternating.rules.shooting.alert import Reaction


class AlternatingProtocolAdapter(ProtocolAdapter[Battle]):
    """Adds the initiative, powers, each unit's status and a decision's details to the answers."""

    def view(self) -> dict[str, Any]:
        view = self.position
        return {
            "initiative": view.initiative,
            "passed": view.passed,
            "chain": view.activation.chain if view.activation else (),
            "powers": [
                {"power": spell.power.id, "unit": spell.caster, "target": spell.target}
                for spell in view.spells
                if spell.caster in view.survivors
            ],
        }

    def unit(self, name: str) -> dict[str, Any]:
        view, status = self.position, self.position.status[name]
        return {
            "activated": status.activated,
            "assaults": status.assaults,
            "alert": status.alert,
            "engaged": view.engaged(name),
            "wounds": {figure: view.wounds_left(figure) for figure in view.survivors.get(name, ())},
            "losses": status.losses,
            "exited": view.has_exited(name),
            "reserve": status.reserve,
            "embarked_in": status.embarked_in,
            "waiting": status.waiting,
            "chain": view.deeds(name).links,
            "sprint": view.deeds(name).sprint,
            "tokens": token_names(view, name),
        }

    def decision(self, question: Question[Battle]) -> dict[str, Any]:
        view = self.position
        match question:
            case ChargeReaction():
                return {"trigger": "charge", "targets": [question.charger]}
            case Reaction():
                targets = dict.fromkeys(chance.target for chance in question.chances)
                return {"trigger": question.action, "targets": list(targets)}
            case ProposedMove():
                return self._manoeuvre(question)
            case BailOut():
                places = question.zone(view).proposal()
                return {"proposal": {name: base.pose for name, base in places.items()}}
            case Blows():
                foes = (foe for near in within_reach(view, question.unit).values() for foe in near)
                return {"targets": list(dict.fromkeys(foes))}
            case Denial():
                effect = question.effect
                caster = view.figures[effect.figure].unit
                return {
                    "power": effect.power.id,
                    "caster": caster,
                    "target": effect.target,
                    "roll": effect.rolled,
                }
            case ChooseCasualties():
                return {"cause": question.cause}
        return {}

    def _manoeuvre(self, question: ProposedMove) -> dict[str, Any]:
        view = self.position
        reach = max(question.allowance(view, name) for name in view.standing[question.unit])
        targets = {"targets": question.targets} if isinstance(question, ChargeMove) else {}
        return {"reach": reach, **targets, "proposal": dict(question.proposal(view))}
