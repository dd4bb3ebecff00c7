//! The gates that an AI trigger has to pass, and what keeps its teams from filling. Judgements,
//! odds and checks all come from here.

use smallvec::SmallVec;

use super::on_map::map_may_fill_group;
use super::situation::Moment;
use super::{Obstacle, Player};
use crate::engine::{AiTriggerField, Mission, TeamKey, keys};
use crate::model::ai::{Ai, AiTrigger, Id, Mention, Owner, TaskForce, Team, User};
use crate::model::game::Mode;
use crate::model::rules::ObjectId;

/// The group of a newly built unit, and the default of teams and task forces.
pub(crate) const NO_GROUP: i32 = -1;
/// A team of this group takes units of any.
pub(super) const ANY_GROUP: i32 = -2;

/// No campaign is longer.
const MOST_MISSIONS: i32 = 99;

/// There are seldom more than a few.
pub(super) type Obstacles = SmallVec<[Obstacle; 4]>;

/// Whether a team takes units as they come from the factory.
pub(crate) fn can_recruit_new_units(ai: &Ai, team: &Team) -> bool {
    matches!(ai.group_of(team), NO_GROUP | ANY_GROUP) || team.flag(TeamKey::Recruiter)
}

/// Why a team that has been raised can never set out.
pub(super) fn fill_obstacles(ai: &Ai, id: Id<Team>) -> Obstacles {
    let team = &ai[id];
    let mut found = Obstacles::new();
    if let Some(obstacle) = task_force_obstacle(id, ai.force_of(team)) {
        found.push(obstacle);
    }
    if !can_recruit_new_units(ai, team) && !map_may_fill_group(ai, id) {
        found.push(Obstacle::CannotRecruit(id));
    }
    if team.script.is_none() {
        found.push(Obstacle::NoScript(id));
    }
    found
}

fn task_force_obstacle(team: Id<Team>, force: Option<&TaskForce>) -> Option<Obstacle> {
    let Some(force) = force else { return Some(Obstacle::NoTaskForce(team)) };
    if force.full_strength() <= 0 && force.members().any(|member| member.count < 0) {
        Some(Obstacle::NegativeCount(team))
    } else if force.members().all(|member| member.count == 0) {
        Some(Obstacle::EmptyTaskForce(team))
    } else if force.repeated_member().is_some() {
        Some(Obstacle::RepeatedMember(team))
    } else {
        None
    }
}

