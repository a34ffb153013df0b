name: ticks
about: There is no order of turns, only a time line, and everything takes ticks and stamina.

stats:
  skill: {label: Skill, default: 10}
  parry: {label: Parry}
  speed: {default: 6}

# The lowest tick goes next, and of equals the one first in the file. Round 1 is ticks 0 to 9.
initiative: {by: ticks, value: d6, round: 10}

pools:
  stamina: 6

turn:
  has: {action: 1}
  costs:
    attack: {stamina: 2, tick: weapon.ticks}
    move: {tick: 2}
    pass: {tick: 2}
    other: {tick: 4}

formulas:
  armor: total(item.armor)

# A GM's +N makes the roll easier.
strike:
  attack: d20
  damage: weapon.damage - target.armor

results:
  miss: {when: attack > attacker.skill + adjustment, says: misses}
  hit: {says: hits, lands: yes}

reactions:
  parry:
    on: being hit
    if: parry > 0
    cost: {stamina: 1, tick: 1}
    then: the strike misses if (d20) <= parry

rest:
  hp: round_down(max_hp * hours / 8)
  stamina: max_stamina

properties:
  damage: 0
  armor: 0
  ticks: 4

kinds:
  ranged: {}
  melee: {reach: 1}

fists: {kind: melee, damage: 1d4}

actions:
  breathe: {everyone: yes, targets: self, cost: {tick: 3}, restores: {stamina: 4}, wanted if: stamina < 2}

narration:
  hit:
    ranged:
      - "{actor} times the shot from {their} {weapon} well, and it flies true at {target}."
      - "{actor} has {target} in the sights of {their} {weapon}, and lets fly."
    other:
      - "{actor} times it well, and drives {their} {weapon} at {target}."
      - "{actor} strikes true at {target} with {their} {weapon}."
  miss:
    ranged:
      - "{actor} shoots at {target}, and misses."
      - "{actor}'s shot goes wide of {target}."
    other:
      - "{actor} is a beat too slow with {their} {weapon}, and misses {target}."
      - "{target} is gone before {actor} can land the blow."
  parry:
    - "{actor} tries to turn the blow."
    - "{actor} snatches at a parry."
  breathe:
    - "{actor} steps back, and gulps air."
    - "{actor} takes a moment to breathe."

examples:
  a quick blade goes twice, and a parry costs a tick:
    sides:
      Red: {name: Ana, hp: 18, initiative: 0, stamina: 4, gear: {name: knife, kind: melee, damage: 1d6, ticks: 3}}
      Blue: {name: Bo, hp: 20, initiative: 3, parry: 9}
    steps:
      - attack Bo dice 10 5
      - {do: accept dice 9, turn: Ana, then: {Bo: {hp: 20, stamina: 5, tick: 4}}}
      - {do: attack Bo dice 11, result: miss, turn: Bo, then: {Ana: {stamina: 0, tick: 6}}}
  one who is spent must breathe:
    sides:
      Red: {name: Ana, hp: 18, initiative: 8, stamina: 1/6}
      Blue: {name: Bo, hp: 20, initiative: 12}
    steps:
      - {do: attack Bo dice 10 1, refused: yes}
      - {do: use breathe, turn: Ana, then: {Ana: {stamina: 5/6, tick: 11, round: 2}}}
