"""Chromium and a real server, with a poor connection between them."""

import pytest
from browsing import aim, button, row
from playwright.sync_api import expect
from proxy import DOWN, UP, Proxy

DUEL = """
rules: opposed-d20
tactic: plain
sides:
  Party: {name: Ana, hp: 900, initiative: 30, gear: {name: sword, kind: melee, damage: 1}}
  Guards: {name: Ogre, hp: 900, initiative: 10}
"""
COMMAND = b"POST /api/commands"


@pytest.fixture
def through(visit):
    """Opens a link through a proxy, and gives the page and the proxy."""
    opened = []

    def through(server, link, **more):
        proxy = Proxy(server.port)
        opened.append((visit(proxy.link(link), **more), proxy))
        return opened[-1]

    yield through
    for page, proxy in opened:
        page.close()
        proxy.close()
        page.errors[:] = [each for each in page.errors if "net::ERR" not in each and "status of 410" not in each]


@pytest.fixture
def duel(serve, write, through):
    server = serve(write(DUEL))
    phone, proxy = through(server, server.link_of("Ana"), phone=True)
    expect(phone.get_by_role("group", name="Target")).to_be_visible()
    return server, phone, proxy


def version(server):
    return server.get("fight").json()["version"]


def attack(phone):
    aim(phone, "Your turn", "Ogre")
    button(phone, "Attack Ogre").click()


def test_a_short_cut_loses_neither_the_aim_nor_a_tap_and_a_lost_answer_plays_nothing_twice(duel):
    server, phone, proxy = duel
    proxy.refuse()
    expect(phone.get_by_role("alert")).to_contain_text("The connection is lost")
    aim(phone, "Your turn", "Ogre")
    proxy.mend()
    expect(button(phone, "Attack Ogre")).to_be_visible()
    expect(phone.get_by_role("alert")).to_have_count(0)

    proxy.refuse()
    button(phone, "Attack Ogre").click()
    expect(phone.get_by_role("alert")).to_contain_text("Sending")
    proxy.mend()
    expect(phone.get_by_role("heading", name="Ogre\u2019s turn")).to_be_visible()
    server.do("pass")

    proxy.silence(DOWN, at=COMMAND)
    attack(phone)
    expect(phone.get_by_text("Sending")).to_be_visible()
    proxy.wait_for(DOWN, b'"goes_on"', 2)
    proxy.refuse()
    proxy.mend()
    expect(phone.get_by_role("heading", name="Ogre\u2019s turn")).to_be_visible()
    expect(phone.locator(".offline")).to_have_count(0)
    expect(phone.get_by_role("alert")).to_have_count(0)
    assert (version(server), proxy.count(UP, COMMAND) > 2) == (3, True)


def test_a_command_that_is_held_up_in_silence_is_given_up_and_never_played_late(duel):
    server, phone, proxy = duel
    phone.clock.set_fixed_time("2050-01-01")
    proxy.silence(UP, DOWN, at=COMMAND)
    attack(phone)
    expect(phone.get_by_role("alert")).to_contain_text("The connection is lost")
    expect(phone.get_by_role("alert")).to_contain_text("it will never be done")
    assert set(proxy.deliver(COMMAND)) == {410}
    proxy.mend()
    expect(phone.get_by_role("alert")).to_contain_text("was not played, and will not be")
    assert version(server) == 0
    button(phone, "Attack Ogre").click()
    expect(phone.get_by_role("heading", name="Ogre\u2019s turn")).to_be_visible()
    expect(phone.get_by_role("alert")).to_have_count(0)
    assert version(server) == 1


def test_a_tap_that_cannot_get_through_is_given_up_although_the_table_is_still_heard(duel):
    server, phone, proxy = duel
    aim(phone, "Your turn", "Ogre")
    expect(button(phone, "Attack Ogre")).to_be_visible()
    proxy.silence(UP)
    button(phone, "Attack Ogre").click()
    expect(phone.get_by_role("alert")).to_contain_text("The connection is lost")
    expect(phone.get_by_role("alert")).to_contain_text("was not played")
    proxy.mend()
    expect(phone.get_by_role("alert")).not_to_contain_text("The connection is lost")
    assert (version(server), proxy.count(UP, COMMAND)) == (0, 0)


@pytest.mark.parametrize(("lost", "played"), [(UP, False), (DOWN, True)])
def test_after_a_kill_the_same_link_goes_on_and_says_whether_its_command_was_played(
    duel, serve, tmp_path, lost, played
):
    server, phone, proxy = duel
    proxy.silence(lost, at=COMMAND)
    attack(phone)
    expect(phone.get_by_text("Sending")).to_be_visible()
    proxy.wait_for(*((DOWN, b'"goes_on"') if played else (UP, COMMAND)))
    server.kill()
    proxy.refuse()
    server = serve(tmp_path / "encounter.yaml")
    server.do("adjust Ana hp -1")
    proxy.mend()
    expect(phone.get_by_role("alert")).to_contain_text("was played." if played else "was not played")
    expect(row(phone, "Ana")).to_contain_text("899/900")
    assert version(server) == 1 + played


def test_a_fight_is_started_once_although_the_answer_is_lost(serve, through, tmp_path):
    server = serve()
    page, proxy = through(server, server.gm_link)
    proxy.silence(DOWN, at=b"POST /api/setup/start")
    button(page, "Start the fight").click()
    expect(page.get_by_text("Sending")).to_be_visible()
    proxy.wait_for(DOWN, b'.fight"}')
    proxy.refuse()
    proxy.mend()
    expect(page.get_by_role("region", name="Turn")).to_be_visible()
    assert (len(list(tmp_path.glob("*.fight"))), proxy.count(UP, b"POST /api/setup/start") > 1) == (1, True)
