"""Runs the fenced blocks of each page, in order and in one empty folder. worked/ has examples too long for the manual.

```yaml NAME    is written to the file NAME, and must load as an encounter or a rule file
```console      each `$ command` runs in bash, and must print what follows it; `...` stands for anything
```pycon        is a doctest, whose names last to the end of the page
```text NAME    is written to the file NAME, faults and all
```sh, ```text  are not run
"""

import doctest
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import affray
from affray.cli import application
from affray.cli.help import SCREEN_COMMANDS
from affray.encounter.reader import _KEYS as ENCOUNTER_KEYS
from affray.files.node import Node
from affray.rules.model import SHEET_KEYS
from affray.rules.reader import load_rules
from affray.rules.sources import built_in
from affray.table.commands import COMMANDS

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
WORKED = sorted(ROOT.glob("tests/worked/*.md"))
BLOCK = re.compile(r"^```(\w*) *(\S*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ ([^\n]*<<EOF\n.*?^EOF|[^\n]*)\n(.*?)(?=^\$ |\Z)", re.MULTILINE | re.DOTALL)


def text(page):
    return (ROOT / page).read_text(encoding="utf-8")


def shell(command):
    script = f'affray() {{ {shlex.quote(sys.executable)} -m affray "$@"; }}\nexec 2>&1\n{command}'
    env = {name: value for name, value in os.environ.items() if name != "FORCE_COLOR"} | {"PYTHONUTF8": "1"}
    done = subprocess.run(["bash", "-c", script], input="", capture_output=True, encoding="utf-8", env=env, timeout=300)
    return done.stdout


def run_yaml(name, body, names):
    assert name, f"give this block a file name:\n{body}"
    Path(name).write_text(body, encoding="utf-8")
    affray.load(name) if re.search(r"(?m)^sides:", body) else load_rules(Node(text=name), Path())


def run_text(name, body, names):
    if name:
        Path(name).write_text(body, encoding="utf-8")


def run_console(name, body, names):
    assert body.startswith("$ ")
    for command, shown in COMMAND.findall(body):
        printed = shell(command)
        if not doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS):
            assert printed == shown, command


def run_pycon(name, body, names):
    test, report = doctest.DocTestParser().get_doctest(body, names, name, None, 0), []
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test, out=report.append, clear_globs=False)
    assert tried
    assert not failed, "".join(report)
    names.update(test.globs)


RUNNERS = {"yaml": run_yaml, "text": run_text, "console": run_console, "pycon": run_pycon}


@pytest.mark.parametrize(
    "page", [page for page in PAGES + WORKED if BLOCK.search(text(page))], ids=lambda page: str(page.relative_to(ROOT))
)
def test_the_examples_on_a_page_do_what_it_shows(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for language, name, body in BLOCK.findall(text(page)):
        assert language in (*RUNNERS, "sh")
        if language in RUNNERS:
            RUNNERS[language](name, body, names)


def test_the_page_on_playing_shows_every_command():
    shown = {code.split()[0] for code in re.findall(r"`(.+?)`", BLOCK.sub("", text("docs/playing.md")))}
    assert {*COMMANDS, *SCREEN_COMMANDS} - shown == set()


def test_the_page_on_encounters_names_every_key_of_an_encounter_and_of_a_sheet():
    rules = load_rules(Node(text="luck-d5"), Path())
    keys = {*ENCOUNTER_KEYS.words, *SHEET_KEYS, *rules.further_keys}
    assert [key for key in keys if f"`{key}`" not in text("docs/encounters.md")] == []


def test_every_subcommand_is_in_the_docs():
    app = application()
    words = [each.name or each.callback.__name__ for each in (*app.registered_commands, *app.registered_groups)]
    assert [word for word in words if f"affray {word}" not in "".join(map(text, PAGES))] == []


def test_the_readme_links_to_every_page_and_every_link_leads_to_a_file():
    links = {page: re.findall(r"\]\((?!http)([^)#]+)", text(page)) for page in PAGES}
    assert set(PAGES[1:]) <= {ROOT / link for link in links[PAGES[0]]}
    assert [link for page in PAGES for link in links[page] if not (page.parent / link).exists()] == []


def test_every_link_to_a_heading_finds_it():
    def headings(page):
        found = re.findall(r"(?m)^#+ (.+)", BLOCK.sub("", text(page)))
        return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in found}

    links = [(page, *link) for page in PAGES for link in re.findall(r"\]\((?!http)([^)#]*)#([^)]+)", text(page))]
    assert [(file, to) for page, file, to in links if to not in headings(page.parent / (file or page.name))] == []


def test_the_page_on_architecture_names_every_folder():
    folders = {each.parent.name for each in (ROOT / "src/affray").glob("*/**/__init__.py")}
    assert [name for name in folders if f"`{name}/`" not in text("docs/architecture.md")] == []


def test_every_built_in_rule_set_has_a_page_or_a_row_with_an_example_of_its_own():
    rows = dict(re.findall(r"(?m)^\| `(.+?)` .*`affray play (.+?)`", text("docs/other-rule-sets.md")))
    assert {name for name in built_in() if not (ROOT / f"docs/{name}.md").exists()} == set(rows)
    assert [affray.load(example).show()["rules"] for example in rows.values()] == list(rows)


def test_the_manual_is_at_most_2400_lines():
    assert sum(len(text(page).splitlines()) for page in ROOT.glob("docs/*.md")) <= 2400
