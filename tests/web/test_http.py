import json
import signal
import socket
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

import affray


def messages(response, wanted="fight"):
    lines = response.iter_lines()
    return (json.loads(next(lines).removeprefix("data: ")) for line in lines if line == f"event: {wanted}")


def test_the_gm_gets_the_json_of_show_and_plays_on_the_same_save(serve, tmp_path):
    server = serve("tavern")
    assert server.send("attack Voradiel dice 3 2").json()["events"][0]["damage"] == 4
    assert server.get("fight").json() == affray.load(tmp_path / "tavern.fight").show()


def test_each_key_may_do_only_what_it_is_for(serve):
    server = serve("tavern")
    forged = server.key_of("Theordin").replace(b"Theordin".hex(), b"Voradiel".hex())
    for key in ("", "wrong", "é.zz", server.gm[:-1], server.gm + ".", forged):
        assert [server.get(path, key).status_code for path in ("fight", "stream", "seat")] == [403] * 3
        assert server.post("commands", "not even an order", key).status_code == 403
    assert server.send("pass", server.players).status_code == 403
    for key in (server.players, server.key_of("Theordin")):
        assert {server.get(path, key).status_code for path in ("links", "qr", "words", "setup")} == {403}
        assert {server.get(f"setup/{path}", key).status_code for path in ("own", "rules", "open", "copies")} == {403}
        for path in ("draft", "read", "check", "odds", "start", "rules", "keep", "carry", "creature", "creatures"):
            assert server.post(f"setup/{path}", {}, key).status_code == 403
    assert server.get("fight").json()["version"] == 0


def test_a_players_link_acts_for_its_fighter_alone_with_no_dice_or_adjustments(serve):
    server = serve("tower")
    orla, hale = server.key_of("Orla"), server.key_of("Hale")
    while server.get("fight").json()["turn"] != "Orla":
        server.do("pass")
    assert server.send("pass", hale).status_code == 403
    for more in ("dice 20", "dice 99", "dice 20 1 1 1", "+5", "and advantage"):
        assert server.send(f"attack Elem with frost {more}", orla).status_code == 403
    for command in ("undo", "set Orla hp 99", "sheet Elemental", "odds Elemental", "auto", "log", "roll 1d6"):
        assert server.send(command, orla).status_code == 403
    strikes = server.send('attack Elem, "Cultist 1" and cultist 2 with fire', orla).json()["events"][:1]
    assert [(each["attacker"], each["target"]) for each in strikes] == [("Orla", "Elemental")]
    assert server.send("pass", orla).status_code == 403


def test_eight_copies_of_one_click_make_one_attack(serve):
    server = serve("tavern")
    with ThreadPoolExecutor(8) as pool:
        statuses = sorted(pool.map(lambda _: server.send("auto", version=0).status_code, range(8)))
    assert statuses == [200, *[409] * 7]
    assert [event["type"] for event in server.get("fight").json()["events"]].count("strike") == 1


def test_bad_input_gets_a_message_and_changes_nothing(serve):
    server = serve("tavern")
    assert "Did you mean 'attack'" in server.send("atack Voradiel").json()["detail"]
    bodies = [b"", b"\xff", b"[]", b'{"command": 5}', b'{"command": "\\ud800"}', b"[" * 100_000]
    bodies += [json.dumps({"command": text}).encode() for text in ("a\nb", "x" * 20_000, "attack \0")]
    for path in ("commands", "spell", "setup/draft", "setup/read", "setup/check", "setup/start"):
        for body in bodies:
            reply = server.http.post(path, params={"key": server.gm}, content=body)
            assert (reply.status_code, type(reply.json()["detail"])) == (422, str)
    assert server.get("log", before="soon").status_code == 422
    assert server.get("log", before=-5).json()["log"] == []
    assert server.get("qr", fighter="\U0001f409" * 110).status_code == 200
    assert server.get("fight").json()["version"] == 0


def test_a_body_past_1_mb_is_refused_however_it_is_sent(serve):
    server = serve("tavern")
    body = json.dumps({"command": "pass", "padding": "x" * 1_000_000}).encode()
    for content in (body, iter([body[:9], body[9:]])):
        assert server.http.post("commands", params={"key": server.gm}, content=content).status_code == 413


def test_other_sites_are_kept_out(serve):
    server = serve("tavern")
    assert server.gm_link.startswith("http://127.0.0.1:")
    assert server.post("commands", {"command": "pass"}, headers={"Origin": "http://other.test"}).status_code == 403
    assert server.post("commands", {"command": "pass"}, headers={"Host": "rebound.test"}).status_code == 400
    headers = server.http.get(server.gm_link).headers
    assert headers["referrer-policy"] == "no-referrer"
    assert headers["content-security-policy"].startswith("default-src 'none'; script-src 'self'; style-src 'self';")
    for path in ("/tavern.fight", "/.affray-table", "/.affray-draft", "/static/..%2fkeys.py", "/static/%00"):
        assert server.http.get(f"http://127.0.0.1:{server.port}{path}").status_code == 404
    said = server.stop()
    assert "--host 0.0.0.0" in said
    assert server.gm not in said


def test_keys_and_the_fight_survive_a_kill_but_not_new_keys(serve, tmp_path):
    first = serve("tavern")
    first.do("attack Voradiel dice 3 2")
    before, theordin = first.get("fight").json(), first.key_of("Theordin")
    first.process.kill()
    first.process.communicate(timeout=60)
    second = serve("tavern")
    assert (second.gm, second.players, second.key_of("Theordin")) == (first.gm, first.players, theordin)
    assert second.get("fight").json() == before
    assert stat.S_IMODE((tmp_path / ".affray-table").stat().st_mode) == 0o600
    third = serve("tavern.fight", "--new-keys")
    assert (third.get("fight", first.gm).status_code, third.get("fight").json()) == (403, before)


