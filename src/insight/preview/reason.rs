//! An obstacle in words, with where to look and how to mend it.

use super::{Obstacle, Player};
use crate::edit::{AiTriggerEdit, Repair};
use crate::engine::{AiTriggerField, Difficulty, ENABLE_SECTION, TeamKey, keys};
use crate::model::ai::{Ai, AiTrigger, Id, Team};
use crate::model::analysis::{AiName, Field, Target};
use crate::model::game::LayerId;
use crate::model::rules::ObjectId;
use crate::model::wording::plural;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reason {
    pub obstacle: Obstacle,
    pub trigger: Option<Id<AiTrigger>>,
}

impl Obstacle {
    /// What is wrong with a team itself, whoever raises it.
    pub fn team_message(self, ai: &Ai) -> Option<String> {
        let name = |team: Id<Team>| &ai[team].head.name;
        Some(match self {
            Obstacle::MaxZero(team) => {
                format!("{} has Max=0, which blocks every trigger that names it", name(team))
            }
            Obstacle::NoTaskForce(team) => {
                format!("{} has no task force, which crashes the game", name(team))
            }
            Obstacle::NoScript(team) => {
                format!("{} has no script, which crashes the game when it sets out", name(team))
            }
            Obstacle::EmptyTaskForce(team) => {
                match ai.force_of(&ai[team]).filter(|force| !force.head.is_defined()) {
                    Some(force) => {
                        format!(
                            "no file defines {}, the task force of {}, so it never starts",
                            force.head.id,
                            name(team)
                        )
                    }
                    None => format!(
                        "the task force of {} has no members, so it never starts",
                        name(team)
                    ),
                }
            }
            Obstacle::RepeatedMember(team) => {
                format!(
                    "the task force of {} has one unit in two slots, and the second is never filled",
                    name(team)
                )
            }
            Obstacle::NegativeCount(team) => {
                format!("the task force of {} has a negative count, so it never fills", name(team))
            }
            Obstacle::CannotRecruit(team) => {
                format!(
                    "{} has Group={} with Recruiter=no, so it can recruit no newly built unit",
                    name(team),
                    ai.group_of(&ai[team])
                )
            }
            _ => return None,
        })
    }
}

impl Repair {
    pub fn sending(ai: &Ai, team: Id<Team>) -> Repair {
        let players = Player::all(ai, Difficulty::Hard);
        Repair::Send(
            AiName::of(ai, team),
            Player::best_for(&players, &ai[team]).and_then(|player| player.side).unwrap_or(0),
        )
    }
}

impl Reason {
    pub fn message(&self, player: &Player<'_>) -> String {
        use Obstacle as O;
        let (ai, house) = (player.ai, player.country.name());
        let trigger = self.trigger.map(|trigger| &ai[trigger]);
        let condition = || trigger.map(|trigger| ai.condition_text(trigger)).unwrap_or_default();
        let unit = |unit: ObjectId| format!("{} ({})", ai.rules[unit].name(), ai.rules[unit].id);
        match self.obstacle {
            O::NoFirstTeam => "the trigger has no first team".into(),
            O::GlobalTriggersIgnored => "the map ignores global triggers".into(),
            O::NotEnabled => "the map does not enable the trigger".into(),
            O::OffInSkirmish => "the trigger is switched off for skirmish".into(),
            O::OtherDifficulty => format!("the trigger is not for {}", player.difficulty),
            O::OtherOwner => format!("in a campaign the trigger's owner has to be {house} or <all>"),
            O::OtherSide => format!(
                "the trigger is for the side {}, not for {house}",
                ai.side_text(trigger.map_or(0, |trigger| trigger.side))
            ),
            O::TechLevel(team) => {
                let name = &ai[team].head.name;
                let level = ai.force_of(&ai[team]).map_or(0, |force| force.tech_level);
                let member = self.culprit(ai).map(|member| format!(" for {}", unit(member))).unwrap_or_default();
                format!("{name} needs tech level {level}{member}, and {house} has {}", player.tech_level)
            }
            O::ImpossibleCondition => format!("it can never be true that {}", condition()),
            O::Condition => condition(),
            O::NoFactory(member) => format!("no factory shares an owner with {}", unit(member)),
            O::CapturedFactory { unit: member, factory } => {
                format!("it has a {}, captured if need be, to build {}", unit(factory), unit(member))
            }
            O::UnitOnTheMap(member) => format!("a free {} is on the map, since it cannot build one", unit(member)),
            O::BuildLimitZero(member) => format!("{} has BuildLimit=0", unit(member)),
            O::OverBuildLimit(member) => format!(
                "it comes by more {} than BuildLimit={} lets it build, as from a crate or the map",
                unit(member),
                ai.rules[member].int(keys::techno::BUILD_LIMIT)
            ),
            O::BuildLimitReached(member) => format!("{} is at its BuildLimit", unit(member)),
            O::MaxReached(team) => {
                format!("{} of {} are alive already", plural(ai[team].number(TeamKey::Max), "team"), ai[team].head.name)
            }
            O::ZeroWeight => "the trigger's weight is 0, so it is never drawn".into(),
            O::WeightMustRise => {
                "another source's team of this type has ended and lifted the trigger's weight from 0".into()
            }
            O::NothingRaisesIt(_) => "no trigger, map action or script raises this team".into(),
            O::RaisedForAnotherHouse(team) => {
                format!("the map raises it for its House, which is {}", ai.house_text(&ai[team].house))
            }
            O::StartPosition(position) => format!("{house} starts at position {}", position + 1),
            O::ChangedInto(script) => format!("a team that follows {} changes into it", ai[script].head.name),
            O::TeamCap => "the house has as many teams as it may".into(),
            O::DefenseFirst => {
                "only defensive triggers count until the house has an enemy and its minimum of defensive teams".into()
            }
            O::EnoughDefense => "the house has enough defensive teams".into(),
            of_team => of_team.team_message(ai).unwrap_or_default(),
        }
    }

