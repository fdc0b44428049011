//! Knowing a pattern by name, wherever it is, whichever way it faces, and in any phase.
//!
//! A name is a `record`: one line of text, with the hashes, or `key`s, under which it is found. So nothing is run until
//! a key matches, and thousands of names load at once.
//!
//! | What | Known by |
//! |---|---|
//! | Anything as it was recorded, and any phase of something periodic | Its cells |
//! | A gun or a puffer, whatever it has emitted | Its core |
//! | A methuselah or a stretcher, some generations on | Its fate, and then a run of the recorded cells |
//! | A gun or a set of still lifes, among other things | An anchor: see `parts` |

mod built_in;
mod key;
mod parts;
mod recognition;
mod record;
mod recording;

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use lifeworks_rule::Rule;

pub(crate) use self::built_in::lexicon;
use self::key::{Key, Sort};
pub(crate) use self::parts::Part;
pub(crate) use self::recognition::Recogniser;
pub(crate) use self::record::Record;
pub use self::recording::name_record;

/// A gun's keys are of phases this far apart, so a pattern is looked up in this many generations.
const STRIDE: u64 = 16;
/// Nothing larger has a name.
pub(crate) const MAX_NAMED_CELLS: usize = 200_000;

/// Changes whenever [`name_record`] would write other lines. Stored records of another version must be made again.
pub const NAME_RECORD_VERSION: u32 = 1;

/// Names of patterns, to be known besides the built-in ones. It is cheap to clone.
#[derive(Clone, Default)]
pub struct Names(Arc<Index>);

#[derive(Default)]
struct Index {
    lines: Vec<Box<str>>,
    /// Each with the number of its line, in order.
    keys: Vec<(Key, usize)>,
}

impl Names {
    /// Takes lines that `name_record` made, and passes over any others. Of two names for one thing, the earlier is the
    /// chief one.
    pub fn from_records<'a>(lines: impl IntoIterator<Item = &'a str>) -> Self {
        Self(Arc::new(Index::of(&mut lines.into_iter())))
    }

    /// How many records it has.
    pub fn len(&self) -> usize {
        self.0.lines.len()
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.0.lines.is_empty()
    }

    /// The name that these records give the object with a canonical apgcode under a rule, whatever its grid.
    pub fn of_apgcode(&self, apgcode: &str, rule: &Rule) -> Option<&str> {
        self.with_key(Key::of_text(Sort::Code, rule, apgcode)).next()?.names().next()
    }

    fn lines_with(&self, key: Key) -> impl Iterator<Item = usize> {
        let from_first = &self.0.keys[self.0.keys.partition_point(|entry| entry.0 < key)..];
        from_first.iter().take_while(move |entry| entry.0 == key).map(|entry| entry.1)
    }

    fn with_key(&self, key: Key) -> impl Iterator<Item = Record<'_>> {
        self.lines_with(key).filter_map(|line| Record::parse(&self.0.lines[line]))
    }

    /// In their order.
    fn with_any_key(&self, keys: &[Key]) -> impl Iterator<Item = Record<'_>> + use<'_> {
        let lines: BTreeSet<usize> = keys.iter().flat_map(|&key| self.lines_with(key)).collect();
        lines.into_iter().filter_map(|line| Record::parse(&self.0.lines[line]))
    }
}

impl Index {
    /// Not generic, so that it is optimised whoever calls it.
    fn of(lines: &mut dyn Iterator<Item = &str>) -> Self {
        let mut index = Self::default();
        for line in lines {
            let Some(record) = Record::parse(line) else { continue };
            let number = index.lines.len();
            index.keys.extend(record.keys().map(|key| (key, number)));
            index.lines.push(line.into());
        }
        index.keys.sort_unstable();
        index.keys.dedup();
        index
    }
}

impl fmt::Debug for Names {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Names({} records)", self.len())
    }
}
