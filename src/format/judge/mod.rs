//! The online judges' formats: HDU 1254, POJ 1475 and LeetCode 1263. The grid's edge is a wall.

pub mod hdu;
pub mod hdu_layout;
pub mod leetcode;
pub mod letters;
pub mod poj;
mod sketch;
mod tokens;

pub use letters::level_from_letters;
