//! Conway's Game of Life and its relatives.
//!
//! Open a pattern with a [`Reader`], advance it in a [`Universe`], and [`save`] the result:
//!
//! ```
//! use lifeworks::{Reader, Universe};
//!
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let document = Reader::new().open("b2o$2o$bo!")?.into_document();
//! let mut universe = Universe::new(document.pattern().clone(), document.rule().clone())?;
//! universe.advance(1103u32)?;
//! assert_eq!(universe.population().to_string(), "116");
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("ash.rle");
//! let later = document.with_state(universe.pattern(), universe.generation().clone());
//! lifeworks::save(&later, path, lifeworks::Format::Rle)?;
//! # Ok(())
//! # }
//! ```
//!
//! An [`Identifier`] says what a pattern is, and the [`catalog`] has patterns by name:
//!
//! ```
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let acorn = lifeworks::Reader::new().open("acorn")?.into_document();
//! let identity = lifeworks::Identifier::new().identify(&acorn)?;
//! assert_eq!(identity.lifespan, Some(5206u32.into()));
//! # Ok(())
//! # }
//! ```
//!
//! A [`Picture`] is a still picture, a strip or an animation, and a [`Plot`] measures a run:
//!
//! ```
//! use lifeworks::{Picture, PictureFormat, Plot, PlotFormat, Theme};
//!
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let glider = lifeworks::Reader::new().open("glider")?.into_document();
//! let (mut gif, mut csv) = (Vec::new(), Vec::new());
//! Picture::new(&glider).theme(Theme::Dark).write(PictureFormat::Gif, &mut gif)?;
//! Plot::new(&glider).generations(100u32).measure()?.write(PlotFormat::Csv, &mut csv)?;
//! # Ok(())
//! # }
//! ```
//!
//! For the classroom exercise there is a [`Board`], and a [`BoardChecker`] for what a program prints:
//!
//! ```
//! let board = lifeworks::Board::classroom();
//! let output = format!("{board}\n\n{}", board.next_generation());
//! assert!(lifeworks::BoardChecker::new().check(&output).is_ok_and(|check| check.is_correct()));
//! ```
//!
//! A [`Batch`] steps many small boards at once, as bytes:
//!
//! ```
//! let blinker_and_dot = [0, 0, 0, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0];
//! let later = lifeworks::Batch::new(&Default::default(), 3, 3).step(&blinker_and_dot, 1);
//! assert_eq!(later, Ok(vec![0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]));
//! ```
//!
//! Generations, populations and coordinates are big integers. x grows to the right and y downward.
//!
//! The features `threads`, `fs` and `sqlite` are on by default. Without them the library starts no thread, touches no
//! file and has no census database, and it type-checks for `wasm32-unknown-unknown`.

pub mod census;
pub mod circuit;
mod disk;
pub mod explore;
pub mod find;
pub mod gliders;
#[doc(hidden)]
pub mod internal;
#[cfg(feature = "fs")]
mod learning;
mod reader;
mod rule_folders;
#[cfg(feature = "fs")]
mod saving;
mod search;
mod writing;

pub use lifeworks_analysis::{
    Certainty, Entry, Growth, Identifier, IdentifyError, Identity, Kind, Object, Sighting, Speed, SplitError,
    Statistics, catalog, split,
};
pub use lifeworks_batch::{Batch, BatchError};
pub use lifeworks_classroom::{Board, BoardCheck, BoardChecker, BoardError, Difference, Fate};
pub use lifeworks_engine::{
    Control, Engine, Halt, Resources, RewindError, SetupError, Universe, UniverseBuilder,
};
pub use lifeworks_format::Document;
pub use lifeworks_format::read::{ReadError, Reading};
pub use lifeworks_format::write::{Format, WriteError};
pub use lifeworks_pattern::{Bounds, Cell, Pattern, TooLarge};
pub use lifeworks_render::Theme;
pub use lifeworks_render::{
    Coloring, Picture, PictureError, PictureFormat, Plot, PlotFormat, Sample, Series,
};
pub use lifeworks_rule::{Rule, RuleError};
pub use num_bigint::{BigInt, BigUint};
pub use reader::Reader;
#[cfg(feature = "fs")]
pub use saving::{save, save_with};
pub use search::{Search, SearchError};
pub use writing::write;

/// The manual's program for students is run as a test.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/classroom.md")]
struct ClassroomPage;
