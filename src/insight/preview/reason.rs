//! An obstacle in words, with where to look and how to mend it.

use super::{NO_GROUP, Obstacle, Player};
use crate::edit::{AiTriggerEdit, NewTrigger, Repair};
use crate::engine::{AiTriggerField, Difficulty, ENABLE_SECTION, KnownKey, TeamKey, keys};
use crate::model::ai::{Ai, AiTrigger, Id, Team};
use crate::model::analysis::{AiName, Field, Target};
use crate::model::game::LayerId;
use crate::model::rules::{Object, ObjectId};
use crate::model::wording::plural;

/// The `TechLevel` of a type that nobody may build.
const UNBUILDABLE: i32 = -1;
/// In an AI trigger's side field.
const EVERY_SIDE: i32 = 0;

/// One ground of a judgement.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reason {
    /// What stands in the way.
    pub obstacle: Obstacle,
    /// The AI trigger that meets it, unless the team does however it is raised.
    pub trigger: Option<Id<AiTrigger>>,
}

impl Obstacle {
    /// What is wrong with a team itself, whoever raises it. `None` for any other obstacle.
    pub(in crate::insight) fn team_message(self, ai: &Ai) -> Option<String> {
        let name = |team: Id<Team>| ai.label(team);
        let message = match self {
            Obstacle::MaxZero(team) => {
                format!("{} has Max=0, which blocks every AI trigger that names it", name(team))
            }
            Obstacle::NoTaskForce(team) => {
                format!("{} has no task force, which crashes the game", name(team))
            }
            Obstacle::NoScript(team) => {
                format!("{} has no script, which crashes the game when it sets out", name(team))
            }
            Obstacle::EmptyTaskForce(team) => empty_task_force_message(ai, &ai[team], &name(team)),
            Obstacle::RepeatedMember(team) => format!(
                "the task force of {} has one unit in two slots, and the second is never filled",
                name(team)
            ),
            Obstacle::NegativeCount(team) => {
                format!("the task force of {} has negative counts that leave it nobody", name(team))
            }
            Obstacle::CannotRecruit(team) => format!(
                "{} has Group={} with Recruiter=no, so it can recruit no newly built unit",
                name(team),
                ai.group_of(&ai[team])
            ),
            _ => return None,
        };
        Some(message)
    }

    /// For [`Obstacle::TechLevel`], the member that sets the team's.
    pub(in crate::insight) fn most_advanced_member(self, ai: &Ai) -> Option<ObjectId> {
        let Obstacle::TechLevel(team) = self else { return None };
        let force = ai.force_of(&ai[team])?;
        let first_with = |level| {
            let mut units = force.members().filter_map(|member| member.unit());
            units.find(|&unit| ai.rules[unit].int(keys::techno::TECH_LEVEL) == level)
        };
        first_with(force.tech_level).or_else(|| first_with(UNBUILDABLE))
    }
}

fn empty_task_force_message(ai: &Ai, team: &Team, name: &str) -> String {
    if let Some(force) = ai.force_of(team)
        && !force.head.is_defined()
    {
        let id = &force.head.id;
        return format!("no file defines {id}, the task force of {name}, so it never starts");
    }
    format!("the task force of {name} has no members, so it never starts")
}

/// "Titan (MMCH)"
fn type_text(ai: &Ai, object: ObjectId) -> String {
    let object = &ai.rules[object];
    format!("{} ({})", object.name(), object.id)
}

