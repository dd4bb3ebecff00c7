//! The fields of an AI trigger's line, and the choices that they hold.

use strum::{Display, EnumCount, EnumIter, FromRepr};

/// In the order of the line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, EnumCount, EnumIter, FromRepr)]
#[rustfmt::skip]
pub enum TriggerField {
    Name, FirstTeam, Owner, TechLevel, Condition, Object, Comparison, StartWeight, MinimumWeight, MaximumWeight,
    Skirmish, Unused, Side, BaseDefense, SecondTeam, Easy, Normal, Hard,
}

impl std::fmt::Display for TriggerField {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.words().0)
    }
}

impl TriggerField {
    pub const TEAMS: [TriggerField; 2] = [TriggerField::FirstTeam, TriggerField::SecondTeam];

    /// Which of a trigger's two teams the field names.
    pub fn team_slot(self) -> Option<usize> {
        TriggerField::TEAMS.iter().position(|&field| field == self)
    }

    /// The text that stands for a field which no line has written.
    pub fn default_text(self) -> &'static str {
        use TriggerField as F;
        match self {
            F::Name => "Trigger",
            F::FirstTeam | F::Owner | F::Object | F::SecondTeam => "<none>",
            F::Condition => "-1",
            F::Comparison => "0000000000000000000000000000000000000000000000000000000000000000",
            F::StartWeight | F::MinimumWeight | F::MaximumWeight => "1.000000",
            F::TechLevel | F::Skirmish | F::Unused | F::Side | F::BaseDefense => "0",
            F::Easy | F::Normal | F::Hard => "1",
        }
    }

    pub fn help(self) -> &'static str {
        self.words().1
    }

    /// Its name and what it does.
    fn words(self) -> (&'static str, &'static str) {
        use TriggerField as F;
        match self {
            F::Name => ("Name", "Only for you; the game shows it nowhere."),
            F::FirstTeam => {
                ("First team", "Raised when the trigger is drawn. Its results move the weight.")
            }
            F::SecondTeam => {
                ("Second team", "Raised together with the first. It must be buildable too.")
            }
            F::Owner => {
                ("Owner", "In a campaign, the one country that may use it. Skirmish ignores this.")
            }
            F::TechLevel => {
                ("Tech level", "Thrown away: the game works the level out from the teams' units.")
            }
            F::Condition => ("Condition", "What has to be true in the match."),
            F::Comparison => ("Comparison", "How many objects, or how many credits."),
            F::Object => ("Object", "The type that is counted."),
            F::StartWeight => ("Start weight", "Its share of the draw when the match begins."),
            F::MinimumWeight => {
                ("Minimum weight", "Failures lower the weight no further than this.")
            }
            F::MaximumWeight => {
                ("Maximum weight", "Successes raise the weight no further than this.")
            }
            F::Skirmish => ("Skirmish", "Off keeps it out of every game but the campaign."),
            F::Unused => ("Unused", "Read and thrown away."),
            F::Side => ("Side", "The side whose countries may use it."),
            F::BaseDefense => {
                ("Base defense", "Never consulted: the teams' IsBaseDefense decides.")
            }
            F::Easy => (
                "Easy",
                "The computer players that draw it, as the lobby or the campaign names them.",
            ),
            F::Normal => ("Normal", "For those in between."),
            F::Hard => ("Hard", "For the strongest."),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, FromRepr, Display)]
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
    pub fn counts_objects(self) -> bool {
        matches!(self, Condition::EnemyOwns | Condition::SelfOwns)
    }

    pub fn compares(self) -> bool {
        self.counts_objects() || self == Condition::EnemyMoney
    }

    pub fn needs_enemy(self) -> bool {
        !matches!(self, Condition::Always | Condition::SelfOwns)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, FromRepr, Display)]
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
    pub fn symbol(self) -> &'static str {
        ["<", "<=", "==", ">=", ">", "!="][self as usize]
    }

    /// As it is printed in mathematics.
    pub fn sign(self) -> &'static str {
        ["<", "≤", "=", "≥", ">", "≠"][self as usize]
    }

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

/// As the player chooses it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, EnumIter, Display, clap::ValueEnum)]
pub enum Difficulty {
    Easy,
    Normal,
    #[default]
    Hard,
}

impl Difficulty {
    pub const ALL: [Difficulty; 3] = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard];

    /// The rules' per-difficulty lists run hardest first.
    pub fn list_position(self) -> usize {
        2 - self as usize
    }

    pub fn field(self) -> TriggerField {
        [TriggerField::Easy, TriggerField::Normal, TriggerField::Hard][self as usize]
    }
}
