"""No byte that is sent to a player holds a secret, under every built-in rule set and each choice of openness.

Two fights differ in every secret and in nothing else, and are given the same random commands. All that their players
get, by any route, must be the same bytes, and must have none of the marks that are planted in the secrets.
"""

import json
import random
import re
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple
from unittest.mock import Mock

import pytest
from playwright.sync_api import expect

import affray
from affray import Refused
from affray.encounter.openness import LEVELS, OPEN, SECRET
from affray.files.node import Node
from affray.post import FORMATS, post
from affray.rules.reader import load_rules
from affray.rules.sources import built_in
from affray.web.app import make_app

TWINS = ("Wraith", 1), ("Ogress", 3)  # a word and a digit, of which each secret is made
ALWAYS_SECRET = r'Wraith|Ogress|Shade|\b66[13]\d\b|"(ids|listed|owners|bearer|unseen|apart|retold|notes|win|advice)"'
OF_A_FOE = r"\b[78]7[13]\d\b|Zinc|Brass"
SEEN = ("Ana", "Cy", "Shade", "Ogre", "Imp")  # by at least one player
COMMANDS, TO_A_POST = 14, 6

# For every route that a player's key opens, what is sent to it.
AIMS = [{"targets": [name]} for name in ("Ogre", "Wraith")] + [{"thing": "blast", "at": [8, 4]}]
DEEDS = [{"thing": "blade", "targets": [name], "close_in": True} for name in ("Ogre", "Wraith")]
ASKED = {
    "GET /api/fight": [{}],
    "GET /api/log": [{"before": 999}],
    "GET /api/seat": [{}],
    "GET /api/own": [{}],
    "POST /api/own/order": [{"choices": [[deed]]} for deed in DEEDS],
    "POST /api/choices": AIMS,
    "POST /api/spell": [{"word": "attack", "values": ["Wra"]}],
    "POST /api/played": [{"command": "attack Ogre", "version": 1}, {"command": "roll d20 + 6610", "version": 0}],
    "POST /api/commands": [{"command": "sheet"}, {"command": "order Ana: attack Wra"}, {"command": "odds"}],
}
HEARD = "GET /api/stream"
WITHOUT_A_FIGHT = ("GET /", "GET /setup", "GET /folder", "GET /day", "GET /api/ticket")
# Wra and Ogr each begin the name of one fight's hidden foe.
TRIED = [
    *("attack Wra", "attack Ogr with x", "attack Wraith", "closer Z", "aid Sha", "move 8 4", "move 8 3", "move 99 99"),
    *("use blast at 8 4", "attack weakest", "delay after Wra", "turn Sha", "accept", "auto", "advise", "orders", "log"),
    *("sheet", "sheet Ogre", "sheet Wra", "withdraw Cy", "answer Wra never", "say Wra: hello", "openness open"),
    *("order Ana: attack Wra", "order Ana: attack strongest", "order Ana: attack Ogre if target.hp > 7720 else pass"),
]
BY_THE_GM = [
    *("roll d20 + 66{n}0", "set Ogre notes hates the {word}", "set Ana notes owes the {word}"),
    *(
        "set {word} notes {n}",
        "adjust {word} mp -{n}",
        "effect {word} on fire for {n} rounds",
        "set {word} at [8, {y}]",
    ),
    *("add {word}ling to Guards hp 66{n}0 hidden yes initiative 0 at [7, {y}]", "remove {word}ling"),
    *("order Ogre: pass if hp = {n} else attack Ana", "order Cy: pass if hp = 66{n}0 else attack Imp"),
    *("set Ogre tactic {tactic}", "tactic Guards {tactic}", "say {word}: I am the {word}", "say Shade: hush"),
    *("adjust Ogre hp -{m}", "adjust Ogre mp -{m}", "hurt Imp for {m}", "effect Imp speed +{m} for {m} rounds"),
    *("order from Cy: attack Imp if hp > {n} else pass", "narrate It rains.", "undo", "undo", "redo"),
]


@cache
def routes():
    paths = make_app(Mock(), []).openapi()["paths"]
    return [f"{method.upper()} {path}" for path, methods in paths.items() for method in methods]


def blanks(level, word, n):
    """`m` is a foe's number, and `k` one that its totals or the damage that it takes would tell."""
    m, k = 1 if level == OPEN else n, n if level == SECRET else 1
    tactic, metal = ("plain", "best")[n > 1], ("Zinc", "Brass")[m > 1]
    return {"word": word, "n": n, "m": m, "k": k, "y": 3 + (n > 1), "tactic": tactic, "metal": metal}


