//! Whether a rule is a game of life.
