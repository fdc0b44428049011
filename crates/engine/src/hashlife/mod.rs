//! Gosper's HashLife.
//!
//! Every distinct square of side 2^n is stored once, as four squares of half the side. Nothing outside a
//! square can reach its middle half for a while, so that middle's future, its *result*, can be worked out
//! once and remembered. The result of a large square is put together from thirteen results of the next
//! smaller size, and goes twice as far in time as they do. A pattern that repeats itself in space or time
//! finds most results already there.
//!
//! Leaves are 16×16 cells, and the kernel advances four of them at once. `worker` tells how the recursion is
//! unrolled into tasks. The tables are resized and collected only between attempts at a step, when no thread
//! is using them.

mod attempt;
mod collect;
mod convert;
mod flow;
mod lists;
mod load;
mod lookup;
mod node;
mod queue;
mod round;
mod rules;
mod running;
mod schedule;
mod sharing;
mod squares;
mod state;
mod store;
mod stream;
mod switching;
mod table;
mod worker;

pub(crate) use self::rules::{cannot_run, cannot_stream};
pub(crate) use self::state::HashLife;
