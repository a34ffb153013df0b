"""YAML drops all that follows a # after a space. This keeps the # of a name such as Goblin #1."""

import re

# Stands in for a # while YAML reads the text. Unicode sets this character aside for such use.
STAND_IN = "\ufdd0"

# The # of Goblin #1 and Guard #B. Those of `Ana # boss`, `Ana #boss`, `Ana #2nd level` and `Ana   #1` start comments.
_NUMBER = r"#(?:\d+[a-zA-Z]?\b|[A-Z](?= *(?:$|[,:\]}#])))"
_MARK = re.compile(rf"(?<=[^\s,\]] )(?={_NUMBER})#")
# A value without quotes, up to a comment, a closing brace or the next key.
_WORDS = rf"(?:[^#:,}}]|,(?![\w /]*+: )|:(?=\S)|(?<=\S)#|(?<=[^\s,\]] ){_NUMBER})*+"
_TEXT_KEYS = "name|notes|about|label|says"
_REFERRING_KEYS = "opener|players|holding|effect|turn|winner|do"
_NAMING_KEY = rf"\b(?i:{_TEXT_KEYS}|(?:{_REFERRING_KEYS})(?! *: +#)) *: ++"
_VALUE = re.compile(rf"""{_NAMING_KEY}(?!["'\[{{|>*]){_WORDS}(?P<key>[:,])?""")
_NUMBERED_KEY = rf" *+[^\W_][^#:{{}}\],]*+{_NUMBER}(?: *:(?: |$)|[^#:{{,]*+: *$)"
_KEY, _KEY_IN_BRACES = re.compile(f"^{_NUMBERED_KEY}"), re.compile(f"[{{,]{_NUMBERED_KEY}")
_BRACKETED = re.compile(r"[\[{][^\[\]{}]*+[\]}]")


def shielded(text: str) -> str:
    """With the stand-in for each # that is part of a name or a note."""
    return re.sub(r"[^\r\n]+", lambda line: _shielded_line(line[0]) if " #" in line[0] else line[0], text)


def _shielded_line(line: str) -> str:
    in_brackets = "}" in line or line.rstrip().endswith(",")

    def shield(found: re.Match[str]) -> str:
        # Outside brackets, a key after a value shows it to have been a comment: `name: Ana #1 rule: run`.
        return found[0] if found.lastgroup == "key" and not in_brackets else _MARK.sub(STAND_IN, found[0])

    for pattern in (_KEY, _VALUE, _BRACKETED, *[_KEY_IN_BRACES] * in_brackets):
        line = pattern.sub(shield, line)
    return line
