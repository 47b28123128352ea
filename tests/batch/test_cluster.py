import json
import os

import pytest

from spacy_arsum.workers.chunks import KILLED_ITS_WORKER

distributed = pytest.importorskip("distributed")
LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


@pytest.fixture
def cluster(start, wait_for, tmp_path):
    """Starts a scheduler and workers, and gives its address and their processes."""

    def launch(count, *worker_options, **settings):
        options = {"cwd": tmp_path, "env": {**os.environ, "OMP_NUM_THREADS": "1", **settings}}
        file = tmp_path / "scheduler.json"
        shared = (*LOOPBACK, "--scheduler-file", file)
        start("dask", "scheduler", "--port", 0, *shared, **options)
        workers = [
            start("dask", "worker", "--nthreads", 2, *shared, *worker_options, **options)
            for _ in range(count)
        ]
        wait_for(file)
        with distributed.Client(scheduler_file=file) as client:
            client.wait_for_workers(count, timeout=60)
            return client.scheduler.address, workers

    return launch


def test_a_cluster_that_loses_a_worker_gives_the_same_bytes(
    cluster, corpus, unbroken, tmp_path, start, wait_for
):
    address, workers = cluster(2, "--no-nanny")
    out = tmp_path / "out.jsonl"
    job = start("spacy_arsum", "batch", corpus, "-o", out, "--scheduler", address)
    wait_for(out)
    workers[0].kill()
    assert out.stat().st_size < unbroken.stat().st_size
    assert job.wait() == 1
    assert out.read_bytes() == unbroken.read_bytes()


def test_a_document_that_kills_workers_becomes_an_error(cluster, deadly_job, tmp_path, arsum):
    address, _ = cluster(1, DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES="0")
    assert arsum(*deadly_job, "--scheduler", address).returncode == 1
    lines = (tmp_path / "out.jsonl").read_bytes().splitlines()
    assert [json.loads(line).get("error") for line in lines] == [None, KILLED_ITS_WORKER, None]
