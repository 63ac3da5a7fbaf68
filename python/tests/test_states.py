import minpush
import numpy as np
import pytest

LEVEL = "######\n#@   #\n# $$ #\n#  ..#\n######"


@pytest.mark.parametrize("environment", ["gym-sokoban", "ragen", "jumanji"])
def test_drawn_states_have_the_solvers_cost(environment):
    table = minpush.CostToGo(LEVEL, "moves")
    drawn = table.sample(40, environment, cost=(2, 9), seed=1)
    fixed = table.level.to_gym_sokoban()[1]
    assert drawn.cost.shape == (40,) and not drawn.dead.any()
    for state, cost in zip(drawn.states, drawn.cost, strict=True):
        if environment == "jumanji":
            level = minpush.Level.from_jumanji(state)
            assert np.array_equal(level.to_jumanji(), state)
        else:
            level = minpush.Level.from_gym_sokoban(state, fixed)
            assert np.array_equal(level.to_gym_sokoban()[0], state)
        assert 2 <= cost == minpush.solve(level, "moves").moves <= 9


def test_the_seed_decides_the_states():
    table = minpush.CostToGo(LEVEL)
    assert np.array_equal(table.sample(30, seed=1).states[:20], table.sample(20, seed=1).states)
    assert not np.array_equal(table.sample(20, seed=1).states, table.sample(20, seed=2).states)
    assert table.sample(0).states.shape == (0, 5, 6)


def test_every_state_of_the_band_is_drawn_about_as_often():
    drawn = minpush.CostToGo("#@ $ .#").sample(3000, cost=(1, 2))
    _, counts = np.unique(drawn.states, axis=0, return_counts=True)
    assert len(counts) == 5 and counts.min() > 500


@pytest.mark.parametrize("wrong", [{"cost": 99}, {"cost": (3, 2)}, {"seed": -1}, {"environment": "chess"}])
def test_a_senseless_draw_is_refused(wrong):
    with pytest.raises(ValueError):
        minpush.CostToGo(LEVEL).sample(1, **wrong)
