about: Three delvers meet a troll and its pet in a narrow tunnel.
rules: side-totals
sides:
  Delvers:
    - {name: Fang, pronouns: he, hp: 16, dice: 4, adds: 10, gear: {name: scale, armor: 4}}
    - {name: Myrrh, pronouns: she, hp: 12, dice: 3, adds: 6, gear: {name: leather, armor: 2}}
    - {name: Pip, pronouns: they, hp: 9, dice: 2, adds: 7}
  Monsters:
    - {name: Troll, pronouns: it, hp: 44, traits: [monster]}
    - {name: Rock hound, pronouns: it, hp: 16, traits: [monster]}
