name: armor-class
about: A d20 and a bonus against a fixed number, with advantage, resistances and saving throws.

# The numbers on a sheet. One that is left out is 0, unless it has a default.
stats:
  ac: {label: AC, default: 10, also: armor class}   # before what gear adds
  attack: {label: Attack, also: attack bonus}
  damage_bonus: {label: Damage Bonus}
  dc: {label: DC, default: 10, also: spell dc}      # what a save against this fighter's spells must reach
  str: {label: STR, also: strength}                 # these three are bonuses to saves, and DEX to initiative too
  dex: {label: DEX, also: dexterity}
  wis: {label: WIS, also: wisdom}
  resists: {lists: type, also: [resistance, resistances]}
  attacks: {default: 1}                             # strikes in one weapon attack
  speed: {default: 6}                               # squares in one move

# Highest goes first. Ties that these do not settle go by chance.
initiative:
  value: d20 + dex
  ties: [dex]

# One fighter's numbers. Buffs and penalties can add to any of these, and to any stat.
formulas:
  armor_total: ac + total(item.armor)
  damage: weapon.damage + (if weapon.bonus then damage_bonus else 0)

# A value named here is rolled once a strike, however often it is mentioned.
# An attack with a "save" needs no roll to hit: the target rolls against the attacker's DC, and success halves it.
# Resistance halves what is left after that. With several targets, each saves and has its damage rolled for itself.
strike:
  helped: attacker.advantage or target.exposed
  # Having both advantage and disadvantage is having neither.
  roll: >
    if helped = attacker.disadvantage then d20
    else if helped then 2d20kh1
    else 2d20kl1
  save: >
    d20 + (if weapon.save is str then target.str
           else if weapon.save is dex then target.dex
           else target.wis)
  attack: if weapon.save is nothing then roll + attacker.attack else attacker.dc
  defense: if weapon.save is nothing then target.armor_total else save
  # A critical rolls the damage dice twice. What is added to them counts once.
  full: >
    if result is critical then attacker.damage + dice(weapon.damage)
    else if result is saved then after_save
    else attacker.damage
  after_save: round_down(attacker.damage / 2)
  after_resistance: round_down(full / 2)
  damage: if weapon.type in target.resists then after_resistance else full

# The first that holds is the result. One that lands partly deals damage, but gives no effect.
results:
  saved: {when: weapon.save is not nothing and defense >= attack, says: grazes, lands: partly}
  failed: {when: weapon.save is not nothing, says: catches, lands: yes}
  critical: {when: roll >= 20, says: critically hits, lands: yes}
  fumble: {when: roll <= 1, says: fumbles against}
  hit: {when: attack >= defense, says: hits, lands: yes}
  miss: {says: misses}

# Name one in the attack, as in "attack Bo with advantage", or give it for longer with "effect".
conditions:
  advantage: {per_attack: yes}
  disadvantage: {per_attack: yes}
  exposed: {lasts: 1, counts: own_turn_starts}      # attacks on this fighter have advantage

# A fighter at 0 HP is down until healed or rested. Eight hours restore everything, and less in proportion.
rest:
  hp: round_down(max_hp * hours / 8)
  mp: round_down(max_mp * hours / 8)

# What gear and actions can have. A list gives the words to choose from, with the default first.
properties:
  damage: 0
  armor: 0
  bonus: yes                # whether the Damage Bonus is added
  type: [plain, slashing, piercing, bludgeoning, fire, cold, lightning, poison]
  save: [nothing, str, dex, wis]

# Kinds of attack. One with a reach is made in melee. The others have no limit unless an item gives a range.
kinds:
  magic: {bonus: no}
  ranged: {}
  melee: {reach: 1}

fists: {kind: melee, damage: 1, type: bludgeoning}

gear:
  leather: {armor: 1}
  chainmail: {armor: 4}
  plate: {armor: 6}
  shield: {armor: 2}
  dagger: {kind: melee, damage: 1d4, type: piercing}
  mace: {kind: melee, damage: 1d6, type: bludgeoning}
  longsword: {kind: melee, damage: 1d8, type: slashing}
  greatsword: {kind: melee, damage: 2d6, type: slashing}
  shortbow: {kind: ranged, damage: 1d6, type: piercing, range: 16}

# Wordings for forum posts, taken in rotation.
narration:
  saved:
    magic:
      - "{target} resists the worst of it."
      - "{target} makes {target.their} save."
    other:
      - "{target} twists away from the worst of {actor}'s {weapon}."
      - "{actor} only grazes {target} with {their} {weapon}."
  failed:
    magic:
      - "{target} takes the full force of it."
      - "{target} cannot escape it."
    other:
      - "{target} takes the full force of {actor}'s {weapon}."
      - "{actor} strikes with {their} {weapon}, and {target} cannot escape it."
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
  fumble:
    magic:
      - "It fizzles, and {target} is in no danger."
      - "It goes badly astray of {target}."
    other:
      - "{actor} fumbles the attack on {target}."
      - "{actor} goes for {target}, and botches it badly."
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
  use:
    magic: "{actor} casts {weapon}."
  condition begins:
    advantage: "{actor} has advantage."
    disadvantage: "{actor} has disadvantage."
  condition ends:
    advantage: "{actor} no longer has advantage."
    disadvantage: "{actor} no longer has disadvantage."

# "affray rules check" plays these.
examples:
  a natural 20 rolls the dice twice, and a natural 1 misses:
    sides:
      Red: {name: Ana, hp: 20, initiative: 2, damage_bonus: 3, gear: [longsword]}
      Blue: {name: Bo, hp: 20, initiative: 1, attack: 15}
    steps:
      - {do: attack Bo with advantage dice 4 20 8 2, result: critical, damage: 13}
      - {do: attack Ana dice 1, attack: 16, defense: 10, result: fumble}
  a save halves, and resistance halves again:
    sides:
      Red: {name: Ana, hp: 20, initiative: 2, dc: 14, actions: {name: flame, kind: magic, damage: 2d6, type: fire, save: dex}}
      Blue: {name: Imp, hp: 20, initiative: 1, dex: 3, resists: fire}
    steps:
      - {do: attack Imp with flame dice 11 5 6, result: saved, damage: 2}
