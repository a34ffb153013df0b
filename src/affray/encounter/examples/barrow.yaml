about: A shield-bearer and a duellist stand against a wight and its hound.
rules: three-actions
distance: 4
sides:
  Party:
    - name: Sigrun
      pronouns: she
      hp: 26
      attack: 8
      ac: 16
      traits: [watchful]
      gear: [{name: axe, kind: melee, damage: 1d8+3}, shield]
      actions: [raise shield]
    - {name: Teo, pronouns: he, hp: 20, attack: 9, ac: 15,
       gear: {name: rapier, kind: melee, damage: 1d6+3, bleeds: yes}}
  Undead:
    - {name: Wight, pronouns: it, hp: 34, attack: 9, ac: 16,
       gear: {name: cold blade, kind: melee, damage: 1d8+2, frightens: yes}}
    - {name: Grave hound, pronouns: it, hp: 12, attack: 6, ac: 13, speed: 8,
       gear: {name: jaws, kind: melee, damage: 1d6}}
