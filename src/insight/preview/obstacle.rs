//! What can stand between a team and the battlefield.

use crate::model::ai::{Id, Script, Team, TriggerId};
use crate::model::rules::ObjectId;

/// One thing that stops an AI trigger or a team. Its name is its code in JSON, so it cannot change.
#[derive(Clone, Copy, Debug, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Obstacle {
    /// The AI trigger's first team is none or unknown.
    NoFirstTeam,
    /// The map takes only its own AI triggers.
    GlobalTriggersIgnored,
    /// The map does not switch the AI trigger on.
    NotEnabled,
    /// The AI trigger is for campaigns only.
    OffInSkirmish,
    /// The AI trigger is not for the player's difficulty.
    OtherDifficulty,
    /// In a campaign, the AI trigger belongs to another house.
    OtherOwner,
    /// The AI trigger is not for the player's side.
    OtherSide,
    /// The team has a member above the house's tech level.
    TechLevel(Id<Team>),
    /// No count meets the condition, or the game does not know it.
    ImpossibleCondition,
    /// No building of any country produces the unit.
    NoFactory(ObjectId),
    /// The unit has `BuildLimit=0`.
    BuildLimitZero(ObjectId),
    /// The unit has `TechLevel=-1`.
    NeverProduced(ObjectId),
    /// The team has `Max=0`.
    MaxZero(Id<Team>),
    /// The AI trigger has no weight, and gets none.
    ZeroWeight,
    /// The team names no task force.
    NoTaskForce(Id<Team>),
    /// The team names no script.
    NoScript(Id<Team>),
    /// The team's task force asks for nobody.
    EmptyTaskForce(Id<Team>),
    /// The team's task force has one unit in two slots.
    RepeatedMember(Id<Team>),
    /// The team's task force has negative counts that cancel the others.
    NegativeCount(Id<Team>),
    /// The team's group keeps new units out.
    CannotRecruit(Id<Team>),
    /// No AI trigger, map action or script leads to the team.
    NothingRaisesIt(Id<Team>),
    /// A map action raises the team, but for somebody else.
    RaisedForAnotherHouse(Id<Team>),
    /// The open map has no such house.
    NotInPlay,
    /// In the open mission, no map trigger that can fire lets the house use AI triggers.
    AiTriggersNeverStarted,
    /// The mission gives the house `RatioAITriggerTeam=0`.
    NoChanceToDraw,
    /// The map trigger that would raise the team never fires.
    MapTriggerNeverFires(TriggerId),

    // These depend on how the match goes.
    /// The condition has to hold.
    Condition,
    /// The house has no factory for a unit, although there is one.
    CapturedFactory {
        /// The member.
        unit: ObjectId,
        /// A building that would produce it.
        factory: ObjectId,
    },
    /// The house cannot build the unit, so it has to have one already.
    UnitOnTheMap(ObjectId),
    /// The team needs more of the unit than `BuildLimit` allows.
    OverBuildLimit(ObjectId),
    /// The AI trigger has no weight until a team of its first type has ended.
    WeightMustRise,
    /// The team is for whoever starts at this position, counted from 0.
    StartPosition(u8),
    /// The team comes about only when this script changes another into it.
    ChangedInto(Id<Script>),
    /// The map trigger that raises the team has to fire.
    MapTriggerFires(TriggerId),
    /// The map trigger that lets the house use AI triggers has to fire.
    AiTriggersStarted(TriggerId),
    /// The house starts the mission with neither enough of the unit nor a factory for it.
    FactoryOrUnit(ObjectId),
    /// The team takes only units of its group, which the map may provide.
    UnitsInGroup(Id<Team>),
    /// The house's tech level is the mission's number, which has to be at least this.
    LateMission(i32),

    // These arise only in a given situation.
    /// The house has as many teams as it may.
    TeamCap,
    /// The house may not attack yet.
    DefenseFirst,
    /// The house may not add defenders.
    EnoughDefense,
    /// The house has as many of the unit as it may.
    BuildLimitReached(ObjectId),
    /// As many such teams are alive as `Max` allows.
    MaxReached(Id<Team>),
}

