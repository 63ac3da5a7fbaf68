use minpush::format::{Attempt, Environment, Moves, MovesError};

use crate::level;

fn expand(text: &str) -> Result<String, MovesError> {
    Ok(text.parse::<Moves>()?.directions().map(|direction| direction.letter()).collect())
}

#[test]
fn run_lengths_expand() {
    assert_eq!(expand("3r4U").unwrap(), "rrruuuu");
    assert_eq!(expand("2(3(dr)R)").unwrap(), "drdrdrrdrdrdrr");
    assert_eq!(expand(" l 1\n0R").unwrap(), "lrrrrrrrrrr");
    assert_eq!(expand("").unwrap(), "");
}

#[test]
fn bad_moves_say_why() {
    assert_eq!(expand("rrx"), Err(MovesError::UnknownSymbol('x', 3)));
    for text in ["r3", "2(r", "r)", "0r", "9()", "(r2)"] {
        assert_eq!(expand(text), Err(MovesError::BadRunLength), "{text}");
    }
    assert_eq!(expand("[]U"), Err(MovesError::ReverseMode));
    assert_eq!(expand("{r}U"), Err(MovesError::MultiPlayer));
    assert_eq!(expand(&format!("{}r{}", "(".repeat(33), ")".repeat(33))), Err(MovesError::TooDeep));
    assert_eq!(expand("1000(1000(1000r))l"), Err(MovesError::TooLong));
    assert_eq!("1000(1000(1000r))".parse::<Moves>().unwrap().count(), 1_000_000_000);
}

#[test]
fn the_position_mark_ends_the_moves_only_where_they_solve() {
    let replay = |text: &str| text.parse::<Moves>().unwrap().replay(&level("#@ $. #")).unwrap().to_string();
    assert_eq!([replay("rr*r"), replay("r*r")], ["rR", "rR"]);
}

#[test]
fn moves_are_read_as_people_and_models_write_them() {
    let spellings = [
        "Right, Right, Up",
        "Right || Right || Up",
        "['Right', 'Right', 'Up']",
        "(\"right\", \"right\", \"up\")",
        "{\"moves\": [\"R\", \"R\", \"U\"]}",
        "R,R,U",
        "[R, R, U]",
        "[RRU]",
        "[right] [right] [up]",
        "r-r-u.",
        "**RRU**",
        "```\nRRU\n```",
        "EEn",
        "2e;n",
        "east east NORTH",
        "RightRightUp",
        "Right -> Right → Up",
        "1. Right\n2. Right\n3. Up\n",
        "1) Right 2) Right 3) Up",
        "Step 1: push right\nStep 2: Right (push)\nStep 3: go upwards",
        "- move_right\n- move_right\n- move_up",
        "2 Right, then 1 Up",
        "Right 2, Up",
        "right x2; up",
        "Right 2 times and Up 1 time",
        "R2,U1",
        "2(R,), u",
        "<think>left is a wall</think><answer>Right || Right || Up</answer>",
        "Moves: → → ↑",
        "➡️➡️⬆️",
        ">>^",
        "右、右、上",
    ];
    for text in spellings {
        assert_eq!(expand(text).as_deref(), Ok("rru"), "{text}");
    }
    assert_eq!(expand("Down, west, S, <left>").unwrap(), "dldl");
    assert_eq!(expand("[]").unwrap(), "");
}

#[test]
fn moves_with_two_readings_are_refused() {
    for text in ["Up 2 Left", "R, 2, U", "2 Right 3", "1 2 Right"] {
        assert_eq!(expand(text), Err(MovesError::BadRunLength), "{text}");
    }
    // WASD is not the compass.
    assert_eq!(expand("d, d, w"), Err(MovesError::UnknownSymbol('w', 7)));
    assert_eq!(expand("Up, ↓"), Err(MovesError::UnknownSymbol('↓', 5)));
    assert_eq!(expand("Up, not Left"), Err(MovesError::UnknownSymbol('n', 5)));
    assert_eq!(expand("rr?r"), Err(MovesError::UnknownSymbol('?', 3)));
    assert_eq!(expand("[rr]"), Err(MovesError::ReverseMode));
}

