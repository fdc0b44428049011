//! Knowing a pattern by name, wherever it is and whichever way it faces.

mod key;
mod record;

use std::fmt;
use std::sync::Arc;

use lifeworks_rule::Rule;

use self::key::Key;
pub(crate) use self::key::{Shapes, Sort};
use self::record::Record;
pub use self::record::name_record;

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

    pub(crate) fn with_key(&self, key: Key) -> impl Iterator<Item = Record<'_>> {
        let Index { lines, keys } = &*self.0;
        let from_first = &keys[keys.partition_point(|entry| entry.0 < key)..];
        let found = from_first.iter().take_while(move |entry| entry.0 == key);
        found.filter_map(|&(_, line)| Record::parse(&lines[line]))
    }
}

impl Index {
    /// Not generic, so that it is optimised whoever calls it.
    fn of(lines: &mut dyn Iterator<Item = &str>) -> Self {
        let mut index = Self::default();
        for line in lines {
            let Some(record) = Record::parse(line) else { continue };
            let number = index.lines.len();
            index.keys.extend(record.keys.split(' ').filter_map(Key::parse).map(|key| (key, number)));
            index.lines.push(line.into());
        }
        index.keys.sort_unstable();
        index
    }
}

impl fmt::Debug for Names {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Names({} records)", self.len())
    }
}
