//! What a human player of a country can build, and the cheapest way to each type.
//!
//! The computer ignores prerequisites, so none of this holds for it.

mod chart;
mod reach;
mod route;

pub use chart::Hub;
pub use chart::unlocking_building;
pub use reach::{Blocker, Reach, Requirement, building_countries};
pub use route::{TechEntry, TechTree};
