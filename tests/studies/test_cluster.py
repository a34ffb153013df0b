"""A real scheduler and real workers, as processes on loopback, in a folder that has none of the fights' files."""

import json
import os
import signal
import socket
import subprocess
import sys
from importlib import metadata
from types import SimpleNamespace

import pytest
from distributed import Client

import affray
from affray.odds import cluster as spreading


@pytest.fixture(scope="module")
def start(tmp_path_factory):
    """Starts a scheduler and some workers, and kills them at the end."""
    processes = []

    def start(workers):
        folder = tmp_path_factory.mktemp("cluster")
        shared = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]

        def dask(*arguments):
            command = [sys.executable, "-m", "dask", *arguments, *shared, "--scheduler-file", "address.json"]
            env = os.environ | {"DASK_TEMPORARY_DIRECTORY": str(folder)}
            processes.append(subprocess.Popen(command, cwd=folder, env=env, stderr=subprocess.DEVNULL))
            return processes[-1]

        scheduler = dask("scheduler", "--port", "0")

        def add_worker():
            return dask("worker", "--no-nanny", "--nthreads", "1")

        task_pool = [add_worker() for _ in range(workers)]
        with Client(scheduler_file=str(folder / "address.json"), set_as_default=False) as client:
            if workers:
                client.wait_for_workers(workers, timeout=120)
            address = client.scheduler.address
        return SimpleNamespace(address=address, scheduler=scheduler, workers=task_pool, add_worker=add_worker)

    yield start
    for process in processes:
        process.kill()
        process.wait()


@pytest.fixture(scope="module")
def cluster(start):
    return start(2)


@pytest.fixture
def killer(cluster):
    """A progress callback that kills a worker while work is left. Another is started afterwards."""
    with Client(cluster.address, set_as_default=False) as client:
        client.wait_for_workers(2, timeout=120)
    victim = cluster.workers.pop()

    def progress(done, planned):
        if 0 < done < planned and victim.poll() is None:
            os.kill(victim.pid, signal.SIGKILL)
            victim.wait()

    yield progress
    assert victim.poll() == -signal.SIGKILL
    cluster.workers.append(cluster.add_worker())


def test_a_study_that_loses_a_worker_gives_the_figures_of_one_machine(cluster, killer, write, edited, monkeypatch):
    write("extends: opposed-d20\noptions: {ties: defender}", "house.yaml")
    monkeypatch.chdir(edited(("opposed-d20", "house.yaml")).parent)
    vary = {"Guard.hp": "10..19", "Raider.count": "1,7,8"}
    spread = affray.sweep("edited.yaml", vary, seed=5, scheduler=cluster.address, progress=killer)
    assert {run.odds.method for run in spread.runs} == {"exact", "simulated"}
    assert spread.plain() == affray.sweep("edited.yaml", vary, seed=5).plain()


def test_a_simulation_that_loses_a_worker_gives_the_figures_of_one_machine(cluster, killer, monkeypatch):
    monkeypatch.setattr(spreading, "_TASK_WORK", 3_000_000)
    spread = affray.simulate("ambush", 40_000, 5, scheduler=cluster.address, progress=killer)
    assert spread == affray.simulate("ambush", 40_000, 5)


def test_a_saved_fight_on_a_map_spreads_too(cli, cluster, tmp_path):
    fight = affray.load("crypt", seed=2, save=tmp_path / "a.fight")
    for _ in range(9):
        fight.do("auto")
    done = cli("odds", "a.fight", "--fights", 500, "--seed", 1, "--json", "--scheduler", cluster.address)
    assert json.loads(done.stdout) == json.loads(json.dumps(affray.simulate(fight, 500, 1).plain()))


def test_a_study_of_a_day_with_a_carried_party_spreads_too(cluster, duel, write):
    day, earlier = write(f"day: [{duel.name}, rest 2, {duel.name}]", "day.yaml"), affray.load(duel, seed=1)
    earlier.do("set Guard hp 9")
    vary, how = {"fight2.Raider.hp": "2d4,8", "rest": "0,8"}, {"carry": earlier, "fights": 500, "seed": 5}
    assert affray.sweep(day, vary, scheduler=cluster.address, **how).plain() == affray.sweep(day, vary, **how).plain()


def test_a_simulation_to_a_margin_stops_where_one_machine_would(cluster, duel):
    assert affray.simulate(duel, seed=1, scheduler=cluster.address) == affray.simulate(duel, seed=1)


def test_workers_with_another_release_are_refused(cluster, duel, monkeypatch):
    real = metadata.distribution
    older = SimpleNamespace(version="0.0.1")
    monkeypatch.setattr(metadata, "distribution", lambda name: older if name == "affray" else real(name))
    with pytest.raises(affray.Refused, match=r"Install Affray 0\.0\.1 on the scheduler and on every worker"):
        affray.worth(duel, scheduler=cluster.address)


def test_a_scheduler_with_no_workers_or_one_that_dies_is_a_refusal(start, duel, monkeypatch):
    doomed = start(0)
    with monkeypatch.context() as patch, pytest.raises(affray.Refused, match="has no workers"):
        patch.setattr(spreading, "_PATIENCE", 0.2)
        affray.worth(duel, scheduler=doomed.address)
    doomed.add_worker()

    def progress(done, planned):
        if done:
            doomed.scheduler.kill()

    with pytest.raises(affray.Refused, match="was lost"):
        affray.sweep(duel, {"Guard.hp": "1..50"}, scheduler=doomed.address, progress=progress)


def test_an_unreachable_scheduler_is_a_refusal(duel, monkeypatch):
    monkeypatch.setattr(spreading, "_CONNECTING", 0.3)
    with socket.socket() as held:  # bound and not listening, so that nothing else can be there
        held.bind(("127.0.0.1", 0))
        with pytest.raises(affray.Refused, match="cannot be reached"):
            affray.estimate(duel, scheduler=f"tcp://127.0.0.1:{held.getsockname()[1]}")


def test_a_mistyped_address_is_refused_in_one_line(cli, duel):
    done = cli("worth", duel, "--scheduler", "tcp://127.0.0.1:port")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)


def test_a_missing_extra_is_a_refusal(duel, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(affray.Refused, match=r"affray\[dask\]"):
        affray.worth(duel, scheduler="")
