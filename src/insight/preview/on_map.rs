//! What the open map adds to a verdict: who is in play, what its triggers raise, and what stands
//! ready.

use super::eligibility::Obstacles;
use super::{Obstacle, Player};
use crate::engine::{Kind, TeamKey, action, keys};
use crate::format::ini::value;
use crate::model::ai::{Ai, Firing, House, Id, Mention, Placed, Presence, Team, TriggerId};
use crate::model::rules::ObjectId;

/// The chance of a pass to draw, in percent, unless a mission says otherwise.
const USUAL_DRAW_PERCENT: i32 = 100;

/// Whether a unit can come to be in a team's group: placed in it, put there by an action, or left
/// behind by another team.
pub(crate) fn map_may_fill_group(ai: &Ai, id: Id<Team>) -> bool {
    let logic = ai.logic();
    let group = ai.group_of(&ai[id]);
    let is_in_group = |other: Id<Team>| other != id && ai.group_of(&ai[other]) == group;
    logic.objects.iter().any(|placed| placed.group == group)
        || logic.actions().any(|(_, step)| {
            (step.is_action(action::SET_GROUP) && step.parameter == group)
                || step.raised_team().is_some_and(is_in_group)
                || (step.is_reinforcement() && step.team == Some(id))
        })
}

impl Player<'_> {
    fn is(&self, house: &House) -> bool {
        matches!(house, House::Country(id) if *id == self.country.id)
    }

    /// Whether the map places enough of a unit for the house that a team would take.
    pub(super) fn has_placed(&self, team: &Team, unit: ObjectId, count: i32) -> bool {
        let group = self.ai.group_of(team);
        let takes_any = group == super::eligibility::ANY_GROUP || team.flag(TeamKey::Recruiter);
        let fits = |placed: &&Placed| {
            placed.type_id == Some(unit)
                && self.is(&placed.owner)
                && (takes_any || placed.group == group)
        };
        self.ai.logic().objects.iter().filter(fits).count() as i64 >= i64::from(count)
    }

    /// Whether the open mission leaves the house without a factory for a kind of unit at the start.
    pub(super) fn starts_without_factory(&self, kind: Kind) -> bool {
        let is_placed = |building: ObjectId| {
            self.ai
                .logic()
                .objects
                .iter()
                .any(|placed| placed.type_id == Some(building) && self.is(&placed.owner))
        };
        let mut factories = self.factories.iter().filter(|factory| factory.produces == kind);
        self.ai.mission().is_some() && !factories.any(|factory| is_placed(factory.building.handle))
    }

    /// The chance of each pass to draw at all, in percent, as the mission begins.
    pub fn draw_percent(&self) -> i32 {
        let text =
            self.ai.mission().and_then(|map| map.value(&self.country.id, "RatioAITriggerTeam"));
        text.and_then(value::integer).unwrap_or(USUAL_DRAW_PERCENT)
    }

    /// What stands between the house and using any AI trigger at all.
    pub(super) fn switch_obstacle(&self) -> Option<Obstacle> {
        let ai = self.ai;
        ai.mission()?;
        if ai.presence_of_country(self.country) == Presence::Absent {
            return Some(Obstacle::NotInPlay);
        }
        let logic = ai.logic();
        let live = logic.actions().filter(|&(trigger, _)| logic.can_fire(trigger, self.difficulty));
        let gets_a_chance = live.clone().any(|(trigger, step)| {
            step.is_action(action::AI_TRIGGER_CHANCE)
                && step.parameter > 0
                && self.is(&logic[trigger].owner)
        });
        let starters = live.filter(|(_, step)| {
            step.is_action(action::START_AI_TRIGGERS) && self.is(&ai.house_at(step.parameter))
        });
        let is_certain = |&trigger: &TriggerId| logic.firing(trigger, self.difficulty).is_timed();
        match starters.map(|(trigger, _)| trigger).max_by_key(is_certain) {
            None => Some(Obstacle::AiTriggersNeverStarted),
            Some(_) if self.draw_percent() < 1 && !gets_a_chance => Some(Obstacle::NoChanceToDraw),
            Some(trigger) if is_certain(&trigger) => None,
            Some(trigger) => Some(Obstacle::AiTriggersStarted(trigger)),
        }
    }

    /// A sentence on how the open mission holds the house's draws back, if it does.
    pub fn remark_on_draws(&self) -> Option<String> {
        let house = self.country.name();
        let mut sentences = Vec::new();
        if let Some(obstacle) = self.switch {
            let lead =
                if obstacle.is_final() { "draws no AI triggers, since" } else { "draws only once" };
            sentences.push(format!("{house} {lead} {}.", self.map_message(obstacle)?));
        }
        let percent = self.draw_percent();
        if (1..USUAL_DRAW_PERCENT).contains(&percent)
            && !self.switch.is_some_and(Obstacle::is_final)
        {
            sentences
                .push(format!("With its RatioAITriggerTeam, only {percent}% of its passes draw."));
        }
        if sentences.is_empty() { None } else { Some(sentences.join(" ")) }
    }

    /// What an action that raises a team has to get past. `None` if its row is never read.
    pub(super) fn action_obstacles(&self, action: &Mention) -> Option<Obstacles> {
        let logic = self.ai.logic();
        let trigger = logic.trigger_at(action.loc)?;
        let mut found = Obstacles::new();
        if self.ai.presence_of_country(self.country) == Presence::Absent {
            found.push(Obstacle::NotInPlay);
        }
        match logic.firing(trigger, self.difficulty) {
            Firing::Certain => {}
            // A house that is asked about is taken to be in the game.
            Firing::IfInPlay if self.is(&logic[trigger].owner) => {}
            Firing::IfInPlay | Firing::Possible => found.push(Obstacle::MapTriggerFires(trigger)),
            Firing::Never(_) => found.push(Obstacle::MapTriggerNeverFires(trigger)),
        }
        Some(found)
    }

    /// The clause for an obstacle that comes from the map.
    pub(super) fn map_message(&self, obstacle: Obstacle) -> Option<String> {
        let ai = self.ai;
        let logic = ai.logic();
        let house = self.country.name();
        let message = match obstacle {
            Obstacle::NotInPlay
                if self.country.flag(keys::country::MULTIPLAY_PASSIVE)
                    && ai.mission().is_none() =>
            {
                format!("{house} is not in play in a skirmish")
            }
            Obstacle::NotInPlay => format!(
                "{house} is not in play: the rows of the mission's [Houses] put only the first countries in"
            ),
            Obstacle::AiTriggersNeverStarted => {
                format!("no map trigger that can fire has the action Start AI triggers for {house}")
            }
            Obstacle::NoChanceToDraw => format!("the mission gives {house} RatioAITriggerTeam=0"),
            Obstacle::MapTriggerNeverFires(id) => {
                let Firing::Never(blocker) = logic.firing(id, self.difficulty) else { return None };
                let cause = ai.blocker_text(&logic[id], blocker);
                format!("the map trigger \"{}\" never fires: {cause}", logic[id].name)
            }
            Obstacle::MapTriggerFires(id) => {
                let when = ai.when_text(&logic[id]);
                let mut clause = format!("the map trigger \"{}\" fires: {when}", logic[id].name);
                if logic.firing(id, self.difficulty) == Firing::IfInPlay {
                    clause += ", if the houses that it depends on are in the game";
                }
                clause
            }
            Obstacle::AiTriggersStarted(id) => format!(
                "the map trigger \"{}\" has started its AI triggers: {}",
                logic[id].name,
                ai.when_text(&logic[id])
            ),
            Obstacle::FactoryOrUnit(unit) => {
                format!(
                    "{house} has come by a free {}, or by a factory for it",
                    ai.rules[unit].name()
                )
            }
            Obstacle::UnitsInGroup(team) => {
                format!("{house} has enough free units in group {}", ai.group_of(&ai[team]))
            }
            Obstacle::LateMission(level) => format!(
                "this is mission {level} or later of its campaign, since {house} has no TechLevel and \
                 so gets the mission's number"
            ),
            _ => return None,
        };
        Some(message)
    }
}
