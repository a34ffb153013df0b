rules: luck-d5
options: {focus_affects: both}
opener: Bo
sides:
  Red:
  - name: Ana
    count: 2
    hp: 3
    spd: 2
    unarmed: -1
    melee: -1
    observation: 0
    gear:
    - {name: knife, kind: melee, damage: 2, skill: 1, slow: 1, offhand: yes}
    tactic: {flank: always}
    at: 1
  - name: Cy
    count: 3
    hp: 1/2
    mp: 4
    melee: 2
    ranged: -1
    focus: 12
    gear: [dragonscale, shortbow]
  Green:
  - name: Bo
    hp: 5
    mp: 3
    str: -1
    melee: 2
    ranged: 2
    observation: 3
    gear:
    - dragonscale
    - blunderbuss
    - {name: knife, kind: unarmed, damage: 2d2, uses: 2, offhand: yes}
    - {name: hide, armor: 1}
    actions:
    - name: hex
      kind: penalty
      effect: {name: dying}
      cost: {hp: 1}
    traits: [quick strike]
    tactic: {flank: never}
