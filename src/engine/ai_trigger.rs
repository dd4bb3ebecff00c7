//! The fields of an AI trigger's line, and the choices that they hold.

use enum_map::Enum;
use strum::{Display, EnumCount, EnumIter, FromRepr};

/// One comma-separated field of an AI trigger, in the order of the line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(Enum, EnumCount, EnumIter, FromRepr)]
#[expect(missing_docs, reason = "each is described by its help")]
#[rustfmt::skip]
pub enum AiTriggerField {
    Name, FirstTeam, Owner, TechLevel, Condition, Object, Comparator,
    StartWeight, MinimumWeight, MaximumWeight,
    Skirmish, Unused, Side, BaseDefense, SecondTeam,
    Easy, Normal, Hard,
}

/// Everything that differs from one field to another.
struct FieldSpec {
    label: &'static str,
    default_text: &'static str,
    help: &'static str,
}

impl std::fmt::Display for AiTriggerField {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.spec().label)
    }
}

impl AiTriggerField {
    /// The two fields that name a team.
    pub const TEAMS: [AiTriggerField; 2] = [AiTriggerField::FirstTeam, AiTriggerField::SecondTeam];

    #[expect(clippy::too_many_lines, reason = "it is a table")]
    const fn spec(self) -> FieldSpec {
        match self {
            Self::Name => FieldSpec {
                label: "Name",
                default_text: "Trigger",
                help: "Only for you; the game shows it nowhere.",
            },
            Self::FirstTeam => FieldSpec {
                label: "First team",
                default_text: "<none>",
                help: "Raised when the AI trigger is drawn. Its results move the weight.",
            },
            Self::Owner => FieldSpec {
                label: "Owner",
                default_text: "<none>",
                help: "In a campaign, the one country that may use it. Skirmish ignores this.",
            },
            Self::TechLevel => FieldSpec {
                label: "Tech level",
                default_text: "0",
                help: "Thrown away: the game works the level out from the teams' units.",
            },
            Self::Condition => FieldSpec {
                label: "Condition",
                default_text: "-1",
                help: "What has to be true in the match.",
            },
            Self::Object => FieldSpec {
                label: "Object",
                default_text: "<none>",
                help: "The type that is counted.",
            },
            Self::Comparator => FieldSpec {
                label: "Comparison",
                default_text: "0000000000000000000000000000000000000000000000000000000000000000",
                help: "How many objects, or how many credits.",
            },
            Self::StartWeight => FieldSpec {
                label: "Start weight",
                default_text: "1.000000",
                help: "Its share of the draw when the match begins.",
            },
            Self::MinimumWeight => FieldSpec {
                label: "Minimum weight",
                default_text: "1.000000",
                help: "Failures lower the weight no further than this.",
            },
            Self::MaximumWeight => FieldSpec {
                label: "Maximum weight",
                default_text: "1.000000",
                help: "Successes raise the weight no further than this.",
            },
            Self::Skirmish => FieldSpec {
                label: "Skirmish",
                default_text: "0",
                help: "Off keeps it out of every game but the campaign.",
            },
            Self::Unused => {
                FieldSpec { label: "Unused", default_text: "0", help: "Read and thrown away." }
            }
            Self::Side => FieldSpec {
                label: "Side",
                default_text: "0",
                help: "The side whose countries may use it.",
            },
            Self::BaseDefense => FieldSpec {
                label: "Base defense",
                default_text: "0",
                help: "Never consulted: the teams' IsBaseDefense decides.",
            },
            Self::SecondTeam => FieldSpec {
                label: "Second team",
                default_text: "<none>",
                help: "Raised together with the first. It must be buildable too.",
            },
            Self::Easy => FieldSpec {
                label: "Easy",
                default_text: "1",
                help: "The computer players that draw it, as the lobby or the campaign names them.",
            },
            Self::Normal => {
                FieldSpec { label: "Normal", default_text: "1", help: "For those in between." }
            }
            Self::Hard => {
                FieldSpec { label: "Hard", default_text: "1", help: "For the strongest." }
            }
        }
    }

    /// Its place in the line, from 0.
    pub const fn position(self) -> usize {
        self as usize
    }