impl Player<'_> {
    /// The gates that can stop an AI trigger in any course of a match, in the engine's order.
    pub(in crate::insight) fn obstacles(&self, trigger: &AiTrigger) -> Obstacles {
        self.obstacles_at(trigger, None)
    }

    /// Whether some course of a match lets an AI trigger through all gates.
    pub(super) fn may_draw(&self, trigger: &AiTrigger) -> bool {
        !self.obstacles(trigger).iter().any(|obstacle| obstacle.is_final())
    }

    /// Given a moment, whatever depends on play is decided by it.
    pub(super) fn obstacles_at(
        &self,
        trigger: &AiTrigger,
        moment: Option<&Moment<'_>>,
    ) -> Obstacles {
        let mut found = Obstacles::new();
        self.test_audience(trigger, &mut found);
        // A situation is one in which the house draws, if it ever does.
        found.extend(self.switch.filter(|obstacle| moment.is_none() || obstacle.is_final()));
        self.test_tech_level(trigger, moment, &mut found);
        test_condition(trigger, moment, &mut found);
        self.test_members(trigger, moment, &mut found);
        self.test_teams(trigger, moment, &mut found);
        if trigger.weights.start < 1 {
            if moment.is_none() && self.weight_can_rise(trigger) {
                found.push(Obstacle::WeightMustRise);
            } else {
                found.push(Obstacle::ZeroWeight);
            }
        }
        found
    }

    /// These gates come first, stop most AI triggers for good, and need no look at their teams.
    pub(super) fn test_audience(&self, trigger: &AiTrigger, found: &mut Obstacles) {
        let mode = self.ai.scenario.mode;
        if trigger.team_in(AiTriggerField::FirstTeam).is_none() {
            found.push(Obstacle::NoFirstTeam);
        }
        if self.ignores_global_triggers && !trigger.is_local {
            found.push(Obstacle::GlobalTriggersIgnored);
        }
        if !trigger.is_enabled {
            found.push(Obstacle::NotEnabled);
        }
        if mode == Mode::Skirmish && !trigger.in_skirmish {
            found.push(Obstacle::OffInSkirmish);
        }
        if !trigger.is_for(self.difficulty) {
            found.push(Obstacle::OtherDifficulty);
        }
        let is_owner = match trigger.owner {
            Owner::All => true,
            Owner::Nobody => false,
            Owner::Country(country) => country == self.country.handle,
        };
        if mode == Mode::Campaign && !is_owner {
            found.push(Obstacle::OtherOwner);
        }
        if !self.is_on_side(trigger.side) {
            found.push(Obstacle::OtherSide);
        }
    }

    fn test_tech_level(
        &self,
        trigger: &AiTrigger,
        moment: Option<&Moment<'_>>,
        found: &mut Obstacles,
    ) {
        let level = moment.map_or(self.tech_level, |moment| moment.situation.tech_level);
        if trigger.tech_level <= level {
            return;
        }
        if moment.is_none() && self.may_have_higher_level && trigger.tech_level <= MOST_MISSIONS {
            found.push(Obstacle::LateMission(trigger.tech_level));
            return;
        }
        for team in trigger.distinct_teams() {
            if self.ai.force_of(&self.ai[team]).is_some_and(|force| force.tech_level > level) {
                found.push(Obstacle::TechLevel(team));
            }
        }
    }

    fn test_members(
        &self,
        trigger: &AiTrigger,
        moment: Option<&Moment<'_>>,
        found: &mut Obstacles,
    ) {
        for team in trigger.distinct_teams() {
            let is_too_advanced = found.contains(&Obstacle::TechLevel(team));
            for unit in self.units_in(&self.ai[team]) {
                // The tech level has told of such a unit already.
                if is_too_advanced && self.build_terms(unit).is_never_produced {
                    continue;
                }
                if let Some(obstacle) = self.build_obstacle(unit, moment)
                    && !found.contains(&obstacle)
                {
                    found.push(obstacle);
                }
            }
        }
    }

    fn test_teams(&self, trigger: &AiTrigger, moment: Option<&Moment<'_>>, found: &mut Obstacles) {
        for id in trigger.distinct_teams() {
            let team = &self.ai[id];
            let alive = moment.map_or(0, |moment| moment.situation.teams_of(&team.head.id));
            let max = team.number(TeamKey::Max);
            if max == 0 {
                found.push(Obstacle::MaxZero(id));
            } else if max > 0 && alive >= max {
                found.push(Obstacle::MaxReached(id));
            }
            if team.task_force.is_none() {
                found.push(Obstacle::NoTaskForce(id));
            }
        }
    }

    /// The test looks at factories, owners and `BuildLimit`. It ignores prerequisites and money.
    fn build_obstacle(&self, unit: ObjectId, moment: Option<&Moment<'_>>) -> Option<Obstacle> {
        let obstacle = self.production_obstacle(unit, moment)?;
        if self.ai.scenario.mode == Mode::Skirmish {
            return Some(obstacle);
        }
        // In a campaign a unit that stands ready will do instead.
        if moment.is_some_and(|moment| moment.owned(unit) > 0) {
            None
        } else if obstacle.is_final() {
            Some(Obstacle::UnitOnTheMap(unit))
        } else {
            Some(obstacle)
        }
    }

    fn production_obstacle(&self, unit: ObjectId, moment: Option<&Moment<'_>>) -> Option<Obstacle> {
        let terms = self.build_terms(unit);
        if terms.limit == 0 {
            return Some(Obstacle::BuildLimitZero(unit));
        }
        if terms.is_never_produced {
            return Some(Obstacle::NeverProduced(unit));
        }
        let Some(factory) = terms.supply.factory else { return Some(Obstacle::NoFactory(unit)) };
        let has_factory = match moment {
            Some(moment) => moment.can_produce(self.ai.rules[unit].kind, terms.owners),
            None => terms.supply.has_own_factory,
        };
        if !has_factory {
            return Some(Obstacle::CapturedFactory { unit, factory });
        }
        if moment.is_some_and(|moment| moment.owned(unit) >= terms.limit) {
            return Some(Obstacle::BuildLimitReached(unit));
        }
        None
    }

    /// Adds the members that its factories cannot supply in full. The game raises the team
    /// regardless, and it waits for them.
    pub(super) fn add_shortages(&self, team: Id<Team>, raiser: Raiser, found: &mut Obstacles) {
        let takes_new_units = can_recruit_new_units(self.ai, &self.ai[team]);
        for member in self.members_of(&self.ai[team]).filter(|member| member.count > 0) {
            let Some(unit) = member.unit() else { continue };
            if self.has_placed(&self.ai[team], unit, member.count) {
                continue;
            }
            let obstacle = if !takes_new_units && map_may_fill_group(self.ai, team) {
                Some(Obstacle::UnitsInGroup(team))
            } else {
                self.shortage(unit, member.count, raiser)
            };
            found.extend(obstacle.filter(|obstacle| !found.contains(obstacle)));
        }
    }

    fn shortage(&self, unit: ObjectId, count: i32, raiser: Raiser) -> Option<Obstacle> {
        let limit = self.build_terms(unit).limit;
        if limit > 0 && limit < count {
            return Some(Obstacle::OverBuildLimit(unit));
        }
        // An AI trigger has gates of its own for the rest.
        if raiser.trigger().is_some() {
            return None;
        }
        let obstacle = self.build_obstacle(unit, None);
        let level = self.ai.rules[unit].int(keys::techno::TECH_LEVEL);
        let is_in_reach = (0..=self.tech_level).contains(&level);
        if obstacle.is_some_and(Obstacle::is_final) || !is_in_reach {
            return Some(Obstacle::UnitOnTheMap(unit));
        }
        if obstacle.is_none() && self.starts_without_factory(self.ai.rules[unit].kind) {
            return Some(Obstacle::FactoryOrUnit(unit));
        }
        obstacle
    }

    /// Any team of the first type moves the weight when it ends, whoever raised it.
    fn weight_can_rise(&self, trigger: &AiTrigger) -> bool {
        let ai = self.ai;
        let Some(team) = trigger.team_in(AiTriggerField::FirstTeam) else { return false };
        let can_succeed =
            ai.script_of(&ai[team]).is_some_and(|script| script.has(Mission::MARK_SUCCESS));
        let an_end_lifts_it =
            trigger.weights.maximum > 0 && (trigger.weights.minimum > 0 || can_succeed);
        an_end_lifts_it && ai.uses(team).iter().any(|used| self.raises_from_the_start(used))
    }

    fn raises_from_the_start(&self, used: &Mention) -> bool {
        let User::Object(object) = used.user else {
            return self.ai.map_raises(used, self.difficulty);
        };
        // A script can change into the team.
        let Some(trigger) = object.typed::<AiTrigger>() else { return true };
        let trigger = &self.ai[trigger];
        trigger.weights.start > 0 && self.may_draw(trigger)
    }
}

fn test_condition(trigger: &AiTrigger, moment: Option<&Moment<'_>>, found: &mut Obstacles) {
    let constant = trigger.constant_condition();
    if constant == Some(false) {
        found.push(Obstacle::ImpossibleCondition);
        return;
    }
    let is_sure_to_hold = match moment {
        Some(moment) => moment.meets(trigger),
        None => constant == Some(true),
    };
    if !is_sure_to_hold {
        found.push(Obstacle::Condition);
    }
}

/// What brings a team into being.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Raiser {
    AiTrigger(Id<AiTrigger>),
    /// A script's Change team.
    Script,
    /// A map action that creates the team empty.
    MapAction,
    /// A map action that brings the team in whole, so that it need not fill.
    Reinforcement,
}

impl Raiser {
    pub(super) fn trigger(self) -> Option<Id<AiTrigger>> {
        match self {
            Raiser::AiTrigger(trigger) => Some(trigger),
            Raiser::Script | Raiser::MapAction | Raiser::Reinforcement => None,
        }
    }
}
