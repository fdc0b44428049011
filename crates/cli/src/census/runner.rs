//! Where soups are run. The rest of the command only says which, and hears the tallies.

use std::num::NonZeroUsize;

use lifeworks::Control;
use lifeworks::census::Census;
use lifeworks_census::{Event, Ranges};

use crate::builder::Builder;
use crate::failure::Failure;
use crate::{help, numbers};

#[derive(clap::Args)]
#[command(next_help_heading = "Resources")]
pub struct Runner {
    #[arg(long, help = help::THREADS, value_parser = numbers::count::<NonZeroUsize>, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Run the soups on the workers of this Dask scheduler, such as tcp://HOST:8786
    #[arg(long, value_name = "ADDRESS", conflicts_with = "threads")]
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
        let census = census.clone().given(self.threads, Census::threads);
        lifeworks_census::survey(&census, soups, control, listener)
    }
}
