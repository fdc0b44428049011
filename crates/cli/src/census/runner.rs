//! Where soups are run. The rest of the command only says which, and hears of their progress.

use lifeworks::census::Census;
use lifeworks::internal::census::{CensusStore, Ranges};
use lifeworks::{Control, Resources};

use crate::failure::Failure;
use crate::resources::Limits;

#[derive(clap::Args)]
#[command(next_help_heading = "Resources")]
pub struct Runner {
    #[command(flatten)]
    limits: Limits,
    /// Run the soups on the workers of this Dask scheduler, such as tcp://HOST:8786
    #[arg(long, value_name = "ADDRESS", conflicts_with_all = ["threads", "memory"])]
    scheduler: Option<String>,
}

impl Runner {
    pub fn resources(&self) -> Resources {
        self.limits.resources()
    }

    /// Runs soups into the store until `control` is cancelled. `progress` hears how many have been run so far.
    pub fn run(
        &self,
        census: &Census,
        soups: &Ranges,
        store: &mut CensusStore,
        control: &Control,
        mut progress: impl FnMut(u64),
    ) -> Result<(), Failure> {
        let Some(address) = &self.scheduler else {
            return Ok(store.run(soups, self.resources(), control, &mut progress)?);
        };
        let mut done = 0;
        super::cluster::survey(address, census, soups, control, |part| {
            done += part.soups();
            progress(done);
            Ok(store.add(part)?)
        })
    }
}
