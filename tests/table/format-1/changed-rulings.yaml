rules: opposed-d20
map: |
  .......
  ...#...
  .......
sides:
  Party:
    - {name: Ana, at: [0, 0], hp: 30, mp: 0/7, initiative: 9,
       gear: [{name: longbow, kind: ranged, damage: 1d8}, {name: knife, kind: melee, damage: 1d4, offhand: yes}]}
    - {name: Theo, at: [0, 1], hp: 4, initiative: 5}
    - {name: Bear, at: [2, 0], hp: 30, initiative: 3,
       gear: [{name: bite, kind: melee, damage: 3}, {name: claw, kind: melee, damage: 2, offhand: yes, attacks: 2}]}
    - {name: Sister Maud, at: [0, 2], hp: 12, initiative: 1, actions: {name: mend, kind: heal, amount: 1d4+1}}
  Foes:
    - {name: Ogre, at: [1, 0], hp: 40, initiative: 7, gear: {name: club, kind: melee, damage: 1d6+3}}
    - {name: Goblin, count: 3, at: [5, 1], hp: 5, initiative: 2}
