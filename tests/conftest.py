import os
import subprocess
import sys
from textwrap import dedent

import pytest

import affray
from affray.kernel import machine


def pytest_configure(config):
    """Where bytecode may not be written beside the source, each process that a test starts would compile it all."""
    if hasattr(config, "cache") and os.environ.pop("PYTHONDONTWRITEBYTECODE", None):
        os.environ["PYTHONPYCACHEPREFIX"] = str(config.cache.mkdir("bytecode"))


@pytest.fixture(autouse=True, scope="session")
def compiled():
    """Compiles before any test starts a process that would do so again, and say so."""
    machine.LIBRARY.without(machine.SCRIPTED).load()
    machine.LIBRARY.load()


@pytest.fixture
def write(tmp_path):
    """Writes a file into the test's own folder, and gives its path."""

    def write(text, name="encounter.yaml"):
        path = tmp_path / name
        path.write_bytes(text if isinstance(text, bytes) else dedent(text).encode())
        return path

    return write


@pytest.fixture
def play(write):
    """Starts a fight from an encounter's text, and gives it some commands."""

    def play(encounter, *commands, seed=1, **more):
        fight = affray.load(write(encounter), seed=seed, **more)
        for command in commands:
            fight.do(command)
        return fight

    return play


@pytest.fixture
def cli(tmp_path):
    """Runs the command line in the test's own folder, as a pipe would."""

    def cli(*arguments, stdin="", **more):
        flags = ["-B"] * ("preexec_fn" in more)  # under a limit on files' sizes, Python would leave bytecode cut short
        command = [sys.executable, *flags, "-m", "affray", *map(str, arguments)]
        return subprocess.run(
            command, input=stdin, capture_output=True, encoding="utf-8", cwd=tmp_path, timeout=300, **more
        )

    return cli
