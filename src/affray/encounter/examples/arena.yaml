about: A fencer and a spearman fight a slow giant of a gladiator.
rules: ticks
sides:
  Challengers:
    - {name: Livia, pronouns: she, hp: 14, skill: 13, parry: 10, stamina: 8,
       gear: {name: foil, kind: melee, damage: 1d6, ticks: 3}}
    - {name: Marcus, pronouns: he, hp: 16, skill: 11, parry: 6, gear: {name: spear, kind: melee, damage: 1d8, reach: 2}}
  Champion:
    - name: Ursus
      pronouns: he
      hp: 38
      skill: 14
      stamina: 9
      gear: [{name: maul, kind: melee, damage: 2d8, ticks: 6}, {name: harness, armor: 1}]
