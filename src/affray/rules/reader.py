"""Reads a rule file, section by section."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from affray import limits
from affray.dice.formula import YES
from affray.dice.roller import Roller
from affray.files.node import NOTHING, Node, Vocabulary, keys
from affray.refusal import Refused, located
from affray.rules import checks, items, layout, loops, pools, sources, traits, triggers
from affray.rules.creatures import Creature, sheets_in
from affray.rules.faults import STOP, Faults
from affray.rules.model import (
    BY_NOBODY,
    BY_TICKS,
    COUNTS,
    ORDERS,
    POOLS,
    SHEET_KEYS,
    UNOPPOSED,
    Boost,
    ConditionRule,
    Result,
    RuleSet,
    Stat,
    Timed,
    Written,
)
from affray.rules.narration import read_narration
from affray.rules.scopes import FIGHTER_NAMES, STRIKE_NAMES, OptionScope
from affray.rules.sheets import read_sheet
from affray.rules.summons import read_allies
from affray.rules.tables import read_tables
from affray.words import key, quote

SECTIONS = layout.FILE.keys
_LANDS = Vocabulary("value of 'lands',", layout.RESULT["lands"].words, {"true": "yes", "false": "no"})
# What a fighter is in the JSON, which a stat that is shown there must not hide.
_FIGHTER_FIELDS = ("side", "status", "conditions", "durations", "drained")


def load_rules(reference: Node, folder: Path, *options: Node) -> RuleSet:
    """A built-in rule set or a rule file, with each table of options laid over it in turn."""
    if all(each.empty for each in options):
        path = sources.locate(reference, folder)
        if path in sources.built_in().values():
            return _built_in(path.stem)
    whole = sources.gather(reference, folder)
    for each in options:
        whole = sources.with_options(whole, each)
    return read_rules(whole)


@cache
def _built_in(name: str) -> RuleSet:
    return read_rules(sources.gather(Node(text=name), Path()))


def read_rules(whole: Node) -> RuleSet:
    rules = read_sections(whole, STOP)
    checks.check_rules(rules, STOP)
    check_allies(rules, STOP)
    return rules


def check_allies(rules: RuleSet, faults: Faults) -> None:
    """Those that its gear and actions summon, whose sheets can be read only once all else is sound."""
    for item in () if faults.found else rules.all_items():
        with faults:
            read_allies(rules, [item], partial(read_sheet, rules, summoned=True))


def read_sections(whole: Node, faults: Faults) -> RuleSet:
    """Where `faults` reads on, an entry at fault gets a stand-in, so that what names it is not blamed as well."""
    found = faults.fields(whole, SECTIONS, "name", *layout.REQUIRED)
    sections = {word: found.get(word, NOTHING) for word in SECTIONS.words}
    rules = RuleSet(sections["name"].name(), whole.plain(), " ".join((sections["about"].text or "").split()))
    _check_names(sections, faults)
    rules.options = {name: _values(values) for name, values in sections["options"].named().items()}
    rules.words = {
        name: _values(each) for name, each in sections["properties"].named().items() if each.items is not None
    }
    _read_stats(rules, sections["stats"], faults)
    rules.tables = read_tables(sections["tables"], faults)
    rules.formulas = _formulas(sections["formulas"], faults) | {"initiative": Written(YES)}
    with faults:
        _read_initiative(rules, sections["initiative"], faults)
    rules.conditions = {name: ConditionRule(Timed(Boost(name))) for name in sections["conditions"].named()}
    pools.read_pools(rules, sections, faults)
    _read_strike(rules, sections["strike"], faults)
    for name, entry in sections["traits"].named().items():
        rules.traits[name] = Boost(name)
        with faults:
            given = faults.fields(entry, traits.trait_keys(rules))
            rules.traits[name] = traits.read_trait(rules, Boost(name), given, faults)
    for name, entry in sections["conditions"].named().items():
        with faults:
            rules.conditions[name] = _condition(rules, name, entry, faults)
    _read_items(rules, sections, faults)
    _read_results(rules, sections["results"], faults)
    with faults:
        pools.read_costs(rules, sections["turn"], faults)
        rules.most_sides = 0 if sections["sides"].empty else sections["sides"].whole(2)
    triggers.read_sections(rules, sections, faults)
    with faults:
        loops.check(rules)
    _read_moves(rules, sections, faults)
    with faults:
        read_narration(rules, sections["narration"], faults)
    for word in ("rest", "meditate"):
        if word in found:
            given = faults.fields(found[word], keys(*rules.pools))
            rules.rests[word] = {pool: items.written(each, faults) for pool, each in given.items()}
    with faults:
        rules.creatures = {name: Creature(sheet) for name, sheet in sheets_in(sections["bestiary"]).items()}
    return rules


def _check_names(sections: dict[str, Node], faults: Faults) -> None:
    """One name means one thing wherever a formula can mention it."""
    taken = dict.fromkeys(map(key, [*FIGHTER_NAMES, *STRIKE_NAMES, "initiative"]), "a built-in name")
    sections = sections | {"turn": has if (has := sections["turn"].get("has")).pairs else NOTHING}
    for section in ("options", "stats", "formulas", "traits", "conditions", "pools", "turn"):
        for form, (name, _) in sections[section].entries().items():
            if form in taken and not (section == "pools" and form in POOLS):
                faults.add(name.refuse(f"{quote(name.word())} is already {taken[form]}. Choose another name."))
            taken[form] = f"in '{section}'"


def _values(option: Node) -> list[str]:
    if not option.items:
        raise option.expected("a list of values, with the default first")
    return [value.name() for value in option.items]


def _formulas(section: Node, faults: Faults, but: Collection[str] = ()) -> dict[str, Written]:
    for name, _ in section.entries().values():
        if not re.fullmatch(r"[^\W\d][\w -]*", name.word()):
            faults.add(name.refuse(f"{quote(name.word())} cannot be used in a formula. Use letters, digits and _."))
    return {name: items.written(each, faults) for name, each in section.named().items() if name not in but}


def _read_stats(rules: RuleSet, section: Node, faults: Faults) -> None:
    taken = {key(word) for word in (*SHEET_KEYS, *_FIGHTER_FIELDS)} - {"speed"}
    for name, entry in section.named().items():
        name = key(name) if key(name) in ("speed", "attacks") else name
        rules.stats[name] = Stat(name, 1)
        with faults:
            _read_stat(rules, name, entry.spelt_out("default"), taken, faults)
    if "speed" not in rules.stats:
        faults.add(section.refuse("'stats' needs 'speed', the squares of one move, such as 'speed: {default: 6}'."))
        rules.stats["speed"] = Stat("speed", 1)


def _read_stat(rules: RuleSet, name: str, entry: Node, taken: set[str], faults: Faults) -> None:
    given = faults.fields(entry, layout.STAT.keys)
    others = [each.name() for each in given.get("also", NOTHING).each()]
    for spelling in (name, *others):
        if key(spelling) in taken:
            raise entry.refuse(f"{quote(spelling)} is already a key of a sheet. Choose another name.")
        taken.add(key(spelling))
    rules.spellings |= dict.fromkeys(others, name)
    if "lists" in given:
        rules.lists[name] = given["lists"].choice(Vocabulary("property with a list of words,", rules.words))
        del rules.stats[name]
        return
    if "drained" in given and given["drained"].flag():
        if rules.drained or name in ("speed", "attacks"):
            raise given["drained"].refuse("only one stat can be drained, and not speed or attacks.")
        rules.drained = name
    rules.stats[name] = Stat(
        given["label"].name() if "label" in given else name.replace("_", " "),
        given["default"].whole() if "default" in given else 0,
        items.written(given["less"], faults) if "less" in given else None,
        "shown" in given and given["shown"].flag(),
    )


def _read_initiative(rules: RuleSet, section: Node, faults: Faults) -> None:
    given = faults.fields(section.spelt_out("value"), layout.INITIATIVE.keys)
    if "by" in given:
        rules.order = _chosen(rules, given["by"], "way to go", ORDERS)
    if "value" in given:
        rules.formulas["initiative"] = items.written(given["value"], faults)
    elif rules.order != BY_NOBODY:
        raise section.refuse(f"{section.under} needs 'value'.")
    rules.ties = [items.written(tie, faults) for tie in given.get("ties", NOTHING).each()]
    if "rolled" in given:
        rules.redrawn = _chosen(rules, given["rolled"], "time to roll", layout.INITIATIVE["rolled"].words) != "once"
    if rules.redrawn and rules.order in (BY_TICKS, BY_NOBODY):
        raise given["rolled"].refuse(f"with 'by: {rules.order}', no order is rolled each round. Take one of them out.")
    if rules.redrawn and len(rules.ties) > limits.TIES:
        raise given["ties"].refuse(f"an order that is rolled each round can have at most {limits.TIES} ties.")
    if rules.order == BY_TICKS:
        rules.round_ticks = given["round"].whole(1) if "round" in given else 10
    elif "round" in given:
        raise given["round"].refuse("'round' is a number of ticks, and needs 'by: ticks'.")


def _chosen(rules: RuleSet, node: Node, what: str, words: Sequence[str]) -> str:
    """One of the words, given as it is or by the name of an option."""
    in_force = {key(option): values[0] for option, values in rules.options.items()}
    return replace(node, text=in_force.get(key(node.word()), node.word())).choice(Vocabulary(what, words))


def _condition(rules: RuleSet, name: str, entry: Node, faults: Faults) -> ConditionRule:
    given = faults.fields(entry, layout.CONDITION.keys)
    counts = _chosen(rules, given["counts"], "thing to count", COUNTS) if "counts" in given else COUNTS[0]
    adds = items.read_adds(rules, given.get("adds", NOTHING), faults)
    adds, per_level = ((), adds) if name in rules.all_pools else (adds, ())
    conditional = None
    if "if" in given:
        if not adds or "initiative" in dict(adds):
            raise given["if"].refuse("a condition's 'if' needs 'adds', to anything but initiative, and no 'levels'.")
        conditional, adds = Boost(name, adds, when=items.written(given["if"], faults)), ()
    fatal = "fatal" in given and given["fatal"].flag()
    boost = triggers.doing(rules, Boost(name, adds, fatal), given, lasting=True, faults=faults)
    lasts = given["lasts"].whole(1) if "lasts" in given else 0
    after, forbids = (items.written(given[word], faults) if word in given else None for word in ("after", "forbids"))
    per_attack = "per_attack" in given and given["per_attack"].flag()
    attackable = "can be attacked" in given and given["can be attacked"].flag()
    timed, carried = Timed(boost, lasts, counts), "carried" not in given or given["carried"].flag()
    return ConditionRule(timed, after, per_attack, forbids, conditional, per_level, attackable, carried)


def _read_items(rules: RuleSet, sections: dict[str, Node], faults: Faults) -> None:
    rules.properties = _formulas(sections["properties"], faults, but=rules.words)
    for name, default in sections["properties"].named().items():
        if key(name) in map(key, (*items.ITEM_KEYS, "amount")):
            raise default.refuse(f"{quote(name)} is already a key of gear. Choose another name.")
    rules.properties["amount"] = items.NO_AMOUNT
    kinds = dict.fromkeys(UNOPPOSED, NOTHING)
    kinds |= {key(name) if key(name) in UNOPPOSED else name: each for name, each in sections["kinds"].named().items()}
    for name, entry in kinds.items():
        rules.kinds[name] = replace(items.plain(rules), kind=name)
        with faults:
            rules.kinds[name] = items.read_kind(rules, rules.kinds[name], entry, faults)
    rules.fists = items.plain(rules)
    with faults:
        rules.fists = items.read_entry(rules, "fists", sections["fists"], False, faults)
        if not rules.fists.is_weapon:
            raise sections["fists"].refuse("'fists' needs the 'kind' of an attack.")
    for table, word in ((rules.gear, "gear"), (rules.actions, "actions")):
        for name, entry in sections[word].named().items():
            with faults:
                table[name] = items.read_entry(rules, name, entry, word == "actions", faults)


def _read_strike(rules: RuleSet, strike: Node, faults: Faults) -> None:
    fixed = layout.STRIKE.table
    rules.strike = {key(name) if key(name) in fixed else name: each for name, each in _formulas(strike, faults).items()}
    for name, each in rules.strike.items():
        if key(name) in map(key, [*STRIKE_NAMES, *rules.options]):
            faults.add(Refused(f"{quote(name)} already means something in a strike. Choose another name.", each.where))
    if "damage" not in rules.strike and rules.has_hp:
        faults.add(strike.refuse("'strike' needs 'damage'."))
    if ("drain" in rules.strike) != bool(rules.drained):
        cause = "a 'drain' under 'strike' and a stat with 'drained: yes' go together. Give both or neither."
        faults.add(strike.refuse(cause))


def _read_results(rules: RuleSet, results: Node, faults: Faults) -> None:
    entries = results.named()
    if not 0 < len(entries) <= limits.ENTRIES:
        raise results.refuse(f"'results' needs from 1 to {limits.ENTRIES} entries, such as 'hit: {{lands: yes}}'.")
    for number, (name, entry) in enumerate(entries.items(), 1):
        rules.results.append(Result(name, name, None, True, True))
        with faults:
            given = faults.fields(entry, layout.RESULT.keys)
            if ("when" in given) == (number == len(entries)):
                raise entry.refuse("every result needs a 'when' except the last, which is what happens otherwise.")
            says = given["says"].name() if "says" in given else f"attacks ({name})"
            when = items.written(given["when"], faults) if "when" in given else None
            lands = given["lands"].choice(_LANDS) if "lands" in given else "no"
            rules.results[-1] = Result(
                name, says, when, lands == "yes", lands != "no", triggers.of_result(rules, name, given, faults)
            )


def _read_moves(rules: RuleSet, sections: dict[str, Node], faults: Faults) -> None:
    conditions = Vocabulary("condition", rules.conditions)
    if not sections["down"].empty:
        with faults:
            rules.down = rules.conditions[sections["down"].choice(conditions)].timed
    if not sections["aid"].empty:
        with faults:
            aid = sections["aid"].fields(layout.FILE["aid"].keys, "adds", "range")
            rules.aid_adds, rules.aid_range = aid["adds"].whole(1), aid["range"].whole(0)
    if not sections["flank"].empty:
        with faults:
            flank = sections["flank"].fields(layout.FILE["flank"].keys, "gives")
            rules.flank = rules.conditions[flank["gives"].choice(conditions)].timed
            if needs_ally := flank.get("needs_ally"):
                checks.check(items.written(needs_ally), OptionScope(rules), fixed=True)
                with located(needs_ally.where):
                    rules.flank_needs_ally = bool(Roller().roll(needs_ally.formula(), OptionScope(rules)).value)
