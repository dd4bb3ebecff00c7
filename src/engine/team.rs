//! The keys of a team.

use std::sync::LazyLock;

use enum_map::{Enum, EnumMap};
use strum::{EnumIter, EnumString, IntoStaticStr};

use super::AiKind;
use super::table::{rows, variant};
use crate::format::ini::value;

/// A key of a team's section, in the order of the form and of a cleaned file. Task forces and
/// scripts share a few: see [`AiKind::has_key`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(Enum, EnumIter, EnumString, IntoStaticStr)]
#[expect(missing_docs, reason = "each is spelled as in a file, and described by its help")]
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

/// Which of a team's keys are held as numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TeamKeyType {
    /// Yes or no.
    Flag,
    /// A whole number.
    Number,
    /// A name, a waypoint or a reference.
    Other,
}

/// The heading under which a form shows a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, strum::Display)]
pub enum TeamGroup {
    /// Its name, and what it refers to.
    #[strum(to_string = "Who and what")]
    Links,
    /// How many are built, and how urgently.
    Production,
    /// Where its members come from.
    Recruiting,
    /// How it acts under its orders.
    #[strum(to_string = "On the way")]
    Behaviour,
    /// How it is carried.
    Transports,
    /// What counts only when a map sends it in.
    #[strum(to_string = "As reinforcements")]
    Reinforcements,
    /// Read, and never consulted.
    #[strum(to_string = "No effect in the game")]
    NoEffect,
}

/// Everything that differs from one key to another, but for its help.
struct TeamKeySpec {
    group: TeamGroup,
    holds: Holds,
}

enum Holds {
    Flag { default: bool },
    Number { default: i32 },
    Name,
    House,
    Waypoint,
    Link(AiKind),
}

impl TeamKeySpec {
    const fn new(group: TeamGroup, holds: Holds) -> TeamKeySpec {
        TeamKeySpec { group, holds }
    }
}

impl TeamKey {
    /// The keys that name another AI object, and create it if it is unknown.
    pub const LINKS: [TeamKey; 3] = [TeamKey::TaskForce, TeamKey::Script, TeamKey::Tag];

    #[inline]
    #[rustfmt::skip]
    const fn spec(self) -> TeamKeySpec {
        use Holds::{Flag, House, Link, Name, Number, Waypoint};
        use TeamGroup::{
            Behaviour, Links, NoEffect, Production, Recruiting, Reinforcements, Transports,
        };
        match self {
            Self::Name => TeamKeySpec::new(Links, Name),
            Self::TaskForce => TeamKeySpec::new(Links, Link(AiKind::TaskForce)),
            Self::Script => TeamKeySpec::new(Links, Link(AiKind::Script)),
            Self::House => TeamKeySpec::new(Links, House),
            Self::Waypoint => TeamKeySpec::new(Links, Waypoint),
            Self::Tag => TeamKeySpec::new(Links, Link(AiKind::Tag)),
            Self::Max => TeamKeySpec::new(Production, Number { default: 0 }),
            Self::Priority => TeamKeySpec::new(Production, Number { default: 7 }),
            Self::IsBaseDefense => TeamKeySpec::new(Production, Flag { default: false }),
            Self::Group => TeamKeySpec::new(Recruiting, Number { default: -1 }),
            Self::Recruiter => TeamKeySpec::new(Recruiting, Flag { default: false }),
            Self::Reinforce => TeamKeySpec::new(Recruiting, Flag { default: false }),
            Self::Autocreate => TeamKeySpec::new(Recruiting, Flag { default: false }),
            Self::AreTeamMembersRecruitable => {
                TeamKeySpec::new(Recruiting, Flag { default: true })
            }
            Self::Aggressive => TeamKeySpec::new(Behaviour, Flag { default: false }),
            Self::Suicide => TeamKeySpec::new(Behaviour, Flag { default: false }),
            Self::Annoyance => TeamKeySpec::new(Behaviour, Flag { default: false }),
            Self::AvoidThreats => TeamKeySpec::new(Behaviour, Flag { default: false }),
            Self::OnlyTargetHouseEnemy => TeamKeySpec::new(Behaviour, Flag { default: false }),
            Self::GuardSlower => TeamKeySpec::new(Behaviour, Flag { default: false }),
            Self::IonImmune => TeamKeySpec::new(Behaviour, Flag { default: false }),
            Self::Loadable => TeamKeySpec::new(Transports, Flag { default: false }),
            Self::TransportsReturnOnUnload => TeamKeySpec::new(Transports, Flag { default: false }),
            Self::OnTransOnly => TeamKeySpec::new(Transports, Flag { default: false }),
            Self::VeteranLevel => TeamKeySpec::new(Reinforcements, Number { default: 1 }),
            Self::Full => TeamKeySpec::new(Reinforcements, Flag { default: false }),
            Self::Droppod => TeamKeySpec::new(Reinforcements, Flag { default: false }),
            Self::LooseRecruit => TeamKeySpec::new(NoEffect, Flag { default: false }),
            Self::Prebuild => TeamKeySpec::new(NoEffect, Flag { default: false }),
            Self::TechLevel => TeamKeySpec::new(NoEffect, Number { default: 0 }),
            Self::Whiner => TeamKeySpec::new(NoEffect, Flag { default: false }),
        }
    }

    /// As a file spells it.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The heading under which a form shows it.
    pub fn group(self) -> TeamGroup {
        self.spec().group
    }

    /// Whether it is held as a number.
    pub fn key_type(self) -> TeamKeyType {
        match self.spec().holds {
            Holds::Flag { .. } => TeamKeyType::Flag,
            Holds::Number { .. } => TeamKeyType::Number,
            Holds::Name | Holds::House | Holds::Waypoint | Holds::Link(_) => TeamKeyType::Other,
        }
    }

    /// The kind of AI object that it names.
    pub fn linked_kind(self) -> Option<AiKind> {
        if let Holds::Link(kind) = self.spec().holds { Some(kind) } else { None }
    }

    /// The default of a number or a flag.
    pub fn default_number(self) -> i32 {
        match self.spec().holds {
            Holds::Flag { default } => i32::from(default),
            Holds::Number { default } => default,
            Holds::Name | Holds::House | Holds::Waypoint | Holds::Link(_) => 0,
        }
    }

    /// The default, for a person to read.
    pub fn default_text(self) -> String {
        match self.spec().holds {
            Holds::Flag { default } => value::yes_no(default).into(),
            Holds::Number { default } => default.to_string(),
            Holds::Name => "the ID".into(),
            Holds::House | Holds::Waypoint | Holds::Link(_) => "none".into(),
        }
    }

    /// Whether a number or a flag means to a person what it does to the engine.
    pub fn is_plain(self, text: &str) -> bool {
        match self.key_type() {
            TeamKeyType::Flag => value::is_plain_boolean(text),
            TeamKeyType::Number => value::is_plain_integer(text),
            TeamKeyType::Other => true,
        }
    }

    /// A number or a flag as the engine reads it. `None` keeps the earlier value.
    pub fn read_number(self, text: &str) -> Option<i32> {
        if self.key_type() == TeamKeyType::Flag {
            value::boolean(text).map(i32::from)
        } else {
            value::integer(text)
        }
    }

    /// What it does, in our words.
    pub fn help(self) -> &'static str {
        static HELP: LazyLock<EnumMap<TeamKey, &str>> = LazyLock::new(|| {
            let mut all = EnumMap::default();
            for [key, help] in rows(include_str!("../../assets/schema/team-help.tsv")) {
                all[variant(key)] = help;
            }
            all
        });
        HELP[self]
    }
}
