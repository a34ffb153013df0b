extends: no-miss
stats:
  str: {drained: no}
  ward: {drained: yes, shown: yes}
  attacks: {default: 2, less: if hp * 2 <= max_hp then 1 else 0}
initiative: {by: fighters}
strike: {blow: attacker.damage, drain: 'min(blow, target.ward)', damage: blow - drain, fells: damage >= target.hp}
rest: none
