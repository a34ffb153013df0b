about: The heroes of the crypt disturb two ghouls at their meal.
rules: opposed-d20
sides:
  Party:
    - {name: Aldric, pronouns: he, hp: 30, str: 3, attack: 4, defense: 3,
       gear: [{name: longsword, kind: melee, damage: 1d8}, {name: mail, armor: 3}]}
    - name: Sable
      pronouns: they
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
  Ghouls:
    - {name: Ghoul, pronouns: it, count: 2, hp: 20, str: 2, attack: 4, defense: 2,
       gear: [{name: claws, kind: melee, damage: 1d8}]}
