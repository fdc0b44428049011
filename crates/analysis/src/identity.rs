//! The answer to "what is it?".

use std::fmt;

use lifeworks_engine::Halt;
use lifeworks_pattern::Bounds;
use num_bigint::{BigInt, BigUint};

use crate::{Speed, Statistics};

/// What a pattern is, or what becomes of it. It displays as the `kind` in the command's JSON.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// It has no cells.
    Empty,
    /// It never changes.
    StillLife,
    /// It comes back in the same place.
    Oscillator,
    /// It comes back somewhere else.
    Spaceship,
    /// No cell is left in the end.
    Dies,
    /// In the end, only periodic objects that never meet are left.
    Settles,
    /// It stays in place and sends out spaceships.
    Gun,
    /// It moves, and leaves objects or sends out spaceships.
    Puffer,
    /// Its population rises in some other way.
    Grows,
    /// The budget ran out.
    #[default]
    Unknown,
}

impl Kind {
    /// Whether it is a still life, an oscillator or a spaceship.
    pub fn is_periodic(self) -> bool {
        matches!(self, Self::StillLife | Self::Oscillator | Self::Spaceship)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Empty => "empty",
            Self::StillLife => "still life",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
            Self::Dies => "dies",
            Self::Settles => "settles",
            Self::Gun => "gun",
            Self::Puffer => "puffer",
            Self::Grows => "grows",
            Self::Unknown => "unknown",
        })
    }
}

/// How a population rises with time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Growth {
    /// In proportion to it.
    Linear,
    /// With its square.
    Quadratic,
    /// By no law that was found.
    Other,
}

impl fmt::Display for Growth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Linear => "linear",
            Self::Quadratic => "quadratic",
            Self::Other => "other",
        })
    }
}

/// How sure an answer is. Life can compute, so no method decides every case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Certainty {
    /// It recurs exactly, and whatever escapes was shown never to meet anything.
    Proved,
    /// It held for as long as it was watched.
    #[default]
    Observed,
}

impl fmt::Display for Certainty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Proved { "proved" } else { "observed" })
    }
}

/// A sort of object, wherever it is and whichever way it faces. It displays as its name, or else its code.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Object {
    /// A still life, an oscillator or a spaceship. In a scene it may also be a gun, what dies, or anything else.
    pub kind: Kind,
    /// For what is periodic. One that is too large to spell out is `ov_` and its prefix, as in `ov_p30`.
    pub apgcode: Option<String>,
    /// Its name, if it is known.
    pub name: Option<String>,
}

/// An object at a place.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sighting {
    /// What it would be if it were alone.
    pub object: Object,
    /// Where it is.
    pub bounds: Bounds,
    /// Its cells.
    pub population: u64,
}

/// What a pattern is and what becomes of it. It displays as one sentence.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Identity {
    /// The verdict, which decides which of the other fields are filled.
    pub kind: Kind,
    /// How sure it is.
    pub certainty: Certainty,
    /// How many generations were run.
    pub generations_watched: u64,
    /// Its name, if it is known. A gun or a puffer is known by its core.
    pub name: Option<String>,
    /// The other names of the same thing.
    pub other_names: Vec<String>,
    /// Who found that.
    pub finder: Option<String>,
    /// And when.
    pub year: Option<u16>,
    /// For a later generation of what the name stands for, such as a methuselah, how much later.
    pub age: Option<u64>,
    /// For a still life, an oscillator or a spaceship on an unbounded grid, unless it is very large.
    pub apgcode: Option<String>,
    /// The least period of those, or of a gun or puffer.
    pub period: Option<BigUint>,
    /// For a gun or a puffer, the least period of its output alone.
    pub apparent_period: Option<BigUint>,
    /// How far right and down it moves in its period.
    pub displacement: Option<(BigInt, BigInt)>,
    /// For a spaceship or a puffer.
    pub speed: Option<Speed>,
    /// For a still life, an oscillator or a spaceship, unless it is very large.
    pub statistics: Option<Statistics>,
    /// For what dies or settles, the first generation at which it has done so.
    pub lifespan: Option<BigUint>,
    /// The population then.
    pub final_population: Option<BigUint>,
    /// For what grows, guns and puffers included.
    pub growth: Option<Growth>,
    /// Whether it was given past generation 0, and had settled by then. Its `lifespan` is then only an upper bound.
    pub already_settled: bool,
    /// Under History or Super, the verdict on the live cells alone. All else counts the marks as cells.
    pub live_cells: Option<String>,
    /// For a gun, a puffer or a stretcher, the generation from which it is one, unless that is the first.
    pub holds_from: Option<BigUint>,
    /// For a stretcher or the like, the speed of each end that moves, the fastest first.
    pub front: Vec<Speed>,
    /// For a puffer that leaves only spaceships, which ways they go: `forward`, `sideways` or `backward`.
    pub rake: Vec<&'static str>,
    /// For a gun or a puffer in the phase that was given, its cells without all that it has emitted.
    pub core_population: Option<u64>,
    /// Their width and height.
    pub core_box: Option<(u64, u64)>,
    /// What is there at the start, in reading order. Empty if the pattern is too large to take apart.
    pub scene: Vec<Sighting>,
    /// What it is made of if it is periodic, or what is left if it settles; the commonest first.
    pub objects: Vec<(Object, u64)>,
    /// What a gun or a puffer adds in each period.
    pub emits: Vec<(Object, u64)>,
    /// What the time or the memory did not suffice for, and which of them it was. That is the `search` for a proved
    /// verdict, or one of the fields `name`, `apgcode`, `statistics`, `objects`, `emits`, `core` and `scene`, which is
    /// then empty, or `holds_from`, which is then later than it need be.
    pub cut_short: Vec<(&'static str, Halt)>,
}
