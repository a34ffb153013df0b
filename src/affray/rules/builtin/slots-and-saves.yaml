extends: armor-class
name: slots-and-saves
about: armor-class with bonus actions, opportunity attacks, spell slots, concentration and death saves.

stats:
  con: {label: CON, also: constitution}

# A turn is a move, an action and a bonus action, in any order. Give a thing "cost: {bonus: 1}" to make it the last.
# For bite, claw, claw, give the bite "followed by: [claw, claw]". An "area" has its damage rolled once for all.
turn:
  has: {action: 1, movement: 1, bonus: 1}
  costs:
    move: {movement: 1}

# Spells share slots by costing the same pool, as in "cost: {slots_1: 1}". List one again to cast it higher.
pools:
  reaction: {max: 1, each turn: all}
  temp_hp: {label: temporary HP, start: 0, absorbs: yes}
  slots_1: {label: first-level slots}
  slots_2: {label: second-level slots}
  slots_3: {label: third-level slots}
  saves_made: {label: death saves made, start: 0}
  saves_failed: {label: death saves failed, start: 0}
  kept_by: {start: 0, shown: no}      # the id of the caster who keeps a spell on this fighter
  escape_dc: {start: 0, shown: no}     # the DC of the last spell that took hold on it

reactions:
  opportunity attack:
    on: a foe leaving
    if: not other.disengaged
    cost: {reaction: 1}
    then: strike the other with a melee weapon

triggers:
  massive damage: {on: being hurt, if: excess >= max_hp, then: die}
  the DC to beat: {on: being hit, if: weapon.lingers, then: set escape_dc to attacker.dc}
  another spell: {on: attacking, if: weapon.concentration, then: end concentrating}

properties:
  lingers: no           # a later save against the user's DC ends its effect
  concentration: no

down: dying

conditions:
  disengaged: {lasts: 1, counts: own_turn_starts}
  # Ongoing damage that a save ends.
  burning:
    carried: no
    while down: yes
    at turn start: take 1d6 damage
    at turn end: end if d20 + con >= escape_dc
  concentrating:
    carried: no
    on being hurt: end if d20 + con < max(10, round_down(damage / 2))
    on falling: end
    on ending:
      each other fighter: end held if kept_by = bearer.id
  held:
    carried: no
    stuns: yes
    at turn end: end if d20 + wis >= escape_dc
  # A 20 brings back 1 HP, and a 1 counts twice. With three made, the fighter is stable, and rolls no more.
  dying:
    can be attacked: yes
    at turn start:
      if saves_made < 3:
        - let save be d20
        - gain 1 saves_made if save >= 10
        - gain 1 + (save = 1) saves_failed if save < 10
        - stand if save = 20
        - die if saves_failed >= 3
    on being hurt:
      unless lost:
        - lose all saves_made if saves_made >= 3
        - gain 1 saves_failed
        - die if saves_failed >= 3
    on being hit: gain 1 saves_failed if result is critical
    on ending: [lose all saves_made, lose all saves_failed]

rest:
  slots_1: max_slots_1 * (hours >= 8)
  slots_2: max_slots_2 * (hours >= 8)
  slots_3: max_slots_3 * (hours >= 8)

actions:
  disengage: {kind: buff, everyone: yes, targets: self, effect: disengaged, wanted if: no}
  healing word: {kind: heal, amount: 1d4 + wis, range: 12, cost: {bonus: 1, slots_1: 1}}
  # Temporary HP do not add up.
  false life:
    kind: buff
    targets: self
    cost: {slots_1: 1}
    wanted if: temp_hp = 0
    then: set temp_hp to max(temp_hp, 1d4 + 4)
  fireball: {kind: magic, damage: 8d6, type: fire, save: dex, range: 30, area: 4, cost: {slots_3: 1}}
  searing smite: {kind: melee, damage: 1d8 + 1d6, type: fire, cost: {slots_1: 1}, effect: burning, lingers: yes}
  hold person:
    kind: magic
    save: wis
    range: 12
    cost: {slots_2: 1}
    lingers: yes
    concentration: yes
    wanted if: not held
    then:
      - get concentrating
      - target sets kept_by to attacker.id
      - target gets held
      - target ends concentrating

# Wordings for forum posts, beside those of armor-class.
narration:
  heal:
    healing word: "{actor} speaks a healing word to {target}."
  opportunity attack:
    - "{actor} sees a foe turn away, and pounces."
    - "{actor} seizes the opening."
  condition begins:
    disengaged: "{actor} disengages."
    burning: "{actor} catches fire."
    held: "{actor} is held fast."
    concentrating: "{actor} concentrates on the spell."
  condition ends:
    disengaged: "{actor} is open to attack again."
    burning: "The flames on {actor} go out."
    held: "{actor} can move again."
    concentrating: "{actor}'s concentration ends."
  false life: "{actor} casts false life."
  burning: "The flames eat at {actor}."
  dying: "{actor} hangs between life and death."

examples:
  temporary HP go first, and leaving a foe's reach draws a strike:
    sides:
      Red: {name: Ana, hp: 20, initiative: 2, slots_1: 1, actions: [false life]}
      Blue: {name: Bo, hp: 20, initiative: 1, gear: [longsword]}
    steps:
      - {do: use false life dice 2, then: {Ana: {temp_hp: 6, slots_1: 0}}}
      - away Bo
      - {do: accept dice 15 8, damage: 8, then: {Ana: {hp: 18, temp_hp: 0}}}
  a hurt caster who fails the save lets go:
    sides:
      Red: {name: Ana, hp: 20, initiative: 3, slots_2: 1, actions: [hold person]}
      Blue: [{name: Bo, hp: 20, initiative: 1}, {name: Cy, hp: 20, initiative: 2, gear: [dagger]}]
    steps:
      - {do: attack Bo with hold person dice 3, then: {Bo: {held: yes}}}
      - pass
      - {do: attack Ana dice 15 2 9, then: {Ana: {concentrating: no}, Bo: {held: no}}}
  a 1 on a death save counts twice:
    sides:
      Red: [{name: Ana, hp: 2/9, initiative: 2}, {name: Al, hp: 9, initiative: 1}]
      Blue: {name: Bo, hp: 20, initiative: 3, gear: [dagger]}
    steps:
      - attack Ana dice 15 4
      - {do: pass dice 1, then: {Ana: {saves_failed: 2, status: down}}}
