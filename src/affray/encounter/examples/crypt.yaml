about: A knight, a rogue and a mage break into a crypt. Its keeper is awake.
rules: opposed-d20
map: |                      # . is floor and # is wall. The top left square is [0, 0].
  ......#.......
  ......#.......
  ......#...#...
  ..............
  ..............
  ......#...#...
  ......#.......
sides:
  Party:
    - {name: Aldric, pronouns: he, at: [3, 3], hp: 30, str: 3, attack: 4, defense: 3,
       gear: [{name: longsword, kind: melee, damage: 1d8}, {name: mail, armor: 3}]}
    - name: Sable
      pronouns: they
      at: [2, 4]
      hp: 22
      str: 1
      dex: 3
      luck: 6
      attack: 4
      defense: 4
      gear:
        - {name: rapier, kind: melee, damage: 1d6}
        - {name: knife, kind: melee, damage: 1d4, offhand: true}
        - {name: jerkin, armor: 1}
    - name: Ilse
      pronouns: she
      at: [1, 2]
      hp: 16
      mp: 12
      int: 4
      attack: 3
      defense: 1
      gear: [{name: quarterstaff, kind: melee, damage: 1d4, reach: 2}]
      actions:
        - {name: mend, kind: heal, amount: 2d4+2, uses: 2, range: 6}
        - {name: frost, kind: magic, damage: 2d6, range: 8, cost: {mp: 4},
           effect: {name: chilled, attack: -2, speed: -2, rounds: 2}}
  Undead:
    - {name: Skeleton, pronouns: it, count: 3, at: [9, 3], hp: 13, str: 1, attack: 3, defense: 2, reduction: 1,
       gear: [{name: rusty sword, kind: melee, damage: 1d6}]}
    - name: Keeper
      pronouns: he
      at: [12, 1]
      hp: 34
      str: 3
      int: 2
      attack: 5
      defense: 3
      reduction: 2
      gear: [{name: scythe, kind: melee, damage: 2d4, reach: 2}]
      actions: [{name: blood curse, kind: magic, damage: 2d6, range: 6, uses: 2, cost: {hp: 3}}]
