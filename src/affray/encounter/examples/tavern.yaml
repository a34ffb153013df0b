about: Two friends fall out over nothing much. The dwarf swings first.
rules: luck-d5
opener: Theordin            # one free turn before round 1
sides:
  Dwarf:
    - {name: Theordin, pronouns: he, hp: 17, spd: 6, str: 11, unarmed: 5, melee: 5, gear: [axe], holding: nothing}
  Elf:
    - {name: Voradiel, pronouns: she, hp: 14, spd: 8, str: 6, melee: 5, gear: [staff, leather], holding: nothing}
