//! The engines that advance a pattern. **Internal to Lifeworks**: depend on the `lifeworks` crate instead.
//!
//! Users hold a [`Universe`]. Behind it is one of the engines, each with private storage, and all giving
//! the same cells as `reference`. Whatever stops an engine, it is left on a whole generation.

mod auto;
mod bounded;
mod bytes;
#[cfg(feature = "fs")]
mod cgroup;
mod control;
mod engine;
#[cfg(feature = "fs")]
mod free_memory;
mod hashlife;
#[cfg(any(test, target_family = "wasm"))]
mod heap_map;
#[allow(unsafe_code)]
mod pages;
#[cfg_attr(feature = "threads", path = "pool/parallel.rs")]
#[cfg_attr(not(feature = "threads"), path = "pool/serial.rs")]
mod pool;
mod reference;
mod resources;
mod tiles;
mod universe;

pub use control::{Control, Halt, check, time_left};
pub use engine::Engine;
pub use pool::ThreadPool;
pub use resources::{Resources, default_memory, threads_for_soups};
pub use universe::{
    Prepared, RewindError, SetupError, Universe, UniverseBuilder, restless, reuse, with_simd,
    without_dense_sweep,
};
