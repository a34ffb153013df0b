"""How much of a foe's numbers the players see. `table/sight/` applies it."""

from affray.files.node import Vocabulary

SECRET, TOTALS, OPEN = "secret", "totals", "open"
MEANINGS = {
    SECRET: "A foe's numbers are secret.",
    TOTALS: "Players see a foe's totals, and the damage that it takes.",
    OPEN: "Players see every number and its working.",
}
LEVELS = Vocabulary("level of openness", MEANINGS)
