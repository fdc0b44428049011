//! Random soups, and what they leave. **Internal to Lifeworks**: depend on the `lifeworks` crate instead.
