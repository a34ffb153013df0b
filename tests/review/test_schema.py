import json
import re
from pathlib import Path

import pytest
from jsonschema import Draft7Validator
from ruamel.yaml import YAML

from affray.review import review
from affray.rules import starter
from affray.rules.schema import schema_text
from affray.rules.sources import built_in

SCHEMA = json.loads(schema_text())
DOCS = "".join(page.read_text(encoding="utf-8") for page in sorted(Path(__file__).parents[2].glob("docs/*.md")))
BLOCKS = re.findall(r"(?ms)^```(?:yaml|text) (\S+\.yaml)\n(.*?)^```$", DOCS)
FILES = [(name, body) for name, body in BLOCKS if not re.search(r"(?m)^(rules:|day:|- )", body)]
FILES += [(name, path.read_text(encoding="utf-8")) for name, path in built_in().items()]


def complaints(text):
    """As an editor would see it, by YAML 1.2."""
    return [error.message for error in Draft7Validator(SCHEMA).iter_errors(YAML(typ="safe", pure=True).load(text))]


def test_the_schema_is_draft_7_and_explains_every_key():
    Draft7Validator.check_schema(SCHEMA)
    waiting = [SCHEMA]
    while waiting:
        schema = waiting.pop()
        named = schema.get("properties", {})
        assert [word for word, each in named.items() if not each.get("description")] == []
        waiting += [*named.values(), *filter(None, map(schema.get, ("items", "additionalProperties")))]


@pytest.mark.parametrize("text", [body for _, body in FILES], ids=[name for name, _ in FILES])
def test_every_built_in_and_documented_rule_file_fits_the_schema(text):
    assert complaints(text) == []


@pytest.mark.parametrize("base", [None, *built_in()])
def test_a_new_file_is_clean_and_fits_the_schema_that_it_names(tmp_path, base):
    file = tmp_path / "mine.yaml"
    starter.start(file, base)
    text = file.read_text(encoding="utf-8")
    named = re.match(r"# yaml-language-server: \$schema=(\S+)\n", text)[1]
    assert json.loads((tmp_path / named).read_text()) == SCHEMA
    assert complaints(text) == complaints(re.sub(r"(?m)^  # ", "  ", text)) == []
    report = review(str(file))
    assert (report.findings, report.passed) == ([], base is None)


def test_a_schema_that_is_there_already_is_left_alone(write):
    mine = write("mine", "affray-rules.schema.json")
    starter.start(mine.with_name("new.yaml"), None)
    assert mine.read_text() == "mine"


@pytest.mark.parametrize(
    "slip",
    [
        "stast: {}",
        "stats: {luck: {lable: Luck}}",
        "stats: {luck: {default: lots}}",
        "initiative: {tie: dex}",
        "results: {hit: {land: yes}}",
        "results: {hit: {lands: maybe}}",
        "conditions: {dazed: {last: 1}}",
        "conditions: {dazed: {fatal: perhaps}}",
        "flank: {give: flanked}",
        "gear: {wand: {kind: magic, cost: {mp: lots}}}",
        "pools: {grit: {most: 3}}",
        "turn: {hsa: {actions: 2}}",
        "reactions: {parry: {on: being hit, tehn: damage falls by 1}}",
        "conditions: {dazed: {at turn edn: end}}",
        "examples: {one: {sides: {}, step: []}}",
    ],
)
def test_the_schema_and_the_reader_both_object_to_a_slip(check, slip):
    assert complaints(f"extends: opposed-d20\n{slip}")
    assert not check(slip)["ok"]


def test_a_file_that_extends_nothing_needs_the_required_sections():
    assert "'strike' is a required property" in complaints("name: bare")


def test_the_command_prints_the_schema(cli):
    assert json.loads(cli("rules", "schema").stdout) == SCHEMA