    /// The member that sets a team's tech level.
    pub fn culprit(&self, ai: &Ai) -> Option<ObjectId> {
        let Obstacle::TechLevel(team) = self.obstacle else { return None };
        let force = ai.force_of(&ai[team])?;
        let has = |level| {
            force
                .members()
                .filter_map(|member| member.unit())
                .find(|&unit| ai.rules[unit].int(keys::techno::TECH_LEVEL) == level)
        };
        has(force.tech_level).or_else(|| has(-1))
    }

    /// The field that causes it.
    pub fn target(&self, ai: &Ai) -> Option<Target> {
        use AiTriggerField as F;
        use Obstacle as O;
        let in_team = |team, key| Some(Target::Ai(AiName::of(ai, team), Some(Field::Team(key))));
        let in_rules = |unit: ObjectId, key| Some(Target::rules(&ai.rules[unit].id, Some(key)));
        let field = match self.obstacle {
            O::MaxZero(team) | O::MaxReached(team) => return in_team(team, TeamKey::Max),
            O::NoTaskForce(team) => return in_team(team, TeamKey::TaskForce),
            O::NoScript(team) => return in_team(team, TeamKey::Script),
            O::CannotRecruit(team) => return in_team(team, TeamKey::Group),
            O::RaisedForAnotherHouse(team) => return in_team(team, TeamKey::House),
            O::EmptyTaskForce(team) if !ai.force_of(&ai[team])?.head.is_defined() => {
                return in_team(team, TeamKey::TaskForce);
            }
            O::EmptyTaskForce(team) | O::RepeatedMember(team) | O::NegativeCount(team) => {
                return Some(Target::ai(ai, ai[team].task_force?));
            }
            O::TechLevel(_) => return in_rules(self.culprit(ai)?, "TechLevel"),
            O::NoFactory(unit) | O::UnitOnTheMap(unit) | O::CapturedFactory { unit, .. } => {
                return in_rules(unit, "Owner");
            }
            O::BuildLimitZero(unit) | O::BuildLimitReached(unit) | O::OverBuildLimit(unit) => {
                return in_rules(unit, "BuildLimit");
            }
            O::ChangedInto(script) => return Some(Target::ai(ai, script)),
            O::GlobalTriggersIgnored => {
                return Some(Target::rules("Basic", Some("IgnoreGlobalAITriggers")));
            }
            O::NoFirstTeam => F::FirstTeam,
            O::OffInSkirmish | O::NotEnabled => F::Skirmish,
            O::OtherDifficulty => F::Easy,
            O::OtherOwner => F::Owner,
            O::OtherSide => F::Side,
            O::ZeroWeight | O::WeightMustRise => F::StartWeight,
            _ => F::Condition,
        };
        Some(Target::Ai(AiName::of(ai, self.trigger?), Some(Field::AiTrigger(field))))
    }

    /// A label and the edit, where one edit is the obvious cure.
    pub fn cure(&self, ai: &Ai) -> Option<(String, Repair)> {
        let trigger = || Some(AiName::of(ai, self.trigger?));
        let (label, repair) = match self.obstacle {
            Obstacle::MaxZero(team) => {
                ("Set Max to 1", Repair::TeamKey(AiName::of(ai, team), TeamKey::Max, "1".into()))
            }
            Obstacle::CannotRecruit(team) => {
                let owner = ai[team]
                    .task_force
                    .filter(|_| ai[team].number(TeamKey::Group) == -1)
                    .map(|force| AiName::of(ai, force));
                let is_enough =
                    owner.is_some() || ai.force_of(&ai[team]).is_none_or(|force| force.group == -1);
                if is_enough {
                    (
                        "Set Group to -1",
                        Repair::TeamKey(
                            owner.unwrap_or(AiName::of(ai, team)),
                            TeamKey::Group,
                            "-1".into(),
                        ),
                    )
                } else {
                    (
                        "Turn Recruiter on",
                        Repair::TeamKey(AiName::of(ai, team), TeamKey::Recruiter, "yes".into()),
                    )
                }
            }
            Obstacle::NothingRaisesIt(team) => ("Add a trigger for it", Repair::sending(ai, team)),
            Obstacle::OffInSkirmish => (
                "Allow it in skirmish",
                Repair::AiTrigger(
                    trigger()?,
                    vec![AiTriggerEdit::Number(AiTriggerField::Skirmish, 1)],
                ),
            ),
            Obstacle::NotEnabled => {
                let listed = ai[self.trigger?]
                    .enable_loc
                    .and_then(|loc| ai.game.entry(loc))
                    .map(|entry| entry.key);
                (
                    "Enable it",
                    Repair::Set(
                        LayerId::Map,
                        ENABLE_SECTION.into(),
                        listed.unwrap_or(&trigger()?.id).into(),
                        "yes".into(),
                    ),
                )
            }
            _ => return None,
        };
        Some((label.into(), repair))
    }
}
