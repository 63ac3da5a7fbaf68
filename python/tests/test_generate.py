import doctest
import pickle
import signal
from pathlib import Path

import minpush
import pytest


def test_the_example_in_the_docs():
    page = Path(__file__).parents[2] / "docs" / "generate.md"
    example = doctest.DocTestParser().get_doctest(
        page.read_text().replace("```", "\n"), {}, page.name, None, 0
    )
    failed, attempted = doctest.DocTestRunner().run(example)
    assert attempted > 0 and failed == 0


def test_labels_are_the_solvers():
    made = list(minpush.generate(10, (8, 7), 2, pushes=(6, None), moves=(None, 30)))
    assert len({each.id for each in made}) == 10
    for each in made:
        assert (each.level.width, each.level.height) == (8, 7)
        assert each.least_pushes == minpush.solve(each.level).pushes >= 6
        assert each.least_moves == minpush.solve(each.level, "moves").moves == len(each.solution) <= 30
    assert pickle.loads(pickle.dumps(made)) == made


def test_threads_exclusion_and_shards():
    made = list(minpush.generate(6, 7, 2, moves=15, threads=1))
    assert {each.least_moves for each in made} == {15}
    exclude = [made[0].level, str(made[1].level)]
    assert list(minpush.generate(4, 7, 2, moves=15, threads=2, exclude=exclude)) == made[2:]
    assert [len(list(minpush.generate(5, 7, 2, shard=(shard, 2)))) for shard in (1, 2)] == [3, 2]


def test_the_open_style_and_a_range_of_sizes():
    made = list(minpush.generate(200, ((5, 6), 6), 1, moves=(1, 8), style="open"))
    assert {(each.level.width, each.level.height) for each in made} == {(5, 6), (6, 6)}
    assert len({each.id for each in made}) == 200


def test_every_fifth_tricky_case_is_unsolvable():
    cases = list(minpush.generate(5, 7, tricky=True, outer_wall=False))
    assert [minpush.solve(case.level).status for case in cases] == ["optimal"] * 4 + ["unsolvable"]
    assert (cases[4].trap, cases[4].least_pushes, cases[4].solution) == ("unsolvable", None, None)


@pytest.mark.parametrize(
    "wrong",
    [
        {"boxes": 0},
        {"size": (3, 3)},
        {"seed": -1},
        {"count": -1},
        {"moves": (9, 5)},
        {"shard": (1, 0)},
        {"style": "x"},
    ],
)
def test_a_senseless_request_is_refused_at_once(wrong):
    with pytest.raises(ValueError):
        minpush.generate(**wrong)


def test_a_band_out_of_reach_gives_the_highest_seen():
    with pytest.raises(RuntimeError, match=r"the highest seen was \d+ least moves"):
        list(minpush.generate(1, 7, 2, moves=(500, None), work_limit=5_000_000))


@pytest.mark.parametrize("threads", [1, 2])
def test_a_signal_stops_it(threads):
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_REAL, 0.1)
            list(minpush.generate(moves=(5000, None), threads=threads, work_limit=10**15))
    finally:
        signal.signal(signal.SIGALRM, previous)
