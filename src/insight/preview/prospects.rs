//! Whether a team or an AI trigger is ever built, for every house on every difficulty.

use super::{Outlook, Player, Reason};
use crate::engine::Difficulty;
use crate::model::ai::{Ai, Handle, Team};
use crate::model::rules::ObjectId;

/// What one house makes of a team or an AI trigger on one difficulty.
pub struct Prospect {
    /// The country's name.
    pub house: String,
    /// The country.
    pub country: ObjectId,
    /// The difficulty that it plays on.
    pub difficulty: Difficulty,
    /// Whether it is built.
    pub outlook: Outlook,
    /// What stands in the way.
    pub hindrances: Vec<Hindrance>,
    /// Whether the team suits this house better than any other.
    is_likeliest_house: bool,
}

/// A reason with its words.
pub struct Hindrance {
    /// What it is about.
    pub reason: Reason,
    /// A sentence for the user.
    pub message: String,
}

impl Prospect {
    /// House by house, each in the order of [`Difficulty::ALL`]. Other kinds of object have none.
    pub fn all(ai: &Ai, handle: Handle) -> Vec<Prospect> {
        let houses = Player::all_with_teams(ai, Difficulty::Hard);
        let team = handle.typed::<Team>();
        let likeliest = team.and_then(|team| Player::best_for(&houses, &ai[team]));
        let mut prospects = Vec::new();
        for house in &houses {
            for difficulty in Difficulty::ALL {
                let player = house.at(difficulty);
                let Some(judgement) = player.judge(handle) else { continue };
                let mut hindrances = Vec::new();
                for (reason, message) in judgement.explained(&player) {
                    hindrances.push(Hindrance { reason, message });
                }
                prospects.push(Prospect {
                    house: house.country.name().into(),
                    country: house.country.handle,
                    difficulty,
                    outlook: judgement.outlook,
                    hindrances,
                    is_likeliest_house: likeliest
                        .is_some_and(|best| best.country.id == house.country.id),
                });
            }
        }
        prospects
    }

    /// The position of the one that comes closest to being built. Among equals, the hardest.
    pub fn closest(prospects: &[Prospect]) -> Option<usize> {
        (0..prospects.len()).min_by_key(|&position| {
            let prospect = &prospects[position];
            (
                prospect.outlook,
                !prospect.is_likeliest_house,
                prospect.hindrances.len(),
                prospect.difficulty.list_position(),
            )
        })
    }
}
