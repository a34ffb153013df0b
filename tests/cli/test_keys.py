import pytest
from typer.testing import CliRunner

from affray.cli import application
from affray.rules import layout


def listed(*section):
    done = CliRunner().invoke(application(), ["rules", "keys", *section], catch_exceptions=False)
    return done.output


@pytest.mark.parametrize(("section", "shape"), [("file", layout.FILE), ("pools", layout.POOL), ("Step", layout.STEP)])
def test_a_section_lists_each_of_its_keys_with_its_meaning(section, shape):
    text = listed(section)
    words = " ".join(text.split())
    assert all(f"\n{word} " in text and each.about in words for word, each in shape.table.items())
    assert text in listed() != text


def test_the_keys_are_plain_text():
    assert not [mark for mark in (" | ", "`", "#") if mark in listed()]


def test_an_unknown_section_is_refused_with_those_that_there_are(cli):
    done = cli("rules", "keys", "x")
    assert (done.returncode, done.stdout) == (2, "")
    assert "unknown section 'x'. Choose from file, stat," in done.stderr
