name: no-miss
about: Every attack lands. Damage past 0 HP comes off Strength, and then a d20 decides who stays up.

# The numbers on a sheet. One that is left out is 0, unless it has a default.
stats:
  str: {label: Str, also: strength, default: 10, drained: yes, shown: yes}
  speed: {default: 6}       # squares in one move

# Each side rolls once, and acts as a block.
initiative:
  by: sides
  value: d6

# One fighter's numbers. Buffs and penalties can add to any of these, and to any stat.
formulas:
  damage: weapon.damage
  armor: total(item.armor)
  save: d20

# There is no attack or defense to roll. With "fells", 0 HP alone takes nobody out.
# One who loses Strength is down unless a d20 shows what is left of it, or less. Type the damage die, and then that d20.
# Any HP restored brings the fallen back, with the Strength that they have left.
strike:
  armor: if target.armor > 3 then 3 else target.armor
  damage: attacker.damage - armor
  drain: damage - target.hp
  fells: drain > 0 and target.save > target.str - drain

results:
  hit: {says: hits, lands: yes}

# Any rest restores all HP. Strength comes back a point for each eight hours.
rest:
  hp: max_hp
  str: round_down(hours / 8)

# What gear and actions can have, and the value when it is left out.
properties:
  damage: 0
  armor: 0

# Kinds of attack. One with a reach is made in melee. The others have no limit unless an item gives a range.
kinds:
  magic: {}
  ranged: {}
  melee: {reach: 1}

fists: {kind: melee, damage: 1d4}

gear:
  leather: {armor: 1}
  mail: {armor: 2}
  plate: {armor: 3}
  shield: {armor: 1}
  dagger: {kind: melee, damage: 1d6}
  sword: {kind: melee, damage: 1d8}
  halberd: {kind: melee, damage: 1d10, reach: 2}
  bow: {kind: ranged, damage: 1d6}

# Wordings for forum posts, taken in rotation.
narration:
  hit:
    magic:
      - "It strikes {target} squarely."
      - "It slams into {target}."
    ranged:
      - "{actor} hits {target} with a shot from {their} {weapon}."
      - "{actor} lets fly at {target} with {their} {weapon}."
    other:
      - "{actor} lays into {target} with {their} {weapon}."
      - "{actor} drives {target} back with {their} {weapon}."
      - "{actor} bears down on {target} with {their} {weapon}."
  use:
    magic: "{actor} casts {weapon}."

# "affray rules check" plays these.
examples:
  armour counts for 3 at most:
    sides:
      Red: {name: Ana, hp: 6, initiative: 2, gear: [sword]}
      Blue: {name: Bo, hp: 6, initiative: 1, gear: [plate, shield]}
    steps:
      - {do: attack Bo dice 7, damage: 4, then: {Bo: {hp: 2}}}
  damage past 0 HP comes off Strength:
    sides:
      Red: {name: Ana, hp: 6, initiative: 2, gear: [sword]}
      Blue: {name: Bo, hp: 3, initiative: 1, str: 9}
    steps:
      - {do: attack Bo dice 6 6, then: {Bo: {hp: 0, str: 6, status: standing}}}
      - pass
      - {do: attack Bo dice 1 6, winner: Red, then: {Bo: {str: 5, status: down}}}
