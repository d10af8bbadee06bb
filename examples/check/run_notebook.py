"""Runs a notebook in the current directory, and writes its cells' outputs to outputs.json."""

import json
import sys
from pathlib import Path

import nbclient
import nbformat

notebook = nbclient.execute(nbformat.read(sys.argv[1], as_version=4), timeout=120)
outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
Path("outputs.json").write_text(json.dumps(outputs))
