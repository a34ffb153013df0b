"""The party, which lasts from fight to fight.

`Scene.party` holds what a save needs beyond its field: the members who are `absent`, the `past` of those who are
present, by their numbers, and the party's `side` if that is not the players'.
"""
