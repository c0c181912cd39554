"""The ways in which a text is refused. A message goes on from the text, which is quoted before it."""


class Unreadable(ValueError):
    """The text is not an answer. The message says why, and what to type instead."""


class Malformed(Unreadable):
    """The text breaks the grammar, and nothing more helpful can be said."""


def quoted(text: str) -> str:
    text = " ".join(text[:200].split())
    return f"“{text if len(text) <= 40 else text[:39] + '…'}”"
