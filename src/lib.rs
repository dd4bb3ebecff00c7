//! Rulestack, a mod editor for OpenTS.
//!
//! Text is the only truth: everything typed is a read-only view of it, and every edit is a `Change` to it.
//! Each part uses only those listed above it, and a test holds that.

pub mod sync;

pub mod ini;

pub mod schema;

pub mod game;

pub mod rules;

pub mod ai;

pub mod analysis;

pub mod edit;

pub mod preview;

pub mod balance;

pub mod check;

pub mod export;

pub mod listing;

pub mod workspace;

pub mod cli;

#[cfg(feature = "window")]
pub mod gui;
