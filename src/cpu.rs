//! The choice of instructions at run time, so that one binary runs on any x86-64.

/// Does `work` with POPCNT, BMI and AVX2 if the processor has them. The result is the same either way.
///
/// Only what is inlined into `work` gains, and all that is compiled twice. So it suits a small, hot function that is
/// not generic, with `#[inline(always)]` on the closure. It saves the matching a seventh of its time. The floods, the
/// guide and the counting of bits gain nothing by it.
#[inline(always)]
pub(crate) fn accelerated<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    {
        #[target_feature(enable = "popcnt,bmi1,bmi2,avx2")]
        fn with_features<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        if is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt")
        {
            // SAFETY: the processor has every feature that the function is compiled for.
            return unsafe { with_features(work) };
        }
    }
    work()
}
