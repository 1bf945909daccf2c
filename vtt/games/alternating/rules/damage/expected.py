"""A27: what a salvo does on average, by which weapons and targets are chosen."""

from vtt.games.alternating.rules.damage.salvos import Salvo
from vtt.games.alternating.rules.damage.saves import damage_chances
from vtt.games.alternating.rules.damage.to_wound import wounding_chances
from vtt.games.alternating.rules.position import Battle


def expected_wounds(position: Battle, salvo: Salvo) -> float:
    """The wounds that the target would lose on average, if all its figures were like the last listed."""
    figure = position.survivors[salvo.target][-1]
    wounds = position.figures[figure].profile.wounds
    wounding = sum(share * chance for share, chance in wounding_chances(position, salvo))
    damage = sum(
        share * min(lost, wounds) for lost, share in enumerate(damage_chances(position, salvo, figure))
    )
    return salvo.mean_dice * wounding * damage
