"""Reads files, with a refusal in place of each error of the system."""

import re
from pathlib import Path

from affray import limits
from affray.refusal import Refused


def read_bytes(path: Path, source: str, wanted_at: str = "") -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise Refused(f"{source} is not a file.", wanted_at)
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        raise Refused(f"{source} cannot be read: {getattr(error, 'strerror', error)}.", wanted_at) from None
    if len(data) > limits.FILE_BYTES:
        raise Refused(f"the file is past the limit of 1 MB ({limits.FILE_BYTES:,} bytes).", source)
    return data


def decoded(data: bytes, source: str, advice: str) -> str:
    from charset_normalizer import from_bytes  # here, so that a fight that needs none of it need not wait for it

    # These files are too short and too full of symbols to be judged as prose. With next to nothing sampled, the
    # choice falls to the byte order mark, and then to the first of these that the whole file is valid in.
    found = from_bytes(
        data, steps=1, chunk_size=1, cp_isolation=["utf_8", "utf_16", "cp1252"], preemptive_behaviour=False
    ).best()
    # No Western word has four accented letters running, and every Greek or Russian one read as Western does.
    if found is None or re.search("\0|[^\0-\x7f]{4}" if found.encoding == "cp1252" else "\0", str(found)):
        raise Refused(f"this is not text that can be read. {advice}", source)
    return str(found)
