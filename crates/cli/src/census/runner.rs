//! Where soups are run. The rest of the command only says which, and hears the tallies.

use lifeworks::Control;
use lifeworks::census::Census;
use lifeworks_census::{Event, Ranges};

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
    /// Tells `listener` of each soup once, in parts of any size and order, until `control` is cancelled.
    pub fn survey(
        &self,
        census: &Census,
        soups: &Ranges,
        control: &Control,
        listener: impl FnMut(Event) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        if let Some(address) = &self.scheduler {
            return super::cluster::survey(address, census, soups, control, listener);
        }
        let census = census.clone().resources(self.limits.resources());
        lifeworks_census::survey(&census, soups, control, listener)
    }
}
