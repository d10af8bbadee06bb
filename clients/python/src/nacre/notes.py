"""Notes say what the server left out, merged or changed."""

import sys
from collections.abc import Iterable
from typing import TypedDict

EXAMPLES_SHOWN = 5


class Note(TypedDict):
    code: str
    message: str
    count: int
    examples: list[str]


def show_notes(about: str, notes: Iterable[Note]) -> None:
    for note in notes:
        print(f"Note on {about}: {note['message']}{_examples(note)}", file=sys.stderr)


def _examples(note: Note) -> str:
    shown = note["examples"][:EXAMPLES_SHOWN]
    if not shown:
        return ""
    more = note["count"] - len(shown)
    return f" ({', '.join(shown)} and {more} more)" if more > 0 else f" ({', '.join(shown)})"
