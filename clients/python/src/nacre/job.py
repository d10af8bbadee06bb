"""A job on the server, and its results."""

import os
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd
from tqdm import tqdm

from .connection import Connection, Document
from .errors import JobFailed
from .frames import matrix_frame, table_frame
from .notes import Note, show_notes

BAR_FORMAT = "{percentage:3.0f}%|{bar:30}| {elapsed} {desc}"


@dataclass(frozen=True)
class Figure:
    """A picture that a notebook shows inline."""

    png: bytes = field(repr=False)

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        return self.png, {"width": 700}


class Job:
    """A job. `document` is all that the server last said of it, such as its `request` and `timings`."""

    def __init__(self, connection: Connection, document: Document, quiet: bool) -> None:
        self.id: str = document["id"]
        self.document = document
        self._connection = connection
        self._quiet = quiet

    def __repr__(self) -> str:
        return f"<Nacre {self.document['kind']} job {self.id}, {self.state}. Results: {', '.join(self.results)}>"

    @property
    def state(self) -> str:
        return str(self.document["state"])

    @property
    def summary(self) -> Document:
        """The headline numbers."""
        return self.document["summary"] or {}

    @property
    def notes(self) -> list[Note]:
        return list(self.document["notes"])

    @property
    def results(self) -> list[str]:
        """The names that `table`, `figure` and `save` take."""
        return list(self.document["links"])

    def wait(self, timeout: float = float("inf")) -> "Job":
        """Waits for success, or raises JobFailed. An interrupt or a TimeoutError leaves the job running."""
        deadline = time.monotonic() + timeout
        with tqdm(total=1, bar_format=BAR_FORMAT, delay=1, miniters=0, leave=False, disable=self._quiet) as bar:
            while self._is_pending():
                if time.monotonic() >= deadline:
                    raise TimeoutError(f"Job {self.id} is still {self.state}.")
                self.document = self._connection.json("GET", f"jobs/{self.id}", {"wait": 1})
                progress = self.document["progress"]
                bar.set_description_str(progress["stage"] or self.state, refresh=False)
                bar.update(progress["fraction"] - bar.n)
        if not self._quiet:
            own_notes = [note for note in self.notes if not note["code"].startswith("upload_")]
            show_notes(f"the {self.document['kind']} job", own_notes)
        self._raise_failure()
        return self

    def cancel(self) -> None:
        self.document = self._connection.json("POST", f"jobs/{self.id}/cancel", {})

    def delete(self) -> None:
        """Removes the job and its results from the server."""
        self._connection.json("DELETE", f"jobs/{self.id}", {})

    def result(self, name: str, /, **query: object) -> Document:
        """Returns a result as its JSON."""
        return self._connection.json("GET", self._path(name), query)

    def table(self, name: str, /, **query: object) -> pd.DataFrame:
        """Returns a whole table or matrix. The query filters and sorts it, as in `max_q=0.05`."""
        result = self.result(name, **query)
        if "values" in result:
            return matrix_frame(result)
        if "items" not in result:
            raise ValueError(f"{name} is not a table. Read it with result().")
        if result["items"]:
            return table_frame(result["items"])
        # Only the text formats name the columns of a table without rows.
        with self._connection.open("GET", self._path(name), {**query, "format": "tsv"}) as header:
            return pd.DataFrame(columns=header.text.rstrip().split("\t"))

    def figure(self, name: str, /, **query: object) -> Figure:
        with self._connection.open("GET", self._path(name), {**query, "format": "png"}) as response:
            return Figure(response.content)

    def save(self, name: str, path: str | os.PathLike[str], /, **query: object) -> Path:
        """Writes a result in the format of the path's extension. A failure leaves an earlier file as it was."""
        target = Path(path).expanduser()
        extension = target.suffix.removeprefix(".").lower()
        if extension != "html":  # the report has no other format
            query = {"format": extension, **query}
        with tempfile.TemporaryDirectory(dir=target.parent) as directory:
            partial = Path(directory, target.name)
            with self._connection.open("GET", self._path(name), query) as response, partial.open("wb") as file:
                file.writelines(response.iter_content(1 << 20))
            return partial.replace(target)

    def _path(self, result: str) -> str:
        """Returns the path of a result, once it is there."""
        if self.state != "succeeded":
            self.wait()
        return f"jobs/{self.id}/{result}"

    def _is_pending(self) -> bool:
        return self.state in ("queued", "running")

    def _raise_failure(self) -> None:
        if self.state == "canceled":
            raise JobFailed(self.id, "canceled", "It was canceled.")
        if self.state == "failed":
            raise JobFailed(self.id, self.document["error"]["code"], self.document["error"]["detail"])
