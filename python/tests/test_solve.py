import dataclasses
import itertools

import minpush
import pytest
from minpush._result import make_result

CORRIDOR = "#@ $ .#"
OBJECTIVES = ["pushes", "moves", "pushes,moves", "moves,pushes"]


def corridor(pushes):
    return f"#@${' ' * (pushes - 1)}.#"


@pytest.mark.parametrize("minimize", OBJECTIVES)
def test_solve_agrees_with_the_cost_table(room, minimize):
    result = minpush.solve(room, minimize)
    assert result.status == "optimal"
    assert result.lower_bound == minpush.CostToGo(room, minimize).cost()
    assert result.lower_bound == getattr(minpush.verify(room, result.solution), minimize.split(",")[0])


@pytest.mark.parametrize(
    "options",
    [
        {"minimize": "boxes"},
        {"time_limit": -1},
        {"time_limit": float("nan")},
        {"threads": 0},
        {"threads": 10**6},
        {"minimize": "moves,box-lines"},
        {"memory_limit": -5},
    ],
)
def test_bad_options_raise_at_once(options):
    for function, levels in [(minpush.solve, CORRIDOR), (minpush.solve_many, [])]:
        with pytest.raises(ValueError, match=r"must be|is not"):
            function(levels, **options)


@pytest.mark.parametrize("moves", ["499999999(lr)", "99999(99999(lr))"])
def test_a_huge_run_length_raises(moves):
    level = minpush.Level.parse("# @$.#")
    for function in (minpush.verify, minpush.optimize, minpush.hint, minpush.Position, minpush.Level.after):
        with pytest.raises(ValueError, match="moves"):
            function(level, moves)
    with pytest.raises(ValueError, match="moves"):
        minpush.to_actions(moves, "jumanji")


def test_secondary_counts_and_a_seed_leave_the_objective_as_it_is(room):
    result = minpush.solve(room, "moves,pushes,box-lines", seed=3)
    assert (result.minimize, result.moves) == ("moves,pushes", minpush.solve(room, "moves").moves)


def test_an_internal_fault_is_a_warning_too():
    result = minpush.solve(CORRIDOR)
    with pytest.warns(RuntimeWarning, match="level 1: internal fault: x"):
        make_result(result.board, vars(result) | {"fault": "internal fault: x"}, "pushes")


def test_progress_sees_bounds_and_its_exception_ends_the_search(endless):
    def stop(result):
        raise LookupError(result)

    with pytest.raises(LookupError) as raised:
        minpush.solve(endless, "moves", None, progress=stop)
    [seen] = raised.value.args
    assert seen.lower_bound or seen.solution


def test_verify():
    assert minpush.verify(CORRIDOR, "3r") == minpush.Verdict(True, 2, 3, "rRR", None, None)
    for moves, step, cause in [("rrrr", 4, "wall"), ("r", None, "unsolved"), ("rx", None, "'x'")]:
        verdict = minpush.verify(CORRIDOR, moves)
        assert not verdict
        assert verdict.step == step
        assert cause in verdict.message


def test_optimize(room):
    best = minpush.solve(room, "moves")
    assert minpush.optimize(room, "dudu" + best.solution, "moves").moves == best.moves
    assert minpush.optimize("#@ $ .#\n\nSaveGame\nrR\n\nSolution\nrlrRR", minimize="moves").solution == "rRR"
    with pytest.raises(ValueError, match="step 1"):
        minpush.optimize(CORRIDOR, ["rRR", "l"])
    with pytest.raises(ValueError, match="no solution to start from"):
        minpush.optimize(CORRIDOR)


def test_hints_lead_to_the_end(room):
    played = ""
    while hint := minpush.hint(room, played):
        assert hint.box in room.after(played).boxes
        played += hint.moves
    assert minpush.verify(room, played).pushes == minpush.solve(room).pushes
    assert minpush.hint("#@$. #", "RR").status == "unsolvable"


def test_min_pushes():
    rows = ["######", "#T####", "#..B.#", "#.##.#", "#...S#", "######"]
    assert minpush.min_pushes([list(row) for row in rows]) == minpush.min_pushes(rows) == 3
    assert minpush.min_pushes([list("S#BT")]) == minpush.min_pushes(["B", "S", "T"]) == -1


@pytest.mark.parametrize("rows", [[], ["SB."], ["SBT", "."], ["SBT", ".x."], ["SBT", ".BT"], ["xyz", "BST"]])
def test_min_pushes_refuses_malformed_grids(rows):
    with pytest.raises(ValueError):
        minpush.min_pushes(rows)


def test_solve_many_keeps_the_order_and_survives_bad_levels(capsys):
    lengths = [1 + index * 7 % 40 for index in range(3000)]
    results = list(minpush.solve_many([*map(corridor, lengths), "nothing"], threads=2, progress=True))
    assert [result.pushes for result in results] == [*lengths, None]
    assert results[-1].status == "invalid"
    assert capsys.readouterr().err.endswith("3001/3001 levels, 3000 proved\n")


def test_solve_many_is_lazy():
    counter, seen = itertools.count(), []
    results = minpush.solve_many((CORRIDOR for _ in counter), threads=2, progress=seen.append)
    assert next(counter) == 0
    assert list(itertools.islice(results, 5)) == seen
    assert next(counter) < 2000


def test_an_error_in_the_iterable_comes_after_the_results_before_it():
    results = minpush.solve_many(corridor(6 // divisor) for divisor in (3, 2, 0))
    assert [next(results).pushes, next(results).pushes] == [2, 3]
    with pytest.raises(ZeroDivisionError):
        next(results)


@pytest.mark.parametrize("minimize", OBJECTIVES[1:])
def test_following_best_moves_is_optimal(room, minimize):
    table, played = minpush.CostToGo(room, minimize), ""
    while moves := table.best_moves(room.after(played)):
        played += max(moves)
    assert table.cost(room.after(played)) == 0
    assert minpush.verify(room, played).moves == minpush.solve(room, minimize).moves


def test_the_cost_table_tells_dead_foreign_and_too_large_apart(endless):
    table = minpush.CostToGo(CORRIDOR)
    assert table.cost("#$@  .#") is None
    assert table.best_actions(None, "jumanji") == {1}
    with pytest.raises(ValueError, match="does not belong"):
        table.cost("#@ $. #")
    with pytest.raises(MemoryError):
        minpush.CostToGo(endless, memory_limit=1 << 20)
    with pytest.raises(TimeoutError):
        minpush.CostToGo(endless, time_limit=0)


def test_levels_read_and_their_results_have_every_field():
    result = minpush.solve(CORRIDOR)
    for value in (result, result.board):
        assert vars(value) == vars(dataclasses.replace(value))


def test_a_work_limit_gives_the_same_result_every_time(endless):
    alone = minpush.solve(endless, "moves", None, work_limit=3_000_000)
    [batched] = minpush.solve_many([endless], "moves", None, work_limit=3_000_000, threads=1)
    assert (alone.message, alone.nodes, alone.lower_bound) == (
        "work limit reached",
        batched.nodes,
        batched.lower_bound,
    )
