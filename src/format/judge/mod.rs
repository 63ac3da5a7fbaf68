//! The online judges' formats: HDU 1254, POJ 1475 and LeetCode 1263. The grid's edge is a wall.

pub(super) mod hdu;
pub(super) mod hdu_layout;
pub(super) mod leetcode;
pub(super) mod letters;
pub(super) mod poj;
mod sketch;
mod tokens;

pub(crate) use letters::level_from_letters;
