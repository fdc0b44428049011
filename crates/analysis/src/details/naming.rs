//! The names of the whole pattern.

use super::Details;
use crate::catalog;
use crate::identity::Identity;
use crate::names::Record;

impl Identity {
    /// The first record gives the name and the finder, and they all give other names.
    pub(super) fn set_names(&mut self, records: &[Record]) {
        let mut spellings = rustc_hash::FxHashSet::default();
        let names = records.iter().flat_map(|record| record.names());
        let mut names = names.filter(|name| spellings.insert(catalog::key(name))).map(str::to_owned);
        (self.name, self.other_names) = (names.next(), names.collect());
        let credited = records.iter().find(|record| !record.finder.is_empty()).or(records.first());
        self.finder = credited.map(|record| record.finder.to_owned()).filter(|finder| !finder.is_empty());
        self.year = credited.and_then(|record| record.year.parse().ok());
    }
}

impl Details {
    /// For what has no name as it stands, but may be a later generation of something that has.
    pub(super) fn name_by_descent(&mut self) {
        self.attempt(&["name"], |Details { identity, recogniser, start, epoch, emission, lab, .. }| {
            let generation = &*epoch + start.time;
            if let Some((record, age)) =
                recogniser.of_descendant((start, &generation), identity, emission.as_ref(), lab)?
            {
                identity.set_names(&[record]);
                identity.age = age;
            }
            Ok(())
        });
    }
}

pub(crate) fn chief_name(records: &[Record]) -> Option<String> {
    Some(records.first()?.names().next()?.to_owned())
}
