name: three-actions
about: Three actions and a reaction a turn, with four steps of success.

stats:
  attack: {label: Attack}
  ac: {label: AC, default: 10}
  speed: {default: 6}

initiative: {value: d20}

# A strike, a move and anything else cost one action each.
turn:
  has: {actions: 3}

pools:
  reaction: {max: 1, each turn: all}

formulas:
  armor: total(item.armor)

# The steps run from 0 for a bad miss to 3 for a critical. A natural 20 is one better, and a natural 1 one worse.
tables:
  margin: {up to -10: 0, -9 to -1: 1, 0-9: 2, 10+: 3}
  natural: {1: -1, 2-19: 0, 20: 1}

strike:
  roll: d20
  # A strike that is made as a reaction has nothing off, and does not count as one of the turn's.
  repeated: 5 * min(strike_number - 1, 2)
  attack: roll + attacker.attack - repeated
  defense: target.ac
  step: margin(attack - defense) + natural(roll)
  blow: weapon.damage
  damage: (if result is critical then 2 * blow else blow) - target.armor

results:
  critical:
    when: step >= 3
    says: critically hits
    lands: yes
    then:
      - target gets bleeding if weapon.bleeds
      - target gets frightened 2 if weapon.frightens
  hit: {when: step = 2, says: hits, lands: yes}
  miss: {when: step = 1, says: misses}
  bad miss: {says: badly misses}

conditions:
  bleeding:
    at turn end: [lose d4 hp, end if (d20) >= 15]
  frightened:
    carried: no
    levels: yes
    adds: {attack: -1, ac: -1}      # for each level
    at turn end: lose 1 frightened
  shield raised:
    adds: {ac: 2}
    lasts: 1
    counts: own_turn_starts
    reactions:
      block: {on: being hit, cost: {reaction: 1}, then: damage falls by 3}

traits:
  watchful:
    reactions:
      opportunity: {on: a foe moving, cost: {reaction: 1}, then: strike the other with a melee weapon}

rest:
  hp: round_down(max_hp * hours / 8)

properties:
  damage: 0
  armor: 0
  bleeds: no
  frightens: no
  guards: no

kinds:
  ranged: {}
  melee: {reach: 1}

fists: {kind: melee, damage: 1d4}

gear:
  shield: {guards: yes}

actions:
  raise shield: {kind: buff, targets: self, needs: total(item.guards), effect: shield raised}

narration:
  critical:
    ranged:
      - "{actor} shoots {target} with {their} {weapon}, for a critical hit!"
      - "{actor}'s shot is perfect, a critical hit on {target}!"
    other:
      - "{actor} drives {their} {weapon} through {target}'s guard, a critical hit!"
      - "{actor} catches {target} flat with {their} {weapon}, a critical hit!"
  hit:
    ranged:
      - "{actor} shoots {target} with {their} {weapon}."
      - "{actor} lets fly, and hits {target}."
      - "{actor}'s shot catches {target}."
    other:
      - "{actor} gets past {target}'s guard with {their} {weapon}."
      - "{actor} tears into {target} with {their} {weapon}."
  miss:
    ranged:
      - "{actor} shoots at {target}, and misses."
      - "{actor}'s shot goes wide of {target}."
    other:
      - "{target} turns {actor}'s {weapon} aside."
      - "{actor} falls just short of {target}."
  bad miss:
    - "{actor} gets nowhere near {target}."
    - "{target} need not even move to avoid {actor}'s attack."
  block:
    - "{actor} gets {their} shield in the way."
    - "{actor} takes the brunt on {their} shield."
  opportunity:
    - "{actor} sees a foe start to move, and pounces."
    - "{actor} has been waiting for just such a move."
  bleeding:
    - "{actor}'s wound bleeds on."
    - "Blood runs from {actor}'s wound."
  condition begins:
    shield raised: "{actor} raises {their} shield."
  condition ends:
    shield raised: "{actor} lowers {their} shield."

examples:
  later strikes are harder, and a shield blocks after doubling:
    sides:
      Red: {name: Ana, hp: 30, initiative: 2, ac: 15, gear: [shield], actions: [raise shield]}
      Blue: {name: Bo, hp: 30, initiative: 1, attack: 10, gear: {name: saw, kind: melee, damage: 1d6, bleeds: yes}}
    steps:
      - use raise shield
      - pass
      - {do: attack Ana dice 17 4, attack: 27, defense: 17, result: critical, damage: 8}
      - {do: accept, then: {Ana: {hp: 25, bleeding: yes}}}
      - {do: attack Ana dice 11, attack: 16, result: miss}
      - {do: attack Ana dice 20 1, attack: 20, result: critical, turn: Ana}
      - {do: pass dice 3 15, then: {Ana: {hp: 20, bleeding: no}}}
  fear comes off the AC, and wears off:
    sides:
      Red: {name: Ana, hp: 30, initiative: 2, gear: {name: scythe, kind: melee, damage: 2, frightens: yes}}
      Blue: {name: Bo, hp: 30, initiative: 1}
    steps:
      - {do: attack Bo dice 20, result: critical, then: {Ana: {actions: 2}, Bo: {frightened: 2, ac: 8}}}
      - pass
      - {do: pass, then: {Bo: {frightened: 1}}}
