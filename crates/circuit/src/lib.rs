//! Boolean expressions as glider logic. **Internal to Lifeworks**: depend on the `lifeworks` crate instead.
