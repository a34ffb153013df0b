name: dice-pool
about: Pools of d6 on both sides, where 5 and 6 succeed, a 6 rolls again, and wounds cost dice.

# The numbers on a sheet. One that is left out is 0, unless it has a default.
stats:
  attack: {label: Attack, default: 3}     # dice in each pool
  defense: {label: Defense, default: 2}
  reflexes: {label: Reflexes}
  speed: {default: 6}       # squares in one move

# Highest goes first. Ties that these do not settle go by chance.
initiative:
  value: d6 + reflexes
  ties: [reflexes]

# One fighter's numbers. Buffs and penalties can add to any of these, and to any stat.
formulas:
  wounds: round_down(3 * (max_hp - hp) / max_hp)   # a die for each whole third of HP lost
  attack_pool: attack + weapon.accuracy - wounds
  defense_pool: defense - wounds
  damage: weapon.damage
  armor: total(item.armor)

# Each 5 or 6 is a success, and a 6 adds another die. Wounds can empty a pool, which then rolls nothing.
# Type the attacker's faces and then the target's, with each extra die straight after its 6.
# A die can explode for ever, so exact odds stop somewhere, and state the chance that they cut off.
strike:
  attack: successes((attacker.attack_pool)d6!, 5)
  defense: successes((target.defense_pool)d6!, 5)
  damage: attacker.damage + attack - defense - target.armor

# The first that holds is the result. Only one that lands deals damage.
results:
  hit: {when: attack > defense, says: hits, lands: yes}
  miss: {says: misses}

# A fighter at 0 HP is down until healed or rested. Eight hours restore everything, and less in proportion.
rest:
  hp: round_down(max_hp * hours / 8)
  mp: round_down(max_mp * hours / 8)

# What gear and actions can have, and the value when it is left out.
properties:
  damage: 0
  armor: 0
  accuracy: 0               # dice added to the attack pool

# Kinds of attack. One with a reach is made in melee. The others have no limit unless an item gives a range.
kinds:
  magic: {}
  ranged: {}
  melee: {reach: 1}

fists: {kind: melee}

gear:
  jacket: {armor: 1}
  vest: {armor: 2}
  knife: {kind: melee, damage: 1, accuracy: 1}
  blade: {kind: melee, damage: 3}
  pistol: {kind: ranged, damage: 2, range: 10}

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
  use:
    magic: "{actor} casts {weapon}."

# "affray rules check" plays these.
examples:
  a 6 rolls again, and the successes left add to damage:
    sides:
      Red: {name: Ana, hp: 9, initiative: 2, gear: [blade]}
      Blue: {name: Bo, hp: 9, initiative: 1, gear: [jacket]}
    steps:
      - {do: attack Bo dice 6 5 2 5 1 5, attack: 3, defense: 1, damage: 4, then: {Bo: {hp: 5, wounds: 1}}}
  equal successes miss:
    sides:
      Red: {name: Ana, hp: 3/9, initiative: 2}
      Blue: {name: Bo, hp: 9, initiative: 1}
    steps:
      - {do: attack Bo dice 5 5 1, attack: 1, defense: 1, result: miss}
