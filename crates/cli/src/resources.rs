//! The flags for threads and memory, which several commands share.

use std::num::NonZeroUsize;

use crate::builder::Builder;
use crate::{help, numbers};

#[derive(clap::Args)]
#[command(next_help_heading = "Resources")]
pub struct Resources {
    #[arg(long, value_name = "N", help = help::THREADS, value_parser = numbers::count::<NonZeroUsize>)]
    pub threads: Option<NonZeroUsize>,
    /// The most memory for the engine: 500M, 4G [default: half of what is free]
    #[arg(long, value_name = "SIZE", value_parser = numbers::memory)]
    pub memory: Option<u64>,
}

impl Resources {
    /// Passes them on to a builder, through its two setters.
    pub fn limit<B>(&self, builder: B, threads: fn(B, NonZeroUsize) -> B, memory: fn(B, u64) -> B) -> B {
        builder.given(self.threads, threads).given(self.memory, memory)
    }
}
