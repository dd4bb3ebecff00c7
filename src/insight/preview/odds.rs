//! The exact chance of each AI trigger in one draw, and what that adds up to.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::eligibility::{Obstacles, fill_obstacles};
use super::situation::Moment;
use super::{Budget, HouseState, NextPass, Obstacle, Player, Situation};
use crate::engine::TeamKey;
use crate::model::ai::{Ai, AiTrigger, Id, TaskForce, Team};
use crate::model::rules::ObjectId;

/// One way in which a draw can come out.
#[derive(Clone, Debug)]
pub struct Draw {
    /// What is drawn.
    pub trigger: Id<AiTrigger>,
    /// Its start weight, or the one that is being tried.
    pub weight: i32,
    /// From 0 to 1.
    pub chance: f64,
    /// Whether none of its teams ever starts.
    pub is_wasted: bool,
    /// How many of each unit its teams have together.
    pub units: Vec<(i32, ObjectId)>,
    /// Of all those.
    pub cost: i64,
}

/// What one player can draw in one situation.
#[derive(Clone, Debug)]
pub struct Odds {
    /// What its budget allows.
    pub pass: NextPass,
    /// The likeliest first.
    pub draws: Vec<Draw>,
    /// The other AI triggers, each with the first gate that stops it.
    pub stopped: Vec<(Id<AiTrigger>, Obstacle)>,
}

impl Draw {
    /// Its chance is not known until all draws are.
    fn of(ai: &Ai, id: Id<AiTrigger>, situation: &Situation) -> Draw {
        let trigger = &ai[id];
        let [first, mut second] = trigger.teams;
        // A team that is named twice comes twice only if its Max has room for both.
        if second == first && first.is_some_and(|team| !has_room_for_two(&ai[team], situation)) {
            second = None;
        }
        let weight = trigger.weights.start;
        let is_wasted = trigger.distinct_teams().all(|team| !fill_obstacles(ai, team).is_empty());
        let mut draw =
            Draw { trigger: id, weight, chance: 0.0, is_wasted, units: Vec::new(), cost: 0 };
        for team in [first, second].into_iter().flatten() {
            if let Some(force) = ai.force_of(&ai[team]) {
                draw.add(force);
            }
        }
        draw
    }

    fn add(&mut self, force: &TaskForce) {
        self.cost = self.cost.saturating_add(force.cost);
        for member in force.members() {
            let Some(unit) = member.unit() else { continue };
            match self.units.iter_mut().find(|(_, present)| *present == unit) {
                Some((total, _)) => *total = total.saturating_add(member.count),
                None => self.units.push((member.count, unit)),
            }
        }
    }
}

fn has_room_for_two(team: &Team, situation: &Situation) -> bool {
    let max = team.number(TeamKey::Max);
    max < 1 || max > situation.teams_of(&team.head.id).saturating_add(1)
}

impl Player<'_> {
    /// Puts every AI trigger through the gates as they stand in a situation.
    pub fn odds(&self, situation: &Situation) -> Odds {
        let pass = Budget::of(&self.ai.rules, self.difficulty).next_pass(HouseState {
            teams: situation.offensive_teams.saturating_add(situation.defensive_teams),
            defensive_teams: situation.defensive_teams,
            has_enemy: situation.has_enemy,
        });
        let moment = Moment::new(self, situation);
        let mut odds = Odds { pass, draws: Vec::new(), stopped: Vec::new() };
        for (id, trigger) in self.ai.triggers.iter() {
            match self.first_obstacle(trigger, &moment, pass) {
                Some(obstacle) => odds.stopped.push((id, obstacle)),
                None => odds.draws.push(Draw::of(self.ai, id, situation)),
            }
        }
        odds.draws.sort_by_key(|draw| Reverse(draw.weight));
        odds.share_out_chances();
        odds
    }

    fn first_obstacle(
        &self,
        trigger: &AiTrigger,
        moment: &Moment<'_>,
        pass: NextPass,
    ) -> Option<Obstacle> {
        let mut of_audience = Obstacles::new();
        self.test_audience(trigger, &mut of_audience);
        if let Some(&lasting) = of_audience.first() {
            return Some(lasting);
        }
        let obstacles = self.obstacles_at(trigger, Some(moment));
        // A lasting cause says more than the state of the budget does, so it is named first.
        if let Some(&lasting) = obstacles.iter().find(|obstacle| obstacle.is_final()) {
            return Some(lasting);
        }
        let is_defensive = self.ai.is_defensive(trigger);
        if !pass.draws {
            Some(Obstacle::TeamCap)
        } else if is_defensive && !pass.allows_defensive {
            Some(Obstacle::EnoughDefense)
        } else if !is_defensive && !pass.allows_others {
            Some(Obstacle::DefenseFirst)
        } else {
            obstacles.first().copied()
        }
    }
}

impl Odds {
    fn share_out_chances(&mut self) {
        let total: f64 = self.draws.iter().map(|draw| f64::from(draw.weight)).sum();
        for draw in &mut self.draws {
            draw.chance = if total > 0.0 { f64::from(draw.weight) / total } else { 0.0 };
        }
    }

    /// Makes these the odds if one AI trigger had another weight. The order stays.
    pub fn try_weight(&mut self, trigger: Id<AiTrigger>, weight: i32) {
        if let Some(draw) = self.draws.iter_mut().find(|draw| draw.trigger == trigger) {
            draw.weight = weight.max(0);
        }
        self.share_out_chances();
    }

    /// The share of draws that bring only teams that never start.
    pub fn wasted_share(&self) -> f64 {
        self.draws.iter().filter(|draw| draw.is_wasted).fold(0.0, |total, draw| total + draw.chance)
    }

    /// The mean cost of one draw.
    pub fn expected_cost(&self) -> f64 {
        self.draws.iter().map(|draw| draw.chance * draw.cost as f64).sum()
    }

    /// The mean number of each unit in one draw, the commonest first.
    pub fn expected_units(&self) -> Vec<(ObjectId, f64)> {
        let mut means = FxHashMap::<ObjectId, f64>::default();
        for draw in &self.draws {
            for &(count, unit) in &draw.units {
                *means.entry(unit).or_default() += draw.chance * f64::from(count);
            }
        }
        let mut means = Vec::from_iter(means);
        means.sort_by(|(unit, mean), (other_unit, other_mean)| {
            other_mean.total_cmp(mean).then(unit.cmp(other_unit))
        });
        means
    }
}
