about: A courier is cornered by two hired knives.
rules: dice-pool
sides:
  Courier:
    - {name: Vex, pronouns: she, hp: 12, attack: 7, defense: 5, reflexes: 3, gear: [blade, jacket]}
  Hirelings:
    - {name: Tough, pronouns: he, count: 2, hp: 9, attack: 5, defense: 3, reflexes: 1, gear: [knife]}
