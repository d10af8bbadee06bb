"""Data frames to files, and answers to data frames."""

from typing import IO

import pandas as pd

from .connection import Document, Query

KINDS_WITH_ROW_IDS = ("matrix", "clinical")


def write_frame(frame: pd.DataFrame, file: IO[bytes], kind: str, options: Query) -> Query:
    """Writes CSV with every digit, and returns the upload options that read it back."""
    # Rows keep their numbers through filtering and sorting, so more than a RangeIndex is a default.
    index_has_ids = frame.index.name is not None or not pd.api.types.is_integer_dtype(frame.index.dtype)
    if frame.empty:
        raise ValueError("The data frame is empty.")
    if frame.columns.nlevels > 1:
        raise ValueError("The data frame has several levels of column names. Keep one.")
    if kind == "matrix" and isinstance(frame.columns, pd.RangeIndex):
        raise ValueError("The data frame's columns are only numbered. Name them after the samples.")

    layout = {"delimiter": "comma", "decimal": "point"}
    if kind in KINDS_WITH_ROW_IDS and "id_column" not in options:
        if index_has_ids and frame.index.nlevels == 1:
            layout["id_column"] = "1"
        elif not index_has_ids and pd.api.types.is_numeric_dtype(frame.dtypes.iloc[0]):
            raise ValueError(
                "The data frame has no ids: its index only numbers the rows, and its first column is not text. "
                "Use set_index() or id_column=, or rename_axis('id') if those numbers are the ids."
            )
    frame.to_csv(file, index=index_has_ids)
    file.seek(0)
    return {**layout, **options}


def table_frame(rows: list[Document]) -> pd.DataFrame:
    frame = pd.DataFrame(rows)
    # A column of nothing but None could not be compared with a number.
    return frame.astype({column: float for column in frame.columns[frame.isna().all()]})


def matrix_frame(matrix: Document) -> pd.DataFrame:
    rows = matrix.get("features") or matrix.get("rows") or matrix["samples"][: len(matrix["values"])]
    frame = pd.DataFrame(matrix["values"], index=rows, columns=matrix["samples"], dtype=float)
    if len(set(matrix.get("layers", []))) > 1:  # layers may share a feature's name
        frame.index = pd.MultiIndex.from_arrays([matrix["layers"], rows], names=["layer", "feature"])
    return frame
