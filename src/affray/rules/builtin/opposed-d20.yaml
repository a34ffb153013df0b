# opposed-d20. Lines marked "ruling" settle something that the original rules leave open.
name: opposed-d20
about: A d20 against a d20, damage reduction, criticals that Luck widens, flanking, and spells paid in MP or HP.

# The first value of each option is the one in force.
options:
  ties: [attacker, defender]                              # who wins on equal totals
  critical_doubles: [before_reduction, after_reduction]   # ruling
  flanking: [any_move, needs_ally]                        # ruling

# The numbers on a sheet. One that is left out is 0, unless it has a default.
stats:
  str: {label: STR, also: strength}         # ruling: these three are the bonuses themselves
  dex: {label: DEX, also: dexterity}
  int: {label: INT, also: intelligence}
  luck: {label: Luck}
  attack: {label: Attack, also: attack bonus}
  defense: {label: Defense, also: defense bonus}
  damage_bonus: {label: Damage Bonus}       # ruling: a talent's extra
  reduction: {label: Reduction, also: damage reduction}
  attacks: {default: 1}                     # strikes in one weapon attack
  speed: {default: 6}                       # ruling: squares in one move

# Highest goes first. Ties that these do not settle go by chance.
initiative:
  value: roll
  ties: [dex]

# One fighter's numbers. "weapon" is what it attacks with, or else what it has in hand.
# Buffs and penalties can add to any of these, and to any stat.
formulas:
  roll: d20
  critical_range: max(15, 20 - round_down(max(0, luck) / 2))
  damage: weapon.damage + weapon.bonus + damage_bonus
  armor: total(item.armor) + reduction

# A value named here is rolled once a strike, however often it is mentioned.
strike:
  natural: attacker.roll
  attack: natural + attacker.attack
  defense: target.roll + target.defense
  in_critical_range: natural >= attacker.critical_range
  damage: >
    if result is not critical then attacker.damage - target.armor
    else if critical_doubles is before_reduction then 2 * attacker.damage - target.armor
    else 2 * (attacker.damage - target.armor)

# The first that holds is the result. Only one that lands deals damage.
results:
  critical:
    when: strike_number = 1 and in_critical_range
    says: critically hits
    lands: yes
  hit:
    when: attack > defense or (attack = defense and ties is attacker) or in_critical_range
    says: hits
    lands: yes
  defended:
    says: is held off by

conditions:
  flanked: {adds: {defense: -2}, lasts: 1, counts: own_turn_starts}   # ruling: how long

flank: {gives: flanked, needs_ally: flanking is needs_ally}

# What each restores, after the fight.
rest:
  hp: round_down(max_hp * hours / 8)
  mp: round_down(max_mp * hours / 8)
meditate:
  mp: round_down(max_mp * hours / 8)

# What gear and actions can have, and the value when it is left out.
properties:
  damage: 0
  armor: 0
  bonus: 0

# Kinds of attack. One with a reach is made in melee. The others have no limit unless an item gives a range.
kinds:
  magic: {bonus: int}
  ranged: {bonus: dex}
  melee: {reach: 1, bonus: str}

fists: {kind: melee}        # ruling: no damage of their own

# There is no table of gear: sheets write theirs in place. A house rule file can add one, under "gear".

# Creatures for "like" and "add", from weak to dangerous. They are not in the original rules.
bestiary:
  Sewer Rat: {hp: 1d4+2, attack: 1, defense: 1, gear: {name: teeth, kind: melee, damage: 1d4}}
  Goblin Raider:
    {hp: 2d6+2, str: 1, dex: 1, attack: 2, defense: 2,
     gear: [{name: hatchet, kind: melee, damage: 1d6}, {name: sling, kind: ranged, damage: 1d4, range: 8}]}
  Timber Wolf: {hp: 2d8+4, str: 2, attack: 3, defense: 2, speed: 8, gear: {name: fangs, kind: melee, damage: 1d6}}
  Barrow Skeleton: {hp: 2d8+3, str: 1, attack: 2, defense: 1, reduction: 2, gear: {name: old sword, kind: melee, damage: 1d8}}
  Orc Reaver:
    {hp: 3d8+10, str: 3, attack: 4, defense: 2, gear: [{name: axe, kind: melee, damage: 1d10}, {name: hides, armor: 2}]}
  Bog Witch:
    {hp: 4d6+12, mp: 12, int: 4, attack: 5, defense: 3, gear: {name: sickle, kind: melee, damage: 1d6},
     actions: {name: wither, kind: magic, damage: 2d6, range: 8, cost: {mp: 3}}}
  Hill Ogre:
    {hp: 6d8+28, str: 5, attack: 5, defense: 1, reduction: 2, gear: {name: tree limb, kind: melee, damage: 2d6, reach: 2}}
  Young Drake:
    {hp: 8d8+28, str: 4, attack: 6, defense: 4, reduction: 3, attacks: 2, gear: {name: claws, kind: melee, damage: 1d8},
     actions: {name: fire breath, kind: magic, damage: 3d6, range: 6, targets: 3, uses: 1}}

# Wordings for forum posts, taken in rotation.
narration:
  critical:
    magic:
      - "It strikes {target} with terrible force, a critical hit!"
      - "It finds {target} wide open, for a critical hit!"
    ranged:
      - "{actor} shoots {target} with {their} {weapon}, for a critical hit!"
      - "{actor}'s shot is perfect, a critical hit on {target}!"
    other:
      - "{actor} lands a critical hit on {target} with {their} {weapon}!"
      - "{actor} finds {target} wide open, for a critical hit!"
  hit:
    magic:
      - "It strikes {target} squarely."
      - "It catches {target}."
      - "It slams into {target}."
    ranged:
      - "{actor} shoots {target} with {their} {weapon}."
      - "{actor} lets fly, and hits {target}."
      - "{actor}'s shot catches {target}."
    other:
      - "{actor} catches {target} with {their} {weapon}."
      - "{actor} hits {target} with {their} {weapon}."
      - "{actor} lands a blow on {target}."
      - "{actor} gets past {target}'s guard."
  defended:
    magic:
      - "{target} throws it off."
      - "{target} twists out of its way."
    ranged:
      - "{actor} shoots, but {target} ducks."
      - "{actor}'s shot glances off {target}."
    other:
      - "{actor} attacks, but {target} holds {them} off."
      - "{actor} goes for {target}, who turns it aside."
      - "{actor} cannot break {target}'s guard."
  use:
    magic: "{actor} casts {weapon}."
    fire breath: "{actor} breathes fire."

# "affray rules check" plays these.
examples:
  luck widens criticals, and only the first strike doubles:
    sides:
      Red: {name: Ana, hp: 20, initiative: 2, str: 1, luck: 6, attacks: 2, gear: {name: sword, kind: melee, damage: 1d8}}
      Blue: {name: Bo, hp: 20, initiative: 1, reduction: 2}
    steps:
      - {do: attack Bo dice 17 20 5 / 17 20 5, result: [critical, hit], damage: [10, 4], then: {Bo: {hp: 6}}}
  flanking turns a tie that the defender would win:
    options: {ties: defender}
    sides:
      Red: {name: Ana, hp: 20, initiative: 2, str: 3}
      Blue: {name: Bo, hp: 20, initiative: 1}
    steps:
      - flank Bo
      - {do: attack Bo dice 10 10, attack: 10, defense: 8, result: hit, damage: 3}
      - {do: attack Ana dice 10 10, result: defended}
