//! What a user asks for, and the defaults for the rest.

use std::str::FromStr;
use std::time::Duration;

use crate::level::SecondaryCount;
use crate::search::Objective;
use crate::solver::Options;

const HINT_TIME: Duration = Duration::from_secs(1);
/// Longer than any run, and short enough to add to a clock's reading.
const FOREVER_SECONDS: f64 = 1e9;

/// A value of `--minimize`: an objective, which with two keys may go on with secondary counts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Measures {
    /// What `optimal` speaks of.
    pub objective: Objective,
    /// The counts that break ties, in order.
    pub tie_breaks: Vec<SecondaryCount>,
}

/// The choices that every front end offers. `None` takes the default, which for most is that of [`Options`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Settings {
    /// What to minimise.
    pub minimize: Option<Measures>,
    /// Seconds for each level, or infinity. Default: 10, or 1 for a hint; none if there is a work limit.
    pub time_limit: Option<f64>,
    /// Counted work for each level.
    pub work_limit: Option<u64>,
    /// Bytes that the search may hold.
    pub memory_limit: Option<usize>,
    /// From 1 to [`Self::MAX_THREADS`].
    pub threads: Option<usize>,
    /// Other tie-breaks, so that a second run finds other solutions.
    pub seed: Option<u64>,
    /// Whether to make a certificate.
    pub certificate: bool,
}

impl Settings {
    /// The most threads that can be asked for.
    pub const MAX_THREADS: usize = 1024;

    /// The options for a solve, or words on the setting that is out of range.
    pub fn for_solve(&self) -> Result<Options, String> {
        self.over(Options::default())
    }

    /// The options for a hint, which somebody is waiting for.
    pub fn for_hint(&self) -> Result<Options, String> {
        self.over(Options { time_limit: Some(HINT_TIME), ..Options::default() })
    }

    /// Seconds as a limit, or `None` if they are as good as none.
    #[doc(hidden)]
    pub fn duration(seconds: f64) -> Option<Duration> {
        (0.0..FOREVER_SECONDS).contains(&seconds).then(|| Duration::from_secs_f64(seconds))
    }

    fn over(&self, defaults: Options) -> Result<Options, String> {
        let time_limit = match self.time_limit {
            Some(seconds @ 0.0..) => Self::duration(seconds),
            Some(seconds) => return Err(format!("the time limit is {seconds}, but must be at least 0")),
            // Otherwise a slow machine would give another result.
            None => defaults.time_limit.filter(|_| self.work_limit.is_none()),
        };
        let threads = self.threads.unwrap_or(defaults.threads);
        if !(1..=Self::MAX_THREADS).contains(&threads) {
            return Err(format!("threads is {threads}, but must be from 1 to {}", Self::MAX_THREADS));
        }
        let Measures { objective, tie_breaks } = self.minimize.clone().unwrap_or_default();
        Ok(Options {
            minimize: objective,
            tie_breaks,
            time_limit,
            work_limit: self.work_limit,
            memory_limit: self.memory_limit.unwrap_or(defaults.memory_limit),
            threads,
            seed: self.seed.unwrap_or(defaults.seed),
            certificate: self.certificate,
            ..defaults
        })
    }
}

impl FromStr for Measures {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let names: Vec<&str> = text.split(',').map(str::trim).collect();
        let (keys, rest) = names.split_at(names.len().min(2));
        let objective = keys.join(",").parse().map_err(|error| match keys[keys.len() - 1].parse() {
            Ok::<SecondaryCount, _>(_) => {
                "secondary counts must be after pushes,moves or moves,pushes".to_owned()
            }
            Err(_) => error,
        })?;
        Ok(Self { objective, tie_breaks: rest.iter().map(|name| name.parse()).collect::<Result<_, _>>()? })
    }
}
