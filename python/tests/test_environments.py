import ast
import importlib.metadata
import random

import minpush
import numpy as np
import pytest
import reasoning_gym
from gym_sokoban.envs import SokobanEnv
from minpush import Level

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:gym_sokoban.*")


def gym_room(seed):
    random.seed(seed)
    np.random.seed(seed)
    return SokobanEnv(dim_room=(7, 8), num_boxes=2, num_gen_steps=20)


@pytest.mark.parametrize("seed", range(4))
def test_gym_sokoban_accepts_the_actions_and_the_cost_falls_by_one_a_step(seed):
    env = gym_room(seed)
    level = Level.from_gym_sokoban(env.room_state, env.room_fixed)
    actions = minpush.solve(level, "moves").actions("gym-sokoban")
    table = minpush.CostToGo(level, "moves")
    for done, action in enumerate(actions):
        position = Level.from_gym_sokoban(env.room_state, env.room_fixed)
        assert position == Level.from_gym_sokoban(env.room_state)
        assert table.cost(position) == len(actions) - done
        assert action in table.best_actions(position, "gym-sokoban")
        *_, info = env.step(action, "tiny_rgb_array")
    assert info["all_boxes_on_target"]


def test_gym_sokoban_goals_under_pieces():
    assert str(Level.from_gym_sokoban([[5, 4, 3, 1, 0]])) == "+$* #\n"
    assert str(Level.from_gym_sokoban([[5, 3, 4, 1, 0]], [[2, 1, 2, 1, 0]])) == "+$* #\n"


def test_reasoning_gym_scores_the_answers():
    dataset = reasoning_gym.create_dataset(
        "sokoban", size=5, seed=1, max_w=7, max_h=7, min_boxes=2, max_boxes=4
    )
    for entry in dataset:
        result = minpush.solve(Level.from_reasoning_gym(entry["metadata"]["gamestr"]), "moves")
        assert dataset.score_answer(result.actions("reasoning-gym"), entry) == 1
        assert dataset.score_answer(result.actions("reasoning-gym")[:-1], entry) == 0
        assert result.moves <= len(entry["answer"])


def test_ragen_text():
    level = Level.from_ragen("######\n#√___#\n#SX__#\n#____#\n######")
    assert str(level) == "######\n#*   #\n#+$  #\n#    #\n######\n"
    assert minpush.solve(level, "moves").actions("ragen") in ([2, 4, 4, 1, 3], [1, 4, 4, 2, 3])


@pytest.fixture(scope="module")
def jumanji():
    """The constants in Jumanji's source. Importing it would need JAX."""
    path = importlib.metadata.distribution("jumanji").locate_file(
        "jumanji/environments/routing/sokoban/constants.py"
    )
    assignments = [node for node in ast.parse(path.read_text()).body if isinstance(node, ast.Assign)]
    return {
        node.targets[0].id: ast.literal_eval(getattr(node.value, "args", [node.value])[0])
        for node in assignments
    }


def test_jumanji_codes_and_actions_follow_its_source(jumanji, room):
    assert [jumanji["MOVES"][action] for action in minpush.to_actions("udLR", "jumanji")] == [
        [-1, 0],
        [1, 0],
        [0, -1],
        [0, 1],
    ]
    names = {"#": ("EMPTY", "WALL"), ".": ("EMPTY", "TARGET"), "$": ("BOX", "EMPTY"), "@": ("AGENT", "EMPTY")}
    names |= {" ": ("EMPTY", "EMPTY"), "*": ("BOX", "TARGET"), "+": ("AGENT", "TARGET")}
    for level in (room, Level.parse("#+$* #")):
        cells = [
            [[jumanji[name] for name in names[symbol]] for symbol in row] for row in str(level).splitlines()
        ]
        grid = np.array(cells, dtype=np.uint8)
        assert Level.from_jumanji(grid) == Level.from_jumanji(grid[..., 0], grid[..., 1]) == level


@pytest.mark.parametrize(
    ("make", "arrays", "cause"),
    [
        (Level.from_gym_sokoban, [np.zeros((3, 3, 3))], r"shape \(height, width\), not \(3, 3, 3\)"),
        (Level.from_gym_sokoban, [np.zeros(4)], r"shape.*not \(4,\)"),
        (Level.from_gym_sokoban, [np.zeros((0, 0))], "shape"),
        (Level.from_gym_sokoban, [None], "shape"),
        (Level.from_gym_sokoban, [[[5, 4, 2], [1]]], "one length"),
        (Level.from_gym_sokoban, [[[5, 4, 9]]], r"code 9 at \[0, 2\]"),
        (Level.from_gym_sokoban, [np.array([[5, np.nan, 2]])], "code nan"),
        (Level.from_gym_sokoban, [[[1, 4, 2]]], "no player"),
        (Level.from_gym_sokoban, [[[5, 4, 2]], [[1, 1]]], "differ in shape"),
        (Level.from_gym_sokoban, [[[5, 4, 2]], [[1, 0, 2]]], r"disagree.*\[0, 1\]"),
        (Level.from_gym_sokoban, [[[5, 4, 2, 1]], [[1, 1, 2, 0]]], r"disagree.*\[0, 3\]"),
        (Level.from_jumanji, [np.zeros((10, 10))], r"\(height, width, 2\), not \(10, 10\)"),
        (Level.from_jumanji, [[[[0, 3], [0, 4], [2, 0]]]], "code 2"),
        (Level.from_ragen, ["#####\n#_XO#\n#####"], "no player"),
    ],
)
def test_a_wrong_shape_or_code_raises_with_the_cause(make, arrays, cause):
    with pytest.raises(ValueError, match=cause):
        make(*arrays)


def test_actions_need_a_solution_and_a_known_environment():
    with pytest.raises(ValueError, match="no solution"):
        minpush.solve("#$@.#").actions("jumanji")
    with pytest.raises(ValueError, match="gym-sokoban"):
        minpush.solve("#@$.#").actions("atari")
