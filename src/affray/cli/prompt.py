"""The prompt at a terminal."""

import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.output import create_output

from affray.cli.help import SCREEN_COMMANDS
from affray.cli.map import draw_map
from affray.cli.roster import draw_roster
from affray.cli.screen import Screen
from affray.cli.typed import obey
from affray.encounter.bestiary import Bestiary
from affray.encounter.openness import LEVELS
from affray.engine.turns import is_clash
from affray.refusal import Refused
from affray.rules.answers import offered
from affray.rules.targets import ANY, RULES, unnumbered
from affray.rules.traits import calls
from affray.table.commands import COMMANDS, WORDS, Kind
from affray.table.commands.adding import copyable
from affray.table.commands.hand import adjustable, settable
from affray.table.commands.reacting import WAYS
from affray.table.commands.waiting import answers
from affray.table.field.events import Event
from affray.table.field.scene import Scene
from affray.table.field.telling import on_offer
from affray.table.field.turn import is_asking
from affray.table.fight import Fight, Stale
from affray.table.journal.history import THEN
from affray.table.journal.lookback import recount
from affray.words import fold, key, shell_word

_ROSTER_ROWS = 16  # a longer roster is shown only when asked for, so that it does not push the report away


class Completions(Completer):
    def __init__(self, fight: Fight) -> None:
        self._fight = fight

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        text = document.text_before_cursor
        # A name may have spaces in it, so each word is tried as its start, the earliest first.
        for start in (found.start() for found in re.finditer(r"(?<!\S)(?=\S|$)", text)):
            typed = fold(text[start:] + "|").removesuffix("|")
            matches = [
                (word, meta) for word, meta in self._offers(text[:start].split()) if fold(word).startswith(typed)
            ]
            if matches:
                yield from (Completion(_quoted(word), start - len(text), word, meta) for word, meta in matches)
                return

    def _offers(self, before: list[str]) -> Iterable[tuple[str, str]]:
        scene = self._fight.scene
        if len(before) >= 2 and key(before[0]) in ("fix", "insert"):
            before = before[4:] if [*map(key, before[2:3])] == ["to"] else before[2:]
        if before and key(before[0]) in WORDS.spellings and COMMANDS[WORDS.find(before[0])].kind is Kind.TURN:
            before = before[max((at + 1 for at, word in enumerate(before) if key(word) == THEN), default=0) :]
        if before and key(before[0]) == "order":
            joins = [at for at, word in enumerate(before) if word.endswith(":") or key(word) in ("then", "else")]
            before = before[joins[-1] + 1 :] if joins else before
        if not before or key(before[0]) == "help":
            return [*((word, each.help) for word, each in COMMANDS.items()), *SCREEN_COMMANDS.items()]
        if key(before[0]) not in WORDS.spellings:
            return []
        usage, last = COMMANDS[WORDS.find(before[0])].usage, key(before[-1])
        if usage.startswith("add") and last != "to":
            return [(word, "") for word in _after_add(scene, list(map(key, before[1:])))]
        slots = re.findall(r"\w+", usage)
        wanted = slots[1:2] if len(before) == 1 else slots[slots.index(last) + 1 :][:1] if last in slots else slots[2:]
        offers = {
            "THING": [item.name for item in scene.sheets[scene.state.turn].usable] if self._fight.turn else [],
            "GEAR": dict.fromkeys(
                [*(item.name for each in dict.fromkeys(scene.sheets) for item in each.gear), *scene.rules.gear]
            ),
            "SIDE": scene.sides,
            "LEVEL": LEVELS.words,
            "KEY": (adjustable if usage.startswith("adjust") else settable)(scene).words,
            "OPTION": [each.name for each in on_offer(scene).values()] if is_asking(scene.state) else [],
            "REACTION": [
                *offered([*scene.rules.all_triggers(), *(one for each in set(scene.sheets) for one in each.triggers)])
            ],
            "STAT": [*scene.rules.addable.words, *scene.rules.conditions, *scene.rules.sheet_pools, "stunned"],
            "CONDITION": dict.fromkeys(boost.name for boost in scene.program.boosts),
        }
        if wanted[:1] == ["REACTION"]:
            return [(word, "") for word in (*offers["REACTION"], *WAYS)]
        if self._fight.turn and "THING" in slots and last in ("and", "against"):
            known = calls(scene.rules, scene.sheets[scene.state.turn], scene.sheets)
            if called := (known.own if last == "and" else known.against).words:
                return [(word, "") for word in called]
        if wanted[:1] in (["TARGET"], ["NAME"]):
            named = [(scene.names[i], scene.sides[scene.state.fighters[i].side]) for i in scene.present()]
            named += [(side, "") for side in scene.sides if usage.split()[0] in ("adjust", "hurt", "effect", "clear")]
            return [*named, *_rules([name for name, _ in named])] if wanted[0] == "TARGET" else named
        words = offers.get(wanted[0]) if wanted else None
        return [(word, "") for word in words or [slot for slot in wanted if slot.islower() and slot not in before]]


