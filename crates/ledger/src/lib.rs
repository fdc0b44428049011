//! A census on disk. **Internal to Lifeworks**: depend on the `lifeworks` crate instead.
