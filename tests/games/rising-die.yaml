name: rising-die
about: A d20 game in which heroes hit more easily each round.
stats: {level: 1, attack: 0, ac: 15, pd: 12, md: 12, con: 0, init: 0, recovery_die: 8, speed: 6}
traits:
  hero: {}
  mook:
    on falling:
      - the weakest friend who is mook takes excess damage if excess > 0
  flexible:
    reactions:
      guarded blow: {on: hitting, if: 'remainder(natural, 2) = 0', then: get guarded}
      heavy miss: {on: missing, if: 'remainder(natural, 2) = 0', then: target takes bearer.escalation damage}
initiative: d20 + init
pools:
  recoveries: {}
  failures: {start: 0, carried: no}
  rallies: {start: 0, shown: no}
formulas:
  escalation: if hero then min(6, round - 1) else 0
  recovery: (level)d(recovery_die) + con
turn:
  has: {standard: 1, move: 1, quick: 1}
  costs: {move: {move: 1}}
strike:
  natural: d20
  attack: natural + attacker.attack + attacker.escalation
  defense: if weapon.vs is pd then target.pd else if weapon.vs is md then target.md else target.ac
  damage: if result is miss then attacker.level else if result is critical then 2 * weapon.damage else weapon.damage
results:
  critical: {when: natural = 20, says: critically hits, lands: yes}
  hit: {when: natural > 1 and attack >= defense, says: hits, lands: yes}
  miss: {when: natural > 1 and attacker.hero, says: grazes, lands: partly}
  whiff: {says: misses}
properties: {damage: 0, vs: [ac, pd, md]}
kinds: {melee: {reach: 1}, ranged: {}}
fists: {kind: melee, damage: d6}
gear:
  sword: {kind: melee, damage: (level)d8 + 3}
actions:
  acid: {kind: ranged, vs: pd, damage: 4, effect: burning}
  rally:
    kind: heal
    targets: self
    cost: {recoveries: 1}
    amount: 0
    then:
      - if rallies = 0 or (d20) >= 11: [gain recovery hp, gain 1 rallies]
      - otherwise: gain 1 recoveries
  hurry: {kind: buff, targets: self, everyone: yes, cost: {standard: 1}, wanted if: no, then: gain 1 move}
conditions:
  loose: {at turn end: end, carried: no}
  guarded: {adds: {ac: 2}, lasts: 1, counts: own_turn_ends}
  burning: {at turn end: [take 5 damage, end if (d20) >= 11], carried: no}
  dying:
    at turn start:
      - let save be d20
      - if save >= 16: [lose 1 recoveries, gain recovery hp]
      - otherwise: [gain 1 failures, die if failures >= 4]
down: dying
triggers:
  monsters die: {on: falling, if: not hero, then: die}
  opening: {on: a foe leaving, if: not other.loose, then: strike the other with a melee weapon}
reactions:
  disengage:
    on: moving
    if: engaged_by
    then: [{if (d20) >= 10 + engaged_by: get loose}, {otherwise: the move is stopped}]
  intercept: {on: a friend being attacked, if: 'hero and engaged_by = 0 and attacker.weapon.kind is melee', then: become the target}
examples:
  escalation, a critical and a graze:
    sides:
      Red: &ana {name: Ana, hp: 30, initiative: 2, attack: 4, con: 2, recoveries: 8, traits: [hero], gear: [sword], actions: [rally, acid]}
      Blue: &orc {name: Orc, hp: 60, initiative: 1, gear: {name: axe, kind: melee, damage: 30}}
    steps:
      - {do: attack Orc with sword dice 10, result: miss, damage: 1}
      - {do: attack Orc with sword, refused: yes}
      - pass
      - pass
      - {do: attack Orc with sword dice 10 2, attack: 15, damage: 5}
      - pass
      - pass
      - {do: attack Orc with sword dice 20 2, damage: 10}
  ongoing damage, a death save and a rally:
    sides: {Red: *ana, Blue: [*orc]}
    steps:
      - {do: attack Orc with acid dice 8, defense: 12}
      - pass
      - {do: pass dice 11, then: {Orc: {hp: 51, burning: no}}}
      - adjust Ana hp -20
      - {do: use rally dice 5, then: {Ana: {hp: 17, recoveries: 7}}}
  a death save:
    sides: {Red: [*ana, {name: Al, hp: 9, initiative: 0}], Blue: [*orc]}
    steps:
      - pass
      - attack Ana dice 19
      - pass
      - {do: pass dice 16 4, then: {Ana: {hp: 6, status: standing}}}
  mooks:
    sides: {Red: *ana, Blue: {name: Mook, count: 3, hp: 4, initiative: 1, traits: [mook]}}
    steps:
      - {do: attack Mook 1 with sword dice 15 7, then: {Mook 2: {status: dead}, Mook 3: {hp: 2}}}
  an even roll:
    sides: {Red: {name: Ana, hp: 9, initiative: 2, traits: [hero, flexible], gear: [sword]}, Blue: *orc}
    steps:
      - attack Orc dice 16 1
      - {do: accept, then: {Ana: {ac: 17}}}
  disengaging:
    sides: {Red: *ana, Blue: *orc}
    steps:
      - pass
      - attack Ana dice 2
      - pass
      - away Orc
      - {do: accept dice 11, then: {Ana: {hp: 30}}}
  trading the standard action for a second move:
    distance: 20
    sides: {Red: *ana, Blue: *orc}
    steps:
      - closer Orc
      - use hurry
      - {do: closer Orc, then: {Ana: {standard: 0, move: 0}}}
  stepping in:
    distance: 3
    sides: {Red: [*ana, {name: Al, hp: 9, initiative: 0, at: 2}], Blue: [*orc]}
    steps:
      - pass
      - attack Al
      - {do: accept dice 19, then: {Ana: {hp: 0}, Al: {hp: 9}}}
