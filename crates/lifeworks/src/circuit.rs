//! Boolean expressions as patterns that compute them.
