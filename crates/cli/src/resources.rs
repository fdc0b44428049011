//! The flags for the engine, threads and memory, which several commands share.

use std::num::NonZeroUsize;

use clap::ValueEnum;
use lifeworks::{Engine, Resources};

use crate::numbers;

#[derive(clap::Args)]
#[command(next_help_heading = "Resources")]
pub struct Limits {
    /// How many threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = numbers::count::<NonZeroUsize>)]
    threads: Option<NonZeroUsize>,
    /// The most memory for running patterns: 500M, 4G [default: half of what is free]
    #[arg(long, value_name = "SIZE", value_parser = numbers::memory)]
    memory: Option<u64>,
}

// For the commands that advance one given pattern. A doc comment here would replace theirs in the help.
#[derive(clap::Args)]
#[command(next_help_heading = "Resources")]
pub struct EngineAndLimits {
    /// How to advance the pattern; auto chooses by speed
    #[arg(long, default_value = "auto", ignore_case = true)]
    engine: EngineName,
    #[command(flatten)]
    limits: Limits,
}

#[derive(Clone, Copy, ValueEnum)]
enum EngineName {
    Auto,
    Reference,
    Tiles,
    Hashlife,
    Streamlife,
}

impl Limits {
    pub fn resources(&self) -> Resources {
        Resources::new().threads(self.threads).memory(self.memory)
    }
}

impl EngineAndLimits {
    pub fn resources(&self) -> Resources {
        self.limits.resources().engine(match self.engine {
            EngineName::Auto => Engine::Auto,
            EngineName::Reference => Engine::Reference,
            EngineName::Tiles => Engine::Tiles,
            EngineName::Hashlife => Engine::HashLife,
            EngineName::Streamlife => Engine::StreamLife,
        })
    }
}
