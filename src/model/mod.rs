//! A mod as the engine loads it. Each part uses only those listed above it.

pub mod wording;

pub mod scripting;

pub mod references;

pub mod game;

pub mod media;

pub mod rules;

pub mod art_files;

pub mod ai;

pub mod terrain;

pub mod analysis;

pub mod crashes;

pub mod checksum;
