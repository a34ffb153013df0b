"""Makes the plan that the sensible tactic plays by.

`muster.py` sets out the fight that is planned for. `blows.py`, `toughness.py` and `rehearsals.py` measure what
everyone's abilities do in it, `appraisal.py` and `foresight.py` make a first plan of that, and `search.py` keeps the
changes that win more trial fights. `days.py` then fits the plans of a day's fights to each other.
`preparing.py` is the way in.
"""