def _after_add(scene: Scene, typed: list[str]) -> list[str]:
    if not typed or typed[-1] == "like":
        return copyable(scene)
    keys = Bestiary(scene.rules, {}).keys
    return ["to"] if "to" not in typed else [] if typed[-1] in keys.spellings else keys.words


def _rules(names: list[str]) -> list[tuple[str, str]]:
    groups = dict.fromkeys(unnumbered(name) for name in names if unnumbered(name) != name)
    return [(word, "") for word in (*(rule for rule in RULES if rule != ANY), *(f"{ANY} {each}" for each in groups))]


def _quoted(word: str) -> str:
    return f'"{word}"' if "#" in word else word


def _addressed(fight: Fight) -> str:
    scene, state = fight.scene, fight.scene.state
    if is_asking(state):
        return f"{scene.names[state.pending.fighter]}: {'accept or refuse' if 'refuse' in answers(scene) else 'accept'}"
    return "accept or refuse" if scene.offer else fight.turn if fight.turn and not is_clash(state) else "GM"


def _fits(fight: Fight) -> bool:
    return len(fight.scene.present()) <= _ROSTER_ROWS


def _ends_round(events: list[Event]) -> bool:
    return bool(events) and events[-1]["type"] == "round"


def converse(fight: Fight, screen: Screen) -> None:
    session: PromptSession[str] = PromptSession(
        history=InMemoryHistory([entry.command for entry in fight.history.journal[1:]]),
        completer=Completions(fight),
        complete_while_typing=False,
        reserve_space_for_menu=5,
        output=create_output(sys.stderr if screen.console.stderr else sys.stdout, always_prefer_tty=True),
    )
    draw_map(screen, fight.standing())
    draw_roster(screen, fight.standing(), prompting=True)
    example = "clash" if is_clash(fight.scene.state) else "attack NAME"
    screen.hint(
        f"Type a command, such as: {example}. auto plays a turn for you, Tab completes, and help lists the rest."
    )
    while True:
        version = told = fight.version
        was_over, moved = fight.over, False
        try:
            line = session.prompt(f"{_addressed(fight)}> ")
            with suppress(Refused):  # the command will say so, and quit must still work
                fight.refresh()
            if (told := fight.version) != version:
                screen.report(recount(fight.history, version))
            if (events := obey(screen, fight, line, version)) is None:
                break
            moved = any(event["type"] == "move" for event in events)
            # The roster's heading names the new round.
            screen.report(events[:-1] if _ends_round(events) and _fits(fight) else events)
        except KeyboardInterrupt:
            screen.hint("To leave, type quit or press Ctrl-D.")
        except EOFError:
            break
        except Refused as refusal:
            if isinstance(refusal, Stale):
                screen.report(recount(fight.history, told))
            screen.hint(f"Refused: {refusal}", "yellow")
        if fight.version != version and _fits(fight):
            screen.console.print()
            if moved:
                draw_map(screen, fight.standing())
            draw_roster(screen, fight.standing(), prompting=True)
        if fight.over and not was_over:
            screen.hint("The fight is over. Survivors can still aid and heal. Type quit to leave, or undo.")
    screen.hint(f"Saved. To go on: affray play {shell_word(fight.path)}")
