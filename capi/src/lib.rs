//! The C library. The doc comments of its items become those of `include/minpush.h`.
//!
//! Every function has the same contract for safety: a pointer is null, or points to a live value of its type that no
//! other thread is changing. A string ends with a zero byte, and a value is freed once, by its own function.
#![allow(clippy::missing_safety_doc, reason = "the contract above holds for every function")]

mod boundary;
mod hint;
mod level;
mod options;
mod search;
mod solve;
#[cfg(test)]
mod tests;
mod verify;
