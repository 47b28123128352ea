import json
import os
import resource
import shutil
import signal

import psutil
import pytest

from spacy_arsum.batch.manifest import manifest_path
from spacy_arsum.workers import processes
from spacy_arsum.workers.chunks import KILLED_ITS_WORKER


def records(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def workers_of(process):
    return [child for child in process.children() if "spawn_main" in " ".join(child.cmdline())]


@pytest.fixture
def stopped(unbroken, tmp_path):
    """The output of a job that stopped in the middle of a record."""
    path = tmp_path / "out.jsonl"
    path.write_bytes(unbroken.read_bytes()[:-5000])
    shutil.copy(manifest_path(unbroken), manifest_path(path))
    return path


def test_records_are_those_of_summarize_in_input_order(unbroken, corpus, arsum, tmp_path):
    found = records(unbroken)
    assert [record["id"] for record in found] == [9 if i == 8 else f"d{i}" for i in range(1200)]
    assert found[7] == {"id": "d7", "error": "the text is empty"}
    (tmp_path / "few.jsonl").write_text("\n".join(corpus.read_text().splitlines()[:20]))
    printed = arsum("summarize", tmp_path / "few.jsonl", "--format", "json").stdout
    assert unbroken.read_text(encoding="utf-8").startswith(printed)


def test_a_killed_worker_then_a_killed_job_lose_nothing(
    corpus, unbroken, tmp_path, start, wait_for, arsum
):
    out = tmp_path / "out.jsonl"
    job = start("spacy_arsum", "batch", corpus, "-o", out, "--workers", 2)
    wait_for(out)
    workers_of(job)[0].kill()
    size = out.stat().st_size
    wait_for(lambda: out.stat().st_size > size + 100_000)
    job.suspend()
    assert "another job is writing" in arsum("batch", corpus, "-o", out, "--resume").stderr
    children = job.children()
    job.kill()
    wait_for(lambda: all(map(is_gone, children)))
    assert out.stat().st_size < unbroken.stat().st_size
    result = arsum("batch", corpus, "-o", out, "--resume", "--workers", 2)
    assert out.read_bytes() == unbroken.read_bytes()
    assert result.returncode == 1
    assert "1,198 summarized, 2 failed" in result.stderr


def test_a_terminal_shows_progress_and_ctrl_c_ends_the_workers(corpus, tmp_path, start):
    screen, terminal = os.openpty()
    arguments = ("spacy_arsum", "batch", corpus, "-o", tmp_path / "out.jsonl", "--explain")
    job = start(
        *arguments,
        stderr=terminal,
        env={**os.environ, "TERM": "xterm"},
        # A shell's background job ignores Ctrl-C, and so would its children.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    os.close(terminal)
    shown = b""
    while b"/1200" not in shown:
        shown += os.read(screen, 4096)
    workers = workers_of(job)
    job.send_signal(signal.SIGINT)
    assert job.wait() == 130
    assert [is_gone(worker) for worker in workers] == [True]
    os.close(screen)


def test_a_full_disk_is_reported_and_can_be_resumed(corpus, unbroken, stopped, python, arsum):
    most = stopped.stat().st_size + 1000
    result = python(
        *("-m", "spacy_arsum", "batch", corpus, "-o", stopped, "--resume"),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (most, most)),
    )
    [message] = result.stderr.splitlines()
    assert (result.returncode, stopped.stat().st_size) == (1, most)
    assert "cannot write" in message
    assert "--resume" in message
    arsum("batch", corpus, "-o", stopped, "--resume")
    assert stopped.read_bytes() == unbroken.read_bytes()


def test_resume_refuses_another_input_and_config(corpus, stopped, tmp_path, arsum):
    before = stopped.read_bytes()
    (tmp_path / "other.jsonl").write_text(corpus.read_text().replace("not JSON", "NOT JSON"))
    result = arsum("batch", tmp_path / "other.jsonl", "-o", stopped, "--resume", "--words", 9)
    assert result.returncode == 2
    assert "the input and the config changed" in result.stderr
    assert stopped.read_bytes() == before


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ([], "exists; complete it with --resume"),
        (["--overwrite", "-c", "nope"], "unknown preset"),
        (["--overwrite", "--text-field", "nope"], "no field named 'nope'"),
        (["--overwrite", "--resume"], "only one of"),
    ],
)
def test_a_job_that_cannot_start_leaves_the_output_alone(corpus, stopped, arsum, options, cause):
    before = stopped.read_bytes()
    assert cause in arsum("batch", corpus, "-o", stopped, *options).stderr
    assert stopped.read_bytes() == before


def test_the_input_is_never_the_output(stopped, arsum):
    assert "is the input" in arsum("batch", stopped, "-o", stopped, "--overwrite").stderr


def test_an_input_inside_the_folder_is_never_the_output(tmp_path, arsum):
    (table := tmp_path / "news.csv").write_text("text\nOne.")
    assert "one of the inputs" in arsum("batch", tmp_path, "-o", table, "--overwrite").stderr
    assert table.read_text() == "text\nOne."


def test_a_folder_may_hold_its_own_output(tmp_path, article_text, arsum):
    (tmp_path / "a.md").write_text(f"# عنوان\n\n{article_text}", encoding="utf-8")
    (tmp_path / "b.docx").write_text("damaged")
    out = tmp_path / "out.jsonl"
    arsum("batch", tmp_path, "-o", out)
    arsum("batch", tmp_path, "-o", out, "--overwrite", "--sentences", 1)
    result = arsum("batch", tmp_path, "-o", out, "--resume", "--sentences", 1)
    assert "(2 were there already)" in result.stderr
    good, bad = records(out)
    assert (good["id"], good["title"], len(good["sentences"])) == ("a.md", "عنوان", 1)
    assert (bad["id"], set(bad)) == ("b.docx", {"id", "error"})


def test_a_document_that_kills_its_worker_becomes_an_error(
    deadly_job, tmp_path, arsum, monkeypatch
):
    monkeypatch.setattr(processes, "ATTEMPTS", 1)  # Each attempt starts a process.
    assert arsum(*deadly_job).returncode == 1
    assert [r.get("error") for r in records(tmp_path / "out.jsonl")] == [
        None,
        KILLED_ITS_WORKER,
        None,
    ]
