# luck-d5. Lines marked "ruling" settle something that the original rules leave open.
name: luck-d5
about: Speed and skill plus a d5 of luck on both sides, fixed damage, and four rounds to save the fallen.

# The first value of each option is the one in force.
options:
  focus_affects: [nothing, defense, both]   # ruling: which totals lost Focus comes off
  dying_counts: [rounds, turns]             # ruling: what the dying clock counts

# The numbers on a sheet. One that is left out is 0, unless it has a default.
stats:
  spd: {label: Spd, also: [dex, spd/dex]}
  str: {label: Str, also: [stam, str/stam]}
  unarmed: {label: Unarmed, also: unarmed combat}
  melee: {label: Melee, also: melee combat}
  ranged: {label: Ranged, also: ranged combat}
  observation: {label: Observation}
  focus: {label: Focus, default: 10, less: lost_focus, shown: yes}
  speed: {default: 6}                       # ruling: squares in one move

traits:
  quick strike: {initiative: +5}

# Highest goes first. Ties that these do not settle go by chance.
initiative:
  value: spd
  ties: [observation, hp]

# One fighter's numbers. "weapon" is what it attacks with, or else what it has in hand.
# Buffs and penalties can add to any of these, and to any stat.
formulas:
  luck: d5
  attack: spd + weapon.skill - (if focus_affects is both then lost_focus else 0)
  defense: spd + guard - (if focus_affects is nothing then 0 else lost_focus)
  guard: if weapon.kind is melee then melee else unarmed
  lost_focus: max(0, engaged_by - 1)
  damage: weapon.damage + strength
  strength: if weapon.kind is magic then 0 else round_down(str / 2)
  armor: total(item.armor)
  pierced_armor: round_up((armor - total(if item.soft then item.armor else 0)) / 2)

strike:
  attack: attacker.attack + attacker.luck
  defense: target.defense + target.luck
  damage: attacker.damage - (if weapon.piercing then target.pierced_armor else target.armor)

# The first that holds is the result. Only one that lands deals damage.
results:
  hit: {when: attack >= defense, says: hits, lands: yes}
  miss: {when: attack < target.spd, says: misses}
  blocked: {says: is blocked by}

conditions:
  slow: {after: weapon.slow, forbids: weapon.slow, lasts: 1, counts: own_turn_ends}
  dying: {lasts: 4, counts: dying_counts, fatal: yes}

down: dying                 # the condition of a fighter at 0 HP
aid: {adds: 1, range: 1}    # ruling: what first aid adds to its clock, and from how far

# What gear and actions can have, and the value when it is left out.
properties:
  damage: 0
  armor: 0
  skill: 0
  piercing: no
  slow: no
  soft: no                  # piercing weapons ignore it

# Kinds of attack. One with a reach is made in melee. The others have no limit unless an item gives a range.
kinds:
  magic: {}                 # ruling: a spell brings its own skill and damage
  unarmed: {reach: 1, skill: unarmed}
  ranged: {skill: ranged}
  melee: {reach: 1, skill: melee}

fists: {kind: unarmed}

gear:
  leather: {armor: 1, soft: yes, also: leather armor}
  studded leather: {armor: 2, also: [studded leather armor, studded leather/ringmail]}
  ringmail: {armor: 2, also: ringmail armor}
  chainmail: {armor: 3, also: chainmail armor}
  plate: {armor: 4, also: plate armor}
  dragonscale: {armor: 5, also: dragonscale armor}

  wooden shield: {armor: 1}
  bronze shield: {armor: 2}
  iron shield: {armor: 3}
  steel shield: {armor: 4}

  dagger: {kind: melee, damage: 1, also: daggers}
  staff: {kind: melee, damage: 1, reach: 2, also: staves}
  brass knuckles: {kind: unarmed, damage: 1}
  sword: {kind: melee, damage: 2, also: swords}
  mace: {kind: melee, damage: 2, also: maces}
  axe: {kind: melee, damage: 3, also: axes}
  shortbow: {kind: ranged, damage: 1, also: shortbows}
  longbow: {kind: ranged, damage: 2, also: longbows}
  crossbow: {kind: ranged, damage: 3, piercing: yes, also: crossbows}
  blunderbuss: {kind: ranged, damage: 4, also: blunderbusses}
  great weapon: {kind: melee, damage: 5, slow: yes, also: great weapons}

