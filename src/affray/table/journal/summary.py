"""Who is in a saved fight and how it stands, from its rows alone. That is far quicker than opening it."""

from pathlib import Path
from typing import Any

from affray.engine.parts import NOBODY
from affray.table.field.scene import ENDINGS, STATUSES
from affray.table.journal.history import History, read_record
from affray.table.journal.save import Save, damaged

_PATIENCE = 0.5  # seconds, so that a file which another program holds does not hold up a list


def summary(path: Path) -> dict[str, Any]:
    records, history = Save(path, _PATIENCE).read(), History(b"")
    try:
        for record in records[1:]:
            history.add(read_record(record))
        rows = history.rows
        turn, sides = rows["turn"], rows["setting"]["sides"]
        everyone = (row for name, row in rows.items() if name.startswith("fighter "))
        fighters = [
            {"name": row["name"], "side": sides[row["side"]], "status": STATUSES[row["status"]]} for row in everyone
        ]
        return {
            "rules": str(records[0]["rules"]["name"]),
            "players": rows["setting"]["players"],
            "fighters": [each for each in fighters if each["status"] != "removed"],
            "round": turn["ended_in"] if turn["ending"] else turn["round"],
            "ending": ENDINGS[turn["ending"]],
            "winner": None if turn["winner"] == NOBODY else sides[turn["winner"]],
        }
    except (LookupError, TypeError, ValueError, AttributeError):
        raise damaged(path, "its records make no fight") from None
