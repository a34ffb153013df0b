"""Reads an encounter file."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from affray.encounter.bestiary import Bestiary, read_bestiary
from affray.encounter.entrants import Entrant, cast_of, check_count, check_names, count_of, read_entrants
from affray.encounter.maps import Map, lay_out
from affray.encounter.openness import LEVELS, SECRET
from affray.encounter.tactics import NAMES, Tactic, read_imposed
from affray.files.disk import read_bytes
from affray.files.endings import ROSTERS, is_roster
from affray.files.node import NOTHING, Node, Plain, keys
from affray.files.yaml_file import read_file
from affray.refusal import Refused
from affray.rules.creatures import LIKE, YAML, files_in
from affray.rules.lists import checked, names_others
from affray.rules.model import SENSIBLE, RuleSet
from affray.rules.reader import load_rules
from affray.rules.summons import check_lists
from affray.words import fold, listing, quote, unknown

EXAMPLES = Path(__file__).with_name("examples")
_KEYS = keys(
    *("rules", "options", "sides", "opener", "distance", "map", "players"),
    *("about", "notes", "openness", "tactic", "bestiary"),
)
Row = tuple[str, dict[str, Node]]  # a sheet as it is written: its side, and its values by key


@dataclass(frozen=True)
class Encounter:
    rules: RuleSet
    sides: list[str]
    entrants: list[Entrant]  # in the file's order, each with its spot
    map: Map | None
    distance: int
    opener: int | None
    players: str
    about: str
    tactic: str  # for those whose sheets name none
    imposed: Mapping[str, str] = field(default_factory=dict)
    bestiary: Mapping[str, Plain] = field(default_factory=dict)  # its own creatures, by name
    notes: str = ""  # the GM's, where `about` is for everyone
    openness: str = SECRET

    def imposing(self, tactic: Tactic) -> "Encounter":
        return replace(self, imposed={**self.imposed, **read_imposed(tactic, self.sides)})

    def with_entrants(self, entrants: list[Entrant]) -> "Encounter":
        """An opener who is not among them has no free turn."""
        places = {each.name: at for at, each in enumerate(entrants)}
        opener = None if self.opener is None else places.get(self.entrants[self.opener].name)
        return replace(self, entrants=entrants, opener=opener)


def examples(days_too: bool = False) -> dict[str, Path]:
    return {path.stem: path for path in sorted(EXAMPLES.glob("**/*.yaml" if days_too else "*.yaml"))}


def load_encounter(path: Path, options: Mapping[str, str] | None = None) -> Encounter:
    return read_encounter(read_file(path), path.parent, options)


def read_encounter(file: Node, folder: Path, options: Mapping[str, str] | None = None) -> Encounter:
    given = read_keys(file)
    rules = read_its_rules(given, folder, options)
    encounter = read_under(rules, given, folder=folder)
    if allies := [ally for each in encounter.entrants for ally in each.sheet.allies]:
        check_lists(
            rules, allies, cast_of([(each.name, each.sheet) for each in encounter.entrants], encounter.map is not None)
        )
    return encounter


def read_keys(file: Node) -> dict[str, Node]:
    if file.pairs is None:
        raise file.refuse("this is not an encounter. One starts with 'rules: NAME', and then has 'sides:'.")
    if "day" in file.entries() and "sides" not in file.entries():
        advice = "A day has odds, from 'affray odds'. It is played one encounter at a time, with --carry."
        raise file.refuse(f"this is a day, not an encounter. {advice}")
    return file.fields(_KEYS, "rules", "sides")


def read_its_rules(given: Mapping[str, Node], folder: Path, options: Mapping[str, str] | None) -> RuleSet:
    chosen = Node.of(dict(options), "--option") if options else NOTHING
    return load_rules(given["rules"], folder, given.get("options", NOTHING), chosen)


def read_rows(
    rules: RuleSet, given: Mapping[str, Node], folder: Path | None = None, own: Mapping[str, Plain] | None = None
) -> list[Row]:
    """Files are found from `folder`. Without one none is opened, so the encounter may be anybody's.

    `own` is the encounter's bestiary, if that has been read.
    """
    sides = {name.name(): side for name, side in given["sides"].entries(fold).values()}
    if len(sides) < 2:
        raise given["sides"].refuse("a fight needs at least two sides.")
    if 0 < rules.most_sides < len(sides):
        raise given["sides"].refuse(f"{rules.name} is for {rules.most_sides} sides at most. Merge some.")
    bestiary = Bestiary(rules, read_bestiary(rules, given.get("bestiary", NOTHING), folder) if own is None else own)
    entries: list[tuple[str, Node]] = []
    for side, listed in sides.items():
        for entry in read_side(rules, side, list(sides), listed, folder):
            entries.append((side, entry))
            check_count(len(entries), given["sides"])
    rows = [(side, read_row(bestiary, side, entry)) for side, entry in entries]
    _number_copies([row for (_, row), (_, entry) in zip(rows, entries, strict=True) if entry.get("name").empty])
    return with_lists_checked(rules, given, rows)


def read_row(bestiary: Bestiary, side: str, entry: Node) -> dict[str, Node]:
    """An entry of a side is a sheet, or names a creature."""
    if entry.text is None:
        return bestiary.row(entry)
    if entry.word().lower().endswith(YAML):
        raise entry.refuse(
            f"a side cannot be a YAML file. Put {quote(entry.word())} under 'bestiary', and use '{LIKE}'."
        )
    try:
        return bestiary.mentioned(entry)
    except Refused as refusal:
        if not refusal.cause.startswith("unknown creature") or refusal.where != entry.where:
            raise
        raise entry.refuse(f"{refusal.cause} Otherwise {_needs(side)}") from None


def _needs(side: str) -> str:
    wanted = f"a list of fighters, each like {{name: Ana, hp: 9}}, or the path of a {listing(ROSTERS)} file"
    return f"the side {quote(side)} needs {wanted}."


def _number_copies(rows: list[dict[str, Node]]) -> None:
    """Where one creature is listed several times with no name, the numbers run on."""
    alike: dict[str, list[dict[str, Node]]] = {}
    for row in rows:
        alike.setdefault(row["name"].name(), []).append(row)
    for name, copies in ((name, copies) for name, copies in alike.items() if len(copies) > 1):
        groups = [row for row in copies if count_of(row) > 1]
        if len(groups) > 1:
            raise groups[1]["name"].refuse(f"{quote(name)} has a count twice. Give one group a 'name' of its own.")
        singles = (row for row in copies if count_of(row) == 1)
        for number, row in enumerate(singles, 1 + sum(map(count_of, groups))):
            row["name"] = replace(row["name"], text=f"{name} {number}")


def with_lists_checked(rules: RuleSet, given: Mapping[str, Node], rows: list[Row]) -> list[Row]:
    """A study leaves fighters out and takes gear away only after this, so their lines just fall through."""
    if not any("tactic" in row and names_others(row["tactic"]) for _, row in rows):
        return rows
    check_count(sum(count_of(row) for _, row in rows), given["sides"])
    groups = [read_entrants(rules, side, row) for side, row in rows]
    mapped = "map" in given or any(first.at and first.at.y is not None for first, *_ in groups)
    cast = cast_of([(each.name, each.sheet) for group in groups for each in group], mapped)
    return [
        (side, row | {"tactic": checked(rules, row["tactic"], row["name"].name(), group[0].sheet, cast)})
        if "tactic" in row
        else (side, row)
        for (side, row), group in zip(rows, groups, strict=True)
    ]


def read_under(
    rules: RuleSet,
    given: Mapping[str, Node],
    rows: Sequence[Row] | None = None,
    folder: Path | None = None,
    own: Mapping[str, Plain] | None = None,
) -> Encounter:
    """The encounter under rules that are already read. With `rows` for its sheets, its bestiary is only `own`."""
    if rows is None:
        own = read_bestiary(rules, given.get("bestiary", NOTHING), folder) if own is None else own
        rows = read_rows(rules, given, folder, own)
    sides = list(dict.fromkeys(side for side, _ in rows))
    check_count(sum(count_of(row) for _, row in rows), given["sides"])
    entrants = [entrant for side, row in rows for entrant in read_entrants(rules, side, row)]
    check_count(sum(1 + len(each.sheet.allies) for each in entrants), given["sides"])
    check_names([], entrants)
    sure = {each.side for each in entrants if not each.sheet.rolled_count or each.sheet.rolled_count.least}
    for each in (each for each in entrants if each.side not in sure):
        raise Refused(f"its count may be 0, which leaves nobody on {quote(each.side)}. Add 1 to it.", each.where)
    distance = given["distance"].whole(0) if "distance" in given else 0
    numbers = {side: number for number, side in enumerate(sides)}
    placings = [(numbers[each.side], each.at, each.where) for each in entrants]
    ground, spots = lay_out(given.get("map"), placings, distance)
    entrants = [replace(entrant, at=spot) for entrant, spot in zip(entrants, spots, strict=True)]
    names = [each.name for each in entrants]
    return Encounter(
        rules,
        sides,
        entrants,
        ground,
        distance,
        names.index(given["opener"].one_of("fighter", names)) if "opener" in given else None,
        given["players"].one_of("side", sides) if "players" in given else sides[0],
        _prose(given, "about"),
        given["tactic"].choice(NAMES) if "tactic" in given else SENSIBLE,
        bestiary=own or {},
        notes=_prose(given, "notes"),
        openness=given["openness"].choice(LEVELS) if "openness" in given else SECRET,
    )


def _prose(given: Mapping[str, Node], word: str) -> str:
    return " ".join(given[word].word("text").split()) if word in given else ""


def read_side(rules: RuleSet, side: str, sides: list[str], node: Node, folder: Path | None) -> Iterator[Node]:
    """The entries of one of the `sides`, with each roster's sheets in its place."""
    if not (entries := files_in(node)):
        raise node.refuse(_needs(side))
    for entry in entries:
        is_file = entry.text and is_roster(entry.text.strip())
        yield from _from_roster(rules, side, sides, entry, folder) if is_file else [entry]


def _from_roster(rules: RuleSet, side: str, sides: list[str], node: Node, folder: Path | None) -> list[Node]:
    if folder is None:
        raise node.refuse(f"only an encounter file can name a roster. List the fighters of {quote(side)} here.")
    path = folder / node.word().replace("\\", "/")
    sheets, known = [], set(map(fold, sides))
    from affray.encounter.roster import read_roster  # here, so that other fights start sooner

    for own, sheet in read_roster(rules, read_bytes(path, str(path), node.where), str(path), side, sides):
        if own and fold(own.name()) not in known:
            advice = "Or delete the row, or the 'side' column."
            raise own.refuse(f"{unknown('side', own.name(), sides)} {advice}")
        if not own or fold(own.name()) == fold(side):
            sheets.append(sheet)
    if not sheets:
        raise node.refuse(f"no row of {quote(node.word())} has {quote(side)} in its 'side' column. Add one.")
    return sheets
