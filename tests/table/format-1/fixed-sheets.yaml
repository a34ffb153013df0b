rules: fixed-sheets-rules.yaml
sides:
  Party:
    - {name: Ana, hp: 10, initiative: 9, gear: [{name: maul, kind: melee, damage: 2}, {name: pin, kind: melee, damage: 1}]}
  Foes:
    - {name: Bo, hp: 30, initiative: 7}
    - {name: Cy, hp: 4/10, initiative: 5}
