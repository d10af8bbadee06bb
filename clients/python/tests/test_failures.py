import os
import signal
import socket
import traceback
import uuid

import pytest

import nacre

SLOW = {"resamples": 1000, "permutations": 10_000_000}


def test_a_refusal_has_its_code_and_detail(client, job, tmp_path):
    with pytest.raises(nacre.Refused, match="no_such_field") as refusal:
        client.run("snf", layers=job.document["request"]["layers"], no_such_field=1)
    assert (refusal.value.status, refusal.value.code) == (422, "invalid_request")

    earlier = tmp_path / "earlier.tsv"
    earlier.write_text("kept")
    with pytest.raises(nacre.Refused):
        job.save("modules", earlier)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["kept"]


def test_a_failed_job_says_why(client, frame):
    with pytest.raises(nacre.JobFailed) as failure:
        client.run("clam", layers=frame * 0 + 1)
    assert failure.value.code == "unusable_data"


def test_a_bad_key_is_told_from_a_dead_server_and_never_shown(tmp_path):
    key = uuid.uuid4().hex
    large = tmp_path / "large.tsv"  # the refusal comes while it is still being sent
    large.write_bytes(b"1\t2\n" * 8_000_000)
    with pytest.raises(nacre.Refused) as refused:
        nacre.Client(key=key, retries=0).upload("matrix", large)
    assert refused.value.code == "unauthorized"

    with socket.socket() as deaf, pytest.raises(nacre.Unreachable) as unreachable:
        deaf.bind(("127.0.0.1", 0))
        nacre.Client(f"http://127.0.0.1:{deaf.getsockname()[1]}", key, retries=1).request("GET", "usage")
    with pytest.raises(ValueError) as malformed:
        nacre.Client(key=f"{key}\n{key}")

    for error in refused, unreachable, malformed:
        assert key not in "".join(traceback.format_exception(error.value))
    assert key not in repr(nacre.Client(key=key))


def test_retries_make_one_dataset_and_one_job(client, frame):
    name = uuid.uuid4().hex
    nacre.Client(os.environ["FLAKY_URL"]).run("quality", layers={name: frame}, name=name)
    for listing in "datasets", "jobs":
        assert [item["name"] for item in client.request("GET", listing)["items"]].count(name) == 1


def test_an_interrupt_cancels_a_run_but_not_a_wait(client, cohort, monkeypatch):
    fields = {"layers": [cohort / "mrna.tsv", cohort / "protein.tsv"], "clinical": cohort / "clinical.tsv", **SLOW}
    job = client.submit("hopes", **fields)
    with pytest.raises(TimeoutError):
        job.wait(timeout=0)

    signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.05)
    with pytest.raises(KeyboardInterrupt):
        job.wait()
    assert client.job(job.id).state in ("queued", "running")

    monkeypatch.setattr(client, "submit", lambda kind: job)  # so that the interrupt comes after the submission
    signal.setitimer(signal.ITIMER_REAL, 0.05)
    with pytest.raises(KeyboardInterrupt):
        client.run("hopes")
    with pytest.raises(nacre.JobFailed, match="canceled"):
        client.job(job.id).table("subtypes")
    job.delete()
