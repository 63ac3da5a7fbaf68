import pickle
import random

import minpush
import numpy as np
import pytest
import reasoning_gym
from gym_sokoban.envs import SokobanEnv
from minpush import Level

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:gym_sokoban.*")

ROOM = Level.parse("#######\n#.    #\n# $ $ #\n#  @ .#\n#     #\n#######")


def gym_at(level):
    env = SokobanEnv(dim_room=(level.height, level.width), num_boxes=len(level.boxes), reset=False)
    env.room_state, env.room_fixed = level.to_gym_sokoban()
    env.player_position, env.num_env_steps = np.array(level.player), 0
    return env


def gym_states(level, actions):
    env = gym_at(level)
    states = [env.room_state.copy()]
    for action in actions:
        done = env.step(action, "tiny_rgb_array")[2]
        states.append(env.room_state.copy())
        if done:
            break
    return np.array(states)


def first(flags):
    return int(np.argmax(flags)) if flags.any() else None


def test_grades_agree_with_the_states_that_gym_sokoban_reaches():
    table, best = minpush.CostToGo(ROOM, "moves"), minpush.solve(ROOM, "moves").actions("gym-sokoban")
    dice = random.Random(1)
    attempts = [best[: dice.randrange(len(best) + 4)] + dice.choices(range(9), k=12) for _ in range(60)]
    grades = minpush.Grader(ROOM).grade_many(attempts, "gym-sokoban")
    for actions, grade in zip(attempts, grades, strict=True):
        states = gym_states(ROOM, actions)
        outlook = table.look_up(states, "gym-sokoban")
        regrets = outlook.cost + np.arange(len(states)) - len(best)
        is_blocked = (states[1:] == states[:-1]).all(axis=(1, 2)) & (np.array(actions[: len(states) - 1]) > 0)
        assert (grade.exact, grade.optimum, grade.bumps) == (True, len(best), is_blocked.sum())
        assert (grade.first_fatal, grade.first_waste) == (
            first(outlook.dead),
            first(outlook.dead | (regrets > 0)),
        )
        assert grade.regret == (None if outlook.dead[-1] else regrets[-1])
        assert (grade.steps, grade.boxes_on_goals) == (len(states) - 1, (states[-1] == 3).sum())
        assert grade.cost_to_go == (None if outlook.dead[-1] else outlook.cost[-1])
    assert any(grade.solved for grade in grades)
    assert {grade.regret is None for grade in grades} == {True, False}


def test_an_answer_with_blocked_steps_is_solved_as_reasoning_gym_says():
    dataset = reasoning_gym.create_dataset(
        "sokoban", size=4, seed=1, max_w=7, max_h=7, min_boxes=2, max_boxes=3
    )
    dice, bumpy = random.Random(2), 0
    for entry in dataset:
        level = Level.from_reasoning_gym(entry["metadata"]["gamestr"])
        assert level.to_reasoning_gym() == entry["metadata"]["gamestr"]
        grader, best = minpush.Grader(level), minpush.solve(level, "moves").actions("reasoning-gym")
        for _ in range(25):
            cut = dice.randrange(len(best) + 1)
            answer = best[:cut] + dice.choice("UDLRudlr2 ,") + best[cut:] + dice.choice(["", "", "U", "L"])
            grade = grader.grade(answer, "reasoning-gym")
            assert grade.solved == (dataset.score_answer(answer, entry) == 1)
            bumpy += grade.solved and grade.bumps > 0
    assert bumpy > 5


@pytest.mark.parametrize(
    "moves", ["rurr", ["Right", "Up", "Right", "Right"], [1, 0, 1, 1], np.array([1.0, 0, 1, 1]), "1011"]
)
def test_any_form_of_an_attempt_gets_one_grade(moves):
    grade = minpush.grade("#@$ . #", moves, environment="jumanji")
    assert grade == minpush.Grade(3, True, 3, 1, None, 2, 1, 2, True, 0, 1)
    assert grade == pickle.loads(pickle.dumps(grade))


@pytest.mark.parametrize(
    ("moves", "environment", "cause"),
    [
        ([1], None, "environment must be named"),
        ([12], "jumanji", "action 12"),
        ([1.5], "jumanji", "1.5"),
        ([[1]], "jumanji", "not an action number"),
        ("rx", None, "'x'"),
        (7, None, "not int"),
        ("Answer: \ud83d", None, "character 1"),
        ("99999999(rl)", None, "past the limit"),
    ],
)
def test_unreadable_moves_cost_only_their_own_grade(moves, environment, cause):
    bad, good = minpush.Grader("#@$.#").grade_many([moves, "r"], environment)
    assert (bad.valid, bad.solved, bad.exact, good.valid, good.solved) == (False, False, False, True, True)
    assert cause in bad.message


def test_an_unknown_environment_raises():
    with pytest.raises(ValueError, match="gym-sokoban"):
        minpush.grade("#@$.#", "r", environment="atari")


