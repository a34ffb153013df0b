rules: opposed-d20
options: {critical_doubles: after_reduction, flanking: any_move}
map: '..#....

  .......'
sides:
  Red:
  - name: Ana
    hp: 4/6
    mp: 2
    str: 0
    dex: 4
    int: 0
    luck: 1
    attack: 4
    defense: 3
    reduction: -1
    attacks: 1
    gear:
    - {name: blade, kind: magic, damage: 2, attacks: 2}
    - {name: hide, armor: 1}
    actions:
    - name: mend
      kind: heal
      amount: 2d2
      cost: {hp: 1}
      targets: 2
    at: [4, 0]
  Green:
  - name: Bo
    hp: 3
    mp: 4
    str: 4
    dex: 1
    int: -1
    luck: 0
    defense: 4
    reduction: 4
    attacks: 2
    speed: 1
    gear:
    - {name: blade, kind: ranged, damage: 1}
    - {name: hide, armor: 1}
    actions:
    - {name: spark, kind: ranged, damage: 2, range: 3}
    - name: mend
      kind: heal
      amount: 1d2
      cost: {hp: 1}
    - name: hex
      kind: penalty
      effect: {speed: 2, rounds: 3}
      targets: 2
    tactic: {flank: never}
    hidden: yes
    at: [0, 0]
  White:
  - name: Cy
    hp: 5/6
    str: 1
    attack: -1
    defense: 3
    damage_bonus: 1
    reduction: 0
    attacks: 1
    gear:
    - {name: blade, kind: magic, damage: 2, attacks: 2}
    - {name: hide, armor: 1}
    actions:
    - name: hex
      kind: penalty
      effect: {attack: 1, rounds: 3}
    at: [1, 1]
  - name: Dag
    hp: 7
    int: 0
    luck: 4
    defense: 3
    damage_bonus: -1
    reduction: 1
    speed: 1
    gear:
    - {name: blade, kind: ranged, damage: 2}
    - {name: knife, kind: ranged, damage: 1d2, range: 2, offhand: yes}
    traits:
    - {name: gifted, damage_bonus: 2}
    at: [0, 1]
