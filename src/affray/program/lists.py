"""Compiles sheets' lists and named targets, for the fighters that a fight has just now."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from affray.dice.formula import Budget, DiceIn, Formula, Is, Meaning, Name, Scope
from affray.engine import parts as op
from affray.engine.parts import Deed, Kit, Line, Term, Whom
from affray.program.formulas import Compiler, Listed
from affray.program.kits import Program
from affray.program.terms import within
from affray.refusal import Refused, located
from affray.rules import orders
from affray.rules.line_scope import LineScope, is_targets
from affray.rules.lists import read_aim
from affray.rules.model import AIMS, MOVES, Sheet
from affray.rules.scopes import FighterScope
from affray.rules.targets import ANY, Target, meant_by
from affray.words import key, quote

RULES = {"": op.NAMED, "weakest": op.WEAKEST, "strongest": op.STRONGEST, "nearest": op.NEAREST, ANY: op.ANY_OF}
_DOES = {"closer": op.CLOSER, "away": op.AWAY, "move": op.GOES_TO, "pass": op.PASSES}
_DOES |= {"flee": op.FLEES, "auto": op.HANDS_OVER, "attack": op.USES, "heal": op.USES, "use": op.USES}
_KINDS = {"attack": op.ATTACK, "heal": op.HEAL}


@dataclass
class _TestCompiler(Compiler):
    """Each thing that a test asks of its target is a numbered term of every kit, so work does not grow with pairs."""

    effects: dict[str, list[int]] = field(default_factory=dict)  # the conditions that have each name
    asked: dict[Formula | Listed, int] = field(default_factory=dict)

    def test(self, sheet: Sheet, test: Formula | Listed, where: str, as_target: bool = False) -> Term:
        def compiled(own: FighterScope) -> Term:
            scope = (_Answering if as_target else LineScope)(self.rules, own, own)
            if isinstance(test, Listed):
                return self.terms.number(test.word in scope.members(test.among.path))
            return self.compile(Meaning("", test, scope, where=where), scope)

        term = self.holding(sheet, (test, as_target), compiled)
        if self.questions.take_dice([term]):
            raise Refused("an 'if' cannot roll dice, and this one would. Ask for a number that takes none.", where)
        return term

    def _term(self, formula: Formula, scope: Scope, where: str, budget: Budget, depth: int) -> Term:
        terms, asking = self.terms, not isinstance(scope, _Answering)
        if not isinstance(scope, LineScope):
            return super()._term(formula, scope, where, budget, depth)
        match formula:
            case Name(path) if scope.is_distance(path):
                return terms.make(op.DISTANCE)
            case Name(path) | DiceIn(Name(path)) | Is(Name(path), str()) if asking and is_targets(path):
                return self._ask(formula)
            case Name(path) if scope.is_effect(path[is_targets(path) :]):
                borne = terms.sum((1, terms.make(op.HAS, index=each)) for each in self.effects.get(path[-1], ()))
                return terms.apply("min", borne, terms.number(1))
            case Is(name, Name() as among):
                found = []
                for word in dict.fromkeys(map(key, scope.words(name.path))):
                    listed = terms.number(word in scope.members(among.path))
                    listed = self._ask(Listed(word, among)) if is_targets(among.path) else listed
                    found.append((1, terms.both(self._term(Is(name, word), scope, where, budget, depth + 1), listed)))
                return terms.sum(found)
        return super()._term(formula, scope, where, budget, depth)

    def _ask(self, what: Formula | Listed) -> Term:
        return self.terms.make(op.ASKED, index=self.asked.setdefault(what, len(self.asked)))


class _Answering(LineScope):
    """The fighter is the target that is asked about."""


def bound_kits(program: Program, sheets: Sequence[Sheet], names: Sequence[str]) -> dict[Sheet, Kit]:
    """The last are kept, since they are wanted at every turn and seldom change."""
    plain = {sheet: program.kit(sheet) for sheet in sheets}
    cast = tuple(plain), tuple(names), len(program.boosts)
    kept, kits = program.last_bound
    if kept != cast:
        kits = _Binder(program, names).kits(plain)
        program.last_bound = cast, kits
    return kits


class _Binder:
    def __init__(self, program: Program, names: Sequence[str]) -> None:
        self._program, self._names, self._always = program, names, program.terms.always
        general = program.keys.compiler
        self._compiler = _TestCompiler(program.rules, program.terms, general.counts, general.questions)
        for number, boost in enumerate(program.boosts):
            self._compiler.effects.setdefault(key(boost.name), []).append(number)
        self._whom: dict[Target, Whom] = {}
        self._askers: list[str] = []  # the line that first asked each thing of a target

    def kits(self, plain: dict[Sheet, Kit]) -> dict[Sheet, Kit]:
        bound = {sheet: self._kit(sheet, kit) for sheet, kit in plain.items()}
        asked = list(zip(self._compiler.asked, self._askers, strict=True))
        for sheet, kit in bound.items():
            kit.asked = [self._compiler.test(sheet, what, where, as_target=True) for what, where in asked]
        return bound

    def _kit(self, sheet: Sheet, kit: Kit) -> Kit:
        lines = [line for text in sheet.lines for line in self._lines(sheet, kit, text)]
        used = (index + 1 for line in lines if line.action.does == op.USES for index in line.action.tried)
        kit = replace(kit, lines=lines, tried=max(kit.tried, *used, 0))
        if sheet.aims not in ("", *AIMS):
            kit.whom = replace(self._meant(read_aim(self._program.rules, sheet.aims)), rule=op.ANY_OF)
        return kit

    def _lines(self, sheet: Sheet, kit: Kit, text: str) -> Iterator[Line]:
        where = f"the tactic's line {quote(text)}"
        with located(where):
            choices = orders.Wording(text, self._program.rules).choices()
        for choice in choices:
            test = self._compiler.test(sheet, choice.test, where) if choice.test else self._always
            self._askers += [where] * (len(self._compiler.asked) - len(self._askers))
            of_target = any(each.operator in (op.ASKED, op.DISTANCE) for each in within([test]))
            asked_of = choice.asked_of() if of_target else []
            deed_of = partial(self._deed, sheet, kit)
            deeds = {
                each.word in MOVES: deed_of(each, test if each in asked_of else self._always) for each in choice.deeds
            }
            if all(each.tried or each.does not in (op.USES, op.PERFORMS) for each in deeds.values()):
                move, action = (
                    deeds.get(True, Deed(op.STAYS, self._always)),
                    deeds.get(False, Deed(op.PASSES, self._always)),
                )
                yield Line(move, action, self._always if asked_of else test, int(of_target and not asked_of))

    def _deed(self, sheet: Sheet, kit: Kit, said: orders.Deed, when: Term) -> Deed:
        deed = Deed(_DOES.get(said.word, op.PERFORMS), when, list(map(self._meant, said.targets)))
        deed.x, deed.y, *_ = *said.spot, 0, 0
        if manoeuvre := self._program.keys.manoeuvres.get(said.word):
            deed.tried = [manoeuvre.ability.index]
        elif deed.does == op.USES:
            named = orders.thing_called(sheet.usable, said.thing)
            meant = (
                [each for each in kit.abilities if each.index == named] if said.thing else kit.abilities[: kit.tried]
            )
            deed.tried = [each.index for each in meant if each.does == _KINDS.get(said.word, each.does)]
            deed.in_hand = int(said.word == "attack" and not said.thing)
            deed.whom = deed.whom or [Whom(op.ONESELF)]
        return deed

    def _meant(self, target: Target) -> Whom:
        if target not in self._whom:
            among = meant_by(target, self._names) if target.name else []
            self._whom[target] = Whom(RULES[target.rule], int(bool(target.name)), among)
        return self._whom[target]
