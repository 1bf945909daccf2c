"""The one scale factor that every size goes through."""

_DESIGNED_FOR = (1600, 900)
# Screens are laid out to fit this many design pixels, so a small window shrinks no more than it must.
TIGHTEST = (1440, 770)
_LEGIBLE = 0.8
_WISHES = (0.7, 0.85, 1, 1.15)


def scale_for(size: tuple[int, int], wish: float = 1) -> float:
    """The screen pixels to a design pixel, in a window of that size.

    The player's `wish` multiplies it, as far as every screen still fits and can be read.
    """
    roomy, most = (min(size[0] / width, size[1] / height) for width, height in (_DESIGNED_FOR, TIGHTEST))
    usual = max(roomy, min(most, 1))
    return max(min(max(usual * wish, _LEGIBLE), most), 0.4)


def sizes_for(size: tuple[int, int]) -> dict[float, float]:
    """The size settings that make a difference in a window of that size, and how much each makes."""
    sizes: dict[float, float] = {}
    for wish in sorted(_WISHES, key=lambda wish: abs(wish - 1)):
        share = scale_for(size, wish) / scale_for(size)
        if all(abs(share - other) > 0.04 for other in sizes.values()):
            sizes[wish] = share
    return dict(sorted(sizes.items()))
