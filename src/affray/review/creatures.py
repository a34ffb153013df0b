"""Reads every creature of a bestiary, which loading does only for those that are used."""

from collections.abc import Iterable, Mapping

from affray.encounter.bestiary import Bestiary
from affray.encounter.entrants import read_entrants
from affray.files.node import Node, Plain
from affray.refusal import Refused
from affray.review.report import Report
from affray.rules.creatures import node_of
from affray.rules.model import Sheet
from affray.words import listing, quote


def check(bestiary: Bestiary, names: Iterable[str], report: Report, inherited: Mapping[str, Plain]) -> list[Sheet]:
    """Gives the sheets that are sound. House rules need not fit the creatures that are `inherited`."""
    sheets, misfits = [], dict[str, Refused]()
    for name in names:
        where = node_of(name, bestiary.creatures[name]).where
        try:
            sheets.append(read_entrants(bestiary.rules, "", bestiary.copy(Node(where, name)))[0].sheet)
        except Refused as refusal:
            if inherited.get(name) == bestiary.creatures[name]:
                misfits[name] = refusal
            else:
                report.refused(refusal)
    for name, first in list(misfits.items())[:1]:
        cause = f"these rules cannot use the inherited {listing(map(quote, misfits), 'and')}: {first.cause}"
        report.warn("creature", first.where, f"{cause} Under 'bestiary', change each, or write '{name}: none'.")
    return sheets
