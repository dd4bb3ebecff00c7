//! One test program, so that the window's libraries are linked once.

#![expect(clippy::unwrap_used, reason = "a panic is how a test fails")]

mod archive;
mod art;
mod batches;
mod checks;
mod command_line;
mod command_output;
mod common;
mod comparing;
mod corpus;
mod crashes;
mod editing;
mod engine;
mod growth;
mod installs;
mod layout;
mod lobby;
mod missions;
mod properties;
mod releases;
mod repository;
mod safety;
mod sheets;
mod tech;
mod whole_ai;
mod whole_mod;
mod window;
