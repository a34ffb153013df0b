about: Goblins and their ogre rush three travellers on the road.
rules: luck-d5
distance: 8                 # squares between the sides
sides:
  Travellers:
    - {name: Brakka, pronouns: she, hp: 20, spd: 6, str: 9, melee: 4, gear: [sword, ringmail, wooden shield]}
    - {name: Wren, pronouns: she, hp: 13, spd: 7, str: 4, ranged: 4, unarmed: 2,
       gear: [crossbow, dagger, leather], traits: [quick strike],
       tactic: [attack weakest]}   # she stands by her friends, and does not back away down the road
    - name: Mira
      pronouns: she
      hp: 12
      mp: 8
      spd: 5
      str: 3
      melee: 3
      gear: [staff]
      actions:
        - {name: mend, kind: heal, amount: 1d4+2, uses: 2}
        - {name: spark, kind: magic, skill: 4, damage: 4, cost: {mp: 2}}
  Goblins:
    - {name: Goblin, pronouns: it, count: 3, hp: 10, spd: 7, str: 7, melee: 4,
       gear: [dagger, leather], tactic: {target: random}}
    - {name: Ogre, pronouns: he, hp: 24, spd: 4, str: 10, melee: 5, gear: [great weapon], tactic: {target: strongest}}
