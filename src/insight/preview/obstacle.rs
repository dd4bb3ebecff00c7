//! What can stand between a team and the battlefield.

use crate::model::ai::{Id, Script, Team};
use crate::model::rules::ObjectId;

#[derive(Clone, Copy, Debug, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Obstacle {
    NoFirstTeam,
    GlobalTriggersIgnored,
    NotEnabled,
    OffInSkirmish,
    OtherDifficulty,
    OtherOwner,
    OtherSide,
    TechLevel(Id<Team>),
    ImpossibleCondition,
    NoFactory(ObjectId),
    BuildLimitZero(ObjectId),
    MaxZero(Id<Team>),
    ZeroWeight,
    NoTaskForce(Id<Team>),
    NoScript(Id<Team>),
    EmptyTaskForce(Id<Team>),
    RepeatedMember(Id<Team>),
    NegativeCount(Id<Team>),
    CannotRecruit(Id<Team>),
    NothingRaisesIt(Id<Team>),
    RaisedForAnotherHouse(Id<Team>),

    // These depend on how the match goes.
    Condition,
    CapturedFactory { unit: ObjectId, factory: ObjectId },
    UnitOnTheMap(ObjectId),
    OverBuildLimit(ObjectId),
    WeightMustRise,
    StartPosition(u8),
    ChangedInto(Id<Script>),

    // These arise only in a given situation.
    TeamCap,
    DefenseFirst,
    EnoughDefense,
    BuildLimitReached(ObjectId),
    MaxReached(Id<Team>),
}

impl Obstacle {
    pub fn code(self) -> &'static str {
        self.into()
    }

    /// Whether no course of the match can lift it.
    pub fn is_final(self) -> bool {
        use Obstacle as O;
        !matches!(
            self,
            O::Condition
                | O::CapturedFactory { .. }
                | O::UnitOnTheMap(_)
                | O::OverBuildLimit(_)
                | O::WeightMustRise
                | O::StartPosition(_)
                | O::ChangedInto(_)
                | O::TeamCap
                | O::DefenseFirst
                | O::EnoughDefense
                | O::BuildLimitReached(_)
                | O::MaxReached(_)
        )
    }

    /// A heading for all the triggers that it stops.
    pub fn gate(self) -> &'static str {
        use Obstacle as O;
        match self {
            O::NoFirstTeam => "No first team",
            O::TeamCap => "The house is at its team cap",
            O::DefenseFirst => "Defense comes first",
            O::EnoughDefense => "Enough defensive teams",
            O::GlobalTriggersIgnored | O::NotEnabled => "Switched off by the map",
            O::OffInSkirmish => "Not for skirmish",
            O::OtherDifficulty => "For another difficulty",
            O::OtherOwner | O::OtherSide => "For another side or house",
            O::TechLevel(_) => "Tech level too high",
            O::Condition | O::ImpossibleCondition => "Condition not met",
            O::NoFactory(_)
            | O::CapturedFactory { .. }
            | O::UnitOnTheMap(_)
            | O::BuildLimitZero(_)
            | O::BuildLimitReached(_) => "Cannot build a member",
            O::MaxZero(_) | O::MaxReached(_) => "A team is at its Max",
            O::ZeroWeight | O::WeightMustRise => "No weight",
            _ => "A team is broken",
        }
    }
}
