//! The tuned constants, in one table as Kissat has its options. With the `tuning` feature they can be set at run time.
//!
//! Without the feature each is a constant, and the library has no global state.

#[cfg(feature = "tuning")]
mod adjustable;

#[cfg(feature = "tuning")]
pub use adjustable::set;
pub(crate) use table::*;

/// Makes a function of each row: `name: type = default, least..=most;`.
macro_rules! table {
    ($($(#[$doc:meta])* $name:ident: $type:ty = $default:literal, $least:literal..=$most:literal;)*) => {
        $(
            $(#[$doc])*
            #[inline(always)]
            pub(crate) fn $name() -> $type {
                const { assert!(matches!($default as $type, $least..=$most)) };
                #[cfg(feature = "tuning")]
                if let Some(value) = ROWS[Row::$name as usize].get() {
                    return value as $type;
                }
                $default
            }
        )*

        #[cfg(feature = "tuning")]
        #[expect(non_camel_case_types, reason = "they are the rows' names")]
        enum Row { $($name),* }

        #[cfg(feature = "tuning")]
        pub(super) static ROWS: [super::adjustable::Knob; [$($least as u64),*].len()] =
            [$(super::adjustable::Knob::new(stringify!($name), $least..=$most)),*];
    };
}
mod table;

/// A finder's share of its engine's work.
pub(crate) fn share(lane: &str, is_small: bool) -> u32 {
    let row = SHARES.iter().position(|&(name, _)| name == lane).expect("every finder has its shares");
    #[cfg(feature = "tuning")]
    if let Some(share) = adjustable::SHARES[row][usize::from(is_small)].get() {
        return share as u32;
    }
    SHARES[row].1[usize::from(is_small)]
}
