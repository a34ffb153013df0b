about: Five companions meet goblins and their ogre at the ford.
rules: luck-d5
map: |
  ............
  ...#........
  ............
  ............
  ........#...
  ............
sides:
  Party:
    - {name: Brakka, pronouns: she, at: [3, 2], hp: 24, spd: 6, str: 9, melee: 5, gear: [great weapon, ringmail]}
    - {name: Wren, pronouns: they, at: [1, 3], hp: 15, spd: 7, str: 4, ranged: 4, unarmed: 2, gear: [crossbow, dagger, leather]}
    - {name: Aldric, pronouns: he, at: [3, 3], hp: 20, spd: 6, str: 7, melee: 4, gear: [sword, leather, wooden shield]}
    - {name: Mira, pronouns: she, at: [0, 2], hp: 14, mp: 8, spd: 5, str: 3, melee: 3, gear: [staff],
       actions: [{name: mend, kind: heal, amount: 1d4+2, uses: 2}, {name: firebolt, kind: magic, skill: 6, damage: 5, cost: {mp: 2}}]}
    - {name: Tomas, pronouns: he, at: [2, 4], hp: 18, spd: 6, str: 6, melee: 4, gear: [mace, leather]}
  Goblins:
    - {name: Goblin, count: 3, at: [8, 2], hp: 14, spd: 7, str: 6, melee: 4, gear: [dagger, leather]}
    - {name: Archer, at: [11, 1], hp: 10, spd: 7, str: 4, ranged: 4, gear: [shortbow]}
    - {name: Ogre, pronouns: it, at: [9, 3], hp: 30, spd: 4, str: 10, melee: 5, gear: [great weapon]}