def test_ctrl_c_stops_the_table_cleanly_with_a_page_open_and_a_request_under_way(serve):
    server = serve("tavern")
    with server.stream(server.gm) as response, socket.create_connection(("127.0.0.1", server.port)) as stalled:
        head = f"POST /api/commands?key={server.gm} HTTP/1.1", "Host: 127.0.0.1", "Content-Type: application/json"
        stalled.sendall("\r\n".join([*head, "Content-Length: 20", "", "{"]).encode())
        odds = messages(response, "odds")
        next(each for each in odds if each["now"])
        server.process.send_signal(signal.SIGINT)
        # The pipes close only when the process that works out the odds has ended too.
        said = server.process.communicate(timeout=60)[1]
    assert (server.process.returncode, "Traceback" in said, "ERROR" in said) == (0, False, False)


def test_a_port_in_use_is_refused_before_anything_is_saved(serve, cli, tmp_path):
    done = cli("serve", "crypt", "--port", serve("tavern").port)
    assert (done.returncode, "is in use" in done.stderr) == (2, True)
    assert not (tmp_path / "crypt.fight").exists()


def test_watchers_get_only_what_is_new_from_the_page_or_a_terminal(serve, tmp_path):
    server = serve("tavern")
    server.do(*["pass"] * 50)
    with server.stream(server.players) as response:
        stream = messages(response)
        assert [entry["step"] for entry in next(stream)["log"]] == list(range(11, 51))
        affray.load(tmp_path / "tavern.fight").do("pass")
        news = next(stream)
        assert (news["kept"], [entry["step"] for entry in news["log"]]) == (51, [51])
        server.do("undo")
        news = next(stream)
        assert (news["kept"], news["log"]) == (51, [])
        server.do("set Voradiel name Stranger")
        news = next(stream)
        assert ("kept" in news, "Voradiel" in json.dumps(news)) == (False, False)
    assert [entry["step"] for entry in server.get("log", server.players, before=11).json()["log"]] == list(range(11))


def test_the_line_of_odds_covers_the_fight_so_far_and_follows_undo(serve, tmp_path):
    fight = affray.load("tavern", save=tmp_path / "old.fight")
    expected = [affray.solve(fight).win["Dwarf"]]
    for command in ("attack Voradiel dice 3 2", "attack Theordin dice 5 1"):
        fight.do(command)
        expected.append(affray.solve(fight).win["Dwarf"])
    server = serve("old.fight")
    with server.stream(server.gm) as response:
        lines = ([dict(point["win"])["Dwarf"] for point in odds["line"]] for odds in messages(response, "odds"))
        assert next(line for line in lines if len(line) == 3) == pytest.approx(expected, abs=0.02)
        server.do("undo")
        assert next(lines) == pytest.approx(expected[:2], abs=0.02)


def test_every_example_comes_back_from_the_set_up_page_as_the_same_fight(serve, write):
    server = serve()
    for name, draft in server.get("setup").json()["examples"].items():
        downloaded = write(server.post("setup/check", draft).json()["text"])
        assert affray.load(downloaded, seed=1).show() == affray.load(name, seed=1).show()


def test_starting_a_fight_never_destroys_another(serve, tmp_path):
    server = serve()
    draft = server.get("setup").json()["examples"]["tavern"]
    first = server.post("setup/start", draft).json()["file"]
    server.do("pass")
    assert server.post("setup/start", draft).json()["file"] != first
    assert (affray.load(tmp_path / first).version, server.get("fight").json()["version"]) == (1, 0)


def test_an_encounter_from_the_page_can_name_no_rules_but_the_folders_and_the_served(serve, write):
    sides = "sides: {A: {name: Ana, hp: 9}, B: {name: Bo, hp: 9}}"
    write("{extends: luck-d5, gear: {spoon: {kind: melee}}}", "house.yaml")
    other = write("extends: luck-d5", ".other.yaml")
    server = serve(write(f"rules: house.yaml\n{sides}"))
    for name in (".other.yaml", str(other), "./.other.yaml"):
        assert "the rules here are" in server.upload(f"rules: {name}\n{sides}").json()["detail"]
        assert "the rules here are" in server.post("setup/start", {"rules": name, "sides": []}).json()["detail"]
    other.with_name("house.yaml").unlink()
    draft = server.upload(f"rules: house.yaml\n{sides}").json()["draft"]
    draft["sides"][0]["fighters"][0]["gear"] = ["spoon"]
    assert server.post("setup/start", draft).status_code == 200
    assert server.get("fight").json()["fighters"][0]["holding"] == "spoon"


def test_a_players_link_is_offered_only_its_own_commands(serve):
    server = serve("tavern")
    detail = server.send("xyzzy", server.key_of("Theordin")).json()["detail"]
    assert ("attack" in detail, "undo" in detail, "auto" in detail) == (True, False, False)
    assert "undo'" not in server.send("undoo", server.key_of("Theordin")).json()["detail"]


def test_the_terminals_own_words_get_an_answer_that_fits_the_page(serve):
    server = serve("tavern")
    for word, answer in (("map", "shows the map"), ("Show", "under Order"), ("quit", "close the page")):
        assert answer in server.send(word).json()["detail"]
