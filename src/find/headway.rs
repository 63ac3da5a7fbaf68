//! How near a lane has come to its aim, and the share of the work that this earns it.

use crate::tuning;

/// The boxes left to place: the most at the start of a run, and the fewest anywhere.
#[derive(Clone, Copy, Debug)]
pub(super) struct Headway {
    at_start: u32,
    fewest: u32,
}

impl Headway {
    pub(super) fn starting_with(left: u32) -> Self {
        Self { at_start: left, fewest: left }
    }

    pub(super) fn reach(&mut self, left: u32) {
        self.fewest = self.fewest.min(left);
    }

    pub(super) fn merge(self, other: Self) -> Self {
        Self { at_start: self.at_start.max(other.at_start), fewest: self.fewest.min(other.fewest) }
    }

    /// The gain goes with the cube of the part placed, since the first boxes are easy for every lane.
    pub(super) fn scale(self, share: u32) -> u32 {
        let Some(placed) = (100 * u64::from(self.at_start - self.fewest)).checked_div(self.at_start.into())
        else {
            return share;
        };
        let percent = tuning::share_at_start() + tuning::share_to_gain() * placed.pow(3) / 100u64.pow(3);
        (u64::from(share) * percent).div_ceil(100) as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_share_grows_with_the_boxes_placed_in_the_best_run() {
        let mut headway = Headway::starting_with(10);
        assert_eq!(headway.scale(100), 40);
        headway.reach(5);
        headway.reach(12);
        assert_eq!(headway.scale(100), 140);
        assert_eq!(headway.merge(Headway::starting_with(0)).scale(100), 840);
    }

    #[test]
    fn no_lane_is_stopped_for_want_of_headway() {
        assert_eq!(Headway::starting_with(10).scale(1), 1);
        assert_eq!(Headway::starting_with(0).scale(7), 7);
    }
}
