//! Rulestack, a mod editor for OpenTS.
//!
//! Text is the only truth: everything typed is a read-only view of it, and every edit is a `Change` to it.
//! Each part uses only those listed above it, and a test holds that.

pub mod sync;

pub mod format;

pub mod engine;

pub mod model;

pub mod edit;

pub mod insight;

pub mod workspace;

pub mod cli;

#[cfg(feature = "window")]
pub mod gui;
