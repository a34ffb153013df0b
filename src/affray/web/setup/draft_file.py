"""Keeps the set-up page's draft beside the saves, for every tab and through restarts."""

import hashlib
import threading
from pathlib import Path
from typing import Self

from pydantic import BaseModel, ValidationError, model_validator

from affray.files.writing import write_whole
from affray.refusal import Refused
from affray.web.setup.drafts import Draft

NAME = ".affray-draft"
_WRITING = threading.Lock()


class History(BaseModel):
    """The draft is `steps[at]`. Undo goes to the steps before it, and redo to those after."""

    steps: list[Draft]
    at: int

    @model_validator(mode="after")
    def _has_a_draft(self) -> Self:
        if not 0 <= self.at < len(self.steps):
            raise ValueError("'at' is none of the steps")
        return self


class Exchange(BaseModel):
    version: str  # of the file, as the sender last knew it
    history: History | None = None  # if the sender has a newer one


def exchange(folder: Path, sent: Exchange) -> Exchange:
    """A tab that has not seen what the file holds is given that, and cannot write over it."""
    path = folder / NAME
    with _WRITING:
        try:
            data = path.read_bytes() if path.exists() else b""
            if data and _version(data) != sent.version:
                return Exchange(version=_version(data), history=History.model_validate_json(data))
        except (OSError, ValidationError):
            raise Refused("this file cannot be read. Move it away, and a new one is made.", str(path)) from None
        if sent.history:
            write_whole(path, data := sent.history.model_dump_json().encode(), replacing=True, private=True)
    return Exchange(version=_version(data))


def _version(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
