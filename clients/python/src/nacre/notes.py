"""Notes say what the server left out, merged or changed."""

import sys
from collections.abc import Iterable
from typing import TypedDict


class Note(TypedDict):
    code: str
    message: str
    count: int
    examples: list[str]


def show_notes(about: str, notes: Iterable[Note]) -> None:
    for note in notes:
        print(f"Note on {about}: {note['message']}", file=sys.stderr)