impl Obstacle {
    /// What scripts know it by: "max-zero".
    pub fn code(self) -> &'static str {
        self.into()
    }

    /// Whether no course of the match can lift it.
    pub(in crate::insight) fn is_final(self) -> bool {
        match self {
            Self::NoFirstTeam
            | Self::GlobalTriggersIgnored
            | Self::NotEnabled
            | Self::OffInSkirmish
            | Self::OtherDifficulty
            | Self::OtherOwner
            | Self::OtherSide
            | Self::TechLevel(_)
            | Self::ImpossibleCondition
            | Self::NoFactory(_)
            | Self::BuildLimitZero(_)
            | Self::NeverProduced(_)
            | Self::MaxZero(_)
            | Self::ZeroWeight
            | Self::NoTaskForce(_)
            | Self::NoScript(_)
            | Self::EmptyTaskForce(_)
            | Self::RepeatedMember(_)
            | Self::NegativeCount(_)
            | Self::CannotRecruit(_)
            | Self::NothingRaisesIt(_)
            | Self::RaisedForAnotherHouse(_)
            | Self::NotInPlay
            | Self::AiTriggersNeverStarted
            | Self::NoChanceToDraw
            | Self::MapTriggerNeverFires(_) => true,
            Self::Condition
            | Self::CapturedFactory { .. }
            | Self::UnitOnTheMap(_)
            | Self::OverBuildLimit(_)
            | Self::WeightMustRise
            | Self::StartPosition(_)
            | Self::ChangedInto(_)
            | Self::MapTriggerFires(_)
            | Self::AiTriggersStarted(_)
            | Self::UnitsInGroup(_)
            | Self::FactoryOrUnit(_)
            | Self::LateMission(_)
            | Self::TeamCap
            | Self::DefenseFirst
            | Self::EnoughDefense
            | Self::BuildLimitReached(_)
            | Self::MaxReached(_) => false,
        }
    }

    /// A heading for all the AI triggers that it stops.
    pub fn gate(self) -> &'static str {
        match self {
            Self::NoFirstTeam => "No first team",
            Self::TeamCap => "The house is at its team cap",
            Self::DefenseFirst => "Defense comes first",
            Self::EnoughDefense => "Enough defensive teams",
            Self::GlobalTriggersIgnored | Self::NotEnabled => "Switched off by the map",
            Self::OffInSkirmish => "Not for skirmish",
            Self::OtherDifficulty => "For another difficulty",
            Self::OtherOwner | Self::OtherSide => "For another side or house",
            Self::NotInPlay => "The house is not in play",
            Self::AiTriggersNeverStarted | Self::AiTriggersStarted(_) | Self::NoChanceToDraw => {
                "The house uses no AI triggers"
            }
            Self::TechLevel(_) | Self::LateMission(_) => "Tech level too high",
            Self::Condition | Self::ImpossibleCondition => "Condition not met",
            Self::NoFactory(_)
            | Self::CapturedFactory { .. }
            | Self::UnitOnTheMap(_)
            | Self::BuildLimitZero(_)
            | Self::NeverProduced(_)
            | Self::BuildLimitReached(_) => "Cannot build a member",
            Self::MaxZero(_) | Self::MaxReached(_) => "A team is at its Max",
            Self::ZeroWeight | Self::WeightMustRise => "No weight",
            Self::NoTaskForce(_)
            | Self::NoScript(_)
            | Self::EmptyTaskForce(_)
            | Self::RepeatedMember(_)
            | Self::NegativeCount(_)
            | Self::CannotRecruit(_)
            | Self::NothingRaisesIt(_)
            | Self::RaisedForAnotherHouse(_)
            | Self::OverBuildLimit(_)
            | Self::StartPosition(_)
            | Self::MapTriggerNeverFires(_)
            | Self::MapTriggerFires(_)
            | Self::UnitsInGroup(_)
            | Self::FactoryOrUnit(_)
            | Self::ChangedInto(_) => "A team is broken",
        }
    }
}
