import json
import os
import signal
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import nullcontext

import pytest
import unclip
from distributed import Client, LocalCluster


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "card/more").mkdir(parents=True)


def files_under(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("output", "options", "flags"),
    [
        ("a.dng", {"flat_colour": 0.5, "sidecar": "darktable", "mask": False}, "--flat-colour 0.5 --sidecar darktable"),
        ("a.png", {"exposure": -1, "clip_levels": (9000, 9500, 9900)}, "--exposure -1 --clip-levels 9000,9500,9900"),
    ],
)
def test_a_file_comes_out_as_from_the_program(output, options, flags, run, sample, tmp_path):
    name = sample("sun_in_orange_sky", os.fsdecode(b"-\xe9t\xe9 {1}.dng"))
    report = unclip.rebuild(name, tmp_path / "ours" / output, **options)
    line = json.loads(run("unclip", "--json", "-o", f"theirs/{output}", *flags.split(), "--", name))
    assert files_under(tmp_path / "ours") == files_under(tmp_path / "theirs")
    assert report.keys() == line.keys() == unclip.Report.__annotations__.keys()
    assert report["clipped"] == line["clipped"]
    assert unclip.rebuild(name, tmp_path / "ours" / output, **options)["status"] == "skipped"
    assert unclip.rebuild(name, tmp_path / "ours" / output, overwrite=True, **options)["status"] == "ok"


def test_failures_name_their_cause(sample):
    with pytest.raises(unclip.Error, match="missing.cr2: "):
        unclip.rebuild("missing.cr2", "out")
    with pytest.raises(unclip.Error, match="is an input"):
        unclip.rebuild(sample("coloured_balls"), "in.dng", overwrite=True)
    with pytest.raises(ValueError, match="strength"):
        unclip.rebuild("in.dng", "out", strength=9)
    with pytest.raises(ValueError, match="use unclip.batch"):
        unclip.rebuild("card", "out")
    with pytest.raises(TypeError, match="dry_run"):
        unclip.batch("card", "out", dry_run=True)


@pytest.mark.parametrize("pool", [nullcontext, ThreadPoolExecutor, ProcessPoolExecutor])
@pytest.mark.parametrize("sequence", [False, True])
def test_a_batch_comes_out_as_from_the_program(pool, sequence, run, sample, tmp_path):
    for name in ["a.cr2", "a.nef", "more/a.dng"]:
        sample("sun_in_orange_sky", f"card/{name}")
    (tmp_path / "card/b.nef").touch()
    run("unclip", "card", "-o", "theirs", *["--sequence"] * sequence, status=1)
    heard = []
    with pool() as executor:
        first = unclip.batch("card", "ours", executor, sequence=sequence, on_report=heard.append)
        second = unclip.batch(["card"], "ours", executor, sequence=sequence)
    assert files_under(tmp_path / "ours") == files_under(tmp_path / "theirs")
    assert heard == first
    assert [report["error"] for report in first] == [None, None, "the file is empty", None]
    assert [report["status"] for report in second] == ["skipped", "skipped", "failed", "skipped"]


def test_a_batch_outlives_a_worker_on_dask(run, sample, tmp_path):
    for number in range(16):
        sample("lake_at_sunset", f"card/{number:02}.dng")
    run("unclip", "card/00.dng", "-o", "whole.dng")
    with LocalCluster(n_workers=2, threads_per_worker=1, dashboard_address=None) as cluster, Client(cluster) as client:
        (victim, victim_id), (survivor, _) = client.run(os.getpid).items()
        written_at_the_kill = []

        def kill_once(_):
            if not written_at_the_kill:
                os.kill(victim_id, signal.SIGKILL)
                written_at_the_kill.append(len(list((tmp_path / "out").glob("*.dng"))))

        reports = unclip.batch("card", "out", client.get_executor(), on_report=kill_once, device="cpu", threads=1)
        assert victim not in client.nthreads()
        assert client.submit(lambda: len(unclip._devices._opened.devices), workers=[survivor]).result() == 1
    assert 0 < written_at_the_kill[0] < 16
    assert [report["error"] for report in reports] == [None] * 16
    assert {path.name: path.read_bytes() for path in (tmp_path / "out").iterdir()} == {
        f"{number:02}{ending}": (tmp_path / f"whole{ending}").read_bytes()
        for number in range(16)
        for ending in (".dng", ".dng.xmp", ".dng.pp3")
    }


def test_dask_runs_a_task_again_that_has_failed(sample, tmp_path):
    (tmp_path / "card/a.dng").write_bytes(b"half copied" * 100)
    with LocalCluster(n_workers=1, processes=False, dashboard_address=None) as cluster, Client(cluster) as client:
        executor = client.get_executor()
        held = []  # Dask remembers a result for as long as its future lives
        submit = executor.submit
        executor.submit = lambda *arguments: (held.append(client.submit(*arguments)), held[-1].result()) and submit(
            *arguments
        )
        assert unclip.batch("card", "out", executor, device="cpu")[0]["status"] == "failed"
        sample("coloured_balls", "card/a.dng")
        assert unclip.batch("card", "out", executor, device="cpu")[0]["status"] == "ok"