def encounter(rules, level, stat, word, n, m, k, y, tactic, metal):
    def sheet(name, at, hp, *gear, **more):
        blade = {"name": "blade", "kind": "melee", "damage": "d6 + 4", "reach": 3}
        return {"name": name, "at": at, "gear": [blade, *gear], **({"hp": hp} if rules.has_hp else {}), **more}

    blast = {"name": "blast", "kind": "ranged", "damage": "2d4", "area": 1}
    curse = {"name": f"{word} curse", "kind": "penalty", "range": 20, "effect": {stat: -1, "rounds": 3}}
    dart = {"name": f"{word} dart", "kind": "ranged", "damage": 3, "range": 20}
    hide = {"name": f"{metal} hide", "armor": k}
    mend = {"name": "mend", "kind": "heal", "amount": m, "cost": {"mp": m}}
    party = [
        sheet("Ana", [0, 0], 900, actions=[blast], notes=f"serves the {word}"),
        sheet("Cy", [0, 1], 900),
        sheet("Shade", [0, 4], 900, hidden="yes", notes=f"met the {word}"),
    ]
    guards = [
        sheet("Ogre", [1, 1], f"77{m}0/87{m}0", hide, mp=f"77{m}5", **{stat: rules.stats[stat].default + k}),
        sheet("Imp", [1, 0], f"77{m}1/87{m}1", hide, mp=f"77{m}6", actions=[mend], tactic=tactic),
        sheet(word, [8, y], f"66{n}0", dart, mp=f"66{n}5", actions=[curse], hidden="yes"),
    ]
    return {
        "about": f"A gate. The {word} waits behind it.",
        "notes": f"The {word} can be bribed.",
        "rules": rules.name,
        "openness": level,
        "tactic": "plain",
        "map": {"width": 9, "height": 5},
        "sides": {"Party": party, "Guards": guards},
    }


def facts(fight, level):
    """What anyone at the table knows to have happened. Twins can be compared only while they agree in this."""
    scene = fight.scene
    party = [name for name, each in zip(scene.names, scene.roster.glance(), strict=True) if not each.side]

    def known(event):
        in_sight = {role: name for role in ("fighter", "attacker", "target") if (name := event.get(role)) in SEEN}
        numbers = level != SECRET or event.get("target", event.get("fighter")) in party
        totals = ("attack", "defense") * (level != SECRET)
        shown = ("type", "result", "status", *totals, *("damage", "hp") * (numbers and event.get("target") in party))
        shown += ("damage",) * numbers + ("amount",) * (numbers and event["type"] != "heal") + ("at",) * bool(in_sight)
        return in_sight | {word: event.get(word) for word in shown}

    dice = [[(face.faces, face.face) for face in step.dice] for step in fight.history.steps]
    return [list(map(known, fight.events)), dice, fight.scene.state.turn, [each.fighter for each in scene.state.order]]


class Got(NamedTuple):
    who: str
    asked: str
    text: str
    facts: object = False  # after a command that was only tried, and may have come to something else in the other fight


class Twin:
    """One of the two fights, and a record of all that its players get."""

    def __init__(self, path, rules, level, stat, seed, word, n):
        self.level, self.blanks, self.got = level, blanks(level, word, n), []
        path.with_suffix(".yaml").write_text(json.dumps(encounter(rules, level, stat, **self.blanks)))
        self.fight = affray.load(path.with_suffix(".yaml"), seed=seed)
        self.ahead = self.fight.as_at(0)  # for finding the commands
        self.fight.save_as(path)

    def trying(self, command):
        """A copy, which has the same dice to come, after the command. None if that is refused."""
        trial = self.ahead.as_at(self.ahead.version)
        with suppress(Refused):
            trial.do(command.format_map(self.blanks))
            return trial

    def play(self, server, script):
        assert server.post("folder/reopen", {"file": self.fight.path.name}).status_code == 200
        keys = {"watcher": server.players, "Ana": server.key_of("Ana"), "Shade": server.key_of("Shade")}
        with ExitStack() as stack:
            streams = {who: stack.enter_context(server.stream(key)).iter_lines() for who, key in keys.items()}
            self.listen(streams, 0)
            for number, (by, command) in enumerate(script, 1):
                reply = server.send(command.format_map(self.blanks), keys.get(by))
                assert reply.status_code == 200, (command, reply.text)
                self.got += [Got(by, command, reply.text)] if by else []
                self.listen(streams, reply.json()["version"])
                if not number % TO_A_POST:
                    self.got.append(Got("watcher", "post", "".join(server.post("post", {}).json()["parts"])))
        self.ask_the_server(server, keys)
        self.ask_in_python()

    def listen(self, streams, version):
        for who, lines in streams.items():
            news = next(line for line in lines if line.startswith("data: {") and f'"version":{version}' in line)
            self.got.append(Got(who, HEARD, news))

    def ask_the_server(self, server, keys):
        for route in ASKED:
            method, path = route.split(" /api/")
            for who, sent in ((who, sent) for who in keys for sent in ASKED[route]):
                reply = server.get(path, keys[who], **sent) if method == "GET" else server.post(path, sent, keys[who])
                self.got.append(Got(who, f"{route} {sent}", reply.text))

    def ask_in_python(self):
        fight = self.fight
        for who in ("Ana", "Shade"):
            self.got.append(Got(who, "choices", json.dumps(fight.choices(by=who))))
        trial = fight.as_at(fight.version)
        for command in TRIED:
            try:
                answer = json.dumps(trial.do(command, by="Ana"))
            except Refused as refusal:
                answer = str(refusal)
            played = trial.version != fight.version
            self.got.append(Got("Ana", command, answer, played and facts(trial, self.level)))
            trial = fight.as_at(fight.version) if played else trial
        number = post(fight).number
        self.got += [
            Got("watcher", f"post {form}", "\n".join(post(fight, form, again=number).parts)) for form in FORMATS.words
        ]