#[test]
fn action_numbers_need_their_environment() {
    let of = |text: &str, name: &str| {
        let moves = Moves::from_actions(text, name.parse().unwrap())?;
        Ok(moves.directions().map(|direction| direction.letter()).collect::<String>())
    };
    for text in ["1231", "1 2 3 1", "[1, 2, 3, 1]", "1-2-3-1", "1 -> 2 -> 3 -> 1", "array([1., 2.0, 3., 1.])"]
    {
        assert_eq!(expand(text), Err(MovesError::ActionNumbers), "{text}");
        let read = Environment::ALL.iter().map(|environment| of(text, environment.as_str()).unwrap());
        assert!(read.eq(["udlu", "udlu", "rdlr", "dlrd", "rdlr", ""]), "{text}");
    }
    assert!(MovesError::ActionNumbers.to_string().contains("the environment must be named: gym-sokoban"));
    assert_eq!([of("0, 4", "gym-sokoban"), of("0, -1, 3", "envpool")], [Ok("r".into()), Ok("ur".into())]);
    assert_eq!(of("Up, Left", "jumanji"), Ok("ul".into()));
    assert_eq!(of("1, 12", "ragen"), Err(MovesError::UnknownAction(12, Environment::Ragen)));
    assert_eq!(of("5", "gym-sokoban"), Err(MovesError::UnknownAction(5, Environment::GymSokoban)));
}

#[test]
fn only_what_the_last_answer_mark_holds_is_read() {
    let replies = [
        "First I go left.\n\nAnswer: ['right', 'right', 'up']",
        "['right', 'right', 'up']\n\nAnswer: ['right', 'right', 'up']",
        "Answer: LL\nNo, wait.\n**Final answer:** RRU",
        "**Answer**: `RRU`\n\nThat pushes the box right and then up.",
        "ANSWER:\n1. Right\n\n2. Right\n\n3. Up\nGood luck!",
        "Answer:\n```text\nRRU\n```\nIt goes up last.",
        "Answer: ```RRU```",
        "Answer: right, right, up. Hope that helps!",
        "Answer: [R, R, U]\nExplanation: first go right.",
        "{\"thought\": \"left is a wall\", \"answer\": \"RRU\"}",
        "<answer>L</answer> or rather <Answer>Answer: RRU</Answer> (I hope)",
        "<answer>R R U",
        "So the answer: $\\boxed{RRU}$.",
        "\\boxed{L} no: \\boxed{\\text{Right},\\ \\text{Right}, \\texttt{Up}} up",
        "\\boxed{\\rightarrow \\rightarrow \\uparrow}",
        "<think>Left: no.</think>\nRRU",
    ];
    for text in replies {
        assert_eq!(expand(text).as_deref(), Ok("rru"), "{text}");
    }
    assert_eq!(expand("Answer: I give up"), Err(MovesError::UnknownSymbol('I', 1)));
    assert_eq!(Moves::from_actions("Step 9.\nAnswer: 4 4", Environment::Ragen).unwrap().count(), 2);
}

#[test]
fn a_reply_with_two_readings_is_refused() {
    let replies = [
        "4 U L U R",
        "4\nULUR",
        "7 2\nulur",
        "4 steps up left up right",
        "4 up, left, up, right",
        "U, L, U, R 4",
        "['right', 'right']\n['right', 'right']",
        "Right, Right\n[R, R]",
        "Right, Right (RR)",
        "R, R\nSolution: R, R",
        "Answer: RR\nand after that up",
        "Answer:\n1. Up\n\n2. Lfet\n\n3. Up",
        "\\boxed{RR",
    ];
    for text in replies {
        assert!(matches!(Attempt::parse(text, None), Err(MovesError::Ambiguous(_))), "{text}");
    }
    for text in
        ["4U L", "4 U", "2 Right, Up", "2 R 3 U", "Up, Right 2", "[[R, R], [U]]", "Action: up\nAction: up"]
    {
        assert!(Attempt::parse(text, None).is_ok(), "{text}");
    }
}
