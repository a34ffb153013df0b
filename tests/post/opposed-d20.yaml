about: Five companions break into the smugglers' cellar. The captain was expecting them.
rules: opposed-d20
map: |
  ......#.......
  ......#.......
  ..........#...
  ..............
  ..............
  ......#...#...
  ......#.......
sides:
  Party:
    - {name: Brakka, pronouns: she, at: [4, 3], hp: 30, str: 3, attack: 4, defense: 3,
       gear: [{name: longsword, kind: melee, damage: 1d8}, {name: mail, armor: 2}]}
    - {name: Wren, pronouns: they, at: [2, 4], hp: 20, dex: 3, luck: 4, attack: 4, defense: 3,
       gear: [{name: longbow, kind: ranged, damage: 1d8}, {name: knife, kind: melee, damage: 1d4}]}
    - {name: Aldric, pronouns: he, at: [4, 4], hp: 26, str: 2, attack: 4, defense: 2,
       gear: [{name: mace, kind: melee, damage: 1d6}, {name: jerkin, armor: 1}]}
    - {name: Ilse, pronouns: she, at: [1, 2], hp: 16, mp: 12, int: 4, attack: 3, defense: 1,
       gear: [{name: staff, kind: melee, damage: 1d4}],
       actions: [{name: firebolt, kind: magic, damage: 2d6, range: 10, cost: {mp: 3}}]}
    - {name: Tomas, pronouns: he, at: [2, 2], hp: 20, mp: 8, int: 2, attack: 3, defense: 2,
       gear: [{name: club, kind: melee, damage: 1d6}],
       actions: [{name: mend, kind: heal, amount: 2d4+2, uses: 2, range: 6},
                 {name: frost, kind: magic, damage: 1d8, range: 8, cost: {mp: 2}, effect: {name: chilled, attack: -2, rounds: 2}}]}
  Smugglers:
    - {name: Captain, pronouns: he, at: [12, 3], hp: 34, str: 3, attack: 5, defense: 3, reduction: 1,
       gear: [{name: cutlass, kind: melee, damage: 1d8}]}
    - {name: Smuggler, count: 3, at: [9, 3], hp: 16, str: 1, attack: 3, defense: 2, gear: [{name: cudgel, kind: melee, damage: 1d6}]}
    - {name: Lookout, at: [12, 1], hp: 14, dex: 2, attack: 3, defense: 2, gear: [{name: crossbow, kind: ranged, damage: 1d6}]}