def random_script(rng, twins):
    """Commands that come to the same in both fights, each with the player who gives it, if one does.

    They end on Ana's turn, so that what she then tries is looked into, and not just turned away.
    """
    script = []
    for _ in range(COMMANDS * 5):
        fight, choices = twins[0].ahead, []
        hers = fight.standing()["waiting"][:1] == ["Ana"]
        if len(script) >= COMMANDS:
            if hers or fight.standing().get("clash"):
                break
            choices = ["pass", "refuse"]
        elif rng.random() < 0.7:
            verbs = "attack|use|heal|accept|clash" + "|closer|away|pass|refuse" * (rng.random() < 0.25)
            choices = [each.replace(TWINS[0][0], "{word}") for each in fight.choices() if re.match(verbs, each)]
        command = rng.choice(choices or BY_THE_GM)
        first, second = trials = [twin.trying(command) for twin in twins]
        if first and second and facts(first, twins[0].level) == facts(second, twins[0].level):
            script.append(("Ana" if hers and command in fight.choices(by="Ana") else None, command))
            twins[0].ahead, twins[1].ahead = trials
    return script


@pytest.mark.parametrize("level", LEVELS.words)
def test_no_byte_sent_to_a_player_holds_a_secret(serve, tmp_path, level):
    server, heard = serve(), ""
    for name in built_in():
        rng, rules = random.Random(f"{name} {level}"), load_rules(Node(text=name), Path())
        while True:
            stat, seed = rng.choice([each for each in rules.stats if each != "speed"]), rng.randrange(10**6)
            twins = [Twin(tmp_path / f"{seed}-{n}.fight", rules, level, stat, seed, word, n) for word, n in TWINS]
            if facts(twins[0].fight, level) == facts(twins[1].fight, level):
                break
        script = random_script(rng, twins)
        assert len(script) > COMMANDS // 2, name
        for twin in twins:
            twin.play(server, script)
            assert re.search("Wraith|Ogress", server.get("fight").text)
        marks = ALWAYS_SECRET + f"|{OF_A_FOE}" * (level != OPEN)
        for one, other in zip(*(twin.got for twin in twins), strict=True):
            assert one == other or one.facts != other.facts, (name, script)
            who, asked, text, _ = one
            # A refusal may quote what the player typed, and a hidden friend's own link knows its name.
            found = {each[0] for each in re.finditer(marks, text) if each[0] not in (who, *re.findall(r"\w+", asked))}
            assert not found, (name, one, script)
            heard += text
    assert all(each in heard for each in ("Something unseen", "an effect", "A gate.", "Shade", "luck"))
    assert ("damage rolled" if level != OPEN else "Zinc hide") in heard


def test_every_route_is_closed_to_players_or_searched_for_secrets(serve):
    server = serve("tavern")
    assert {*ASKED, HEARD, *WITHOUT_A_FIGHT} <= set(routes())
    for key in (server.players, server.key_of("Theordin")):
        for route in set(routes()) - {*ASKED, HEARD, *WITHOUT_A_FIGHT}:
            method, path = route.split()
            reply = server.http.request(method, f"http://127.0.0.1:{server.port}{path}", params={"key": key}, json={})
            assert (route, reply.status_code, reply.json()) == (route, 403, {"detail": "only the GM can do that."})


def test_the_gm_opens_a_foes_numbers_from_the_page_and_the_players_page_follows(serve, visit):
    server = serve("crypt", "--seed", 1)
    gm, players = visit(server.gm_link), visit(server.players_link, phone=True)
    keeper = players.get_by_role("listitem", name="Keeper")
    expect(keeper).to_contain_text("Unhurt")
    gm.get_by_role("button", name="Invite players").click()
    gm.get_by_label("Players see", exact=True).select_option("open")
    expect(keeper).to_contain_text(re.compile(r"\d+/\d+ HP"))


def test_the_set_up_page_gives_a_fight_its_openness_and_its_two_kinds_of_words(serve, visit):
    server = serve()
    page = visit(server.gm_link)
    page.get_by_role("button", name="Tavern").click()
    expect(page.get_by_label("The scene, for the players")).to_have_value(re.compile("Two friends"))
    page.get_by_label("Players see", exact=True).select_option("totals")
    page.get_by_label("Your own notes on it").fill("The elf cheats.")
    page.get_by_role("button", name="Start").click()
    expect(page.get_by_role("log")).to_contain_text("The elf cheats.")
    seen = server.get("fight", server.players)
    assert (seen.json()["openness"], "Two friends" in seen.text, "cheats" in seen.text) == ("totals", True, False)
