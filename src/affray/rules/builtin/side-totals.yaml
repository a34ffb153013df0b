name: side-totals
about: Nobody has a turn. Two sides total their dice once a round, and the lower shares the difference.

sides: 2

stats:
  dice: {label: Dice}         # a number of d6
  adds: {label: Adds}
  speed: {default: 6}

traits:
  monster: {}

initiative: {by: nobody}

formulas:
  armor: total(item.armor)
  hand_size: if monster then 1 + round_down(max_hp / 10) else dice
  bonus: if monster then round_up(hp / 2) else adds

# What each fighter has rolled this round.
pools:
  rolled: {start: 0, shown: no}
  sixes: {start: 0, shown: no}

triggers:
  clash:
    on: clash
    then:
      - everyone:
          - let hand be (hand_size)d6 and spite be showing(hand, 6)
          - set rolled to hand
          - set sixes to spite
      - at once:
          - each side:
              - let total be sum(side, rolled + bonus) and behind be sum(foes, rolled + bonus) - total and spite be sum(foes, sixes)
              - let numbers be count(side)
              # Those first in the file take a point of the remainder each.
              - each of the side:
                  - let share be round_down(behind / numbers) + (place <= remainder(behind, numbers))
                  - let spite_share be round_down(spite / numbers) + (place <= remainder(spite, numbers))
                  - lose max(share - armor, spite_share) hp
      - everyone: [lose all rolled, lose all sixes]

# Nobody attacks, whatever they hold. Only a trigger of your own could make a strike.
strike:
  damage: weapon.damage
results:
  hit: {says: hits, lands: yes}

rest:
  hp: round_down(max_hp * hours / 8)

properties:
  damage: 0
  armor: 0

kinds:
  ranged: {}
  melee: {reach: 1}

fists: {kind: melee}

narration:
  hit:
    ranged:
      - "{actor} picks {target} out of the crush with a shot from {their} {weapon}."
      - "A shot from {actor}'s {weapon} finds {target} in the press."
    other:
      - "{actor} finds {target} in the crush, and strikes with {their} {weapon}."
      - "{actor} reaches {target} through the press with {their} {weapon}."
  clash:
    - "{actor} is battered in the press."
    - "A blow out of the crush finds {actor}."
    - "{actor} is caught as the lines meet."

examples:
  the lower side shares the difference, and spite goes through armour:
    sides:
      Delvers: {name: Delver, count: 2, hp: 13, dice: 1, adds: 2, gear: {name: mail, armor: 2}}
      Monsters: {name: Troll, hp: 19, traits: [monster]}
    steps:
      - {do: clash dice 6 1 5 5, then: {Delver 1: {hp: 10}, Delver 2: {hp: 11}, Troll: {hp: 18}}}
  both sides can fall at once:
    sides:
      Red: {name: Ana, hp: 1, dice: 1}
      Blue: {name: Bo, hp: 1, dice: 1}
    steps:
      - {do: clash dice 6 6, winner: nobody, then: {Ana: {hp: 0}, Bo: {hp: 0}}}
