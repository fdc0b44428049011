//! The bugs that first programs usually have.
//!
//! A [`Bug`] is what a student is told. It comes in several [`Fault`]s, such as which neighbour is left out,
//! and a fault or two make a `Program`, which can be held to the boards that were printed.

mod advice;
mod diagnosis;
mod fault;
mod program;

pub(crate) use self::advice::Bug;
pub(crate) use self::diagnosis::{Evidence, Step};
pub(crate) use self::fault::Fault;
