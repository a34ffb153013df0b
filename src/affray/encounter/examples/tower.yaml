about: A soldier and a wizard meet a fire elemental and its cultists.
rules: armor-class
distance: 8
sides:
  Party:
    - {name: Hale, pronouns: he, hp: 34, attack: 6, damage_bonus: 3, str: 3, attacks: 2,
       gear: [longsword, chainmail, shield]}
    - name: Orla
      pronouns: she
      hp: 18
      mp: 6
      ac: 12
      attack: 5
      dc: 14
      dex: 2
      gear: [dagger]
      actions:
        - {name: fireball, kind: magic, damage: 4d6, type: fire, save: dex, targets: 3, cost: {mp: 3}}
        - {name: frost ray, kind: magic, damage: 1d8, type: cold}
      tactic: [attack weakest with fireball, attack weakest with frost ray]   # a tower leaves no room to back away
  Cult:
    - {name: Cultist, pronouns: he, count: 2, hp: 14, attack: 3, damage_bonus: 1, dex: 1, gear: [mace, leather]}
    - {name: Elemental, pronouns: it, hp: 48, ac: 13, attack: 6, dex: 3, resists: [fire],
       gear: {name: flames, kind: melee, damage: 2d6+3, type: fire}}
