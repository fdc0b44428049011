//! `lifeworks census`
