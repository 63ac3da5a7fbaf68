//! The options of the package's functions, and the levels that they pick.

use std::fmt::Display;

use minpush::format::{Entry, Format, Symbols};
use minpush::page::{self, Entries, Refusal};
use minpush::report::{self, Settings};
use serde::Deserialize;
use serde::de::DeserializeOwned;

/// A module can address 4 GiB, and a growing list takes up to twice its size.
const MAX_MEMORY: f64 = (1536 << 20) as f64;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Arguments {
    level: Option<u64>,
    symbols: Option<String>,
    minimize: Option<String>,
    time_limit: Option<f64>,
    work_limit: Option<u64>,
    memory_limit: Option<f64>,
    seed: Option<u64>,
    certificate: bool,
    pub from: Option<String>,
    pub solution: Option<String>,
    pub environment: Option<String>,
    /// The words, replies or action numbers to grade.
    pub attempt: Vec<String>,
    /// A position's last hint: the moves that had been played, and the solution from there.
    pub followed: Option<[String; 2]>,
    pub wants_progress: bool,
}

pub fn words(cause: impl Display) -> Refusal {
    cause.to_string()
}

pub fn parse<T: DeserializeOwned>(json: &str) -> Result<T, Refusal> {
    serde_json::from_str(json).map_err(|error| format!("bad options: {error}"))
}

impl Arguments {
    pub fn entries<'a>(&self, content: &'a [u8]) -> Result<Entries<'a>, Refusal> {
        let symbols: Option<Symbols> = self.symbols.as_deref().map(str::parse).transpose()?;
        Ok(page::entries(content, Format::Auto, symbols))
    }

    /// The level that is asked for, or the only one.
    pub fn entry(&self, content: &[u8]) -> Result<Entry, Refusal> {
        let (mut reader, wanted) = (self.entries(content)?, self.level.unwrap_or(1));
        let found = reader.find(|entry| entry.as_ref().map_or(true, |entry| entry.number == wanted));
        let entry = found.ok_or_else(|| format!("there is no level {wanted}"))?;
        let entry = entry.map_err(|error| error.plain_cause())?;
        if self.level.is_none() && reader.next().is_some() {
            return Err("the text holds several levels: choose one with `level`, or use solveAll".to_owned());
        }
        Ok(entry)
    }

    /// The entry at the position after `from`.
    pub fn advanced(&self, mut entry: Entry) -> Result<Entry, Refusal> {
        if let Some(from) = &self.from {
            let opening = from.parse().map_err(words);
            opening
                .and_then(|it| report::advance(&mut entry, &it))
                .map_err(|cause| format!("from: {cause}"))?;
        }
        Ok(entry)
    }

    pub fn settings(&self) -> Result<Settings, Refusal> {
        let mut settings = Settings::default();
        settings.minimize = self.minimize.as_deref().map(str::parse).transpose()?;
        settings.memory_limit = self.memory_limit.map(|bytes| bytes.min(MAX_MEMORY) as usize);
        (settings.time_limit, settings.work_limit) = (self.time_limit, self.work_limit);
        (settings.seed, settings.certificate) = (self.seed, self.certificate);
        Ok(settings)
    }
}
