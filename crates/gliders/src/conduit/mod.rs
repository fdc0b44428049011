//! What a reflector or a conduit does with its input.
//!
//! `setups` tells the input from the mechanism, `passage` follows one input through, and `repeating` sends in several.

mod passage;
mod reactions;
mod repeating;
mod report;
mod setups;

use lifeworks_engine::Control;
use lifeworks_format::Document;
use lifeworks_format::numbers::counted;
use lifeworks_pattern::Pattern;

use self::reactions::Reactions;
pub use self::report::{Conduit, Output, Signal};
use crate::bench::Bench;
use crate::error::{GliderError, unsuitable};

/// The pattern, with its input, may be 2 to this power across.
const MAX_SIDE_BITS: u64 = 31;
/// So that times fit in 64 bits.
const MOST_GENERATIONS: u64 = 1 << 40;

/// The settings of [`conduit`].
#[derive(Clone, Debug)]
#[must_use]
pub struct ConduitOptions {
    input: Option<Pattern>,
    max_generations: u64,
}

impl Default for ConduitOptions {
    fn default() -> Self {
        Self { input: None, max_generations: 4096 }
    }
}

impl ConduitOptions {
    /// The input is found, and followed for up to 4,096 generations.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes as the input the pattern's live cells that lie under these.
    pub fn input(self, cells: Pattern) -> Self {
        Self { input: Some(cells), ..self }
    }

    /// How long the input is followed, from when it arrives.
    pub fn max_generations(self, generations: u64) -> Self {
        Self { max_generations: generations.min(MOST_GENERATIONS), ..self }
    }
}

/// Measures a mechanism that is given with its input: a ship on its way in, or a reaction such as a Herschel.
pub fn conduit(
    document: &Document,
    options: &ConduitOptions,
    control: &Control,
) -> Result<Conduit, GliderError> {
    let bench = Bench::on_open_plane(document, control)?;
    if bench.start.bounds().is_some_and(|bounds| bounds.width().max(bounds.height()).bits() > MAX_SIDE_BITS) {
        return Err(GliderError::TooLarge(format!(
            "a conduit with its input may be up to 2^{MAX_SIDE_BITS} cells across"
        )));
    }
    let mut reactions = Reactions::known(&bench)?;
    let setups = match &options.input {
        Some(marked) => {
            let input = &bench.start & &marked.translated(-&bench.origin.0, -&bench.origin.1);
            if input.is_empty() {
                return unsuitable("there are no live cells where the input is said to be");
            }
            vec![setups::given(&input, &mut reactions, &bench)?]
        }
        None => setups::guessed(&mut reactions, &bench)?,
    };

    let mut passages = Vec::new();
    for setup in &setups {
        match setup.passage(options.max_generations.into(), &reactions, &bench)? {
            Some(passage) if !setup.is_touched_in(&passage, &bench)? => {}
            Some(passage) if passage.recovers => return Conduit::of(setup, &passage, &reactions, &bench),
            passage => passages.push((setup, passage)),
        }
    }
    match passages.first() {
        None => unsuitable("what was taken as the input never touches the rest; mark the input with --input"),
        Some((setup, Some(passage))) => Conduit::of(setup, passage, &reactions, &bench),
        Some((_, None)) => Err(GliderError::TooLarge(format!(
            "{} after the input arrives, the pattern has neither recovered nor settled. If it is a loop, open it so that the signal can leave; otherwise allow more with --max-generations",
            counted(options.max_generations, "generation")
        ))),
    }
}
