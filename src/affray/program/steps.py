"""Turns the steps of one trigger into the engine's, each of which names the step that follows it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple

from affray import limits
from affray.dice.formula import Name
from affray.engine import parts as op
from affray.engine import tasks
from affray.engine.parts import HELD_OR_FIRST, NOBODY, UNLIMITED, Offer, Term
from affray.engine.state import DEAD, DOWN, FLED, REMOVED, STANDING, STRIKE, SURRENDERED, TOTALS
from affray.program import pools
from affray.program.formulas import Compiler, compiled_for
from affray.program.keys import STUNS, moment_of
from affray.program.step_formulas import Frame, StepCompiler
from affray.rules import orders
from affray.rules.model import OF_THE_TURN, Boost
from affray.rules.other_harm import other_harm
from affray.rules.scopes import FighterScope
from affray.rules.script import BEARER, OTHER, PLACE, ROLES, Context, Option, Step, Trigger, Written
from affray.words import key

GROUPS = {"friends": op.FRIENDS, "side": op.SIDE, "foes": op.FOES, "attackers": op.ATTACKERS}
GROUPS |= {"everyone": op.EVERYONE, "others": op.OTHERS, "sides": op.SIDES}
_PICKS = {"random": op.RANDOM, "nearest": op.NEAREST, "weakest": op.WEAKEST}
_STATUSES = {"standing": STANDING, "down": DOWN, "dead": DEAD, "fled": FLED, "surrendered": SURRENDERED}
_STATUSES |= {"removed": REMOVED}
_ON_POOLS = {"lose": op.LOSE, "gain": op.GAIN, "set": op.FILL_TO, "fill": op.FILL_TO, "empty": op.FILL_TO}
_ON_POOLS |= {"roll": op.SET}
_WEAPONS = {"": HELD_OR_FIRST, "firstweapon": op.FIRST_WEAPON, "meleeweapon": op.MELEE_WEAPON}
_OBJECT, _TIMES, _HARM = "#object", "#times", "harm_taken"


class Source(NamedTuple):
    """What one of the engine's steps was written as, for rolling it in play and telling of it."""

    name: str  # of the trigger, or the option that it is in
    step: Step
    frame: Frame
    amounts: tuple[Written, ...] = ()


@dataclass
class Listing:
    """All the steps of a fight. One keeps its number and its label, whatever triggers come to stand beside it."""

    steps: list[op.Step]
    numbers: dict[str, int] = field(default_factory=dict)  # by label, which is what a save holds
    labels: list[str] = field(default_factory=list)
    sources: dict[int, Source] = field(default_factory=dict)
    options: dict[str, int] = field(default_factory=dict)  # a number for each name
    widest: int = 0  # the most slots that a task has

    def number(self, label: str, blank: op.Step) -> int:
        if label not in self.numbers:
            self.numbers[label] = len(self.steps)
            self.labels.append(label)
            self.steps.append(blank)
        return self.numbers[label]


