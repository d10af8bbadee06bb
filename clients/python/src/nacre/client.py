"""Uploads and requests."""

import json
import os
import re
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any

import pandas as pd

from .connection import Connection, Document, Query
from .errors import NacreError
from .frames import write_frame
from .job import Job
from .notes import Note, show_notes

# The kind of dataset that a data frame or a path becomes in each field of a request.
DATASET_KINDS = {
    "dataset": "matrix",
    "clinical": "clinical",
    "gene_sets": "gene-sets",
    "known": "gene-sets",
    "modules": "gene-sets",
    "feature_genes": "gene-sets",
    "priors": "interactions",
    "mutations": "mutations",
    "id_maps": "id-map",
}
UUID = re.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")


@dataclass(frozen=True)
class Dataset:
    """An upload, which any number of jobs can use."""

    id: str
    kind: str
    name: str
    summary: Document
    notes: list[Note] = field(repr=False)


class Client:
    """A Nacre server. The address and the key default to NACRE_URL and NACRE_API_KEY.

    `quiet` hides notes and progress bars. A request to a busy or absent server is tried `retries` more times.
    """

    def __init__(
        self, url: str | None = None, key: str | None = None, *, retries: int = 4, quiet: bool = False
    ) -> None:
        url = url or os.environ.get("NACRE_URL") or "http://127.0.0.1:8080"
        key = key or os.environ.get("NACRE_API_KEY", "")
        self._connection = Connection(url, key.strip(), retries)
        self._quiet = quiet

    def __repr__(self) -> str:
        return f"<Nacre client of {self._connection.url}>"

    def upload(self, kind: str, data: pd.DataFrame | str | os.PathLike[str], /, **options: object) -> Dataset:
        """Uploads a data frame or a file, with options such as `name`, `transpose=True` or `type="ppi"`."""
        if isinstance(data, pd.DataFrame):
            with tempfile.TemporaryFile() as file:
                return self._send_file(kind, file, write_frame(data, file, kind, options))
        if not isinstance(data, str | os.PathLike):
            raise TypeError(f"A {kind} dataset must be a data frame or a path, not {type(data).__name__}.")
        path = Path(data).expanduser()
        with path.open("rb") as source:
            return self._send_file(kind, source, {"name": path.name, **options})

    def submit(self, kind: str, /, **fields: object) -> Job:
        """Queues a job. Data frames and paths in its fields are uploaded, and datasets and jobs become their ids.

        `layers` is a list, or a dict by name. A layer is its data, or a dict of `dataset` and the layer's options.
        """
        return Job(self._connection, self.request("POST", f"jobs/{kind}", fields), self._quiet)

    def run(self, kind: str, /, **fields: object) -> Job:
        """Submits a job and waits for it. An interrupt cancels it."""
        job = self.submit(kind, **fields)
        try:
            return job.wait()
        except KeyboardInterrupt:
            with suppress(NacreError):  # the interrupt is what the caller must see
                job.cancel()
            raise

    def job(self, job_id: str) -> Job:
        """Finds an earlier job."""
        return Job(self._connection, self.request("GET", f"jobs/{job_id}"), self._quiet)

    def request(self, method: str, path: str, fields: Query | None = None, /, **query: object) -> Document:
        """Calls any route under /v1, with fields as for `submit`, and returns its JSON."""
        body = None if fields is None else json.dumps(self._resolve(fields), default=_plain, allow_nan=False).encode()
        return self._connection.json(method, path, query, body)

    def _send_file(self, kind: str, file: IO[bytes], options: Query) -> Dataset:
        answer = self._connection.json("POST", f"datasets/{kind}", options, file)
        dataset = Dataset(answer["id"], answer["kind"], answer["name"], answer["summary"], answer["notes"])
        if not self._quiet:
            show_notes(dataset.name, dataset.notes)
        return dataset

    def _resolve(self, fields: Query) -> Document:
        """Returns the fields with ids in place of data."""
        resolved: Document = {name: value for name, value in fields.items() if value is not None}
        for name, value in resolved.items():
            if name == "layers":
                resolved[name] = [self._resolve(layer) for layer in _layers(value)]
            elif name == "dataset":
                resolved[name] = self._id(DATASET_KINDS[name], value, fields.get("name"))
            elif name in DATASET_KINDS:
                resolved[name] = self._id(DATASET_KINDS[name], value)
        return resolved

    def _id(self, kind: str, data: Any, name: object = None) -> object:
        if isinstance(data, list | tuple):
            return [self._id(kind, item) for item in data]
        if isinstance(data, Dataset) or (isinstance(data, str) and UUID.fullmatch(data)):
            return data
        options = {"name": name} if isinstance(data, pd.DataFrame) else {}
        return self.upload(kind, data, **options)


def _layers(layers: object) -> list[Query]:
    """Returns layers as the API takes them: a list of objects."""
    if isinstance(layers, Mapping):
        return [{"name": name, **_layer(layer)} for name, layer in layers.items()]
    if isinstance(layers, list | tuple):
        return [_layer(layer) for layer in layers]
    return [_layer(layers)]


def _layer(layer: object) -> Query:
    return layer if isinstance(layer, Mapping) else {"dataset": layer}


def _plain(value: Any) -> object:
    """Returns what JSON can hold in place of a value that it cannot."""
    if isinstance(value, Dataset | Job):
        return value.id
    if isinstance(value, set | range):
        return sorted(value)
    if hasattr(value, "tolist"):  # NumPy's and pandas' numbers and sequences
        return value.tolist()
    raise TypeError(f"A request cannot hold a {type(value).__name__} here. Upload data first, with upload().")
