//! What the C programs beside this crate cannot test.

use std::ffi::{CStr, CString, c_char};
use std::path::Path;
use std::ptr::{null, null_mut};
use std::{env, fs};

use serde_json::{Value, json};

use crate::boundary::{Code, give, minpush_last_error};
use crate::hint::{minpush_hint, minpush_hint_free};
use crate::level::{minpush_level_after, minpush_level_free, minpush_level_parse};
use crate::options::Options;
use crate::solve::{minpush_report_free, minpush_solve};
use crate::verify::{minpush_verdict_free, minpush_verify};

fn text(pointer: *const c_char) -> String {
    unsafe { CStr::from_ptr(pointer) }.to_str().unwrap().to_owned()
}

#[test]
fn the_header_is_what_the_source_generates() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(folder.join("cbindgen.toml")).unwrap();
    let builder = cbindgen::Builder::new().with_config(config).with_src(folder.join("src/lib.rs"));
    let (mut header, path) = (Vec::new(), folder.join("include/minpush.h"));
    builder.generate().unwrap().write(&mut header);
    if env::var_os("MINPUSH_WRITE_HEADER").is_some() {
        fs::write(&path, &header).unwrap();
    }
    assert!(fs::read(path).unwrap() == header, "run capi/check --write");
}

#[test]
fn a_panic_becomes_an_error_code() {
    let mut out = &raw mut *Box::leak(Box::new(0));
    assert_eq!(unsafe { give(&mut out, || panic!("two and two make {}", 5)) }, Code::InternalFault);
    assert_eq!((out, &*text(minpush_last_error())), (null_mut(), "internal fault: two and two make 5"));
}

/// The JSON that a case gives, or its error.
unsafe fn run(case: &Value) -> Result<String, String> {
    let options = &case["options"];
    let string = |value: &Value| value.as_str().map(|text| CString::new(text).unwrap());
    let [source, from, minimize, solution] =
        [&case["text"], &options["from"], &options["minimize"], &options["solution"]].map(string);
    let pointer = |text: &Option<CString>| text.as_deref().map_or(null(), CStr::as_ptr);
    let number = options["level"].as_u64().unwrap_or(1) as u32;
    let options = Options {
        minimize: pointer(&minimize),
        // Zero stands for the default.
        time_limit: options["time_limit"].as_f64().map_or(0.0, |seconds| seconds.max(f64::MIN_POSITIVE)),
        work_limit: options["work_limit"].as_u64().unwrap_or(0),
        memory_limit: 0,
        seed: 0,
        solution: pointer(&solution),
        token: null(),
        threads: 0,
        certificate: options["certificate"] == true,
    };
    let done = |code| if code == Code::Ok { Ok(()) } else { Err(text(minpush_last_error())) };
    let (mut start, mut level) = (null_mut(), null_mut());
    let (mut report, mut hint, mut verdict) = (null_mut(), null_mut(), null_mut());
    unsafe {
        done(minpush_level_parse(pointer(&source), number, null(), &mut start))?;
        done(minpush_level_after(start, from.unwrap_or_default().as_ptr(), &mut level))?;
        let json = text(match case["call"].as_str().unwrap() {
            "solve" => done(minpush_solve(level, &options, &mut report)).map(|()| (*report).json.as_ptr()),
            "hint" => done(minpush_hint(level, &options, &mut hint)).map(|()| (*hint).json.as_ptr()),
            _ => {
                done(minpush_verify(level, options.solution, &mut verdict)).map(|()| (*verdict).json.as_ptr())
            }
        }?);
        minpush_report_free(report);
        minpush_hint_free(hint);
        minpush_verdict_free(verdict);
        [start, level].into_iter().for_each(|level| minpush_level_free(level));
        Ok(json)
    }
}

#[test]
fn gives_the_whole_results_of_the_shared_table() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("../../tests/data/results.json")).unwrap();
    for case in cases {
        let (result, expected, name) = (unsafe { run(&case) }, &case["expected"], &case["name"]);
        // An invalid level is refused where it is parsed.
        let error = if expected["status"] == "invalid" { &expected["message"] } else { &case["error"] };
        if let Some(error) = error.as_str() {
            assert!(result.unwrap_err().contains(error), "{name}");
            continue;
        }
        let mut got: Value = serde_json::from_str(&result.unwrap()).unwrap();
        for (key, value) in got.as_object_mut().unwrap() {
            match (key.as_str(), value.as_str()) {
                ("seconds" | "nodes", _) if value.is_number() => *value = expected[key].clone(),
                ("lower_bound", _) if value.is_number() && expected[key] == "any" => *value = json!("any"),
                ("certificate", Some(text)) => *value = json!(text.lines().last()),
                _ => {}
            }
        }
        assert_eq!(&got, expected, "{name}");
    }
}
