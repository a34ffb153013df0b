"""Words an order with the names that its fighters have now, or with other `names` for them."""

from collections.abc import Sequence

from affray.files.spelling import spoken
from affray.table.field.scene import Order, Ordered, Scene


def spelt(scene: Scene, command: Ordered, names: Sequence[str] | None = None) -> str:
    return "".join(piece if isinstance(piece, str) else spoken((names or scene.names)[piece]) for piece in command)


def worded(scene: Scene, order: Order, names: Sequence[str] | None = None) -> str:
    return " else ".join(worded_choice(scene, choice, names) for choice in order)


def worded_choice(scene: Scene, choice: list[Ordered], names: Sequence[str] | None = None) -> str:
    texts = [spelt(scene, command, names) for command in choice]
    return f"{' then '.join(texts[:-1])} {texts[-1]}" if has_test(choice) else " then ".join(texts)


def has_test(choice: list[Ordered]) -> bool:
    return str(choice[-1][0]).startswith("if ")
