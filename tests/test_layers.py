import ast
import os
from importlib.util import resolve_name
from pathlib import Path

import pytest

import affray

PACKAGE = Path(affray.__file__).parent
# From the top down, as in docs/architecture.md.
LAYERS = [
    *"__main__ cli web post __init__ studies odds review table".split(),  # noqa: SIM905
    *"kernel program tactics engine native encounter rules files dice cache refusal words limits".split(),  # noqa: SIM905
]


def layer(module):
    part = [*module.split("."), ""][1]
    return part if part and ((PACKAGE / part).is_dir() or (PACKAGE / f"{part}.py").is_file()) else "__init__"


def imports(path):
    package = ".".join(path.relative_to(PACKAGE.parent).parts[:-1])
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def test_imports_point_only_down_the_layers():
    pairs = {
        (path.relative_to(PACKAGE).parts[0].removesuffix(".py"), layer(module), path.name)
        for path in PACKAGE.rglob("*.py")
        for module in imports(path)
        if module.split(".")[0] == "affray"
    }
    assert ("cli", "table", "fights.py") in pairs
    assert [pair for pair in pairs if LAYERS.index(pair[0]) > LAYERS.index(pair[1])] == []


FOR_OTHER_JOBS = {"llvmlite", "numpy", "fastapi", "prompt_toolkit", "python_calamine", "charset_normalizer"}
FOR_OTHER_JOBS |= {"affray.cli.studies", "affray.post"}


@pytest.mark.parametrize(("typed", "nor"), [("pass\n", {"affray.table.planning.preparing"}), ("pass\nauto\n", set())])
def test_play_from_a_pipe_by_hand_or_by_plain_imports_nothing_that_only_other_jobs_need(cli, typed, nor):
    done = cli("play", "crypt", "--tactic", "plain", stdin=typed, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert done.returncode == 0
    assert "affray.encounter.reader" in imported
    assert not imported & {*FOR_OTHER_JOBS, *nor}
