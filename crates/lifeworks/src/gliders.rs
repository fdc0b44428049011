//! For those who build with gliders: the ships in a pattern, their past, and what a conduit does with its input.
//!
//! ```
//! use lifeworks::gliders::{ConduitOptions, conduit, rewind, ships};
//!
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let open = |text| lifeworks::Reader::new().open(text).map(lifeworks::Reading::into_document);
//! let (collision, control) = (open("bo$2bo$3o2$6b3o$6bo$7bo!")?, lifeworks::Control::new());
//! let list = ships(&collision, &control)?;
//! assert_eq!([&list.ships[0].direction, &list.ships[1].direction], ["SE", "NW"]);
//! assert_eq!(list.from_infinity, Some(true));
//! assert!(rewind(&collision, 100u32, &control)?.is_exact);
//!
//! let (snark, glider) = (open("snark")?, open("3o$o$bo!")?);
//! let cells = snark.pattern() | &glider.pattern().translated(13, 20);
//! let measured = conduit(&snark.with_state(cells, 0u8), &ConduitOptions::new(), &control)?;
//! assert_eq!(measured.repeat_time, Some(43));
//! # Ok(())
//! # }
//! ```

pub use lifeworks_gliders::{
    Conduit, ConduitOptions, GliderError, Output, Rewound, Ship, ShipList, Signal, conduit, rewind, ships,
};
