"""Writes a file whole or not at all, with a refusal in place of each error of the system."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from affray.refusal import Refused
from affray.words import quote


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except FileExistsError:
        raise Refused(f"{quote(str(path))} is there already. Choose another name, or delete it.") from None
    except (OSError, ValueError) as error:
        raise Refused(f"{quote(str(path))} cannot be written: {getattr(error, 'strerror', error)}.") from None


@contextmanager
def drafting(path: Path, replacing: bool = False) -> Iterator[Path]:
    """Another name to write under. The file takes its own only once it is whole, and if that is free or `replacing`."""
    path = path.resolve() if replacing else path  # a link goes on leading to the file
    draft = path.parent / f".{secrets.token_hex(8)}.draft"
    try:
        yield draft
        if replacing:
            draft.replace(path)
        else:
            _claim(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def write_whole(path: Path, data: bytes, replacing: bool = False, private: bool = False) -> None:
    """Only its owner can read a `private` file. Any other keeps the permissions of the one that it replaces."""
    with writing(path), drafting(path, replacing) as draft:
        draft.touch(0o600 if private else 0o666, exist_ok=False)
        with draft.open("wb") as file:
            if path.is_file() and replacing and not private:
                shutil.copymode(path, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())


@contextmanager
def moving(old: Path, new: Path) -> Iterator[None]:
    """Gives a file a name that is free. Within, it has both names if the disk allows, so a crash leaves either good."""
    if new.exists() and new.samefile(old) and new.name not in os.listdir(new.parent):
        old.rename(new)  # only the capitals differ, on a disk that ignores them
        yield
        return
    is_linked = _claim(old, new)
    try:
        yield
        if is_linked:
            old.unlink()
    except BaseException:
        new.unlink() if is_linked else new.replace(old)
        raise


def _claim(draft: Path, path: Path) -> bool:
    """Whether the file has kept its first name too."""
    try:
        os.link(draft, path)
    except OSError:
        # Either the name is taken, or the disk has no hard links, as on a USB stick.
        path.touch(exist_ok=False)
        draft.replace(path)
        return False
    return True
