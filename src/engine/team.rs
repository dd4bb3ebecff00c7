//! The keys of a team.

use std::sync::LazyLock;

use strum::{EnumCount, EnumIter, EnumString, IntoStaticStr};

use super::rows;
use crate::format::ini::value;

/// In the order of the form and of a cleaned file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, EnumCount, EnumIter, EnumString, IntoStaticStr)]
#[rustfmt::skip]
pub enum TeamKey {
    Name, TaskForce, Script, House, Waypoint, Tag,
    Max, Priority, IsBaseDefense,
    Group, Recruiter, Reinforce, Autocreate, AreTeamMembersRecruitable,
    Aggressive, Suicide, Annoyance, AvoidThreats, OnlyTargetHouseEnemy, GuardSlower, IonImmune,
    Loadable, TransportsReturnOnUnload, OnTransOnly,
    VeteranLevel, Full, Droppod,
    LooseRecruit, Prebuild, TechLevel, Whiner,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TeamKeyType {
    Flag,
    Number,
    /// A name, a waypoint or a reference.
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, strum::Display)]
pub enum TeamGroup {
    #[strum(to_string = "Who and what")]
    Links,
    Production,
    Recruiting,
    #[strum(to_string = "On the way")]
    Behaviour,
    Transports,
    #[strum(to_string = "As reinforcements")]
    Reinforcements,
    #[strum(to_string = "No effect in the game")]
    NoEffect,
}

impl TeamKey {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn key_type(self) -> TeamKeyType {
        use TeamKey::{Group, Max, Priority, TechLevel, VeteranLevel};
        match self {
            Max | Priority | Group | VeteranLevel | TechLevel => TeamKeyType::Number,
            _ if self.group() == TeamGroup::Links => TeamKeyType::Other,
            _ => TeamKeyType::Flag,
        }
    }

    /// The default of a number or a flag.
    pub fn default_number(self) -> i32 {
        match self {
            TeamKey::Group => -1,
            TeamKey::Priority => 7,
            TeamKey::VeteranLevel | TeamKey::AreTeamMembersRecruitable => 1,
            _ => 0,
        }
    }

    pub fn default_text(self) -> String {
        match self.key_type() {
            TeamKeyType::Flag => value::yes_no(self.default_number() != 0).into(),
            TeamKeyType::Number => self.default_number().to_string(),
            TeamKeyType::Other if self == TeamKey::Name => "the ID".into(),
            TeamKeyType::Other => "none".into(),
        }
    }

    pub fn group(self) -> TeamGroup {
        match self {
            key if key < TeamKey::Max => TeamGroup::Links,
            key if key < TeamKey::Group => TeamGroup::Production,
            key if key < TeamKey::Aggressive => TeamGroup::Recruiting,
            key if key < TeamKey::Loadable => TeamGroup::Behaviour,
            key if key < TeamKey::VeteranLevel => TeamGroup::Transports,
            key if key < TeamKey::LooseRecruit => TeamGroup::Reinforcements,
            _ => TeamGroup::NoEffect,
        }
    }

    pub fn help(self) -> &'static str {
        static HELP: LazyLock<Vec<[&str; 2]>> =
            LazyLock::new(|| rows(include_str!("../../assets/schema/team-help.tsv")).collect());
        HELP.iter().find(|[key, _]| *key == self.name()).map_or("", |[_, help]| help)
    }
}
