"""Two fights differ in every secret and in nothing else. All that their players are sent must be the same bytes."""

import re
from contextlib import ExitStack

ENCOUNTER = """
about: The {name} waits behind the door.
rules: opposed-d20
map: {{width: 9, height: 5}}
sides:
  Party:
    - {{name: Ana, hp: 900, attack: 40, at: [0, 0], initiative: 50, gear: {{name: bow, kind: ranged, damage: 90}}}}
  Guards:
    - {{name: Ogre, at: [1, 1], hp: 700{n}, mp: 7{n}0, attack: {n}, defense: {n}, int: 1{n}, initiative: 2{n},
       notes: fears the {name}, gear: [{{name: club, kind: melee, damage: 5}}, {{name: {name} hide, armor: 1{n}}}],
       actions: [{{name: mend, kind: heal, amount: 1{n}, cost: {{mp: {n}}}}}]}}
  {name} Cult:
    - {{name: {name}, at: [{n}, 2], hp: 6{n}0, hidden: yes, initiative: 3{n},
       gear: {{name: {name} dart, kind: ranged, damage: 3}}}}
"""
SCRIPT = [
    "attack Ogre dice 15 {n}",
    "move {n} 4",
    "attack Ana dice 1{n} 2",
    "heal Ogre",
    "effect Ogre defense +{n} for {n} rounds",
    "adjust Ogre hp -{n}",
    "set Ogre reduction {n}",
    "roll {n}d20",
    "add {name}ling to Guards hp 9{n} hidden yes initiative {n} at [8, {n}]",
    "sheet Ogre",
    "tactic Guards {tactic}",
    "set Ogre tactic {tactic}",
    "odds Ogre",
    "remove {name}ling",
    "undo",
    "redo",
    "fix 1 attack Ogre dice 16 {n}",
]
# These are, or begin, the name of one fight's hidden fighter.
PROBES = ["attack Wr", "attack Ogr with x", "attack Ogress", "attack Wraith", "aid Nobody", "closer Z", "move 99 99"]
PROBES += ["auto", "advise", "tactic plain", "sheet Ana"]


def everything_sent(serve, write, name, n):
    server = serve(write(ENCOUNTER.format(name=name, n=n), f"{name}.yaml"), "--seed", 1)
    ana, sent = server.key_of("Ana"), []
    with ExitStack() as stack:
        stack.enter_context(server.stream(server.gm))  # so that odds are being worked out
        streams = [stack.enter_context(server.stream(key)).iter_lines() for key in (server.players, ana)]

        def listen(version):
            for lines in streams:
                for line in lines:
                    sent.append(line)
                    if f'"version":{version}' in line:
                        break

        listen(version := 0)
        for command in SCRIPT:
            now = server.send(command.format(name=name, n=n, tactic="plain" if n == 1 else "sensible")).json()[
                "version"
            ]
            if now != version:
                listen(version := now)
            for key in (server.players, ana):
                replies = [server.get("fight", key), server.get("log", key, before=99), server.get("seat", key)]
                replies += [server.post("choices", {"targets": [each]}, key) for each in ("Ogre", "Wraith", "Ogress")]
                sent += [reply.text for reply in replies]
        sent += [server.send(command, ana).text for command in PROBES]
        reply = server.send("attack Og", ana)
        assert reply.status_code == 200
        sent.append(reply.text)
        listen(version + 1)
    return [text for text in sent if text not in ("", "event: beat", "data: null")], server.get("fight").text


def test_nothing_secret_is_in_any_byte_sent_to_a_player(serve, write):
    one, whole = everything_sent(serve, write, "Wraith", 1)
    other, _ = everything_sent(serve, write, "Ogress", 3)
    assert one == other
    secrets = r'Wraith|Cult|7001|"ids"|"hidden"|Reduction|"win"|"hit":|"sheets"|"tactic"|"plan|sensible|"advice"'
    assert len(set(re.findall(secrets, whole))) >= 5
    # A refusal quotes what the player typed.
    assert re.findall(secrets, "".join(one).replace("unknown fighter 'Wraith'", "")) == []
    assert "Something unseen hits Ana for 3." in "".join(one)
