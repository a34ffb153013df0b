about: Two wanderers will not pay three bandits' toll.
rules: no-miss
sides:
  Wanderers:
    - {name: Ash, pronouns: she, hp: 5, str: 13, gear: [sword, mail]}
    - {name: Birch, pronouns: he, hp: 4, str: 10, gear: [halberd, leather]}
  Bandits:
    - {name: Bandit, pronouns: he, count: 3, hp: 3, str: 9, gear: [dagger]}
