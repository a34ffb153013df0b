name: roll-under
about: Three dice under a skill, a defence of the target's choosing, and HP that go below nothing.
stats:
  skill: 10
  ht: 10
  dx: 10
  shield_skill: 0
  quickness: {default: 20, label: Basic Speed in quarters}
  basic_move: 5
  speed: {default: 0, less: "-round_up(basic_move / (1 + reeling))"}
initiative: {value: quickness, ties: [dx]}
pools:
  debt: {start: 0, label: HP below zero}
  parries: {start: 0, each turn: -all, shown: no}
  blocks: {max: 1, each turn: all, shown: no}
tables:
  far: {up to 2: 0, 3: 1, 4-5: 2, 6-7: 3, 8-10: 4, 11-15: 5, 16-20: 6, 21-30: 7, 31+: 8}
formulas:
  dr: total(item.armor)
  reeling: hp * 3 < max_hp
  guard: 2 * guarded - 4 * stunned - 3 * prone
  dodge: round_up((3 + round_down(quickness / 4)) / (1 + reeling)) + guard
  parry: 3 + round_down(skill / 2) - 4 * parries + guard
  block: 3 + round_down(shield_skill / 2) + guard
strike:
  attack: if reacting then 0 else 3d6
  need: attacker.skill - attacker.shock + 4 * attacker.all_out - 7 * attacker.skull - 2 * attacker.arm + adjustment + (if weapon.kind is ranged then attacker.aiming * weapon.acc - far(distance) else 0)
  hits: min(weapon.rof, 1 + max(0, round_down((need - attack) / max(1, weapon.recoil))))
  through: max(0, weapon.damage - target.dr - 2 * attacker.skull)
  injury: if attacker.skull then 4 * through else if attacker.arm then min(through, round_down(target.max_hp / 2) + 1) else if weapon.type is cutting then round_down(through * 3 / 2) else if weapon.type is impaling then 2 * through else through
  damage: injury
  fells: no
results:
  burst: {when: reacting, says: hits, lands: yes}
  critical: {when: "attack <= max(4, min(6, need - 10))", says: critically hits, lands: yes}
  miss: {when: attack > need or attack >= 17, says: misses}
  hit: {says: hits, lands: yes, then: {hits - 1 times: strike the target}}
triggers:
  defend:
    on: being hit
    if: result is hit and not all_out
    then:
      may:
        parrying: {if: attacker.weapon.kind is melee, then: [the strike misses if (3d6) <= parry, gain 1 parries]}
        blocking: {if: shield_skill, cost: {blocks: 1}, then: the strike misses if (3d6) <= block}
        dodging: the strike misses if (3d6) <= dodge
  injury:
    on: being hurt
    then:
      - set shock to min(4, shock + damage)
      - end aiming
      - let before be round_down(debt / max_hp)
      - gain excess debt
      - die if debt >= 5 * max_hp
      - if round_down(debt / max_hp) > before: die if (3d6) > ht
      - if damage * 2 > max_hp:
          - get crippled if attacker.arm
          - let check be 3d6
          - if check >= ht + 5: fall
          - if check > ht: [get stunned, get prone]
  staying awake: {on: turn start, if: hp = 0, then: fall if (3d6) > ht - round_down(debt / max_hp)}
conditions:
  shock: {levels: 4, carried: no, at turn end: end}
  stunned: {stuns: yes, carried: no, at turn end: end if (3d6) <= ht}
  prone: {adds: {skill: -4}, carried: no}
  crippled: {}
  all out: {per_attack: yes, on attacking: get all out, lasts: 1, counts: own_turn_starts}
  guarded: {lasts: 1, counts: own_turn_starts}
  aiming: {on hitting: end, on missing: end, carried: no}
  skull: {per_attack: yes}
  arm: {per_attack: yes}
actions:
  guard up: {kind: buff, targets: self, everyone: yes, effect: guarded, wanted if: no}
  aim: {kind: buff, targets: self, everyone: yes, effect: aiming, wanted if: no}
  get up: {kind: buff, targets: self, everyone: yes, needs: prone, then: end prone}
properties: {damage: 0, armor: 0, acc: 0, rof: 1, recoil: 1, type: [crushing, cutting, impaling]}
kinds: {melee: {reach: 1}, ranged: {}}
fists: {kind: melee, damage: 1d6 - 3}
gear:
  sword: {kind: melee, damage: 1d6 + 2, type: cutting}
  bow: {kind: ranged, damage: 1d6, type: impaling, acc: 2}
  pistol: {kind: ranged, damage: 2d6, rof: 3, recoil: 2}
  leather: {armor: 2}
examples:
  a cut:
    sides:
      Red: {name: Ana, hp: 10, initiative: 2, gear: [sword]}
      Blue: {name: Bo, hp: 10, initiative: 1, gear: [leather]}
    steps:
      - {do: attack Bo dice 3 3 3 3, waiting: Bo}
      - {do: accept parrying dice 6 6 6, then: {Bo: {hp: 6, shock: 4}}}
      - {do: attack Ana dice 2 2 3, result: miss, then: {Bo: {shock: 0}}}
      - {do: attack Bo dice 1 1 2 2, result: critical, then: {Bo: {hp: 3, dodge: 4, speed: 3}}}
  all out, to the skull, and a death roll:
    sides:
      Red: {name: Ana, hp: 10, skill: 14, initiative: 2, gear: [sword]}
      Blue: {name: Bo, hp: 10, initiative: 1, answers: {parrying: never, dodging: never}}
    steps:
      - {do: attack Bo with sword and all out and skull dice 3 4 4 5 3 3 3 4 4 4 2 2 2 6 6 6, damage: 20, then: {Bo: {debt: 10, stunned: yes, status: standing}}}
  an arm:
    sides:
      Red: {name: Ana, hp: 10, skill: 14, initiative: 2, gear: [sword]}
      Blue: {name: Bo, hp: 10, initiative: 1, answers: {parrying: never, dodging: never}}
    steps:
      - {do: attack Bo with sword and arm dice 3 4 4 5 3 3 3, damage: 6, then: {Bo: {crippled: yes}}}
  aim and range:
    distance: 7
    sides:
      Red: {name: Ana, hp: 10, initiative: 2, gear: [bow]}
      Blue: {name: Bo, hp: 10, initiative: 1, answers: {parrying: never, dodging: never}}
    steps:
      - use aim
      - pass
      - {do: attack Bo dice 3 3 3 2, damage: 4, then: {Ana: {aiming: no}}}
  each hit of a burst has its own damage:
    sides:
      Red: {name: Ana, hp: 10, initiative: 2, gear: [pistol]}
      Blue: {name: Bo, hp: 20, initiative: 1, answers: {parrying: never, dodging: never}}
    steps:
      - {do: attack Bo dice 3 3 2 1 2 / 1 1, damage: [3, 2]}
