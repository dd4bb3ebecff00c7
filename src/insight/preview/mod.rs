//! Which teams the computer raises, and how often. This models team selection, not combat.
//!
//! Questions are put to a [`Player`]: one house on one difficulty. Whatever can stop an AI trigger
//! or a team is an [`Obstacle`]. A [`Judgement`] weighs those over all courses of a match, and
//! [`Odds`] at one [`Situation`] in it.

mod budget;
mod eligibility;
mod findings;
mod groups;
mod houses;
mod judgement;
mod obstacle;
mod odds;
mod on_map;
mod opening;
mod player;
mod preset;
mod prospects;
mod reason;
mod sides;
mod situation;
mod weight;

pub use budget::{Budget, HouseState, NextPass, Shortfall};
pub(super) use eligibility::{NO_GROUP, can_recruit_new_units};
pub use findings::{Finding, Remedy, Symptom};
pub use groups::{Drawn, Group, Grouping, ShareQuestion};
pub(super) use houses::CountrySet;
pub(super) use houses::acts_as;
pub use houses::houses;
pub use judgement::{Judgement, Outlook};
pub use obstacle::Obstacle;
pub use odds::{Draw, Odds};
pub(super) use on_map::map_may_fill_group;
pub use opening::{Mark, Milestone, Opening};
pub use player::Player;
pub use preset::Stage;
pub use prospects::{Hindrance, Prospect};
pub use reason::{Cure, Reason, add_trigger_for};
pub use sides::{copy_side, suggested_replacements};
pub use situation::{Counts, Situation};
pub use weight::{TeamResult, weight_history};
