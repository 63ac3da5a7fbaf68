//! The table of cases that every front end must answer alike.

use serde_json::{Value, json};

use crate::Folder;

#[test]
fn the_command_gives_the_whole_results_of_the_table() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("../data/results.json")).unwrap();
    // The command has no hints.
    for case in cases.iter().filter(|case| case["call"] != "hint") {
        let (folder, options) = (Folder::with(case["text"].as_str().unwrap()), &case["options"]);
        let command = match case["call"].as_str().unwrap() {
            "solve" if options["solution"].is_string() => "optimize",
            call => call,
        };
        let flag = |(name, value): (&String, &Value)| match name.as_str() {
            "certificate" => "--certificates=proofs".to_owned(),
            _ => format!("--{}={}", name.replace('_', "-"), value.to_string().trim_matches('"')),
        };
        let mut flags: Vec<String> = options.as_object().unwrap().iter().map(flag).collect();
        flags.extend((command != "verify").then(|| "--threads=1".to_owned()));
        let words =
            [command, "levels.sok", "--output=jsonl"].into_iter().chain(flags.iter().map(String::as_str));
        let run = crate::Run::of(folder.start_with(words));
        if let Some(error) = case["error"].as_str() {
            assert!(run.code == 2 && run.out.is_empty() && run.err.contains(error), "{case}: {}", run.err);
            continue;
        }

        let (mut found, mut expected) =
            (serde_json::from_str::<Value>(&run.out).unwrap(), case["expected"].clone());
        expected["file"] = json!("levels.sok");
        if command == "verify" {
            (expected["name"], expected["line"]) = (Value::Null, Value::Null);
        }
        for (key, stand_in) in [("seconds", json!(0)), ("nodes", json!(0)), ("lower_bound", json!("any"))] {
            if expected[key] == stand_in && found[key].is_number() {
                found[key] = stand_in;
            }
        }
        if let Some(path) = found["certificate"].as_str() {
            found["certificate"] = json!(folder.read(path).lines().last());
        }
        assert_eq!(found, expected, "{}", case["name"]);
    }
}
