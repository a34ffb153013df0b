extends: partial-success
name: moves-and-hold
about: A middling shot has a price that the player picks, and a guard banks hold.
stats: {dex: 0, con: 0, level: 1}
pools:
  ammo: {}
  hold: {start: 0, carried: no}
  ward: {start: 0, shown: no}
strike:
  attack: if reacting then 0 else 2d6 + (if weapon.kind is ranged then attacker.dex else attacker.might) + attacker.forward
results:
  scrappy:
    when: not reacting and weapon.kind is ranged and attack >= 7 and attack <= 9
    says: gets off an awkward shot at
    lands: yes
kinds:
  ranged: {}
gear:
  bow:
    kind: ranged
    damage: 1d8
    needs: ammo > 0
    on hitting:
      - if result is scrappy:
          - choose:
              spend arrows: {cost: {ammo: 1}, wanted if: ammo > 1}
              weak shot: damage falls by d6
              step into danger: [target pulls the bearer 6 squares, target strikes attacker with its first weapon]
conditions:
  forward: {on rolling: end}
actions:
  defend:
    kind: buff
    range: 1
    wanted if: no
    then:
      - let roll be 2d6 + bearer.con
      - bearer sets ward to target.id
      - bearer sets hold to (if roll >= 10 then 3 else if roll >= 7 then 1 else 0)
triggers:
  drop guard: {on: attacking, if: not reacting, then: lose all hold}
reactions:
  step in: {on: a friend being attacked, if: ward = target.id, cost: {hold: 1}, then: become the target}
  halve: {on: being hit, cost: {hold: 1}, then: damage becomes round_up(damage / 2)}
  halve for ward: {on: a friend being hit, if: ward = target.id, cost: {hold: 1}, then: damage becomes round_up(damage / 2)}
  hit back: {on: being hit, cost: {hold: 1}, then: attacker takes bearer.level damage}
  open up:
    on: being hit
    if: count(friends) > 0
    cost: {hold: 1}
    then: the nearest friend gets forward
examples:
  a middling volley costs what the player chooses:
    distance: 5
    sides:
      Heroes: {name: Ana, hp: 12, initiative: 2, ammo: 1, dex: 1, gear: [bow]}
      Monsters: &ogre {name: Ogre, hp: 30, initiative: 0, traits: [monster], gear: {name: club, kind: melee, damage: 1d8}}
    steps:
      - {do: attack Ogre dice 3 4 6, waiting: Ana}
      - {do: accept weak shot dice 2, then: {Ogre: {hp: 26}}}
      - attack Ogre dice 3 4 6
      - {do: accept step into danger dice 3, then: {Ogre: {hp: 20}, Ana: {hp: 9}}}
      - attack Ogre dice 3 4 6
      - {do: accept spend arrows, then: {Ogre: {hp: 14}, Ana: {ammo: 0}}}
      - {do: attack Ogre with bow, refused: yes}
  hold is spent when a friend is attacked:
    sides:
      Heroes: [{name: Bo, hp: 20, level: 2, con: 2, initiative: 3, actions: [defend]}, {name: Ana, hp: 12, initiative: 2}]
      Monsters: *ogre
    steps:
      - {do: use defend on Ana dice 4 4, then: {Bo: {hold: 3}}}
      - {do: attack Ogre dice 1 1, waiting: Bo}
      - accept dice 8
      - accept
      - {do: accept, then: {Bo: {hold: 0, hp: 16}, Ana: {hp: 12}, Ogre: {hp: 28}}}
