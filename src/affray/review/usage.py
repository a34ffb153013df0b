"""Which of a rule set's names can ever bear on a fight."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from affray.dice.formula import Formula, Is, Lookup, Name
from affray.files.node import Node
from affray.review.report import Report
from affray.rules import layout
from affray.rules.checks import step_scope
from affray.rules.model import OF_A_CONDITION, POOLS, Item, RuleSet, Sheet, Written
from affray.rules.script import Step, Trigger, steps_of
from affray.words import key, quote

Thing = tuple[str, str]  # whose name it is ("strike", "item", "table", or "" for a fighter's or an option), and its key
_SECTIONS = {
    "options": ("", "option"),
    "stats": ("", "stat"),
    "formulas": ("", "formula"),
    "tables": ("table", "table"),
    "strike": ("strike", "value"),
    "properties": ("item", "property"),
    "pools": ("", "pool"),
    "turn": ("", "pool"),
    "conditions": ("", "condition"),
}
_ADVICE = {
    "stat": "Use it in a formula, mark it 'shown: yes', or remove it.",
    "pool": "Use it in a cost or a formula, mark it 'absorbs: yes', or remove it.",
    "condition": "Give it 'adds' or a trigger, use it in a formula, or remove it.",
}


def used(rules: RuleSet, sheets: Iterable[Sheet]) -> set[Thing]:
    """All that can be reached from what the engine itself asks for. Sheets count, since their gear has formulas."""
    sheets = set(sheets)
    leads: dict[Thing | None, set[Thing]] = defaultdict(set)

    def note(thing: Thing | None, formulas: Iterable[Written | None], owner: str = "") -> None:
        leads[thing].update(named for each in formulas if each for named in _named(rules, each.formula, owner))

    for spelling, name in rules.spellings.items():
        leads["", key(spelling)].add(("", key(name)))
    for name, of in rules.lists.items():
        leads["", key(name)].add(("item", key(of)))
    for name, stat in rules.stats.items():
        note(("", key(name)), [stat.less])
    for name, written in rules.formulas.items():
        note(("", key(name)), [written])
    for name, written in rules.strike.items():
        note(("strike", key(name)), [written], "strike")
    for item in all_items(rules, sheets):
        for name, written in item.properties.items():
            note(("item", key(name)), [written])
        note(None, (item.needs, item.wanted))
        leads[None].update(("", key(pool)) for pool in item.cost)
    for name, pool in rules.all_pools.items():
        note(("", key(name)), (pool.most, pool.start))
        leads["", key(f"max_{name}")].add(("", key(name)))
        leads[None].update([("", key(name))] * (pool.absorbs or name in POOLS))
    for cost in rules.costs.values():
        note(None, cost.values())
        leads[None].update(("", key(pool)) for pool in cost)
    for step in all_steps(rules, sheets):
        leads[None].update(_of_a_step(rules, step))
    for answer in (each for sheet in sheets for each in sheet.answers.values()):
        note(None, [answer])
        note(None, [answer], "strike")
    leads[None].update(("", key(name)) for name in rules.conditions if _does_something(rules, name))
    note(None, (*rules.ifs(), *(test for sheet in sheets for test in sheet.ifs())))
    note(None, rules.result_tests(), "strike")
    note(None, (*rules.ties, *rules.condition_tests(), *rules.rest_formulas(), rules.skipped_if))

    shown = [key(name) for name, stat in rules.stats.items() if stat.shown]
    found = {("", name) for name in ("initiative", "speed", "attacks", key(rules.drained), *shown)}
    found |= {("item", "amount"), *(("strike", name) for name in layout.STRIKE.table), *leads[None]}
    waiting = list(found)
    while waiting:
        new = leads[waiting.pop()] - found
        found |= new
        waiting += new
    return found


def all_items(rules: RuleSet, sheets: Iterable[Sheet]) -> list[Item]:
    return [*rules.all_items(), *(item for sheet in sheets for item in (*sheet.gear, *sheet.usable))]


def all_triggers(rules: RuleSet, sheets: Iterable[Sheet]) -> list[Trigger]:
    return list(dict.fromkeys([*rules.all_triggers(), *(each for sheet in sheets for each in sheet.triggers)]))


def all_steps(rules: RuleSet, sheets: Iterable[Sheet]) -> list[Step]:
    return list(steps_of(all_triggers(rules, sheets)))


def turn_cost(rules: RuleSet, item: Item) -> dict[str, Written]:
    """What `turn` says that it costs."""
    return rules.costs.get(item.kind, rules.costs.get("attack" if item.is_attack else "other", {}))


def gives(rules: RuleSet, step: Step) -> bool:
    """Whether it can start the condition that it names."""
    return step.verb in ("get", "gain", "set", "fill") and step.what in rules.conditions


def _of_a_step(rules: RuleSet, step: Step) -> Iterator[Thing]:
    """To change a pool is no use of it, but to pay with it is."""
    yield from (("", key(pool)) for option in step.options for pool, _ in option.cost)
    values = step_scope(rules, step.context).values()
    for written in filter(None, (*step.formulas, step.whom and step.whom.test)):
        for owner, name in _named(rules, written.formula, "step"):
            yield ("strike" if name in values else "") if owner == "step" else owner, name


def _does_something(rules: RuleSet, name: str) -> bool:
    """One that the engine gives by itself is at least a mark for the GM."""
    rule = rules.conditions[name]
    boost, is_given = rule.timed.condition, rule.after or rule.timed in (rules.down, rules.flank)
    acts = boost.adds or boost.fatal or boost.does or rule.conditional or rule.per_level or rule.forbids
    return bool(acts or is_given or (rule.timed.lasts and name not in rules.pools_of(OF_A_CONDITION)))


def _named(rules: RuleSet, formula: Formula, owner: str) -> Iterator[Thing]:
    for part in rules.walk(formula):
        if isinstance(part, Lookup):
            yield "table", key(part.name)
        for name in (part.name, part.word) if isinstance(part, Is) else (part,):
            if isinstance(name, Name):
                *before, last = name.path
                if before:
                    yield "item" if before[-1] in ("weapon", "item") else "", last
                else:
                    yield "" if isinstance(part, Is) else owner, last


def check(whole: Node, rules: RuleSet, sheets: Iterable[Sheet], report: Report) -> None:
    found = used(rules, sheets)
    # Three keys can name an option outside any formula that the rule set keeps.
    conditions = whole.get("conditions").named().values()
    choices = [whole.get("initiative").get("by"), *(each.get("counts") for each in conditions)]
    found |= {("", key(each.text or "")) for each in choices}
    if not (needs_ally := whole.get("flank").get("needs_ally")).empty:
        found.update(_named(rules, needs_ally.formula(), ""))
    for section, (owner, what) in _SECTIONS.items():
        listed = whole.get(section).get("has") if section == "turn" else whole.get(section)
        for form, (name, _) in listed.entries().items():
            if (owner, form) not in found:
                advice = _ADVICE.get(what, "Use it in a formula, or remove it.")
                report.warn("unused", name.where, f"the {what} {quote(name.word())} bears on nothing. {advice}")
