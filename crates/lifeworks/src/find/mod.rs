//! Finding new life on demand: ships, oscillators, still lifes, parents, completions, collisions and catalysts.
//!
//! ```
//! use lifeworks::find::{Finder, Verdict};
//!
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let ship = Finder::ship("2c/4").width(5).find()?;
//! assert_eq!(ship.finds[0].apgcode.as_deref(), Some("xq4_6frc"));
//!
//! assert_eq!(Finder::still_life(8).all().find()?.finds.len(), 9);
//! assert_eq!(Finder::oscillator(3).in_box(4, 4).find()?.verdict, Verdict::None);
//!
//! let glider = lifeworks::Reader::new().open("glider")?.into_document();
//! assert_eq!(Finder::parent(&glider).generations(2).find()?.verdict, Verdict::Found);
//! # Ok(())
//! # }
//! ```

#[cfg(feature = "fs")]
mod checkpoint;
mod finder;
mod findings;
mod json;
#[cfg(feature = "fs")]
mod parts;
mod plan;
mod progress;
mod running;
mod speed;
mod targets;

pub use lifeworks_search::Symmetry;

pub use self::finder::Finder;
pub use self::findings::{Find, FindError, Findings, Leftover, Verdict};

pub(crate) mod internal {
    pub use super::finder::{from_request, listening, request, with_method, with_symmetry};
    pub use super::json::{from_json, to_json};
    #[cfg(feature = "fs")]
    pub use super::parts::{DEFAULT_PARTS, Parts};
    pub use super::plan::check;
    pub use super::progress::{News, Progress};
    pub use super::targets::{shrunk, word};
}
