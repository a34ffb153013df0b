"""The dice of odds. Play has its own, which come from the fight's secret."""

from affray.engine.state import Scratch
from affray.native.primitives import times_plus

# SplitMix64's constants, as signed numbers.
GOLDEN = 0x9E3779B97F4A7C15 - (1 << 64)
FIRST_MIX = 0xBF58476D1CE4E5B9 - (1 << 64)
_SECOND_MIX = 0x94D049BB133111EB - (1 << 64)


def scramble(bits: int) -> int:
    bits = times_plus(bits ^ ((bits >> 30) & ((1 << 34) - 1)), FIRST_MIX, 0)
    bits = times_plus(bits ^ ((bits >> 27) & ((1 << 37) - 1)), _SECOND_MIX, 0)
    return bits ^ ((bits >> 31) & ((1 << 33) - 1))


def next_random(scratch: Scratch) -> int:
    scratch.random = times_plus(scratch.random, 1, GOLDEN)
    return scramble(scratch.random)


def below(scratch: Scratch, count: int) -> int:
    """From 0 up, for a count of up to 2**15."""
    return (((next_random(scratch) >> 16) & ((1 << 48) - 1)) * count) >> 48


def total(scratch: Scratch, count: int, faces: int, explodes: int, succeed: int) -> int:
    """The sum, or if `succeed` is set how many show that or more."""
    found = 0
    scratch.work += 4 * count
    while count > 0:
        face = below(scratch, faces) + 1
        found += face >= succeed if succeed else face
        count -= face != faces if explodes else 1
    return found


def kept(scratch: Scratch, count: int, faces: int, keep: int) -> int:
    """The sum of the highest, or if `keep` is negative of the lowest."""
    thrown, wanted = scratch.faces, min(count, abs(keep))
    for at in range(count):
        face = below(scratch, faces)
        thrown[at] = faces - 1 - face if keep > 0 else face
    # Finds the worst face that is kept by halving, since sorting a thousand dice would be slow.
    best, worst = 0, faces - 1
    while best < worst:
        middle, as_good = (best + worst) >> 1, 0
        for at in range(count):
            as_good += thrown[at] <= middle
        best, worst = (best, middle) if as_good >= wanted else (middle + 1, worst)
        scratch.work += 4 + count
    lost = wanted * worst
    for at in range(count):
        lost -= max(0, worst - thrown[at])
    return wanted * faces - lost if keep > 0 else wanted + lost
