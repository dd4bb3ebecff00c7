//! The sprites, voxels and palettes that types need, and which copy of each the game would use.

mod archives;
mod needs;

pub use archives::{FoundFile, Mounts, TheaterFiles, why_files_unchecked};
pub use needs::{NeededFile, Purpose, needed_files};