impl Reason {
    /// A clause: what is wrong if the obstacle is final, and otherwise what has to come about.
    pub fn message(&self, player: &Player<'_>) -> String {
        use Obstacle as O;
        let ai = player.ai;
        let house = player.country.name();
        match self.obstacle {
            O::NoFirstTeam => "the AI trigger has no first team".into(),
            O::GlobalTriggersIgnored => "the map ignores global AI triggers".into(),
            O::NotEnabled => "the map does not enable the AI trigger".into(),
            O::OffInSkirmish => "the AI trigger is switched off for skirmish".into(),
            O::OtherDifficulty => format!("the AI trigger is not for {}", player.difficulty),
            O::OtherOwner => {
                format!("in a campaign the AI trigger's owner has to be {house} or <all>")
            }
            O::OtherSide => {
                let side = self.trigger.map_or(EVERY_SIDE, |trigger| ai[trigger].side);
                format!("the AI trigger is for the side {}, not for {house}", ai.side_text(side))
            }
            O::TechLevel(team) => self.tech_level_message(player, &ai[team]),
            O::ImpossibleCondition => format!("it can never be true that {}", self.condition(ai)),
            O::Condition => self.condition(ai),
            O::NeverProduced(unit) => {
                format!("{} has TechLevel=-1, so no factory makes it", type_text(ai, unit))
            }
            O::NoFactory(unit) => {
                format!("no factory shares an owner with {}", type_text(ai, unit))
            }
            O::CapturedFactory { unit, factory } => format!(
                "it has a {}, captured if need be, to build {}",
                type_text(ai, factory),
                type_text(ai, unit)
            ),
            O::UnitOnTheMap(unit) => {
                format!("a free {} is on the map, since it cannot build one", type_text(ai, unit))
            }
            O::BuildLimitZero(unit) => format!("{} has BuildLimit=0", type_text(ai, unit)),
            O::OverBuildLimit(unit) => format!(
                "it comes by more {} than BuildLimit={} lets it build, as from a crate or the map",
                type_text(ai, unit),
                ai.rules[unit].int(keys::techno::BUILD_LIMIT)
            ),
            O::BuildLimitReached(unit) => format!("{} is at its BuildLimit", type_text(ai, unit)),
            O::MaxReached(team) => {
                let teams = plural(ai[team].number(TeamKey::Max), "team");
                format!("{teams} of {} are alive already", ai[team].head.name)
            }
            O::ZeroWeight => "the AI trigger's weight is 0, so it is never drawn".into(),
            O::WeightMustRise => String::from(
                "another source's team of this type has ended and lifted the AI trigger's weight \
                 from 0",
            ),
            O::NothingRaisesIt(_) => "no AI trigger, map action or script raises this team".into(),
            O::RaisedForAnotherHouse(team) => {
                let its_house = ai.house_text(&ai[team].house);
                format!("the map raises it for its House, which is {its_house}")
            }
            O::StartPosition(position) => format!("{house} starts at position {}", position + 1),
            O::ChangedInto(script) => {
                format!("a team that follows {} changes into it", ai[script].head.name)
            }
            O::TeamCap => "the house has as many teams as it may".into(),
            O::DefenseFirst => String::from(
                "only defensive AI triggers count until the house has an enemy and its minimum of \
                 defensive teams",
            ),
            O::EnoughDefense => "the house has enough defensive teams".into(),
            other => {
                other.team_message(ai).or_else(|| player.map_message(other)).unwrap_or_default()
            }
        }
    }

    fn condition(&self, ai: &Ai) -> String {
        self.trigger.map(|trigger| ai.condition_text(&ai[trigger])).unwrap_or_default()
    }

    fn tech_level_message(&self, player: &Player<'_>, team: &Team) -> String {
        let ai = player.ai;
        let level = ai.force_of(team).map_or(0, |force| force.tech_level);
        let mut message = format!("{} needs tech level {level}", team.head.name);
        if let Some(unit) = self.obstacle.most_advanced_member(ai) {
            message += &format!(" for {}", type_text(ai, unit));
        }
        format!("{message}, and {} has {}", player.country.name(), player.tech_level)
    }

    /// The field that causes it.
    pub fn target(&self, ai: &Ai) -> Option<Target> {
        use Obstacle as O;
        let in_team = |team, key| Some(Target::Ai(AiName::of(ai, team), Some(Field::Team(key))));
        let in_unit =
            |unit: ObjectId, key: KnownKey| Some(Target::rules(&ai.rules[unit].id, Some(key.name)));
        let in_trigger =
            |field| Some(Target::Ai(AiName::of(ai, self.trigger?), Some(Field::AiTrigger(field))));
        match self.obstacle {
            O::MaxZero(team) | O::MaxReached(team) => in_team(team, TeamKey::Max),
            O::NoTaskForce(team) => in_team(team, TeamKey::TaskForce),
            O::NoScript(team) => in_team(team, TeamKey::Script),
            O::CannotRecruit(team) | O::UnitsInGroup(team) => in_team(team, TeamKey::Group),
            O::MapTriggerNeverFires(trigger)
            | O::MapTriggerFires(trigger)
            | O::AiTriggersStarted(trigger) => Some(Target::map_trigger(ai, trigger)),
            O::NotInPlay => Some(Target::rules("Houses", None)),
            O::AiTriggersNeverStarted
            | O::NoChanceToDraw
            | O::LateMission(_)
            | O::FactoryOrUnit(_) => None,
            O::RaisedForAnotherHouse(team) => in_team(team, TeamKey::House),
            O::EmptyTaskForce(team) if !ai.force_of(&ai[team])?.head.is_defined() => {
                in_team(team, TeamKey::TaskForce)
            }
            O::EmptyTaskForce(team) | O::RepeatedMember(team) | O::NegativeCount(team) => {
                Some(Target::ai(ai, ai[team].task_force?))
            }
            O::TechLevel(_) => {
                in_unit(self.obstacle.most_advanced_member(ai)?, keys::techno::TECH_LEVEL.untyped)
            }
            O::NeverProduced(unit) => in_unit(unit, keys::techno::TECH_LEVEL.untyped),
            O::NoFactory(unit) | O::UnitOnTheMap(unit) | O::CapturedFactory { unit, .. } => {
                in_unit(unit, keys::techno::OWNER.untyped)
            }
            O::BuildLimitZero(unit) | O::BuildLimitReached(unit) | O::OverBuildLimit(unit) => {
                in_unit(unit, keys::techno::BUILD_LIMIT.untyped)
            }
            O::ChangedInto(script) => Some(Target::ai(ai, script)),
            O::GlobalTriggersIgnored => {
                Some(Target::rules("Basic", Some("IgnoreGlobalAITriggers")))
            }
            O::NoFirstTeam => in_trigger(AiTriggerField::FirstTeam),
            O::OffInSkirmish | O::NotEnabled => in_trigger(AiTriggerField::Skirmish),
            O::OtherDifficulty => in_trigger(AiTriggerField::Easy),
            O::OtherOwner => in_trigger(AiTriggerField::Owner),
            O::OtherSide => in_trigger(AiTriggerField::Side),
            O::ZeroWeight | O::WeightMustRise => in_trigger(AiTriggerField::StartWeight),
            O::Condition | O::ImpossibleCondition => in_trigger(AiTriggerField::Condition),
            // These have no field of their own.
            O::NothingRaisesIt(_)
            | O::StartPosition(_)
            | O::TeamCap
            | O::DefenseFirst
            | O::EnoughDefense => in_trigger(AiTriggerField::Condition),
        }
    }

