name: stress-boxes
about: Four Fudge dice a side. A hit is soaked by one box and by consequences, or it takes you out.
stats: {fight: 0, athletics: 0, notice: 0, physique: 0, speed: 6}
traits: {nameless: {}}
initiative: {value: notice, ties: [athletics, physique]}
pools:
  hp: none
  fate: {start: 0}
  box1: {max: 1, carried: no}
  box2: {max: 1, carried: no}
  box3: {max: physique >= 1, carried: no}
  box4: {max: physique >= 3, carried: no}
  boost: {start: 0, carried: no}
  openings: {label: free invokes, start: 0, carried: no}    # on its consequences, for its foes to use
  # The slots for consequences that are still free.
  mild: {max: not nameless}
  moderate: {max: not nameless}
  severe: {max: not nameless}
strike:
  attack: 4dF + attacker.fight
  defense: 4dF + target.athletics
  damage: attack - defense + weapon.rating
results:
  style: {when: attack >= defense + 3, says: hits with style, lands: yes}
  hit: {when: attack > defense, says: hits, lands: yes}
  tie: {when: attack = defense, says: ties with, then: gain 1 boost}
  turned: {when: defense >= attack + 3, says: is shown up by, then: target gains 1 boost}
  miss: {says: misses}
properties: {rating: 0}
kinds: {melee: {reach: 1}}
fists: {kind: melee}
formulas:
  biggest_box: max(box1, 2 * box2, 3 * box3, 4 * box4)
reactions:
  use boost: {on: rolling, wanted if: attack <= defense + 2, cost: {boost: 1}, then: attack rises by 2}
  invoke: {on: rolling, wanted if: attack <= defense, cost: {fate: 1}, repeats: yes, then: attack rises by 2}
  boost defence: {on: defending, wanted if: attack > defense, cost: {boost: 1}, then: defense rises by 2}
  invoke defence: {on: defending, wanted if: attack > defense, cost: {fate: 1}, repeats: yes, then: defense rises by 2}
  press the hurt:
    on: rolling
    if: target.openings
    wanted if: attack <= defense + 2
    repeats: yes
    then: [target loses 1 openings, attack rises by 2]
  use the hurt:
    on: defending
    if: attacker.openings
    wanted if: attack > defense
    repeats: yes
    then: [attacker loses 1 openings, defense rises by 2]
  trade a shift: {on: hitting, if: result is style, then: [damage falls by 1, gain 1 boost]}
  concede:
    on: being attacked
    if: not nameless
    wanted if: not severe
    then: [gain 1 + (not mild) + (not moderate) + (not severe) fate, surrender]
triggers:
  soak:
    on: taking damage
    then:
      - may:
          mild: {if: damage, wanted if: damage > biggest_box, cost: {mild: 1}, repeats: yes, then: [damage falls by 2, gain 1 openings]}
          moderate: {if: damage, wanted if: damage > biggest_box, cost: {moderate: 1}, repeats: yes, then: [damage falls by 4, gain 1 openings]}
          severe: {if: damage, wanted if: damage > biggest_box, cost: {severe: 1}, repeats: yes, then: [damage falls by 6, gain 1 openings]}
      - if damage > 0:
          choose:
            first box: {if: damage <= 1, cost: {box1: 1}}
            second box: {if: damage <= 2, cost: {box2: 1}}
            third box: {if: damage <= 3, cost: {box3: 1}}
            fourth box: {if: damage <= 4, cost: {box4: 1}}
            taken out: fall
examples:
  a box takes the whole hit, and only once:
    sides:
      Red: {name: Ana, fight: 2, notice: 2}
      Blue: {name: Bo, traits: [nameless]}
    steps:
      - {do: attack Bo dice + 0 0 - 0 0 0 0, waiting: Bo}
      - {do: accept first box, refused: yes}
      - {do: accept second box, then: {Bo: {box1: 1, box2: 0, status: standing}}}
      - pass
      - {do: attack Bo dice + 0 0 - 0 0 0 0, winner: Red}
  a consequence takes the hit, and conceding then earns 2 points:
    sides:
      Red: {name: Ana, fight: 2, notice: 2}
      Blue: {name: Bo}
    steps:
      - attack Bo
      - refuse dice 0 0 0 0 0 0 0 0
      - {do: accept moderate, turn: Bo, then: {Bo: {moderate: 0, openings: 1, status: standing}}}
      - pass
      - {do: attack Bo, waiting: Bo}
      - {do: accept, winner: Red, then: {Bo: {fate: 2, status: surrendered}}}
  a consequence can be invoked once for nothing:
    sides:
      Red: {name: Ana, fight: 2, notice: 2}
      Blue: {name: Bo, answers: {concede: never}}
    steps:
      - attack Bo dice 0 0 0 0 0 0 0 0
      - accept mild
      - pass
      - {do: attack Bo dice - - - - 0 0 0 0, waiting: Ana}
      - {do: accept, attack: 0, turn: Bo, then: {Bo: {openings: 0}}}
  a tie gives a boost, and that and a point each add 2 after the roll:
    sides:
      Red: {name: Ana, notice: 2, fate: 1}
      Blue: {name: Bo, traits: [nameless]}
    steps:
      - {do: attack Bo dice 0 0 0 0 0 0 0 0, waiting: Ana}
      - {do: refuse, then: {Ana: {boost: 1}}}
      - pass
      - attack Bo dice - - 0 0 0 0 0 0
      - accept
      - {do: accept, attack: 2, then: {Ana: {boost: 0, fate: 0}}}
