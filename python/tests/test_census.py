"""Shards merge to the answer of one machine."""

import os
import signal

import hanner
import pytest
from distributed import Client, LocalCluster

SETTINGS = {
    "processes": True,
    "threads_per_worker": 1,
    "host": "127.0.0.1",
    "dashboard_address": None,
}
QUERIES = [
    "distinct(g + h for g, h in pairs(day(2)))",
    "tally([outcome(g), temperature(g)] for g in day(3))",
    "check(heat(g + h, 1) == heat(g, 1) + heat(h, 1) for g in day(2) for h in day(2))",
    "sum(nim(n) if n % 7 == 0 else n / 2 for n in range(30))",
    "[max(temperature(g) for g in day(3)), len(g for g in day(3) if is_hot(g))]",
    "first(g for g in day(3) if temperature(g) == 7/8 or temperature(g) == 3/2)",
    "[any(g > 2 for g in day(2)), all(1 / (n - 50) > 0 for n in range(100))]",
    "hot(n) = count(is_hot(g) for g in day(n)); t = tally(hot(n % 3) for n in range(9)); [t, hot(3)]",
    "count(true for g in [])",
    "temperature(max(cool(<k|-k>, 5) for k in range(3)))",
    'len(moves(first(go("Xo.O/XXOO", "territory", "C2") for n in range(3)), "L"))',
    "misere_outcome(sum(nim(1) for n in range(3)))",
]


@pytest.mark.parametrize("query", QUERIES)
def test_any_number_of_shards_gives_the_same_text(query):
    expected = hanner.text(hanner.eval(query)), str(hanner.eval(query))
    for shards in [1, 2, 7, 50]:
        answer = hanner.census(query, shards=shards)
        assert (hanner.text(answer), str(answer)) == expected


def test_the_error_is_that_of_the_first_case():
    with pytest.raises(hanner.InputError, match="n = 12"):
        hanner.census("sum(1 / (n % 20 - 12) for n in range(100))", shards=9)


def test_a_cluster_that_loses_a_worker_gives_the_same_answer():
    query = "distinct(residue(g + h) for g, h in pairs(day(3)[:900]))"
    with LocalCluster(n_workers=2, **SETTINGS) as cluster, Client(cluster) as client:
        victim, seen = min(client.run(os.getpid).values()), []

        def progress(done, total):
            seen.append((done, total))
            if done == 3:
                os.kill(victim, signal.SIGKILL)

        assert hanner.census(query, client, shards=40, progress=progress) == hanner.eval(query)
        assert (
            seen[-1] == (40, 40) and victim not in client.run(os.getpid, on_error="ignore").values()
        )
        with pytest.raises(hanner.InputError, match="division by zero"):
            hanner.census("sum(1 / n for n in range(9))", client)


def test_a_worker_drops_needless_shards_keeps_its_memory_and_has_the_same_version():
    with (
        LocalCluster(n_workers=2, memory_limit="600MB", **SETTINGS) as cluster,
        Client(cluster) as client,
    ):
        workers = client.run(os.getpid)
        # The first shard decides, while the other worker is in one that has no end.
        decided = "first(n for n in range(10**15) if n == 10**6)"
        assert [hanner.census(decided, client) for _ in range(3)] == [10**6] * 3
        with pytest.raises(hanner.OutOfMemory):
            hanner.census("distinct([n] for n in range(10**15))", client)
        assert client.run(os.getpid) == workers
        client.run(lambda: setattr(hanner, "__version__", "0.0.9"))
        with pytest.raises(hanner.HannerError, match="version 0.0.9"):
            hanner.census("sum(n for n in range(9))", client)
