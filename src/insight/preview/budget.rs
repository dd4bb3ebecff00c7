//! How many teams a house may have, how often it draws, and how results move a weight.

use rustc_hash::FxHashSet;

use super::{Outlook, Player};
use crate::engine::{Difficulty, Kind, TeamKey, keys};
use crate::model::ai::{AiTrigger, Id, Weights};
use crate::model::rules::Rules;

/// `None` where the rules' list has no entry for the difficulty; that limit is then left out of the model.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Budget {
    pub cap: Option<i32>,
    pub minimum: Option<i32>,
    pub maximum: Option<i32>,
    pub frames_between_draws: Option<i32>,
    pub minimum_comes_first: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NextPass {
    pub disbands_oldest_defender: bool,
    pub draws: bool,
    pub allows_defensive: bool,
    pub allows_others: bool,
}

impl Budget {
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

    pub fn next_pass(&self, teams: i32, defensive: i32, has_enemy: bool) -> NextPass {
        let cap = self.cap.unwrap_or(i32::MAX);
        let is_crowded = teams >= cap && defensive >= teams / 2;
        let disbands_oldest_defender = is_crowded && defensive > 0;
        NextPass {
            disbands_oldest_defender,
            draws: teams - i32::from(disbands_oldest_defender) < cap,
            allows_defensive: !is_crowded
                && self.maximum.is_none_or(|maximum| defensive <= maximum),
            allows_others: has_enemy
                && !(self.minimum_comes_first
                    && self.minimum.is_some_and(|minimum| defensive < minimum)),
        }
    }
}

impl std::fmt::Display for NextPass {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(if self.disbands_oldest_defender {
            "Disbands its oldest defensive team, then draws "
        } else {
            "Draws "
        })?;
        f.write_str(match (self.draws, self.allows_defensive, self.allows_others) {
            (false, ..) => "nothing: it is at the team cap.",
            (_, true, true) => "from all triggers.",
            (_, true, false) => "a defensive trigger.",
            (_, false, true) => "a trigger that is not defensive.",
            (_, false, false) => "nothing: it may neither attack yet nor add defenders.",
        })
    }
}

impl Player<'_> {
    /// The defensive triggers that can ever be drawn.
    pub fn defensive_triggers(&self) -> impl Iterator<Item = (Id<AiTrigger>, &AiTrigger)> {
        let defensive = self.ai.triggers.iter().filter(|(_, trigger)| {
            trigger.is_for(self.difficulty)
                && self.is_on_side(trigger.side)
                && self.ai.is_defensive(trigger)
        });
        defensive.filter(|(_, trigger)| {
            self.obstacles(trigger, None).iter().all(|obstacle| !obstacle.is_final())
        })
    }

    /// How many defensive teams it can reach and how many it needs, if it can never leave its defensive phase.
    pub fn defensive_shortfall(&self) -> Option<(i32, i32)> {
        let budget = Budget::of(&self.ai.rules, self.difficulty);
        let minimum = budget.minimum.filter(|_| budget.minimum_comes_first)?;
        let limit = [
            budget.maximum.map(|maximum| maximum.saturating_add(2)),
            budget.cap.map(|cap| cap.saturating_add(1)),
        ]
        .into_iter()
        .flatten()
        .min();
        let mut reachable = 0i32;
        let mut counted = FxHashSet::default();
        for team in self
            .defensive_triggers()
            .flat_map(|(_, trigger)| trigger.distinct_teams())
            .filter(|team| counted.insert(team.position()))
        {
            reachable = reachable.saturating_add(
                Some(self.ai[team].number(TeamKey::Max))
                    .filter(|&max| max >= 0)
                    .unwrap_or(i32::MAX),
            );
            if reachable >= minimum {
                break;
            }
        }
        let reachable = reachable.min(limit.unwrap_or(i32::MAX));
        let has_attacks = || {
            self.ai.triggers.iter().any(|(id, trigger)| {
                !self.ai.is_defensive(trigger) && self.judge_trigger(id).outlook != Outlook::Never
            })
        };
        (reachable < minimum && has_attacks()).then_some((reachable, minimum))
    }
}

/// A weight before and after each of a run of results. `weights` are start, minimum and maximum.
pub fn weight_history(
    rules: &Rules,
    weights: Weights,
    results: impl IntoIterator<Item = bool>,
) -> Vec<f64> {
    let general = rules.global(Kind::General);
    let [start, minimum, maximum] =
        [weights.start, weights.minimum, weights.maximum].map(f64::from);
    let (mut history, mut lead) = (vec![start], 0f64);
    for is_success in results {
        let step = if is_success {
            lead.max(0.0) + general.float(keys::general::AI_TRIGGER_SUCCESS_WEIGHT_DELTA)
        } else {
            (lead * general.float(keys::general::AI_TRIGGER_TRACK_RECORD_COEFFICIENT)).min(0.0)
                + general.float(keys::general::AI_TRIGGER_FAILURE_WEIGHT_DELTA)
        };
        history.push((history[history.len() - 1] + step).max(minimum).min(maximum));
        lead += if is_success { 0.5 } else { -0.5 };
    }
    history
}
