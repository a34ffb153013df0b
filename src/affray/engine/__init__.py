"""The course of a fight. It knows no rule set: `program/` gives it pools, triggers and formulas as data.

`course.advance` runs to the next decision or draw. `choices.legal` lists a decision's choices, `course.apply` takes
one, and `course.resolve` takes a draw's outcome. Play runs this code as it is, and odds run it compiled, so it keeps
to the subset of Python that `native/` translates.
"""
