name: wild-die
about: There is no HP, a stat is the size of a die, and heroes roll a second one.

stats:
  fighting: {label: Fighting, default: 6}
  strength: {label: Strength, default: 6}
  vigor: {label: Vigor, default: 6}
  spirit: {label: Spirit, default: 6}
  speed: {default: 6}

traits:
  hero: {}

# All tie, so lots settle the order of each round.
initiative: {value: 0, rolled: each round}

# Sheets give no HP. That pool counts the wounds left to take, so the weakest is whoever has the fewest.
pools:
  hp: {label: wounds to spare, max: if hero then 4 else 1}
  bennies: {start: 0}

formulas:
  wounds: max(0, max_hp - hp)
  wild_die: d6!
  fighting_test: (if hero then max(d(fighting)!, wild_die) else d(fighting)!) - wounds
  vigor_test: (if hero then max(d(vigor)!, wild_die) else d(vigor)!) - wounds
  spirit_test: (if hero then max(d(spirit)!, wild_die) else d(spirit)!) - wounds
  parry: 2 + round_down(fighting / 2)
  toughness: 2 + round_down(vigor / 2) + total(item.armor)
  might: d(strength)!

# The damage that a strike deals is counted in wounds.
strike:
  attack: attacker.fighting_test
  defense: target.parry
  blow: attacker.might + weapon.damage + (if attack >= defense + 4 then d6! else 0)
  wounds_due: max(round_down((blow - target.toughness) / 4), target.shaken)
  damage: wounds_due

results:
  miss: {when: attack < defense, says: misses}
  glancing: {when: blow < target.toughness, says: cannot harm}
  hit:
    says: hits
    lands: yes
    then: target gets shaken unless wounds_due > 0 and damage = 0       # all of them were soaked

conditions:
  shaken:
    carried: no
    at turn start:
      - if spirit_test >= 4: end
      - otherwise: get reeling
    on ending: end reeling
  # It may move but not act.
  reeling: {lasts: 1, counts: own_turn_ends, forbids: yes}

reactions:
  soak:
    on: taking damage
    cost: {bennies: 1}
    then:
      - damage falls by round_down(vigor_test / 4)
      - end shaken if damage = 0

rest:
  hp: round_down(hours / 120)

properties:
  damage: 0
  armor: 0

kinds:
  ranged: {}
  melee: {reach: 1}

fists: {kind: melee}

narration:
  miss:
    ranged:
      - "{actor} shoots at {target}, and misses."
      - "{actor}'s shot goes wide of {target}."
    other:
      - "{target} keeps {actor}'s {weapon} at bay."
      - "{actor} tries {their} {weapon} on {target}, and finds only air."
  glancing:
    ranged:
      - "A shot from {actor}'s {weapon} only grazes {target}."
      - "{actor} hits with {their} {weapon}, but {target} shrugs the shot off."
    other:
      - "{actor} connects with {their} {weapon}, but {target} shrugs it off."
      - "{target} hardly feels {actor}'s {weapon}."
  hit:
    ranged:
      - "{actor} shoots {target} with {their} {weapon}."
      - "{actor} lets fly, and hits {target}."
      - "{actor}'s shot catches {target}."
    other:
      - "{actor} rocks {target} with {their} {weapon}."
      - "{actor} slams into {target} with {their} {weapon}."
  soak:
    - "{actor} spends a benny, and tries to ride out the blow."
    - "{actor} trusts to luck, and throws in a benny."

examples:
  a raise adds a die, and a soak stops a wound for each full 4:
    opener: Ana
    sides:
      Red: {name: Ana, fighting: 8, traits: [hero], gear: {name: axe, kind: melee, damage: 1d8!}}
      Blue: {name: Bo, bennies: 1}
    steps:
      - {do: attack Bo dice 8 2 3 5 6 3, attack: 10, damage: 2, waiting: Bo}
      - {do: accept dice 5, winner: Red, then: {Bo: {wounds: 1, bennies: 0}}}
  a hero who soaks every wound is not shaken:
    opener: Ana
    sides:
      Red: {name: Ana, gear: {name: axe, kind: melee, damage: 1d8!}}
      Blue: {name: Bo, bennies: 1, traits: [hero]}
    steps:
      - {do: attack Bo dice 5 4 5, attack: 5, damage: 1}
      - {do: accept dice 2 5, then: {Bo: {wounds: 0, shaken: no}}}
