//! Ends a program together with every process that it started.

use std::process::{Child, Command};

#[cfg(unix)]
use rustix::process::{Pid, Signal, kill_process_group};

pub struct Family {
    /// Children that a shell handed to this process, such as the reader of `>(tee log)`.
    #[cfg(target_os = "linux")]
    strangers: Vec<Pid>,
}

impl Family {
    /// Sets the command to start in a process group of its own.
    #[cfg_attr(not(unix), expect(unused_variables))]
    pub fn of(command: &mut Command) -> Self {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        Self {
            #[cfg(target_os = "linux")]
            strangers: orphans::adopt(command),
        }
    }

    pub fn end(&self, child: &mut Child) {
        // Each of these fails only if there is nothing left to end.
        #[cfg(unix)]
        let _ = kill_process_group(Pid::from_child(child), Signal::KILL);
        #[cfg(windows)]
        if matches!(child.try_wait(), Ok(None)) {
            drop(Command::new("taskkill").args(["/F", "/T", "/PID", &child.id().to_string()]).output());
        }
        drop(child.kill());
        drop(child.wait());
        #[cfg(target_os = "linux")]
        orphans::end(&self.strangers);
    }
}

/// A process can leave its group. Linux hands it to this one when its parent ends.
#[cfg(target_os = "linux")]
mod orphans {
    use std::fs;
    use std::os::unix::process::CommandExt;
    use std::process::Command;

    use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions, WaitOptions};

    /// Gives the children that this process has already.
    pub fn adopt(command: &mut Command) -> Vec<Pid> {
        // Where the system refuses either request, the process group is still ended.
        let _ = process::set_child_subreaper(Some(process::getpid()));
        let die_with_parent = || {
            let _ = process::set_parent_process_death_signal(Some(Signal::KILL));
            Ok(())
        };
        // SAFETY: the closure makes one system call, and neither allocates nor locks.
        unsafe { command.pre_exec(die_with_parent) };
        children()
    }

    pub fn end(strangers: &[Pid]) {
        loop {
            let mut orphans = children();
            orphans
                .retain(|&pid| !strangers.contains(&pid) && process::kill_process(pid, Signal::KILL).is_ok());
            if orphans.is_empty() {
                return;
            }
            for pid in orphans {
                let _ = process::waitpid(Some(pid), WaitOptions::empty());
            }
        }
    }

    fn children() -> Vec<Pid> {
        let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        if process::waitid(WaitId::All, peek).is_err() {
            return Vec::new();
        }
        let own = std::process::id().to_string();
        let child = |entry: fs::DirEntry| {
            let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
            let stat = fs::read(entry.path().join("stat")).ok()?;
            // The parent is the second field after the name, which is in brackets and may hold anything.
            (String::from_utf8_lossy(&stat).rsplit(')').next()?.split_whitespace().nth(1)? == own)
                .then_some(pid)
        };
        fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(child).collect()
    }
}
