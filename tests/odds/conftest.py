import pytest

from affray.kernel import machine
from affray.native.library import Library

_CHECKED = Library(machine.ENTRIES, machine.SOURCES, checked=True)
_RULES = """
name: tiny
stats: {speed: {default: 0}, attacks: {default: 1}}
initiative: {value: 1}
properties: {damage: 0}
kinds: {melee: {reach: 1}, ranged: {}}
fists: {kind: melee}
strike: {damage: weapon.damage}
results: {hit: {says: hits, lands: yes}}
"""


@pytest.fixture
def checked(monkeypatch):
    """Has compiled code check every index."""
    monkeypatch.setattr(machine, "LIBRARY", _CHECKED)
    return _CHECKED


@pytest.fixture
def duel(write):
    """Ana against Bo, with Ana first, under rules in which every strike hits and nobody moves unless given a speed."""

    def duel(ana, bo, more="", rules=""):
        write(_RULES, "tiny.yaml")
        write(f"extends: tiny.yaml\n{rules}", "house.yaml")
        sides = f"A: [{{name: Ana, initiative: 2, {ana}}}], B: [{{name: Bo, initiative: 1, {bo}}}]"
        return write(f"rules: house.yaml\n{more}\nsides: {{{sides}}}")

    return duel
