//! The exact chance of each trigger in one draw, and what that adds up to.

use rustc_hash::FxHashMap;

use super::situation::Moment;
use super::{Budget, NextPass, Obstacle, Player, Situation};
use crate::engine::TeamKey;
use crate::model::ai::{Ai, AiTrigger, Id, Team};
use crate::model::rules::ObjectId;

#[derive(Clone, Debug)]
pub struct Draw {
    pub trigger: Id<AiTrigger>,
    pub weight: i32,
    pub chance: f64,
    pub units: Vec<(i32, ObjectId)>,
    pub cost: i64,
}

#[derive(Clone, Debug)]
pub struct Odds {
    pub pass: NextPass,
    /// The likeliest first.
    pub draws: Vec<Draw>,
    /// Each with the first gate that stops it.
    pub stopped: Vec<(Id<AiTrigger>, Obstacle)>,
}

fn draw(ai: &Ai, id: Id<AiTrigger>, situation: &Situation) -> Draw {
    let trigger = &ai[id];
    // A team that is named twice comes twice only if its Max has room for both.
    let has_room = |team: Id<Team>| {
        !(1..=situation.teams_of(&ai[team].head.id).saturating_add(1))
            .contains(&ai[team].number(TeamKey::Max))
    };
    let second = trigger.teams[1].filter(|&team| trigger.teams[0] != Some(team) || has_room(team));
    let forces = trigger.teams[0]
        .into_iter()
        .chain(second)
        .filter_map(|team: Id<Team>| ai.force_of(&ai[team]));
    let mut units: Vec<(i32, ObjectId)> = Vec::new();
    for (count, unit) in forces
        .clone()
        .flat_map(|force| force.members())
        .filter_map(|member| Some((member.count, member.unit()?)))
    {
        match units.iter_mut().find(|(_, present)| *present == unit) {
            Some((total, _)) => *total = total.saturating_add(count),
            None => units.push((count, unit)),
        }
    }
    Draw {
        trigger: id,
        weight: trigger.weights.start,
        chance: 0.0,
        units,
        cost: forces.fold(0, |sum, force| sum.saturating_add(force.cost)),
    }
}

impl Player<'_> {
    pub fn odds(&self, situation: &Situation) -> Odds {
        let teams = situation.offensive_teams.saturating_add(situation.defensive_teams);
        let pass = Budget::of(&self.ai.rules, self.difficulty).next_pass(
            teams,
            situation.defensive_teams,
            situation.has_enemy,
        );
        let moment = Moment::new(self, situation);
        let mut odds = Odds { pass, draws: Vec::new(), stopped: Vec::new() };
        for (id, trigger) in self.ai.triggers.iter() {
            let of_budget = match self.ai.is_defensive(trigger) {
                _ if !pass.draws => Some(Obstacle::TeamCap),
                true => (!pass.allows_defensive).then_some(Obstacle::EnoughDefense),
                false => (!pass.allows_others).then_some(Obstacle::DefenseFirst),
            };
            // A lasting cause says more than the state of the budget does, so it is named first.
            let obstacles = self.obstacles(trigger, Some(&moment));
            match obstacles
                .iter()
                .copied()
                .find(|obstacle| obstacle.is_final())
                .or(of_budget)
                .or(obstacles.first().copied())
            {
                Some(obstacle) => odds.stopped.push((id, obstacle)),
                None => odds.draws.push(draw(self.ai, id, situation)),
            }
        }
        odds.draws.sort_by_key(|draw| std::cmp::Reverse(draw.weight));
        odds.share_out();
        odds
    }
}

impl Odds {
    fn share_out(&mut self) {
        let total: f64 = self.draws.iter().map(|draw| f64::from(draw.weight)).sum();
        for draw in &mut self.draws {
            draw.chance = if total > 0.0 { f64::from(draw.weight) / total } else { 0.0 };
        }
    }

    /// The odds if one trigger had another weight. The order stays.
    pub fn try_weight(&mut self, trigger: Id<AiTrigger>, weight: i32) {
        for draw in self.draws.iter_mut().filter(|draw| draw.trigger == trigger) {
            draw.weight = weight.max(0);
        }
        self.share_out();
    }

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
        let mut means: Vec<_> = means.into_iter().collect();
        means.sort_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
        means
    }
}
