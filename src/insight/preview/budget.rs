//! How many teams a house may have, and how often it draws.

use rustc_hash::FxHashSet;

use super::{Outlook, Player};
use crate::engine::{Difficulty, Kind, TeamKey, keys};
use crate::model::ai::{AiTrigger, Id};
use crate::model::rules::Rules;

/// The limits that the rules set for one difficulty.
///
/// A limit is `None` where its list has no entry for the difficulty, and is then left out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Budget {
    /// The most teams of any kind.
    pub cap: Option<i32>,
    /// The fewest defensive teams.
    pub minimum: Option<i32>,
    /// The most defensive teams.
    pub maximum: Option<i32>,
    /// How long a house waits from one pass to the next.
    pub frames_between_draws: Option<i32>,
    /// Whether a house raises nothing else until it has its minimum of defensive teams.
    pub minimum_comes_first: bool,
}

/// What a house has when it comes to draw.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HouseState {
    /// All that are alive.
    pub teams: i32,
    /// Those of them that defend.
    pub defensive_teams: i32,
    /// Whether it has picked one yet.
    pub has_enemy: bool,
}

/// What a house does the next time that it comes to draw.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NextPass {
    /// Whether it first makes room.
    pub disbands_oldest_defender: bool,
    /// Whether there is room for another team.
    pub draws: bool,
    /// Whether defensive AI triggers take part.
    pub allows_defensive: bool,
    /// Whether the others do.
    pub allows_others: bool,
}

/// Why a house never leaves its defensive phase.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shortfall {
    /// How many defensive teams it can have at most.
    pub reachable: i32,
    /// How many it must have before it attacks.
    pub needed: i32,
}

impl Budget {
    /// Reads it from `[General]`.
    pub fn of(rules: &Rules, difficulty: Difficulty) -> Budget {
        let general = rules.global(Kind::General);
        let entry = |key| general.ints(key).get(difficulty.list_position()).copied();
        Budget {
            cap: entry(keys::general::TOTAL_AI_TEAM_CAP),
            minimum: entry(keys::general::MINIMUM_AI_DEFENSIVE_TEAMS),
            maximum: entry(keys::general::MAXIMUM_AI_DEFENSIVE_TEAMS),
            frames_between_draws: entry(keys::general::TEAM_DELAYS),
            minimum_comes_first: general.flag(keys::general::USE_MIN_DEFENSE_RULE),
        }
    }

    /// What these limits let a house in some state do.
    pub fn next_pass(&self, house: HouseState) -> NextPass {
        let HouseState { teams, defensive_teams, has_enemy } = house;
        let cap = self.cap.unwrap_or(i32::MAX);
        let is_crowded = teams >= cap && defensive_teams >= teams / 2;
        let disbands_oldest_defender = is_crowded && defensive_teams > 0;
        let teams_left = if disbands_oldest_defender { teams - 1 } else { teams };
        let has_too_many_defenders = self.maximum.is_some_and(|maximum| defensive_teams > maximum);
        let has_too_few_defenders = self.minimum.is_some_and(|minimum| defensive_teams < minimum);
        let must_defend = self.minimum_comes_first && has_too_few_defenders;
        NextPass {
            disbands_oldest_defender,
            draws: teams_left < cap,
            allows_defensive: !is_crowded && !has_too_many_defenders,
            allows_others: has_enemy && !must_defend,
        }
    }

    /// The limits are tested before a draw, which can bring two teams, so they can be overshot.
    fn most_defensive_teams(&self) -> i32 {
        let by_maximum = self.maximum.map_or(i32::MAX, |maximum| maximum.saturating_add(2));
        let by_cap = self.cap.map_or(i32::MAX, |cap| cap.saturating_add(1));
        by_maximum.min(by_cap)
    }
}

impl std::fmt::Display for NextPass {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let verb = if self.disbands_oldest_defender {
            "Disbands its oldest defensive team, then draws"
        } else {
            "Draws"
        };
        let what = if !self.draws {
            "nothing: it is at the team cap"
        } else if self.allows_defensive && self.allows_others {
            "from all AI triggers"
        } else if self.allows_defensive {
            "a defensive AI trigger"
        } else if self.allows_others {
            "an AI trigger that is not defensive"
        } else {
            "nothing: it may neither attack yet nor add defenders"
        };
        write!(f, "{verb} {what}.")
    }
}

impl Player<'_> {
    /// The defensive AI triggers that can ever be drawn.
    pub fn defensive_triggers(&self) -> impl Iterator<Item = (Id<AiTrigger>, &AiTrigger)> {
        self.ai.triggers.iter().filter(|(_, trigger)| {
            self.is_meant_by(trigger) && self.ai.is_defensive(trigger) && self.may_draw(trigger)
        })
    }

    /// `None` unless it has attacks that it can never get to for want of defensive teams.
    pub fn defensive_shortfall(&self) -> Option<Shortfall> {
        let budget = Budget::of(&self.ai.rules, self.difficulty);
        if !budget.minimum_comes_first {
            return None;
        }
        let needed = budget.minimum?;
        let reachable = self.reachable_defensive_teams(&budget, needed);
        if reachable >= needed || !self.has_attacks() {
            return None;
        }
        Some(Shortfall { reachable, needed })
    }

    /// Whether it can ever have its minimum of defensive teams.
    pub(super) fn reaches_defensive_minimum(&self) -> bool {
        let budget = Budget::of(&self.ai.rules, self.difficulty);
        budget
            .minimum
            .is_none_or(|needed| self.reachable_defensive_teams(&budget, needed) >= needed)
    }

    fn reachable_defensive_teams(&self, budget: &Budget, enough: i32) -> i32 {
        self.defensive_teams_on_offer(enough).min(budget.most_defensive_teams())
    }

    /// How many teams its defensive AI triggers can keep alive. Counting stops at `enough`.
    fn defensive_teams_on_offer(&self, enough: i32) -> i32 {
        let mut total = 0i32;
        let mut counted = FxHashSet::default();
        for team in self.defensive_triggers().flat_map(|(_, trigger)| trigger.distinct_teams()) {
            if !counted.insert(team.position()) {
                continue;
            }
            let max = self.ai[team].number(TeamKey::Max);
            let has_no_limit = max < 0;
            total = if has_no_limit { i32::MAX } else { total.saturating_add(max) };
            if total >= enough {
                break;
            }
        }
        total
    }

    fn has_attacks(&self) -> bool {
        self.ai.triggers.iter().any(|(id, trigger)| {
            !self.ai.is_defensive(trigger) && self.judge_trigger(id).outlook != Outlook::Never
        })
    }
}
