//! What the rules' numbers mean in a game, with the engine's rounding.

mod combat;
mod comparison;
mod contrast;
mod defense;
mod notes;
mod production;
mod profile;
mod war_factory;

pub use combat::{Attack, Circumstances, Kill, Rank, WEAPON_KEYS, damage_after_armor};
pub use comparison::{Comparison, Impact};
pub use contrast::Contrast;
pub use defense::{Defense, DefenseFault};
pub use production::{HouseFactors, build_frames};
pub use profile::Profile;
pub use war_factory::WarFactory;

pub const FRAMES_PER_SECOND: f64 = 15.0;
