rules: dice-pool
distance: 9
sides:
  Red:
  - name: Ana
    hp: 6
    attack: 7
    defense: 6
    reflexes: 3
    gear:
    - jacket
    - pistol
    - {name: hide, armor: 1}
    actions:
    - name: hex
      kind: penalty
      effect: {defense: -1, rounds: 1}
      uses: 1
  - name: Cy
    hp: 5
    defense: 1
    reflexes: -1
    gear:
    - pistol
    - {name: blade, kind: melee, damage: 1d4-1, accuracy: 1}
    actions:
    - name: spark
      kind: magic
      damage: 1d3
      accuracy: 1
      range: 4
      attacks: 2
      cost: {mp: 1}
    tactic: {flank: never}
  - {name: Dag, hp: 2, attack: 4, defense: 3}
  Green:
  - name: Bo
    count: 2
    hp: 2
    attack: 7
    reflexes: 2
    gear:
    - {name: hide, armor: 1}
    actions:
    - name: spark
      kind: ranged
      damage: 1d4-1
      accuracy: 1
      attacks: 2
      cost: {hp: 1}
    holding: nothing
    hidden: yes