def test_replies_are_read_as_the_command_reads_them():
    turns = ["<think>Left is a wall.</think><answer>Right</answer>", "Once more.\nAnswer: ['right']"]
    grades = minpush.Grader("#@$ .#").grade_many([turns, turns[1], None, float("nan")])
    assert [(grade.steps, grade.cost_to_go) for grade in grades] == [(2, 0), (1, 1), (0, 2), (0, 2)]


def test_a_step_limit_ends_the_episode_as_gym_sokoban_does():
    actions = [0] * 115 + minpush.solve(ROOM, "moves").actions("gym-sokoban")
    grade = minpush.grade(ROOM, actions, environment="gym-sokoban", max_steps=gym_at(ROOM).max_steps)
    assert (grade.steps, grade.solved) == (len(gym_states(ROOM, actions)) - 1, False)


def test_huge_run_lengths_raise():
    for expand in (ROOM.after, lambda moves: minpush.to_actions(moves, "ragen")):
        with pytest.raises(ValueError, match="past the limit"):
            expand("499999999(lr)")


def test_a_generated_level_keeps_its_labels_at_its_start():
    level = Level.parse(
        '{"board": ["#@$ .#"], "id": "ab", "least_pushes": 2, "least_moves": 2, "trap": null}'
    )
    assert (level.title, level.least_pushes, level.least_moves, level.trap) == ("ab", 2, 2, None)
    assert level.after("R").least_pushes is None


def test_a_limit_is_owned_up_to(endless):
    grade = minpush.grade(endless, "u", work_limit=1_000_000)
    assert (grade.exact, grade.first_waste, grade.regret) == (False, 1, None)


@pytest.mark.parametrize("environment", ["gym-sokoban", "ragen", "jumanji"])
def test_a_batch_agrees_with_single_questions(environment):
    table, dice = minpush.CostToGo(ROOM, "moves"), random.Random(3)
    walks = [dice.choices(range(1, 5), k=19) for _ in range(10)]
    walks += [minpush.to_actions(moves, "gym-sokoban") for moves in ("rUdllU", minpush.solve(ROOM).solution)]
    levels = [Level.from_gym_sokoban(state) for walk in walks for state in gym_states(ROOM, walk)]
    states = np.array(
        [it.to_jumanji() if environment == "jumanji" else it.to_gym_sokoban()[0] for it in levels]
    )
    outlook = table.look_up(states, environment)
    for level, cost, dead, best, action in zip(levels, *vars(outlook).values(), strict=True):
        actions = table.best_actions(level, environment)
        assert (None if dead else cost, set(np.flatnonzero(best))) == (table.cost(level), actions)
        assert (dead, action) == (cost == -1, min(actions, default=-1))
    assert {-1, 0, 1} < set(outlook.cost)

    grids = states[..., 0] if environment == "jumanji" else states
    stacked = table.look_up(grids[:200].reshape(10, 20, 6, 7).astype(np.float32), environment)
    assert (stacked.cost == outlook.cost[:200].reshape(10, 20)).all()
    assert table.look_up(states[0].tolist(), environment).cost == outlook.cost[0]
    assert table.look_up(states[:0], environment).best.shape == (0, outlook.best.shape[1])


@pytest.mark.parametrize(
    ("state", "cause"),
    [
        ([5, 4, 1, 2], "shape"),
        ([0, 5, 4, 1, 258], r"states\[1, 0, 4\] is 258"),
        ([0, 5, 4, -1, 2], "is -1"),
        ([0, 5, 4, 1.5, 2], "is 1.5"),
        ([0, 5, 4, 2, 1], r"state 1: the code 2 at \[0, 3\]"),
        ([4, 5, 1, 1, 2], r"state 1: the code 4 at \[0, 0\]"),
        ([0, 5, 4, 5, 2], "state 1: it has 2 players"),
        ([0, 5, 4, 4, 2], "state 1: the position does not belong"),
    ],
)
def test_a_state_of_another_level_raises_with_its_place(state, cause):
    start = [0, 5, 4, 1, 2]
    table = minpush.CostToGo(Level.from_gym_sokoban([start]))
    with pytest.raises(ValueError, match=cause):
        table.look_up([[start[: len(state)]], [state]], "gym-sokoban")


def test_levels_go_back_to_each_environment():
    for level in (ROOM, Level.parse("######\n#+$* #\n######")):
        assert Level.from_gym_sokoban(*level.to_gym_sokoban()) == level
        assert Level.from_jumanji(level.to_jumanji()) == level
        assert Level.from_ragen(level.to_ragen()) == level
        assert Level.from_reasoning_gym(level.to_reasoning_gym()) == level
    assert level.to_ragen() == "######\n#SX√_#\n######"
    assert level.to_jumanji()[1].tolist() == [[0, 1], [3, 2], [4, 0], [4, 2], [0, 0], [0, 1]]
