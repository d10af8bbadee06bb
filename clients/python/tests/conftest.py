"""These tests need a server, the simulated cohort and a flaky proxy: `examples/check/run packages.test.js`."""

import os
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import nacre


@pytest.fixture(scope="session")
def client():
    return nacre.Client()


@pytest.fixture(scope="session")
def cohort():
    return Path(os.environ["COHORT"])


@pytest.fixture(scope="session")
def frame():
    """Two planted groups, of the even and the odd columns, under ids that tempt a parser."""
    ids = ["001", "NA", "1e5", "=A1", "SEPT2", "TRUE", 'a "b", c', "Zoë", "#7", "null"]
    values = np.random.default_rng(1).normal(size=(30, 30))
    values[:15, ::2] += 5
    values[15:, 1::2] += 5
    return pd.DataFrame(values, ids + [f"G{i}" for i in range(20)], ids + [f"S{i}" for i in range(20)])


@pytest.fixture(scope="session")
def job(client, frame):
    clinical = pd.DataFrame({"time": range(1, 31), "event": [True, True, False] * 10}, frame.columns)
    clinical = clinical.drop("NA")  # in a clinical table, the server takes that for no id
    layers = {"a": frame, "b": {"dataset": frame * 2, "standardize": False}}
    return client.run("snf", layers=layers, clinical=clinical, clusters=np.int64(2), neighbors=5, resamples=0)
