import csv
import os

import numpy as np
import pandas as pd
import pytest
import requests


def stored(dataset):
    """The dataset as the server holds it, read without the client."""
    url = f"{os.environ['NACRE_URL']}/v1/datasets/{dataset.id}/content"
    answer = requests.get(url, headers={"Authorization": "Bearer " + os.environ["NACRE_API_KEY"]})
    return list(csv.reader(answer.content.decode().splitlines(), delimiter="\t"))


def test_ids_come_back_as_the_same_text(job, frame):
    subtypes = job.table("subtypes").set_index("sample")["subtype"][frame.columns]
    assert subtypes.tolist() in ([1, 2] * 15, [2, 1] * 15)
    prepared = job.table("prepared", layer="a")
    assert set(prepared.index) == set(frame.index)
    assert set(prepared.columns) == set(frame.columns)
    assert job.result("survival/subtypes")["patients"] == 29


def test_ids_that_all_look_like_numbers_stay_ids(client):
    numbered = pd.DataFrame([[0.5, 1.5], [2.5, 3.5]], pd.Index([7157, 1], name="entrez"), ["001", "002"])
    for frame in numbered, numbered.rename(index=str).rename_axis(None):
        summary = client.upload("matrix", frame).summary
        assert (summary["first_features"], summary["first_samples"]) == (["7157", "1"], ["001", "002"])


def test_doubles_keep_every_digit(client, frame):
    rows = stored(client.upload("matrix", frame.mask(frame > 7)))[1:]
    values = [[np.nan if cell == "NA" else float(cell) for cell in row[1:]] for row in rows]
    np.testing.assert_array_equal(values, frame.mask(frame > 7))


def test_row_numbers_are_not_ids(client, frame):
    filtered = frame.rename_axis("gene").reset_index().iloc[[4, 2, 0]]
    assert client.upload("matrix", filtered).summary["first_features"] == ["SEPT2", "1e5", "001"]
    with pytest.raises(ValueError, match="no ids"):
        client.upload("matrix", filtered.drop(columns="gene"))
    with pytest.raises(ValueError, match="no ids"):
        client.upload("clinical", pd.DataFrame({"age": [41, 70], "sex": ["f", "m"]}), survival=False)
    with pytest.raises(ValueError, match="only numbered"):
        client.upload("matrix", pd.DataFrame(frame.to_numpy(), frame.index))


def test_options_reach_the_server_and_notes_the_user(client, frame, capsys):
    dataset = client.upload("matrix", frame.iloc[10:15].T, transpose=True, name="turned")
    assert (dataset.summary["features"], dataset.summary["samples"]) == (5, 30)
    repeated = client.upload("matrix", frame.iloc[[10, 10, 11]], name="twice")
    assert f"Note on twice: {repeated.notes[0]['message']} (G0)" in capsys.readouterr().err


def test_paths_give_whole_tables_and_jobs_build_on_jobs(client, cohort, capsys):
    modules = client.run("clam", layers=cohort / "mrna.tsv", gene_sets=[str(cohort / "pathways.gmt")])
    assert modules.notes[-1]["message"] in capsys.readouterr().err
    assert len(modules.table("module-scores")) == modules.summary["modules"] * 200 > 1000
    assert modules.table("modules", module=[1, 2.0])["module"].tolist() == [1, 2]
    evaluation = client.submit("evaluation", job=modules, known=cohort / "true_modules.gmt", shuffles=10)
    assert evaluation.table("evaluation")["recovery"][0] > 0.5


def test_an_empty_table_has_its_columns(job):
    for name in "subtypes", "survival", "features", "agreement":
        empty = job.table(name, offset=1000)
        assert empty.empty
        assert list(empty.columns) == list(job.table(name).columns)


def test_matrices_are_labelled(job):
    whole = job.table("similarity")
    assert list(whole.index) == list(whole.columns)
    pd.testing.assert_frame_equal(job.table("similarity", offset=3, limit=2), whole.iloc[3:5])
    markers = job.table("features")
    assert list(job.table("feature-values").index) == list(zip(markers["layer"], markers["feature"], strict=True))


def test_figures_and_files(job, tmp_path):
    assert job.figure("survival/subtypes")._repr_png_()[0].startswith(b"\x89PNG")
    assert "<svg" in job.save("subtypes", tmp_path / "a.svg").read_text()
    assert "<html" in job.save("report", tmp_path / "a.html").read_text()
