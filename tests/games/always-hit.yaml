extends: no-miss
name: always-hit
about: Blows always land, and of those that a side aims at one foe only the best counts.
stats: {str: none, dex: 10, wil: 10}
traits: {pc: {}}
initiative: {by: sides, value: pc}
pools:
  str: 10
  best: {label: best die, start: 0, carried: no}
  scar: {start: 0}
tables:
  scars: {1: 1, 2: 2, 3: 3, 4: 4, 5: 5, 6+: 6}
# A blow only leaves its die. The best one is dealt once the whole side has gone.
strike: {armor: none, drain: none, blow: attacker.damage, damage: 0, fells: no}
results:
  hit: {then: 'target sets best to max(best, blow)'}
triggers:
  caught out: {on: turn start, if: pc and round = 1, then: lose the turn if (d20) > dex}
  the best die:
    on: turn end
    if: count(friends, not acted) = 0
    then:
      each foe who has best:
        - let harm be max(0, best - min(armor, 3))
        - lose all best
        - lose harm hp
  past the last HP:
    on: being hurt
    then:
      - set scar to scars(lost) if pc and lost > 0 and hp = 0 and excess = 0
      - if excess > 0:
          - lose excess str
          - if str = 0: die
          - otherwise: fall if (d20) > str
      - flee if not pc and lost > 0 and hp = 0 and count(friends) + count(casualties) = 0 and (d20) > wil
  morale:
    on: falling
    if: not pc
    then:
      - let lost_so_far be count(casualties) and left be count(side)
      - if lost_so_far = 1 or (lost_so_far >= left and lost_so_far - 1 < left + 1): each friend flees if (d20) > wil
rest: {str: round_down(hours / 8)}
gear:
  bomb: {kind: ranged, damage: 1d8, area: 1, rolled for each: yes, uses: 1}
examples:
  only the best die counts, and exactly 0 HP leaves a scar:
    opener: Ana
    sides:
      Red: {name: Ana, hp: 5, traits: [pc], initiative: 1}
      Blue: {name: Orc, count: 2, hp: 5, initiative: 2, gear: [sword]}
    steps:
      - pass
      - attack Ana dice 3
      - {do: attack Ana dice 5 1, then: {Ana: {hp: 0, str: 10, scar: 5, status: standing}}}
  no Strength is death, and the first casualty and the half each test morale:
    sides:
      Red: {name: Ana, hp: 5, initiative: 2, gear: [sword]}
      Blue: [{name: Imp, hp: 1, str: 3, initiative: 1}, {name: Orc, count: 3, hp: 1, str: 3}]
    steps:
      - {do: attack Imp dice 8 1 2 3, then: {Imp: {status: dead}, Orc 1: {status: standing}}}
      - pass
      - pass
      - pass
      - {do: attack Orc 1 dice 8 20 3, then: {Orc 2: {status: fled}, Orc 3: {status: standing}}}
  a lone foe at 0 HP may flee:
    sides:
      Red: {name: Ana, hp: 5, initiative: 2, gear: [sword]}
      Blue: {name: Orc, hp: 4, initiative: 1}
    steps:
      - {do: attack Orc dice 4 11, winner: Red, then: {Orc: {status: fled}}}
  a blast is rolled for each:
    distance: 5
    sides:
      Red: {name: Ana, hp: 5, initiative: 2, gear: [bomb]}
      Blue: {name: Orc, count: 2, hp: 9, initiative: 1}
    steps:
      - {do: attack Orc 1 with bomb dice 3 / 5, then: {Orc 1: {hp: 6}, Orc 2: {hp: 4}}}
  a failed save loses the first turn:
    sides:
      Red: {name: Ana, hp: 5, traits: [pc], initiative: 1}
      Blue: {name: Orc, hp: 5, initiative: 2}
    steps:
      - {do: pass dice 11, turn: Orc}
      - {do: pass, turn: Ana}