    /// Which of an AI trigger's two teams the field names.
    pub fn team_slot(self) -> Option<usize> {
        AiTriggerField::TEAMS.iter().position(|&field| field == self)
    }

    /// The text that stands for a field which no line has written.
    pub fn default_text(self) -> &'static str {
        self.spec().default_text
    }

    /// What it does, in our words.
    pub fn help(self) -> &'static str {
        self.spec().help
    }
}

/// What has to be true for an AI trigger to be drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, FromRepr, Display)]
#[expect(missing_docs, reason = "each has its words")]
#[repr(i32)]
pub enum Condition {
    #[strum(to_string = "always")]
    Always = -1,
    #[strum(to_string = "the enemy owns")]
    EnemyOwns = 0,
    #[strum(to_string = "it owns")]
    SelfOwns = 1,
    #[strum(to_string = "the enemy has under 100 spare power")]
    EnemyPowerLow = 2,
    #[strum(to_string = "the enemy is short of power")]
    EnemyPowerShort = 3,
    #[strum(to_string = "the enemy's money is")]
    EnemyMoney = 4,
}

impl Condition {
    /// Whether the object field counts.
    pub fn counts_objects(self) -> bool {
        matches!(self, Condition::EnemyOwns | Condition::SelfOwns)
    }

    /// Whether the comparator field counts.
    pub fn compares(self) -> bool {
        self.counts_objects() || self == Condition::EnemyMoney
    }

    /// Whether it is false for a house that has not picked an enemy.
    pub fn needs_enemy(self) -> bool {
        !matches!(self, Condition::Always | Condition::SelfOwns)
    }
}

/// How a condition compares a count with its amount.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, FromRepr, Display)]
#[expect(missing_docs, reason = "each has its words")]
#[repr(i32)]
pub enum Operator {
    #[strum(to_string = "fewer than")]
    Less,
    #[strum(to_string = "at most")]
    AtMost,
    #[strum(to_string = "exactly")]
    Equal,
    #[strum(to_string = "at least")]
    AtLeast,
    #[strum(to_string = "more than")]
    More,
    #[strum(to_string = "not exactly")]
    NotEqual,
}

impl Operator {
    /// As a programmer types it.
    pub fn symbol(self) -> &'static str {
        match self {
            Operator::Less => "<",
            Operator::AtMost => "<=",
            Operator::Equal => "==",
            Operator::AtLeast => ">=",
            Operator::More => ">",
            Operator::NotEqual => "!=",
        }
    }

    /// As it is printed in mathematics.
    pub fn sign(self) -> &'static str {
        match self {
            Operator::Less => "<",
            Operator::AtMost => "≤",
            Operator::Equal => "=",
            Operator::AtLeast => "≥",
            Operator::More => ">",
            Operator::NotEqual => "≠",
        }
    }

    /// Whether `count` stands so to `amount`.
    pub fn holds(self, count: i32, amount: i32) -> bool {
        match self {
            Operator::Less => count < amount,
            Operator::AtMost => count <= amount,
            Operator::Equal => count == amount,
            Operator::AtLeast => count >= amount,
            Operator::More => count > amount,
            Operator::NotEqual => count != amount,
        }
    }
}

/// A computer player's strength, as the player chooses it.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Enum, EnumIter, Display, clap::ValueEnum,
)]
#[expect(missing_docs, reason = "a doc comment would become help on the command line")]
pub enum Difficulty {
    Easy,
    Normal,
    #[default]
    Hard,
}

impl Difficulty {
    /// Easiest first.
    pub const ALL: [Difficulty; 3] = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard];

    /// Its place in a per-difficulty list of the rules, which run hardest first.
    pub fn list_position(self) -> usize {
        match self {
            Difficulty::Hard => 0,
            Difficulty::Normal => 1,
            Difficulty::Easy => 2,
        }
    }

    /// The field that says whether an AI trigger is for it.
    pub fn field(self) -> AiTriggerField {
        match self {
            Difficulty::Easy => AiTriggerField::Easy,
            Difficulty::Normal => AiTriggerField::Normal,
            Difficulty::Hard => AiTriggerField::Hard,
        }
    }
}
