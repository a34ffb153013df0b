name: partial-success
about: Only heroes roll, and a middling roll costs them.

stats:
  might: {label: Might}
  speed: {default: 6}

traits:
  monster: {}

initiative: {value: if monster then 0 else 2d6}

# A monster takes no turns. It hurts only those who attack it and fall short.
turn:
  skipped if: monster

formulas:
  armor: total(item.armor)

# Striking back is a strike too, but one that takes no roll.
strike:
  attack: if reacting then 0 else 2d6 + attacker.might
  damage: weapon.damage - target.armor

# A target strikes back with its first weapon that reaches, or not at all.
results:
  back: {when: reacting, says: strikes back at, lands: yes}
  hit: {when: attack >= 10, says: hits, lands: yes}
  mixed:
    when: attack >= 7
    says: trades blows with
    lands: yes
    at once: target strikes attacker with its first weapon
  miss:
    says: misses
    then: target strikes attacker with its first weapon

rest:
  hp: round_down(max_hp * hours / 8)

properties:
  damage: 0
  armor: 0

kinds:
  ranged: {}
  melee: {reach: 1}

fists: {kind: melee, damage: 1d4}

narration:
  hit:
    ranged:
      - "{actor} hits {target} cleanly with a shot from {their} {weapon}."
      - "{actor} lets fly with {their} {weapon}, and {target} has no reply."
    other:
      - "{actor} gets cleanly through to {target} with {their} {weapon}."
      - "{actor} is too quick for {target}, and strikes home with {their} {weapon}."
  mixed:
    ranged:
      - "{actor} leaves {themselves} open, but shoots {target} with {their} {weapon}."
      - "{actor} breaks cover to hit {target} with {their} {weapon}."
    other:
      - "{actor} leaves {themselves} open, but lands a blow on {target}."
      - "{actor} drops {their} guard as {they} {strikes|strike} {target} with {their} {weapon}."
  miss:
    ranged:
      - "{actor} shoots at {target}, and misses."
      - "{actor}'s shot goes wide of {target}."
    other:
      - "{actor} overreaches with {their} {weapon}, and {target} is untouched."
      - "{actor} misjudges {target}, and finds nothing with {their} {weapon}."
  back:
    - "{actor} makes {target} pay for it with {their} {weapon}."
    - "{actor} comes straight back at {target} with {their} {weapon}."

examples:
  on 7 to 9 both are hurt, even if one blow fells:
    sides:
      Heroes: {name: Ana, hp: 12, initiative: 2, might: 1, gear: [{name: sword, kind: melee, damage: 1d10}, {name: mail, armor: 1}]}
      Monsters: {name: Ogre, hp: 6, initiative: 1, traits: [monster], gear: {name: club, kind: melee, damage: 1d8}}
    steps:
      - {do: attack Ogre dice 3 4 9 / 5, then: {Ana: {hp: 8}, Ogre: {hp: 0}}}
  a monster cannot strike back at an archer:
    distance: 5
    sides:
      Heroes: {name: Ana, hp: 12, initiative: 2, gear: {name: bow, kind: ranged, damage: 1d8}}
      Monsters: {name: Ogre, hp: 6, initiative: 1, traits: [monster], gear: {name: club, kind: melee, damage: 1d8}}
    steps:
      - {do: attack Ogre dice 1 2, result: miss, then: {Ana: {hp: 12}}}
