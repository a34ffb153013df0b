rules: no-miss
distance: 1
sides:
  Red:
  - name: Ana
    hp: 3/4
    str: 9
    gear:
    - bow
    - {name: blade, kind: magic, damage: 1d4-1}
    traits:
    - {name: gifted, damage: 2}
    at: -2
  Green:
  - name: Bo
    hp: 7
    speed: 1
    gear:
    - mail
    - dagger
    - {name: blade, kind: melee, damage: 1d3}
    actions:
    - name: mend
      kind: heal
      amount: 1d4-1
      cost: {mp: 2}
      range: 3
  White:
  - name: Cy
    hp: 4
    mp: 2
    str: 13
    gear:
    - shield
    - plate
    - {name: blade, kind: melee, damage: 1d4-1}
    - {name: hide, armor: 1}
    actions:
    - {name: mend, kind: heal, amount: 1, uses: 1}
  - name: Dag
    hp: 4
    mp: 4
    str: 14
    gear:
    - shield
    - shield
    - {name: blade, kind: ranged, damage: 1d2}
    - {name: hide, armor: 1}
    tactic: {target: strongest}
  - name: Eir
    count: 2
    hp: 6
    str: 14
    gear:
    - {name: hide, armor: 1}
    actions:
    - name: mend
      kind: heal
      amount: 2d2
      cost: {hp: 1}
    tactic: {target: weakest}
