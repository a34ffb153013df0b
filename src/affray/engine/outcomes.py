"""What a draw comes to, as one number: an amount, whether it lands, whether it fells, and a second amount."""

AMOUNT, LANDS, FELLS, SECOND = 0, 30, 31, 32  # where each part starts


def outcome_of(amount: int, lands: int, fells: int, second: int) -> int:
    return amount + (lands << LANDS) + (fells << FELLS) + (second << SECOND)


def part(outcome: int, which: int) -> int:
    return (outcome >> which) & (1 if which in (LANDS, FELLS) else (1 << 30) - 1)


def hp_after(hp: int, outcome: int) -> int:
    return max(0, hp - part(outcome, AMOUNT)) & (part(outcome, FELLS) - 1)
