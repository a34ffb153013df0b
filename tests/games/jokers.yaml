extends: wild-die
name: jokers
about: Cards for the order, extra actions at a price, and second chances.
# Lots order the cards that are no jokers. The deck runs down until a joker has been seen, or it is too thin to deal.
initiative: {value: has_joker, rolled: each round}
pools:
  has_joker: {start: 0, shown: no}
  dealt: {start: 0, shown: no}
turn:
  has: {actions: 1, movement: 1}
  costs: {move: {movement: 1}}
conditions:
  extra: {levels: 2, carried: no, at turn end: end}
formulas:
  joker: 2 * has_joker
  fighting_test: (if hero then max(d(fighting)!, wild_die) else d(fighting)!) - wounds + joker - 2 * extra
  vigor_test: (if hero then max(d(vigor)!, wild_die) else d(vigor)!) - wounds + joker
  spirit_test: (if hero then max(d(spirit)!, wild_die) else d(spirit)!) - wounds + joker
  might: d(strength)! + joker
results:
  glancing: {lands: partly}
strike:
  damage: if result is glancing then 0 else wounds_due
triggers:
  first deal: &deal
    on: fight start
    if: id = lowest(everyone, id)
    then:
      - everyone loses all has_joker
      - let gone be highest(everyone, dealt) and hands be count(everyone)
      - everyone: set has_joker to (d(55 - gone - place)) <= 2 - count(everyone, has_joker)
      - everyone sets dealt to (gone + hands) * (count(everyone, has_joker) = 0 and gone + 2 * hands <= 54)
  next deal: {<<: *deal, on: round end}
  a joker's gift: {on: round start, if: joker and hero, then: each of the side who is hero gains 1 bennies}
  several actions:
    on: turn start
    if: hero and not shaken
    then:
      may:
        two: {wanted if: no, then: [get extra 1, gain 1 actions]}
        three: {wanted if: no, then: [get extra 2, gain 2 actions]}
reactions:
  try again:
    on: rolling
    cost: {bennies: 1}
    repeats: yes
    wanted if: attack < defense
    then: [let first be attack, reroll attack, 'attack becomes max(attack, first)']
  hit harder: {on: hitting, cost: {bennies: 1}, wanted if: result is glancing, then: reroll damage}
examples:
  two actions at 2 off each, and a benny for the attack and one for the damage:
    opener: Ana
    sides:
      Red: {name: Ana, traits: [hero], bennies: 2}
      Blue: {name: Bo}
    steps:
      - {do: accept two, then: {Ana: {actions: 2}}}
      - {do: attack Bo dice 5 3, waiting: Ana}
      - {do: accept dice 1 6 2, waiting: Ana}
      - {do: refuse dice 1, attack: 6, result: glancing}
      - {do: accept dice 5, result: hit, then: {Ana: {bennies: 0, actions: 1}, Bo: {shaken: yes}}}
  a joker adds 2, and gives a benny:
    opener: Ana
    sides:
      Red: {name: Ana, traits: [hero], answers: {two: never, three: never, try again: never, hit harder: never}}
      Blue: {name: Bo}
    steps:
      - pass
      - pass
      - {do: pass dice 2 2, then: {Ana: {joker: 2, bennies: 1, dealt: 0}, Bo: {joker: 0}}}
      - {do: attack Bo dice 3 1 3, attack: 5, result: hit}
