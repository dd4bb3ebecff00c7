//! Questions about a loaded mod. Each part uses only those listed above it.

pub mod picture;

pub mod preview;

pub mod balance;

pub mod tech;

pub mod table;

pub mod compare;

pub mod choices;

pub mod mission;

pub mod check;

pub mod listing;

pub mod uses;

pub mod fields;

pub mod maps;

pub mod overrides;

pub mod type_page;

/// What the first view says of a mod.
pub mod overview;
