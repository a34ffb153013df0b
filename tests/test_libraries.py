"""What is imported is declared, and a library that was installed badly is no riddle."""

import ast
import os
import re
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
NEEDED = [*PROJECT["project"]["dependencies"], *PROJECT["project"]["optional-dependencies"]["dask"]]
DEVELOPING = [*NEEDED, *PROJECT["dependency-groups"]["dev"]]
CURE = "lark-parser, an old release of it that d20 installs. To mend it, run: pip install --force-reinstall lark\n"


def package(requirement):
    return re.sub(r"[-_.]+", "-", re.match(r"[\w.-]+", requirement)[0]).lower()


def imported(path):
    """But for what a script declares in its own header, to be run in an environment of its own."""
    text = path.read_text(encoding="utf-8")
    own = re.findall(r'"([\w-]+)[^"]*"', "".join(re.findall(r"(?m)^# dependencies = .*", text)))
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Import | ast.ImportFrom) and not getattr(node, "level", 0):
            names = [node.module] if isinstance(node, ast.ImportFrom) else [alias.name for alias in node.names]
            yield from {name.partition(".")[0] for name in names} - set(own)


@pytest.mark.parametrize(("folder", "declared"), [("src", NEEDED), ("tests", DEVELOPING), ("bench", DEVELOPING)])
def test_every_package_that_is_imported_is_declared(folder, declared):
    files, providers = list((ROOT / folder).rglob("*.py")), packages_distributions()
    ours = {"affray", *(path.stem for path in files if folder != "src")}
    modules = {module for path in files for module in imported(path)}
    packages = set(map(package, declared))
    outside = modules - ours - sys.stdlib_module_names
    assert modules
    assert {each for each in outside if packages.isdisjoint(map(package, providers.get(each, [])))} == set()


@pytest.fixture
def shadowed(tmp_path):
    """The environment of a Python that finds this module before any that is installed."""

    def shadowed(name, text):
        (path := tmp_path / "shadow" / name).parent.mkdir(parents=True)
        path.write_text(text)
        return os.environ | {"PYTHONPATH": str(tmp_path / "shadow")}

    return shadowed


OLD_LARK = "__version__ = '0.9.0'\nLark = Transformer = UnexpectedInput = v_args = None"


@pytest.mark.parametrize("lark", [OLD_LARK, ""], ids=["overwritten", "deleted with lark-parser"])
def test_a_broken_lark_is_named_with_its_cure_by_the_command_and_by_import(shadowed, lark):
    env = shadowed("lark/__init__.py", lark)

    def run(*command):
        return subprocess.run(command, env=env, capture_output=True, text=True, timeout=300)

    for command in ([sys.executable, "-m", "affray"], [Path(sys.executable).with_name("affray")]):
        done = run(*command, "play", "--auto")
        assert (done.returncode, done.stderr.count("\n"), done.stderr.endswith(CURE)) == (2, 1, True)
    catching = "try: import affray\nexcept ImportError as error: print(error)"
    assert run(sys.executable, "-c", catching).stdout.endswith(CURE)


def test_pyyaml_without_libyaml_plays_the_same_fight_and_names_the_same_line(cli, shadowed, write):
    env = shadowed("sitecustomize.py", "import sys\nsys.modules['yaml._yaml'] = None")
    check = subprocess.run([sys.executable, "-c", "import yaml; assert not yaml.__with_libyaml__"], env=env)
    assert check.returncode == 0
    play = "play", "crypt", "--auto", "--seed", 1
    assert cli(*play, env=env).stdout == cli(*play).stdout != ""
    assert "line 3: this line is indented with a tab" in cli("play", write("rules: a\nsides:\n\tA: b"), env=env).stderr
