"""What the server makes of a request that comes twice, late, or after others have played."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor

PARTY = """
rules: opposed-d20
tactic: plain
sides:
  Party: [{name: Ana, hp: 90, initiative: 30}, {name: Bo, hp: 90, initiative: 5}]
  Guards: {name: Ogre, hp: 90, initiative: 20}
"""


def ticket(server, seconds=60):
    return server.get("ticket", seconds=seconds).json()


def sent(server, ticket, body, path="commands", key=None):
    return server.http.post(path, params={"key": key or server.gm, "ticket": ticket}, json=body)


def version(server):
    return server.get("fight").json()["version"]


def test_a_request_with_a_ticket_is_carried_out_once_and_in_time_or_never(serve, write):
    server = serve(write(PARTY))
    first = ticket(server)
    with ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(lambda _: sent(server, first, {"command": "attack Ogre"}), range(8)))
    assert (len({reply.text for reply in replies}), replies[0].status_code, version(server)) == (1, 200, 1)
    for key in (server.players, server.key_of("Bo"), "wrong"):  # the GM's answer is not theirs to read
        assert sent(server, first, {"command": "pass"}, key=key).status_code == 403

    posting = ticket(server)
    assert len({sent(server, posting, {}, "post").text for _ in range(2)}) == 1
    assert server.get("posts").json()["count"] == 1

    late = sent(server, ticket(server).rpartition("-")[0] + "-1", {"command": "pass"})
    assert (late.status_code, late.json()["done"]) == (410, False)
    for wrong in ("", "x", "\N{SUPERSCRIPT TWO}", first + "9" * 5000):
        assert sent(server, wrong, {"command": "pass"}).status_code == 422
    assert [server.get("ticket", seconds=each).status_code for each in (0, 1e9, "nan")] == [422] * 3
    assert sent(server, ticket(server), {"command": "x" * 1_000_001}).status_code == 413

    for _ in range(100):  # after which the first answer is no longer kept
        sent(server, ticket(server), {"command": ""})
    forgotten = sent(server, first, {"command": "attack Ogre"})
    assert (forgotten.status_code, forgotten.json()["done"], version(server)) == (410, None, 1)


def test_only_a_command_that_needs_no_turn_outlasts_what_others_have_played(serve, write):
    server = serve(write(PARTY))
    ana, bo = server.key_of("Ana"), server.key_of("Bo")
    server.do("adjust Ogre hp -1")
    for command in ("order Bo: attack Og", "say Bo: Hold the door!", "withdraw Bo"):
        assert [server.send(command, bo, version=0).status_code for _ in range(2)] == [200, 409]
        assert server.post("played", {"command": command, "version": 0}, bo).json() is True
        assert server.post("played", {"command": command, "version": 0}, ana).json() is False
    assert server.send("attack Ogre", ana, version=0).status_code == 409
    assert server.send("order Bo: pass", version=0).status_code == 409
    assert version(server) == 4


def test_port_0_is_the_last_one_if_that_is_free(serve):
    first = serve("tavern")
    first.stop()
    second = serve("tavern.fight")
    assert second.gm_link == first.gm_link
    assert "not free" not in second.stop()
    with socket.create_server(("127.0.0.1", first.port)):
        assert f"port {first.port}, which earlier links have, is not free" in serve("tavern").stop()


def test_each_link_is_told_its_fighters_name_and_only_its_own_sees_it_hidden(serve, write):
    server = serve(write(PARTY))
    keys = {name: server.key_of(name) for name in ("Ana", "Bo")}
    with server.stream(keys["Ana"]) as one, server.stream(keys["Bo"]) as other:
        ana, bo = (
            (json.loads(line.removeprefix("data: ")) for line in each.iter_lines() if '"fight"' in line)
            for each in (one, other)
        )

        def after(*commands):
            server.do(*commands)
            return next(ana), next(bo)

        own, others = after()
        assert (own.pop("you"), others.pop("you"), own) == ("Ana", "Bo", others)
        assert after("set Ana name Shade")[0]["you"] == "Shade"
        own, others = after("set Shade hidden yes")
        assert ("Shade" in own["fight"]["order"], "Shade" in str(others), "kept" in others) == (True, False, False)
        for path, query in (("fight", {}), ("log", {"before": 9})):
            assert ["Shade" in server.get(path, key, **query).text for key in keys.values()] == [True, False]
        assert ["kept" in each for each in after("adjust Bo hp -1")] == [True, True]
        assert ["kept" in each for each in after("openness totals")] == [False, False]
        assert after("remove Bo")[1]["you"] is None
