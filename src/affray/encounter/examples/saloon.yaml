about: A marshal and a gambler face a gang and its boss.
rules: wild-die
sides:
  Law:
    - name: Marshal
      pronouns: she
      fighting: 8
      strength: 8
      bennies: 2
      traits: [hero]
      gear: [{name: sabre, kind: melee, damage: 1d6!}, {name: coat, armor: 1}]
    - {name: Gambler, pronouns: he, spirit: 8, bennies: 3, traits: [hero],
       gear: {name: knife, kind: melee, damage: 1d4!}}
  Gang:
    - {name: Boss, pronouns: he, fighting: 8, vigor: 8, bennies: 1, traits: [hero],
       gear: {name: axe, kind: melee, damage: 1d6!}}
    - {name: Rowdy, pronouns: he, count: 2, gear: {name: bottle, kind: melee, damage: 1d4!}}
