//! The flag `--names`, which several commands share.

use std::path::PathBuf;

use clap::ValueHint;
use lifeworks::internal::names::{NameLearner, Names};
use lifeworks::{Control, Resources};

use crate::failure::{Failure, note};
use crate::numbers::counted;
use crate::progress;

/// So many patterns may take long enough to need an explanation.
const MANY: u64 = 100;

#[derive(clap::Args)]
pub struct NameFolders {
    /// Also take names from the pattern files in this folder or zip
    #[arg(long, value_name = "DIR", value_hint = ValueHint::AnyPath)]
    names: Vec<PathBuf>,
}

impl NameFolders {
    /// Ctrl-C may simply end the program meanwhile, since the index is saved as it grows.
    pub fn learn(&self, resources: Resources) -> Result<Names, Failure> {
        let bar = progress::bar(0, "{human_pos} of {human_len} patterns indexed, {eta} to go");
        let progress = |done, total| {
            if done == 0 && total >= MANY {
                let patterns = counted(total, "pattern");
                bar.suspend(|| {
                    note(&format!("indexing {patterns}, once; after Ctrl-C, the next run carries on"))
                });
            }
            if bar.elapsed() >= progress::DELAY {
                bar.set_length(total);
                bar.set_position(done);
            }
        };
        let learner = NameLearner { resources, progress: &progress, ..NameLearner::default() };
        let learnt =
            learner.learn(&self.names, &Control::new()).map_err(|error| Failure::Input(error.to_string()))?;
        bar.finish_and_clear();
        learnt.notes.iter().for_each(|text| note(text));
        Ok(learnt.names)
    }
}
