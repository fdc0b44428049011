//! One pattern through time. **Internal to Lifeworks**: depend on the `lifeworks` crate instead.
//!
//! A [`Layer`] is what Golly calls one: a pattern with its edits, its selection, its undo and its playback. It is
//! a plain value, with no thread of its own. Asking it to go somewhere only notes the wish, and [`Layer::poll`]
//! then does some of the work and returns:
//!
//! ```
//! # use std::time::Duration;
//! # use lifeworks_layer::{Layer, Poll, Workspace};
//! let mut layer = Layer::new(Default::default(), &Workspace::new(Default::default()).into())?;
//! for x in 0..3 {
//!     layer.set_cell(x, 0, 1)?;
//! }
//! layer.go_to(101u8.into(), None)?;
//! while layer.poll(Duration::from_millis(10)) == Poll::Busy {}
//! assert_eq!(layer.cell(1, -1), 1);
//! # Ok::<(), lifeworks_layer::LayerError>(())
//! ```
//!
//! A layer that is behind a lock [lends](Layer::lend) that [`Work`] out instead, so that the lock is free during
//! a step. A [`Driver`] does such work on a thread.
//!
//! | What a layer holds | Where | When memory is short |
//! |---|---|---|
//! | The cells just after each edit | `timeline` | They stay |
//! | Steps to undo, each a list of edits and a generation | `history` | The oldest go, but only after every checkpoint |
//! | Generations that it has passed | `checkpoints` | They go first, since they can be run again |
//! | One universe, whose HashLife results outlive edits | `runner` | It is freed if it rests and another needs the room |
//!
//! All layers of one [`Workspace`] share one memory budget.

mod checkpoints;
mod driver;
mod edit;
mod error;
mod history;
mod layer;
mod pace;
mod runner;
mod selection;
mod size;
mod snapshot;
mod stepping;
mod timeline;
mod work;
mod workspace;

pub use driver::{Driver, Lender, Threads, work_for};
pub use error::{LayerError, Trouble, catching};
pub use history::Series;
pub use layer::{Layer, Poll};
pub use pace::Pace;
pub use selection::Selection;
pub use snapshot::Snapshot;
pub use stepping::Progress;
pub use timeline::Moment;
pub use work::Work;
pub use workspace::Workspace;
