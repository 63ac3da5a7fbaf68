//! The commands, run as a user runs them.
#![cfg(feature = "cli")]

mod analyze;
mod certificates;
mod convert;
mod docs;
mod generate;
mod grade;
mod inputs;
mod judges;
mod kills;
mod limits;
mod long_runs;
mod moves;
mod out_file;
mod pipes;
mod results;
mod resume;
mod show;
mod solve;
mod stored;
mod terminal;
mod test;
mod verify;

use std::fs;
use std::io::Write;
use std::process::{Child, Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// One push, no solution, an invalid board on line 14, two pushes.
const MIXED: &str = "One\n#####\n#@$.#\n#####\nAuthor: Ann\n\nStuck\n#####\n#$@.#\n#####\n\nBroken\n#####\n#@x.#\n#####\n\n\
    Two\n######\n#@$ .#\n######\n";

/// A folder to run in.
struct Folder(TempDir);

struct Run {
    code: i32,
    out: String,
    err: String,
}

impl Folder {
    /// A folder with `levels.sok` in it.
    fn with(levels: &str) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("levels.sok", levels);
        folder
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap_or_default()
    }

    fn start(&self, args: &str) -> Child {
        self.start_with(args.split(' '))
    }

    fn start_with<'a>(&self, args: impl IntoIterator<Item = &'a str>) -> Child {
        let mut command = Command::new(env!("CARGO_BIN_EXE_minpush"));
        command.args(args).current_dir(&self.0);
        // Tests that run in the background or under nohup would pass their deafness to signals on.
        // SAFETY: `signal` is safe to call between fork and exec.
        #[cfg(unix)]
        unsafe {
            std::os::unix::process::CommandExt::pre_exec(&mut command, || {
                libc::signal(libc::SIGINT, libc::SIG_DFL);
                libc::signal(libc::SIGHUP, libc::SIG_DFL);
                Ok(())
            })
        };
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    fn run(&self, args: &str) -> Run {
        Run::of(self.start(args))
    }

    /// Runs with a last argument that may hold spaces.
    fn run_ending(&self, args: &str, last: &str) -> Run {
        Run::of(self.start_with(args.split(' ').chain([last])))
    }

    /// Runs the command as `$0` of a shell script.
    #[cfg(unix)]
    fn shell(&self, script: &str) -> Child {
        let mut command = Command::new("sh");
        command.args(["-c", script, env!("CARGO_BIN_EXE_minpush")]).current_dir(&self.0);
        command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    fn names(&self) -> String {
        let entries = fs::read_dir(&self.0).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names.join(" ")
    }

    /// Waits until a running command has written some text to a file.
    fn await_text(&self, child: &mut Child, name: &str, text: &str) {
        while !self.read(name).contains(text) || self.read(name).is_empty() {
            assert!(child.try_wait().unwrap().is_none(), "it ended too soon");
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
    }
}

impl Run {
    fn of(child: Child) -> Self {
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code().unwrap_or(-1), out: text(output.stdout), err: text(output.stderr) }
    }

    fn piped(args: &str, input: &str) -> Self {
        let folder = Folder::with("");
        let mut child = folder.start(args);
        // Bad usage ends the command before it reads.
        drop(child.stdin.take().unwrap().write_all(input.as_bytes()));
        Self::of(child)
    }
}

#[cfg(unix)]
fn signal(child: Child, name: &str) -> Run {
    assert!(
        Command::new("sh").args(["-c", &format!("kill -{name} {}", child.id())]).status().unwrap().success()
    );
    Run::of(child)
}

/// One key of each line of JSON, joined by spaces.
fn column(lines: &str, key: &str) -> String {
    let value =
        |line| serde_json::from_str::<Value>(line).unwrap().get(key).unwrap().to_string().replace('"', "");
    lines.lines().map(value).collect::<Vec<_>>().join(" ")
}

/// Levels that take 1, 2, 3... pushes, up to 20 and round again. Every other one has a second box.
fn corridors(count: usize) -> String {
    let level = |index: usize| {
        let row = format!("#{}@${}.#", "*".repeat(index % 2), " ".repeat(index % 20));
        format!("{0}\n{row}\n{0}\n\n", "#".repeat(row.len()))
    };
    (0..count).map(level).collect()
}

/// A level with too many boxes in each other's way for any search to prove its fewest moves.
fn endless() -> String {
    let (wall, floor) = ("#".repeat(43), " ".repeat(41));
    let band = |symbol: &str| format!("#{floor}#\n#{} #\n", symbol.repeat(20)).repeat(5);
    format!("{wall}\n{}#@{}#\n{}{wall}\n\n", band(" $"), &floor[1..], band(" ."))
}

/// A level that is solved at once, and whose fewest moves take far longer to prove than any test lasts.
fn slow() -> String {
    let rows =
        ["", " $ $ $ $ $ $ $ $", "  $ $ $ $ $ $ $", "@", "", " .  .. .  .. .  .", "  . .   .. . .  ..", ""];
    let wall = "#".repeat(21);
    format!("{wall}\n{}{wall}\n\n", rows.map(|row| format!("#{row:19}#\n")).concat())
}
