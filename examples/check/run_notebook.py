"""Runs a notebook in the current directory, and prints its cells' outputs as JSON."""

import json
import sys

import nbclient
import nbformat

notebook = nbclient.execute(nbformat.read(sys.argv[1], as_version=4), timeout=120)
json.dump([output for cell in notebook.cells for output in cell.get("outputs", [])], sys.stdout)
