//! Whether a rule is a game of life. **Internal to Lifeworks**: depend on the `lifeworks` crate instead.
