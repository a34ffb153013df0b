about: A paladin, a priest and a wizard corner a troll and its kobolds.
rules: slots-and-saves
map: |
  ....##........
  ..............
  ..............
  ....##........
  ....##........
  ........##....
sides:
  Party:
    - {name: Aldric, pronouns: he, at: [2, 1], hp: 34, attack: 6, damage_bonus: 3, con: 2, slots_1: 2,
       gear: [longsword, chainmail, shield], actions: [searing smite]}
    - {name: Berit, pronouns: she, at: [2, 2], hp: 26, attack: 4, dc: 13, wis: 3, slots_1: 3, slots_2: 1,
       gear: [mace, chainmail], actions: [healing word, hold person]}
    - {name: Cael, pronouns: he, at: [0, 2], hp: 18, ac: 12, attack: 5, dc: 14, dex: 2, slots_1: 1, slots_3: 1,
       gear: [dagger], actions: [fireball, false life, {name: frost ray, kind: magic, damage: 1d8, type: cold}]}
  Lair:
    - name: Troll
      pronouns: it
      at: [11, 2]
      hp: 66
      ac: 15
      attack: 7
      damage_bonus: 4
      con: 5
      gear:
        - {name: bite, kind: melee, damage: 1d6, followed by: [claw, claw]}
        - {name: claw, kind: melee, damage: 2d6}
    - {name: Kobold, pronouns: it, at: [9, 1], count: 3, hp: 5, ac: 12, attack: 4, damage_bonus: 2, dex: 2,
       gear: [dagger]}
