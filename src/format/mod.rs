//! Bytes to data. Nothing here knows a game or touches the disk.

pub mod ini;
pub mod mix;
pub mod pack;
pub mod sprite;