@dataclass
class Writer:
    """Steps are written from the last to the first, so that each is given the one that it leads to."""

    listing: Listing
    compiler: Compiler
    condition_number: Callable[[Boost], int]
    answers: Mapping[str, Sequence[Written]]  # the different standing ones, by the key of each option
    label: str
    trigger: Trigger | None = None
    own: Boost | None = None  # the condition that has the trigger
    for_the_fallen: bool = False
    name: str = ""
    written: int = 0

    def reserve(self) -> int:
        self.written += 1
        terms = self.compiler.terms
        return self.listing.number(f"{self.label} {self.written}", op.Step(op.TEST, 0, 0, terms.always, terms.zero))

    def add(self, verb: int, then: int, subject: int = 0, index: int = 0, at: int = NOBODY, **more: Any) -> int:
        terms, at = self.compiler.terms, self.reserve() if at == NOBODY else at
        usual: dict[str, Any] = {"when": terms.always, "amount": terms.zero, "otherwise": then}
        step = self.listing.steps[at] = op.Step(verb, subject, index, then=then, **usual | more)
        step.rolls = int(self.compiler.questions.take_dice([step.amount, *step.lets]))
        step.where = terms.place(self._blamed())
        return at

    def test(self, test: Term, then: int, otherwise: int) -> int:
        if test is self.compiler.terms.always or then == otherwise:
            self.written += 1
            return then
        return self.add(op.TEST, then, amount=test, otherwise=otherwise)

    def each(self, group: int, asker: int, slot: int, body: Callable[[int], int], then: int, **more: Any) -> int:
        """`body` is given the step that it is to lead to."""
        at, more = self.reserve(), {"amount": self.compiler.terms.number(UNLIMITED), "other": asker} | more
        self.add(op.NEXT, body(at), asker, slot, at, counts=group, otherwise=then, **more)
        return self.add(op.OPEN, at, index=slot)

    def stands(self, slot: int, at_worst: int = STANDING) -> Term:
        terms = self.compiler.terms
        return terms.of_slot(slot, terms.apply("<=", terms.make(op.STATUS), terms.number(at_worst)))

    def is_someone(self, slot: int) -> Term:
        """Harm that nobody caused has NOBODY in the first slot."""
        terms, harm = self.compiler.terms, self.trigger is not None and self.trigger.during == "harm"
        return terms.apply("!=", terms.slot(slot), terms.number(NOBODY)) if harm and not slot else terms.always

    def steps(self, steps: Sequence[Step], frame: Frame, then: int) -> int:
        frames = [frame]
        for step in steps:
            frames.append(frames[-1].with_values(*step.lets))
        self.listing.widest = max(self.listing.widest, frames[-1].size + 2)
        for step, before in zip(reversed(steps), reversed(frames[:-1]), strict=True):
            then = self._step(step, before, then)
        return then

    def _step(self, step: Step, frame: Frame, then: int) -> int:
        subject = frame.fighters[step.context.subject]
        match step.verb:
            case "for":
                assert step.whom
                called = step.inside[0].context.subject if step.inside else ""
                return self._for(step, frame, then, called, partial(self.steps, step.inside))
            case "if":
                holds, fails = (self.steps(each, frame, then) for each in (step.inside, step.otherwise))
                return self._told(step, frame, op.TEST, holds, otherwise=fails)
            case "let":
                lets = self._terms(step.context, frame, step.amounts, step.lets)
                at = self.add(op.LET, then, subject, frame.size, lets=lets)
                self.listing.sources[at] = Source(self.name, step, frame, step.amounts)
                return at
            case "repeat":
                return self._repeat(step, frame, then)
            case "at once":
                return self.add(op.HOLD, self.steps(step.inside, frame, self.add(op.RELEASE, then)))
            case "choose" | "may":
                return self._offer(step, frame, then)
        if step.whom:
            called = _OBJECT if step.whom.pick else step.whom.word
            return self._for(step, frame, then, called, partial(self._deed, step, called))
        return self._deed(step, "", frame, then)

    def _for(self, step: Step, frame: Frame, then: int, called: str, body: Callable[[Frame, int], int]) -> int:
        whom, terms, asker = step.whom, self.compiler.terms, frame.fighters[step.context.subject]
        assert whom
        if not whom.pick:
            return self.test(self.is_someone(frame.fighters[whom.word]), body(frame, then), then)
        inner = frame.with_fighter(called, PLACE if step.verb == "for" else called)
        within = terms.number(UNLIMITED if whom.within is None else whom.within)
        near: dict[str, Any] = {"amount": within, "other": frame.fighters[whom.of] if whom.of else asker}
        questions = self.compiler.questions
        if whom.in_reach:
            near["amount"] = terms.of_slot(asker, questions.whether(op.REACHES, _reach))
        if test := whom.test:
            near["lets"] = [questions.ask(test, lambda own: compiled_for(own, test.formula, own, test.where))]
        if whom.pick == "each":
            return self.each(GROUPS[whom.word], asker, frame.size, partial(body, inner), then, **near)
        near |= {"when": terms.number(_PICKS[whom.pick]), "counts": GROUPS[whom.word], "otherwise": then}
        return self.add(op.OPEN, self.add(op.PICK, body(inner, then), asker, frame.size, **near), index=frame.size)

    def _deed(self, step: Step, called: str, frame: Frame, then: int) -> int:
        """`called` is whom it is done to, if not its subject."""
        rules, told = self.compiler.rules, partial(self._told, step, frame)
        subject, bearer = frame.fighters[step.context.subject], frame.fighters[BEARER]
        whom = frame.fighters[called] if called else subject
        match step.verb:
            case _ if step.is_harm:
                return self._harm(step, frame, then)
            case verb if verb in _ON_POOLS:
                fixed: dict[str, Any] = {"amount": self._most(step.what, subject)} if verb == "fill" else {}
                return told(_ON_POOLS[verb], then, index=pools.index_of(rules, step.what), other=bearer, **fixed)
            case "get":
                return self._get(step, whom, frame, then)
            case "end":
                own = self.own if self.own and self.own.name == step.what else None
                return told(
                    op.END, then, index=self.condition_number(own or rules.conditions[step.what].timed.condition)
                )
            case "status":
                return told(op.BECOME, then, index=_STATUSES[step.what])
            case "strike":
                return told(op.STRIKE_AT, then, other=whom, amount=self._weapon(step.what, subject))
            case "push" | "pull":
                by = subject if called else frame.fighters.get(OTHER, bearer) if subject == bearer else bearer
                sign = 1 if step.verb == "push" else -1
                return told(op.PUSH, then, subject=whom, other=by, counts=sign, when=self.stands(whom))
            case "cut":
                return told(op.CUT_SHORT, then)
        return self._alter(step, frame, then)

    def _harm(self, step: Step, frame: Frame, then: int) -> int:
        """Where damage can drain or fell, its amount is put in a slot, and those two are worked out from it first."""
        terms, subject = self.compiler.terms, frame.fighters[step.context.subject]
        verb, bearer = op.TAKE if step.verb == "take" else op.LOSE, frame.fighters[BEARER]
        if not (more := other_harm(self.compiler.rules)):
            return self._told(step, frame, verb, then, index=op.HP, other=bearer)
        rolled, amount, told = frame.with_values(_HARM), terms.slot(frame.size), step
        if self.compiler.questions.take_dice(self._terms(step.context, frame, step.amounts)):
            context = step.context._replace(names=(*step.context.names, _HARM))
            told = replace(step, context=context, amounts=(Written(Name((key(_HARM),), _HARM)),))

        def deal(writer: Writer, *lets: Term) -> int:
            at = writer.add(verb, then, subject, op.HP, other=bearer, amount=amount, lets=list(lets))
            self.listing.sources[at] = Source(self.name, told, rolled, told.amounts)
            return at

        # A save names steps by their labels, so the further steps have labels of their own.
        further = replace(self, label=f"{self.label} {self.written} harm", written=0, name="")
        own = Frame(dict.fromkeys(ROLES, subject), {"damage": frame.size}, rolled.size)
        known = own.with_values(*more.values)
        drain = terms.slot(known.values["drain"]) if "drain" in more.values else terms.zero
        first = deal(further, drain, terms.zero)
        if more.fells:
            test = Step("if", more.context._replace(names=(*more.values,)), amounts=(more.fells,))
            first = further._told(test, known, op.TEST, deal(further, drain, terms.number(1)), otherwise=first)
        lets = Step("let", more.context, amounts=(*more.values.values(),), lets=(*more.values,))
        first = further.steps([lets] * bool(more.values), own, first)
        first = further.test(terms.both(self.stands(subject), terms.apply(">", amount, terms.zero)), first, deal(self))
        further.name = self.name
        first = further.steps([Step("let", step.context, amounts=step.amounts, lets=(_HARM,))], frame, first)
        return further.test(self.stands(subject, DOWN), first, then)

    def _alter(self, step: Step, frame: Frame, then: int) -> int:
        """The strike or the move that is under way."""
        rules, terms, told = self.compiler.rules, self.compiler.terms, partial(self._told, step, frame)
        subject = frame.fighters[step.context.subject]
        match step.verb:
            case "miss":
                return told(op.PUT, then, index=tasks.LANDS, amount=terms.number(tasks.TURNED))
            case "halt":
                return told(op.PUT, then, index=tasks.HALTED, amount=terms.number(1))
            case "retarget":
                others = (terms.apply("!=", terms.slot(subject), terms.slot(at)) for at in (tasks.FIRST, tasks.SECOND))
                fit = terms.all_of(self.stands(subject), *others)
                return told(op.PUT, then, index=tasks.SECOND, amount=terms.slot(subject), when=fit)
            case "reroll":
                stays = rules.reached({"attack", "defense"} & rules.strike.keys() - {step.what})
                whole = step.what == "damage"
                then = self.add(op.DRAW, then, counts=STRIKE if whole else TOTALS)
                for name in sorted(({*rules.strike} if whole else rules.reached([step.what])) - stays - {step.what}):
                    then = self.add(op.PUT, then, index=frame.values[name], amount=terms.number(tasks.UNKNOWN))
                return told(op.PUT, then, index=frame.values[step.what], amount=terms.number(tasks.UNKNOWN))
            case "change":
                return told(op.PUT, then, index=frame.values[step.what])
        return told(op.ADD, then, index=frame.values[step.what], counts=1 if step.verb == "raise" else -1)

    def _get(self, step: Step, whom: int, frame: Frame, then: int) -> int:
        rules, terms = self.compiler.rules, self.compiler.terms
        timed, (level, *rounds) = rules.conditions[step.what].timed, step.amounts
        lasts = {"counts": op.ROUNDS} if rounds else {"counts": moment_of(timed), "amount": terms.number(timed.lasts)}
        given = replace(step, amounts=tuple(rounds))
        first = self._told(given, frame, op.GIVE, then, whom, index=self.condition_number(timed.condition), **lasts)
        if step.what in rules.named_pools:
            pool = pools.index_of(rules, step.what)
            first = self._told(replace(step, amounts=(level,)), frame, op.LIFT_TO, first, whom, index=pool)
        return self.test(self.stands(whom, DOWN if self.for_the_fallen else STANDING), first, then)

    def _most(self, pool: str, subject: int) -> Term:
        terms, compiler = self.compiler.terms, self.compiler
        if compiler.rules.all_pools[pool].part_of != OF_THE_TURN:
            return terms.number(UNLIMITED)
        return terms.of_slot(subject, compiler.questions.ask(pool, lambda own: compiler.compile(own.most(pool), own)))

    def _weapon(self, name: str, subject: int) -> Term:
        terms = self.compiler.terms
        if key(name) in _WEAPONS:
            return terms.number(_WEAPONS[key(name)])
        return terms.of_slot(
            subject, self.compiler.questions.whether((op.STRIKE_AT, name), partial(_attack_called, name))
        )

    def _offer(self, step: Step, frame: Frame, then: int) -> int:
        subject, at, terms = frame.fighters[step.context.subject], self.reserve(), self.compiler.terms
        inner = frame.with_values(_TIMES) if any(each.repeats for each in step.options) else frame
        offers = [self._option(step.context, each, inner, at, then) for each in step.options]
        self.add(op.OFFER, then, subject, at=at, counts=int(step.verb == "may"), offers=offers)
        self.listing.sources[at] = Source(self.name, step, inner)
        first = at if inner is frame else self.add(op.LET, at, subject, frame.size, lets=[terms.zero])
        tests = [self.stands(subject, DOWN if self.for_the_fallen else STANDING)]
        if step.verb == "may" and not (self.own and self.own.stuns):
            tests.append(terms.of_slot(subject, terms.apply("=", terms.added(STUNS), terms.zero)))
        return self.test(terms.all_of(*tests), first, then)

    def _repeat(self, step: Step, frame: Frame, then: int) -> int:
        terms, subject, again = self.compiler.terms, frame.fighters[step.context.subject], self.reserve()
        body = self.steps(step.inside, frame.with_values(_TIMES), again)
        more = self.test(terms.apply(">", terms.slot(frame.size), terms.zero), body, then)
        self.add(op.ADD, more, index=frame.size, at=again, counts=-1, amount=terms.number(1))
        capped = terms.apply("min", terms.slot(frame.size), terms.number(limits.STRIKES))
        first = self._told(
            step, frame, op.PUT, self.add(op.PUT, more, index=frame.size, amount=capped), index=frame.size
        )
        return self.add(op.LET, first, subject, frame.size, lets=[terms.zero])

    def _option(self, context: Context, option: Option, frame: Frame, offer: int, then: int) -> Offer:
        rules, terms, subject = self.compiler.rules, self.compiler.terms, frame.fighters[context.subject]
        tests = self._terms(context, frame, [option.when] if option.when else [])
        if option.repeats:
            again = self.test(self.stands(subject), offer, then)
            then = self.add(op.ADD, again, index=frame.values[_TIMES], counts=1, amount=terms.number(1))
            tests.append(terms.apply("<", terms.slot(frame.values[_TIMES]), terms.number(limits.REPEATS)))
        outer, self.name = self.name, option.name
        first = self.steps(option.steps, frame, then)
        self.name = outer
        for cost in pools.costs(rules, dict(option.cost)):
            verb, least = op.LOSE if cost.amount > 0 else op.GAIN, terms.number(cost.amount + cost.leaves)
            first = self.add(verb, first, subject, cost.pool, amount=terms.number(abs(cost.amount)))
            tests.append(terms.of_slot(subject, terms.apply(">=", terms.pool(cost.pool), least)))
        number = self.listing.options.setdefault(option.name, len(self.listing.options))
        (wanted,) = self._terms(context, frame, [option.wanted]) if option.wanted else [terms.always]
        return Offer(terms.all_of(*tests), self._standing_answer(context, option, frame), wanted, first, number)

    def _standing_answer(self, context: Context, option: Option, frame: Frame) -> Term:
        terms, name, subject = self.compiler.terms, key(option.name), frame.fighters[context.subject]
        found = terms.number(NOBODY)
        for answer in self.answers.get(name, ()):
            given = self.compiler.questions.whether((name, answer), partial(_answers, name, answer))
            holds = terms.apply("!=", *self._terms(context, frame, [answer]), terms.zero)
            found = terms.make(op.IF, terms.of_slot(subject, given), holds, found)
        return found

    def _told(self, step: Step, frame: Frame, verb: int, then: int, subject: int = NOBODY, **more: Any) -> int:
        amounts = step.amounts[:1] if "amount" not in more else ()
        more |= zip(["amount"], self._terms(step.context, frame, amounts), strict=False)
        at = self.add(verb, then, frame.fighters[step.context.subject] if subject == NOBODY else subject, **more)
        self.listing.sources[at] = Source(self.name, step, frame, amounts)
        return at

    def _terms(
        self, context: Context, frame: Frame, amounts: Iterable[Written], lets: Sequence[str] = ()
    ) -> list[Term]:
        general = self.compiler
        own = StepCompiler(general.rules, general.terms, general.counts, general.questions, frame=frame, lets=lets)
        return own.amounts(context, list(amounts))

    def _blamed(self) -> str:
        return self.trigger.blamed if self.trigger else ""


def _reach(own: FighterScope) -> int:
    thing = own.thing("weapon")
    return UNLIMITED if thing is None or thing.reach is None else thing.reach


def _attack_called(name: str, own: FighterScope) -> int:
    found = orders.thing_called(own.sheet.usable, name)
    return found if found is not None and own.sheet.usable[found].is_attack else NOBODY


def _answers(name: str, answer: Written, own: FighterScope) -> int:
    return own.sheet.answers.get(name) == answer
