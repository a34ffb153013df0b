"""What the set-up page is told of a rule set, to make its fields from."""

from typing import Any

from affray.rules import layout
from affray.rules.answers import offered
from affray.rules.items import ITEM_KEYS, item_keys
from affray.rules.model import HEAL, LISTS, OF_A_CONDITION, UNOPPOSED, ConditionRule, RuleSet
from affray.web.setup.normal import hp_key, normal_tables

_OWN_FIELDS = ("name", "also", "kind", "reach", "range", "cost", "uses", "effect", "adds", "if")  # each has a control
_ITEMS = ("gear", "actions")


def described(rules: RuleSet) -> dict[str, Any]:
    source: Any = rules.source
    return {
        "about": rules.about,
        "options": rules.options,
        "stats": [{"key": name, "label": stat.label, "default": stat.default} for name, stat in rules.stats.items()],
        "kinds": [*(kind for kind in reversed(rules.kinds) if kind not in UNOPPOSED), *UNOPPOSED],
        "properties": dict.fromkeys(rules.properties, "") | source.get("properties", {}) | rules.words,
        "lists": {name: rules.words[of] for name, of in rules.lists.items()},
        "extras": [word for word in ITEM_KEYS if word not in _OWN_FIELDS],
        "addable": rules.addable.words,
        "pools": [_pool(rules, name) for name in rules.all_pools if name != "hp" or rules.has_hp],
        "hp_key": hp_key(rules),
        "needs_hp": rules.needs_hp,
        "reactions": list(offered(rules.all_triggers())),
        "states": rules.state_keys,
        "conditions": [name for name, each in rules.conditions.items() if _can_last(rules, each)],
        "levels": rules.pools_of(OF_A_CONDITION),
        "drained": rules.drained and rules.stats[rules.drained].label,
        "everyones": [name for name, each in rules.actions.items() if each.for_everyone],
        "further": rules.further_keys,
        "lasting": list(layout.LASTING),
        "sheet_keys": [hp_key(rules) if word == "hp" else word for word in rules.sheet_keys.words],
        "item_keys": item_keys(rules),
        "unfit": {word: {kind: _unfit(rules, word, kind) for kind in ("", *rules.kinds)} for word in _ITEMS},
        "tables": normal_tables(rules),
        **{word: list(getattr(rules, word)) for word in LISTS},
    }


def _can_last(rules: RuleSet, rule: ConditionRule) -> bool:
    return not rule.timed.lasts and not (rules.down and rule.timed.condition == rules.down.condition)


def _pool(rules: RuleSet, name: str) -> dict[str, Any]:
    pool = rules.all_pools[name]
    usual = pool.start or pool.most
    return {
        "key": name,
        "label": pool.label,
        "on_sheet": name in rules.sheet_pools and pool.shown,
        "offered": pool.shown or pool.part_of == OF_A_CONDITION,
        "usual": "" if name == "hp" and rules.needs_hp else usual.text if usual else "0",
    }


def _unfit(rules: RuleSet, listed_under: str, kind: str) -> list[str]:
    """The keys that the reader refuses on an item of this kind. One with no kind is only worn."""
    attack, gear = kind not in ("", *UNOPPOSED), listed_under == "gear"
    fits = dict.fromkeys(("reach", "range", "targets", "cost", "uses", "effect"), bool(kind))
    fits |= {"damage": attack, "attacks": attack, "offhand": attack and gear, "amount": kind == HEAL}
    further = dict.fromkeys([*layout.FURTHER_ITEM_KEYS, "on using"], bool(kind)) | {"followed by": attack}
    passive = (*layout.TRIGGERS.table.keys() - {"on using"}, *rules.properties, *rules.words)
    fits |= {word: fit for word, fit in further.items() if word not in passive}
    return [word for word, fit in (fits | {"adds": gear, "if": gear, "armor": gear}).items() if not fit]
