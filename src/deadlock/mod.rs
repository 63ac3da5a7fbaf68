//! Deadlock detection: states that cannot be solved. Every rule is sound: it may miss a deadlock, never invent one.
//!
//! Most rest on one fact: taking boxes off the board never makes the rest harder to bring to targets.
//! Start with `checks`, which says which rules run when. `frozen` and `bipartite` judge a state as it stands, `subset`
//! searches some of its boxes, and `learned` keeps what that finds in `patterns`. `corral` prunes moves, not states.

mod bipartite;
mod boxes;
mod checks;
mod context;
mod corral;
mod frozen;
mod learned;
mod patterns;
mod subset;
#[cfg(test)]
mod tests;

pub(crate) use boxes::Boxes;
pub(crate) use checks::{Checks, Detector};
pub(crate) use context::Context;
pub(crate) use corral::pi_corral_fence;
pub(crate) use frozen::{frozen_boxes, is_freeze_deadlock, is_frozen_by, travel, travel_work};
pub(crate) use subset::Thinning;
