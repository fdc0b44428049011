//! Random soups, and what they leave.
