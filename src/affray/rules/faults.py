"""What to do on a fault in a file: stop at the first, as loading does, or note each and read on, as a check does."""

from collections.abc import Hashable
from dataclasses import replace

from affray.files.node import Node, Vocabulary
from affray.refusal import Refused


class Faults:
    """A refusal inside `with faults:` ends only that block, if this is one that reads on."""

    def __init__(self, reads_on: bool = True) -> None:
        self._reads_on = reads_on
        self._found: dict[Hashable, Refused] = {}

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> bool:
        if isinstance(error, Refused) and self._reads_on:
            self.add(error)
            return True
        return False

    @property
    def found(self) -> list[Refused]:
        return list(self._found.values())

    def add(self, refusal: Refused, identity: Hashable = None) -> None:
        """One that is met again, by whatever road, counts once."""
        if not self._reads_on:
            raise refusal
        self._found.setdefault(identity or str(refusal), refusal)

    def fields(self, node: Node, vocabulary: Vocabulary, *needed: str) -> dict[str, Node]:
        """`Node.fields`, reading on past unknown keys."""
        return self.known(node, vocabulary).fields(vocabulary, *needed)

    def known(self, node: Node, vocabulary: Vocabulary) -> Node:
        """The table without its unknown keys, if this is one that reads on."""
        if not (self._reads_on and node.pairs):
            return node
        known = []
        for pair in node.pairs:
            with self:
                replace(node, pairs=[pair], merged=[]).fields(vocabulary)
                known.append(pair)
        return replace(node, pairs=known)


STOP = Faults(reads_on=False)
