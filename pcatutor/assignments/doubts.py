"""What keeps a mark from being final, and the lines in decisions.toml that would settle it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Remedy:
    """A decision that is right as it stands, `when` a condition holds."""

    when: str
    decision: Mapping[str, object]

    @property
    def lines(self) -> list[str]:
        return [f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in self.decision.items()]


@dataclass(frozen=True)
class Doubt:
    text: str
    remedies: tuple[Remedy, ...] = ()
    question: str = ""  # if it is about one question only
