//! Immutable patterns of cells. **Internal to Lifeworks**: depend on the `lifeworks` crate instead.
//!
//! A [`Pattern`] is a quadtree of shared nodes plus the position of its top-left corner. Nodes hold no
//! coordinates, so moving a pattern is free and a square that occurs twice can be stored once. Every
//! traversal either memoises per node or takes a limit, because a small tree can hold 2^200 cells.
//!
//! The methods of [`Pattern`] and [`Bounds`] are re-exported to users. What only the other crates need
//! is kept in the modules [`tree`], [`frame`], [`levels`], [`bands`], [`raster`], [`areas`],
//! [`islands`], [`local`], [`matching`] and [`states`], and in [`Builder`].

mod algebra;
pub mod areas;
mod arrays;
pub mod bands;
mod bounds;
mod builder;
mod crop;
pub mod frame;
pub mod islands;
mod isometry;
mod leaf;
pub mod levels;
pub mod local;
pub mod matching;
mod measure;
mod pattern;
pub mod raster;
pub mod states;
pub mod tree;

pub use bounds::Bounds;
pub use builder::Builder;
pub use leaf::{LEAF_LEVEL, LEAF_SIDE, Leaf, Plane};
pub use pattern::{Cell, Pattern, TooLarge};
