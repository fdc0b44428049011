//! What a pattern is. **Internal to Lifeworks**: depend on the `lifeworks` crate instead.

mod apgcode;

pub use apgcode::apgcode;
