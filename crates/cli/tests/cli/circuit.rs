//! `lifeworks circuit`
