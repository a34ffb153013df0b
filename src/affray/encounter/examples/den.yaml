about: Three heroes go into an owlbear's den.
rules: partial-success
sides:
  Heroes:
    - {name: Ash, pronouns: she, hp: 12, might: 2,
       gear: [{name: sword, kind: melee, damage: 1d10}, {name: mail, armor: 1}]}
    - {name: Briar, pronouns: they, hp: 9, might: 1, gear: {name: knives, kind: melee, damage: 1d8}}
    - {name: Corin, pronouns: he, hp: 7, gear: {name: staff, kind: melee, damage: 1d6}}
  Beasts:
    - {name: Owlbear, pronouns: it, hp: 28, traits: [monster],
       gear: [{name: claws, kind: melee, damage: 1d10}, {name: hide, armor: 1}]}
