//! What the rules' numbers mean in a game, with the engine's rounding.

mod combat;
mod defense;
mod leaks;
mod matchup;
mod production;
mod profile;
mod survey;
mod war_factory;

pub use combat::{Attack, Circumstances, Kill, Rank, WeaponSlot, damage_after_armor};
pub use defense::{Defense, DefenseFault, DefenseRatings, WeaponFlaw};
pub use leaks::RatedLeak;
pub use matchup::{
    Counters, Fighter, Matchup, MatchupGrid, NoStrike, Outcome, Strike, playing_sides, sides_of,
    units_of_side,
};
pub use production::{BuildTime, HouseFactors};
pub use profile::{Armament, Profile};
pub use survey::{BasePlan, Measure, UnitWorth, Worth};
pub use war_factory::WarFactory;

/// The position of the armor "none" in [`crate::engine::ARMORS`] and in `Verses`.
const NO_ARMOR: usize = 0;
/// That of "heavy".
const HEAVY_ARMOR: usize = 3;
