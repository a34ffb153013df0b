rules: armor-class
distance: 1
sides:
  Red:
  - name: Ana
    count: 3
    hp: 4
    ac: 10
    damage_bonus: -1
    resists: [poison, piercing]
    actions:
    - name: spark
      kind: melee
      damage: 1d3
      bonus: 1
      save: nothing
      reach: 1
      cost: {mp: 2}
      targets: 3
    tactic: {target: strongest, flank: always}
    hidden: yes
  Green:
  - name: Bo
    count: 2
    hp: 6
    mp: 0
    ac: 14
    attack: 1
    str: 2
    dex: 3
    wis: -1
    speed: 3
    gear:
    - chainmail
    - leather
    - {name: hide, armor: 1}
    actions:
    - {name: mend, kind: heal, amount: 1d3, uses: 1, targets: 2}
    traits:
    - {name: gifted, wis: 2}
    initiative: 2
    holding: nothing
