"""Times icepool on the case in its argument, and prints what `benches/games/peers.rs` reads.

icepool remembers its results, so a process times one case once.
"""

import sys
import time
from collections.abc import Callable
from fractions import Fraction

from icepool import Die, Vector, d

# The distribution of the measure, and the side figures by Dicewise's names for them.
Answer = tuple[Die[int], dict[str, Fraction]]


def sixty_attacks() -> Answer:
    """Hit on 3+ with sustained hits 1, wound on 4+, save on 4+, damage d3, feel no pain 5+; 20 models of 3 wounds."""
    hits = d(6).map({1: 0, 2: 0, 3: 1, 4: 1, 5: 1, 6: 2})
    unsaved = (d(6) >= 4) & (d(6) < 4)
    blows = 60 @ (hits @ unsaved).simplify()
    damage = (d(3) @ (d(6) < 5)).simplify()

    def suffer(lost: int, dealt: int) -> int:
        return min(lost + dealt, lost - lost % 3 + 3, 60)

    after = [Die([0])]
    for _ in range(blows.max_outcome()):
        after.append(after[-1].map(suffer, damage))
    lost = blows.map(lambda count: after[count])
    return lost, {"models_slain": (lost // 3).mean()}


def armada() -> Answer:
    """Each face is its damage, accuracies and crits."""
    blank, hit, crit, accuracy, double, hit_crit = (
        Vector(face) for face in [(0, 0, 0), (1, 0, 0), (1, 0, 1), (0, 1, 0), (2, 0, 0), (2, 0, 1)]
    )
    red = Die({blank: 2, hit: 2, crit: 2, accuracy: 1, double: 1})
    blue = Die({hit: 4, crit: 2, accuracy: 2})
    black = Die({blank: 2, hit: 4, hit_crit: 2})
    pool = (4 @ red + 4 @ blue + 4 @ black).marginals
    return pool[0], {"accuracy": pool[1].probability(">", 0), "crit": pool[2].probability(">", 0)}


CASES: dict[str, Callable[[], Answer]] = {
    "100d6": lambda: (100 @ d(6), {}),
    "1000d6": lambda: (1000 @ d(6), {}),
    "100d100": lambda: (100 @ d(100), {}),
    "4d6kh3": lambda: (d(6).highest(4, 3), {}),
    "20d10kh10": lambda: (d(10).highest(20, 10), {}),
    "100d20kh50": lambda: (d(20).highest(100, 50), {}),
    "10d6!": lambda: (10 @ d(6).explode(depth=9), {}),
    "50d10 8+": lambda: (50 @ (d(10) >= 8), {}),
    "(2d6)d6": lambda: ((2 @ d(6)) @ d(6), {}),
    "40k, 60 attacks": sixty_attacks,
    "armada 4r 4u 4k": armada,
}


def warm_up() -> None:
    """Runs icepool's code once on a die that no case uses, so that no case pays for a first call."""
    die = d(7)
    die.highest(3, 2)
    (die >= 3) @ die.explode(depth=1)
    2 @ die.map(lambda face: Vector((face, 1)))


def main() -> None:
    solve = CASES[sys.argv[1]]
    sys.setrecursionlimit(10_000)  # icepool recurses once for each die in a sum
    warm_up()
    start = time.perf_counter()
    die, figures = solve()
    print("seconds", time.perf_counter() - start)
    denominator = die.denominator()
    for outcome, weight in die.items():
        print(f"distribution/{int(outcome)} {weight}/{denominator}")
    for name, value in figures.items():
        print(f"figures/{name} {value}")


if __name__ == "__main__":
    main()