# Creatures for "like" and "add", from weak to dangerous. They are not in the original rules.
bestiary:
  Sewer Rat: {hp: 4, spd: 7, str: 2, unarmed: 2, gear: {name: teeth, kind: unarmed, damage: 2, piercing: yes}}
  Goblin Raider: {hp: 10, spd: 7, str: 6, melee: 3, ranged: 3, gear: [dagger, shortbow, leather]}
  Timber Wolf: {hp: 11, spd: 8, str: 5, unarmed: 3, speed: 8, gear: {name: fangs, kind: unarmed, damage: 2}}
  Barrow Skeleton: {hp: 12, spd: 5, str: 6, melee: 4, gear: [sword, wooden shield]}
  Road Bandit: {hp: 14, spd: 6, str: 6, melee: 4, ranged: 3, gear: [mace, longbow, leather]}
  Orc Reaver: {hp: 20, spd: 6, str: 9, melee: 5, gear: [axe, ringmail]}
  Hill Ogre: {hp: 36, spd: 5, str: 12, melee: 6, unarmed: 4, gear: [great weapon, leather]}
  Young Drake:
    hp: 44
    spd: 6
    str: 10
    unarmed: 5
    gear: [{name: jaws, kind: unarmed, damage: 3}, {name: scales, armor: 2}]
    actions: {name: fire breath, kind: magic, skill: 4, damage: 7, range: 6, targets: 3, uses: 1}

# Wordings for forum posts, taken in rotation.
narration:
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
  miss:
    magic:
      - "It goes wide of {target}."
      - "{target} ducks, and it passes by."
    ranged:
      - "{actor} shoots at {target}, and misses."
      - "{actor}'s shot goes wide of {target}."
    other:
      - "{actor} misses {target} with {their} {weapon}."
      - "{actor} lunges at {target}, but hits only air."
      - "{actor} falls short of {target}."
  blocked:
    magic:
      - "{target} wards it off."
      - "It breaks on {target}'s guard."
    ranged:
      - "{actor} shoots, but {target} turns the shot aside."
      - "{actor}'s shot glances off {target}."
    other:
      - "{actor} attacks, but {target} blocks it."
      - "{actor} goes for {target}, who turns it aside."
      - "{actor} cannot break {target}'s guard."
  use:
    magic: "{actor} casts {weapon}."
    fire breath: "{actor} breathes fire."
  condition begins:
    slow: "{actor} must recover."
  condition ends:
    slow: "{actor} is ready again."

# "affray rules check" plays these. The first has the numbers of the original rules' own example.
examples:
  the dwarf and the elf:
    opener: Theordin
    sides:
      Dwarf: {name: Theordin, hp: 17, spd: 6, str: 11, unarmed: 5, melee: 5, gear: [axe], holding: nothing}
      Elf: {name: Voradiel, hp: 14, spd: 8, str: 6, melee: 5, gear: [staff, leather], holding: nothing}
    steps:
      - {do: attack Voradiel dice 3 2, attack: 14, defense: 10, damage: 4, then: {Voradiel: {hp: 10}}}
      - {do: attack Theordin with staff dice 2 2, attack: 15, defense: 13, damage: 4, then: {Theordin: {hp: 13}}}
      - {do: attack Voradiel with axe dice 1 2, attack: 12, defense: 15, result: blocked}
      - {do: attack Theordin dice 5 1, attack: 18, damage: 4, then: {Theordin: {hp: 9}}}
      - {do: attack Voradiel dice 5 1, attack: 16, defense: 14, damage: 7, then: {Voradiel: {hp: 3}}}
  piercing and slow weapons:
    sides:
      Red: {name: Ana, hp: 20, spd: 5, gear: [crossbow], traits: [quick strike]}
      Blue: {name: Bo, hp: 20, spd: 6, gear: [great weapon, chainmail, leather]}
    steps:
      - {turn: Ana, then: {Ana: {initiative: 10}}}
      - {do: attack Bo dice 5 1, damage: 1}
      - {do: attack Ana dice 3 3, damage: 5, then: {Bo: {slow: yes}}}
      - pass
      - {do: attack Ana dice 3 3, refused: yes}
  three on one:
    sides:
      Red: {name: Wolf, count: 3, hp: 5, spd: 2}
      Blue: {name: Bo, hp: 20, spd: 1}
    steps:
      - attack Bo dice 1 5
      - attack Bo dice 1 5
      - {do: attack Bo dice 1 5, then: {Bo: {focus: 8}}}
