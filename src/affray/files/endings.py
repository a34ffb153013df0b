"""The kinds of file, by their names. It is apart from their readers, which most fights never need to import."""

from pathlib import PurePath

WORKBOOKS = (".xlsx", ".ods")
ROSTERS = (".csv", ".tsv", ".txt", *WORKBOOKS)


def is_roster(name: str) -> bool:
    return PurePath(name).suffix.lower() in ROSTERS
