//! The values that flags take.

use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use minpush::report::Settings;

#[derive(Clone, Copy)]
pub struct TimeLimit(pub Option<Duration>);

/// Level numbers, counted from 1.
#[derive(Clone)]
pub struct Selection(Vec<RangeInclusive<u64>>);

#[derive(Clone, Copy)]
pub struct Shard {
    pub index: u64,
    pub count: u64,
}

/// A number, and the unit after it in lower case.
fn quantity(text: &str) -> Option<(f64, String)> {
    let unit = text.trim().trim_start_matches(|symbol: char| symbol.is_ascii_digit() || symbol == '.');
    let number = text.trim().strip_suffix(unit)?.parse().ok()?;
    Some((number, unit.trim_start().to_ascii_lowercase()))
}

impl FromStr for TimeLimit {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const EXPECTED: &str = "expected a time such as 10s, 500ms, 2m or 1h, or none";
        if text == "none" {
            return Ok(Self(None));
        }
        let (number, unit) = quantity(text).ok_or(EXPECTED)?;
        let seconds = match unit.as_str() {
            "ms" => number / 1000.0,
            "" | "s" => number,
            "m" | "min" => number * 60.0,
            "h" => number * 3600.0,
            _ => return Err(EXPECTED),
        };
        Ok(Self(Settings::duration(seconds)))
    }
}

pub fn memory_size(text: &str) -> Result<usize, &'static str> {
    const EXPECTED: &str = "expected a size of at least 1M, such as 512M or 4G";
    let (number, unit) = quantity(text).ok_or(EXPECTED)?;
    let prefix = unit.strip_suffix("ib").or(unit.strip_suffix('b')).unwrap_or(&unit);
    let power = ["", "k", "m", "g", "t"].iter().position(|&known| known == prefix).ok_or(EXPECTED)?;
    Some((number * 1024f64.powi(power as i32)) as usize).filter(|&bytes| bytes >= 1 << 20).ok_or(EXPECTED)
}

pub fn work(text: &str) -> Result<u64, &'static str> {
    const EXPECTED: &str = "expected a number such as 2000000, 500M or 1.5G";
    let (number, unit) = quantity(text).ok_or(EXPECTED)?;
    let power = ["", "k", "m", "g", "t"].iter().position(|&known| known == unit).ok_or(EXPECTED)?;
    Ok((number * 1000f64.powi(power as i32)).round() as u64)
}

pub fn band(text: &str) -> Result<RangeInclusive<u64>, &'static str> {
    let (first, last) = text.split_once(['-', '–']).unwrap_or((text, text));
    let end =
        |part: &str, open: u64| if part.trim().is_empty() { Some(open) } else { part.trim().parse().ok() };
    let ends = end(first, 0).zip(end(last, u64::MAX)).filter(|_| text.contains(char::is_numeric));
    ends.map(|(first, last)| first..=last).ok_or("expected a band such as 20-30, 20-, -30 or 25")
}

impl FromStr for Selection {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let range = |part: &str| {
            let (first, last) = part.split_once('-').unwrap_or((part, part));
            let first: u64 = first.trim().parse().ok()?;
            let last = if last.is_empty() { u64::MAX } else { last.trim().parse().ok()? };
            (1 <= first && first <= last).then_some(first..=last)
        };
        let ranges = text.split(',').map(range).collect::<Option<_>>();
        ranges.map(Self).ok_or("expected levels counted from 1, such as 3 or 1-10,15")
    }
}

impl Selection {
    pub fn contains(&self, number: u64) -> bool {
        self.0.iter().any(|range| range.contains(&number))
    }

    pub fn last(&self) -> u64 {
        self.0.iter().map(|range| *range.end()).max().unwrap_or(0)
    }

    pub fn is_single(&self) -> bool {
        self.0.iter().all(|range| *range.start() == self.last())
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parts =
            text.split_once('/').and_then(|(index, count)| index.parse().ok().zip(count.parse().ok()));
        let shard = parts.map(|(index, count)| Self { index, count });
        shard
            .filter(|shard| (1..=shard.count).contains(&shard.index))
            .ok_or("expected K/N with K from 1 to N")
    }
}

impl Shard {
    /// Whether the selected level at this place, counted from 1, is in the shard.
    pub fn contains(self, place: u64) -> bool {
        (place - 1) % self.count == self.index - 1
    }
}
