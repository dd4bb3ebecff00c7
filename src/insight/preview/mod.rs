//! Which teams the computer raises, and how often. This models team selection, not combat.

mod budget;
mod coverage;
mod eligibility;
mod obstacle;
mod odds;
mod player;
mod reason;
mod situation;

pub use budget::{Budget, NextPass, weight_history};
pub use coverage::Coverage;
pub use eligibility::{Judgement, Outlook, fill_obstacles};
pub use obstacle::Obstacle;
pub use odds::{Draw, Odds};
pub use player::{Player, acts_as, houses, owners};
pub use reason::Reason;
pub use situation::{Counts, Situation, Stage};
