//! The flags for threads and memory, which several commands share.

use std::num::NonZeroUsize;

use crate::numbers;

#[derive(clap::Args)]
#[command(next_help_heading = "Resources")]
pub struct Resources {
    /// How many threads to use [default: all cores]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
    /// The most memory for the engine: 500M, 4G [default: half of what is free]
    #[arg(long, value_name = "SIZE", value_parser = numbers::memory)]
    pub memory: Option<u64>,
}