    /// There where one edit evidently removes the obstacle.
    pub fn cure(&self, ai: &Ai, house: Option<&Object>) -> Option<Cure> {
        let (label, repair) = match self.obstacle {
            Obstacle::AiTriggersNeverStarted => {
                let trigger = NewTrigger::starting_ai_triggers(house?);
                ("Add a map trigger that starts them", Repair::MapTrigger(trigger))
            }
            Obstacle::NothingRaisesIt(team)
                if ai.mission().is_some() && ai[team].house.id().is_some() =>
            {
                ("Add a map trigger for it", Repair::MapTrigger(NewTrigger::sending(&ai[team])))
            }
            Obstacle::MaxZero(team) => {
                ("Set Max to 1", set_key(AiName::of(ai, team), TeamKey::Max, "1"))
            }
            Obstacle::CannotRecruit(team) => allow_recruiting(ai, team),
            Obstacle::NothingRaisesIt(team) => {
                ("Add an AI trigger for it", add_trigger_for(ai, team))
            }
            Obstacle::OffInSkirmish => {
                ("Allow it in skirmish", allow_in_skirmish(ai, self.trigger?))
            }
            Obstacle::NotEnabled => ("Enable it", enable(ai, &ai[self.trigger?])),
            _ => return None,
        };
        Some(Cure { label, repair })
    }
}

/// An edit that removes an obstacle.
pub struct Cure {
    /// For its button.
    pub label: &'static str,
    /// The edit.
    pub repair: Repair,
}

fn set_key(object: AiName, key: TeamKey, value: &str) -> Repair {
    Repair::TeamKey { team: object, key, text: value.into() }
}

/// Clears the group where the team or its task force has one. Where both do, that is not enough.
fn allow_recruiting(ai: &Ai, team: Id<Team>) -> (&'static str, Repair) {
    let clear_group =
        |object| ("Set Group to -1", set_key(object, TeamKey::Group, &NO_GROUP.to_string()));
    let Some(force) = ai[team].task_force else { return clear_group(AiName::of(ai, team)) };
    if ai[team].number(TeamKey::Group) == NO_GROUP {
        clear_group(AiName::of(ai, force))
    } else if ai[force].group == NO_GROUP {
        clear_group(AiName::of(ai, team))
    } else {
        ("Turn Recruiter on", set_key(AiName::of(ai, team), TeamKey::Recruiter, "yes"))
    }
}

fn allow_in_skirmish(ai: &Ai, trigger: Id<AiTrigger>) -> Repair {
    let edit = AiTriggerEdit::Number(AiTriggerField::Skirmish, 1);
    Repair::AiTrigger { trigger: AiName::of(ai, trigger), edits: vec![edit] }
}

fn enable(ai: &Ai, trigger: &AiTrigger) -> Repair {
    // A line that is there already may spell the ID in another letter case.
    let listed = trigger.enable_loc.and_then(|loc| ai.game.entry(loc));
    let key = listed.map_or(&*trigger.head.id, |entry| entry.key);
    Repair::Set {
        layer: LayerId::Map,
        section: ENABLE_SECTION.into(),
        key: key.into(),
        text: "yes".into(),
    }
}

/// A new AI trigger that sends a team, for the side that the team is most likely meant for.
pub fn add_trigger_for(ai: &Ai, team: Id<Team>) -> Repair {
    let players = Player::all(ai, Difficulty::Hard);
    let side = Player::best_for(&players, &ai[team]).and_then(|player| player.side);
    Repair::Send { team: AiName::of(ai, team), side: side.unwrap_or(EVERY_SIDE) }
}
