//! What can be typed.
//!
//! Doc comments here become `--help`, so what is meant only for programmers is a plain comment.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};

use crate::edit::Replacement;
use crate::engine::{Difficulty, Kind, ObjectKind, Release};
use crate::insight::check::Severity;
use crate::insight::preview::{Grouping, Stage};
use crate::insight::table::TABLE_KINDS;
use crate::insight::uses::nameable_kinds;
use crate::model::game::{Game, LobbyChoice, Mode, ScenarioChoice};
use crate::workspace::OpenOptions;

pub(super) const NO_LOBBY: &str = "This game has no lobby, and so no game modes or options: there is no \
     Resources/ClientDefinitions.ini.";

/// A mod editor for OpenTS. Without a command, it opens the window.
#[derive(Parser)]
#[command(
    name = "rulestack",
    version,
    after_help = "Exit status: 0 done, 1 `check` found errors, 2 could not do it."
)]
pub struct Arguments {
    #[command(subcommand)]
    pub(super) command: Option<CliCommand>,
    /// The game's or mod's folder, or one of its files [default: the last game, else the sample]
    pub(super) game: Option<PathBuf>,
    #[command(flatten)]
    pub(super) scenario: ScenarioArguments,
    /// Answer in JSON
    #[arg(long, global = true, help_heading = None)]
    pub(super) json: bool,
}

// The value of an option that can also be left to the game.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Switch {
    On,
    Off,
}

// Which files are read, and for what kind of game. The window takes these too.
#[derive(Args, Clone)]
#[command(next_help_heading = "Scenario")]
pub(super) struct ScenarioArguments {
    /// [default: skirmish, or what the map is]
    #[arg(long, global = true, ignore_case = true)]
    mode: Option<Mode>,
    /// [default: on if installed; a campaign map decides for itself]
    #[arg(long, global = true, ignore_case = true)]
    firestorm: Option<Switch>,
    /// A path, or the name of one of the game's maps
    #[arg(long, global = true, value_name = "FILE")]
    pub map: Option<PathBuf>,
    /// Whether the CnCNet client starts the game [default: on if it is installed]
    #[arg(long, global = true, ignore_case = true)]
    client: Option<Switch>,
    /// One of the lobby's game modes [default: the map's first]
    #[arg(long, global = true, value_name = "NAME")]
    game_mode: Option<String>,
    /// One of the lobby's options: on, off, or a drop-down's label; may be repeated
    #[arg(long, global = true, value_name = "ID=VALUE")]
    option: Vec<String>,
    /// An online or LAN game rather than a skirmish
    #[arg(long, global = true)]
    online: bool,
    /// Of a mission, and of the computer player in `why` and `odds` [default: normal]
    #[arg(long, global = true, ignore_case = true)]
    pub difficulty: Option<Difficulty>,
    /// The OpenTS release: 0.2.0 or 0.3.0 [default: Engine in rulestack.ini, else 0.2.0]
    #[arg(long, global = true, value_name = "RELEASE")]
    engine: Option<Release>,
    /// A file to use as the base rules: a name among the game's files, or a path
    #[arg(long, global = true, value_name = "NAME")]
    rules: Option<String>,
    /// The game's -USERDIR
    #[arg(long, global = true, value_name = "DIR")]
    user_dir: Option<PathBuf>,
    /// The game's -DATADIR
    #[arg(long, global = true, value_name = "DIR")]
    data_dir: Option<PathBuf>,
}

impl ScenarioArguments {
    /// What was asked for; the game and the map decide the rest.
    pub(super) fn choice(&self) -> ScenarioChoice {
        ScenarioChoice {
            mode: self.mode,
            firestorm: self.firestorm.map(|switch| switch == Switch::On),
        }
    }

    /// What was asked of the lobby. The error is a message for the user.
    pub(super) fn lobby_choice(&self, game: &Game) -> Result<LobbyChoice, String> {
        let mut choice = (*game.lobby_choice).clone();
        choice.is_off = self.client == Some(Switch::Off);
        choice.is_online |= self.online;
        choice.difficulty = self.difficulty.or(choice.difficulty);
        let needs_lobby = self.game_mode.is_some() || !self.option.is_empty() || self.online;
        if choice.is_off && needs_lobby {
            return Err("With --client off there is no lobby to have options.".into());
        }
        let Some(lobby) = &game.lobby else {
            if needs_lobby || self.client == Some(Switch::On) {
                return Err(NO_LOBBY.into());
            }
            return Ok(choice);
        };
        if let Some(name) = &self.game_mode {
            lobby.choose_game_mode(&mut choice, name)?;
        }
        for option in &self.option {
            let (id, value) = option.split_once('=').unwrap_or((option, "on"));
            lobby.choose_option(&mut choice, id.trim(), value.trim())?;
        }
        Ok(choice)
    }

    /// Where to look for the files.
    pub(super) fn options(&self) -> OpenOptions {
        OpenOptions {
            release: self.engine,
            user_dir: self.user_dir.clone(),
            data_dir: self.data_dir.clone(),
            rules_file: self.rules.clone(),
            ..OpenOptions::default()
        }
    }
}

// What every command that looks at a game starts with. `opening.rs` opens it.
#[derive(Args)]
pub(super) struct GameArguments {
    /// The game's or mod's folder, or one of its files
    pub game: PathBuf,
    #[command(flatten)]
    pub scenario: ScenarioArguments,
}

// Whom `why` and `odds` are about.
#[derive(Args)]
#[command(next_help_heading = "Computer player")]
pub(super) struct PlayerArguments {
    /// A country's ID or name
    #[arg(long, value_name = "ID")]
    pub house: String,
}

// Of `set`. Here and below, `help_heading = None` ends the heading of the group before.
#[derive(Args)]
pub(super) struct SetArguments {
    #[command(flatten)]
    pub game: GameArguments,
    /// A layer's file name in any letter case, the map's included; a missing one is created
    #[arg(help_heading = None)]
    pub file: String,
    /// A section's name, without the brackets
    #[arg(help_heading = None)]
    pub section: String,
    /// A key of that section
    #[arg(help_heading = None)]
    pub key: String,
    /// The new value, as the file would hold it
    #[arg(allow_hyphen_values = true, help_heading = None)]
    pub value: String,
    #[command(flatten)]
    pub writing: WritingArguments,
}

#[derive(Args)]
pub(super) struct TableArguments {
    #[command(flatten)]
    pub game: GameArguments,
    /// infantry, vehicles, aircraft, buildings, weapons, warheads and so on
    #[arg(value_parser = parse_table_kind, help_heading = None)]
    pub kind: Kind,
    /// The columns, such as Cost,Primary.Damage,DPS.heavy [default: the usual ones of the kind]
    #[arg(long, value_name = "A,B", value_delimiter = ',', help_heading = None)]
    pub keys: Vec<String>,
}

#[derive(Args)]
pub(super) struct ImportArguments {
    #[command(flatten)]
    pub game: GameArguments,
    /// The rules file that gets the values, as for `set`
    #[arg(help_heading = None)]
    pub file: String,
    /// A CSV file with a column ID and one for each key
    #[arg(help_heading = None)]
    pub sheet: PathBuf,
    #[command(flatten)]
    pub writing: WritingArguments,
}

// What the commands that edit have in common.
#[derive(Args)]
pub(super) struct WritingArguments {
    /// Make the edit even if it has side effects that cannot be avoided, or no effect at all
    #[arg(long, help_heading = None)]
    pub anyway: bool,
    /// Print the lines that would change, and write nothing
    #[arg(long, help_heading = None)]
    pub dry_run: bool,
}

fn parse_kind(text: &str) -> Result<ObjectKind, String> {
    kind_among(nameable_kinds(), text)
}

fn parse_table_kind(text: &str) -> Result<Kind, String> {
    match kind_among(TABLE_KINDS.map(ObjectKind::Type).into_iter(), text)? {
        ObjectKind::Type(kind) => Ok(kind),
        other => Err(format!("a {other} has no table")),
    }
}

/// Takes `task-force`, and also `taskforce`, `vehicles` or `house`.
fn kind_among(
    kinds: impl Iterator<Item = ObjectKind> + Clone,
    text: &str,
) -> Result<ObjectKind, String> {
    let wanted =
        letters_of(text).replace("house", "country").replace("tries", "try").replace("ties", "ty");
    let singular = wanted.trim_end_matches('s');
    if let Some(kind) = kinds.clone().find(|kind| letters_of(&kind.word()) == singular) {
        return Ok(kind);
    }
    let words: Vec<String> = kinds.map(ObjectKind::word).collect();
    Err(format!("the kinds are {}", words.join(", ")))
}

/// In lower case, and without whatever stands between words.
fn letters_of(words: &str) -> String {
    words.replace(['-', '_', ' '], "").to_lowercase()
}

// For the commands that take an ID.
#[derive(Args)]
pub(super) struct KindArgument {
    /// Which is meant, where several have the ID: vehicle, weapon, team, task-force…
    #[arg(long, value_parser = parse_kind, help_heading = None)]
    pub kind: Option<ObjectKind>,
}

// Of `uses`.
#[derive(Args)]
pub(super) struct UsesArguments {
    #[command(flatten)]
    pub game: GameArguments,
    /// The ID of a type or of an AI object
    #[arg(help_heading = None)]
    pub id: String,
    #[command(flatten)]
    pub kind: KindArgument,
}

// Of `rename`.
#[derive(Args)]
pub(super) struct RenameArguments {
    #[command(flatten)]
    pub game: GameArguments,
    /// The ID of a type or of an AI object
    #[arg(help_heading = None)]
    pub old: String,
    /// Its new ID
    #[arg(help_heading = None)]
    pub new: String,
    #[command(flatten)]
    pub kind: KindArgument,
    #[command(flatten)]
    pub writing: WritingArguments,
}

// Of `remove`.
#[derive(Args)]
pub(super) struct RemoveArguments {
    #[command(flatten)]
    pub game: GameArguments,
    /// The ID of a type or of an AI object
    #[arg(help_heading = None)]
    pub id: String,
    /// What its users get instead
    #[arg(long, value_name = "ID", help_heading = None)]
    pub replace_with: Option<String>,
    #[command(flatten)]
    pub kind: KindArgument,
    #[command(flatten)]
    pub writing: WritingArguments,
}

#[derive(Args)]
pub(super) struct CopySideArguments {
    #[command(flatten)]
    pub game: GameArguments,
    /// The side that has the AI
    #[arg(help_heading = None)]
    pub from: String,
    /// The side that gets a copy
    #[arg(help_heading = None)]
    pub to: String,
    /// A unit or building that the copy has in the place of another; may be repeated
    #[arg(long, value_name = "OLD=NEW", value_parser = parse_replacement, help_heading = None)]
    pub replace: Vec<Replacement>,
    /// Leave conditions on the enemy's types, and the buildings that scripts aim at, as they are
    #[arg(long, help_heading = None)]
    pub keep_targets: bool,
    #[command(flatten)]
    pub writing: WritingArguments,
}

fn parse_replacement(text: &str) -> Result<Replacement, String> {
    let (old, new) = text.split_once('=').ok_or("write it as OLD=NEW, with two IDs")?;
    Ok(Replacement { old: old.trim().into(), new: new.trim().into() })
}

// Of `export`.
#[derive(Args)]
pub(super) struct ExportArguments {
    /// The folder to write to
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// Also remove what no scenario and none of the game's maps can use
    #[arg(long)]
    pub drop_unused: bool,
    /// Leave comments out
    #[arg(long)]
    pub strip_comments: bool,
    /// Write each object's name beside its registry entry
    #[arg(long)]
    pub name_comments: bool,
    /// Print the lines that would be dropped, and write nothing
    #[arg(long)]
    pub dry_run: bool,
    #[command(flatten)]
    pub game: GameArguments,
}

// Of `compare`.
#[derive(Args)]
#[command(group = clap::ArgGroup::new("before").required(true))]
pub(super) struct CompareArguments {
    /// The folder of the game or mod as it was before
    #[arg(long, value_name = "DIR", group = "before")]
    pub against: Option<PathBuf>,
    /// A commit, branch or tag of the repository that the game is in
    #[arg(long, value_name = "REV", group = "before", allow_hyphen_values = true)]
    pub revision: Option<String>,
    /// Print patch notes in Markdown
    #[arg(long)]
    pub notes: bool,
    /// Print a row for each difference as CSV
    #[arg(long, conflicts_with = "notes")]
    pub csv: bool,
    #[command(flatten)]
    pub game: GameArguments,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum ProblemFormat {
    Text,
    Github,
}

// Of `check`.
#[derive(Args)]
pub(super) struct CheckArguments {
    /// Apply and save the fixes that leave the game's behaviour as it is or close a leak
    #[arg(long)]
    pub fix: bool,
    /// With --fix, print the lines that would change, and write nothing
    #[arg(long, requires = "fix")]
    pub dry_run: bool,
    /// Also check every map of the game
    #[arg(long)]
    pub all_maps: bool,
    /// Also check the other mode, and Firestorm on and off
    #[arg(long)]
    pub all_scenarios: bool,
    /// The mildest kind of problem that gives status 1
    #[arg(long, value_enum, default_value = "error", value_name = "SEVERITY", ignore_case = true)]
    pub fail_on: Severity,
    /// With github, each problem is an annotation of a GitHub workflow
    #[arg(long, value_enum, default_value = "text", ignore_case = true)]
    pub format: ProblemFormat,
    /// Leave out the problems that the game or mod in this folder has too
    #[arg(long, value_name = "DIR", group = "baseline")]
    pub against: Option<PathBuf>,
    /// Leave out the problems that this commit, branch or tag has too
    #[arg(long, value_name = "REV", group = "baseline", allow_hyphen_values = true)]
    pub revision: Option<String>,
    /// Report even what the baseline in rulestack.ini has too
    #[arg(long, group = "baseline")]
    pub no_baseline: bool,
    /// Show hints in full rather than counted
    #[arg(long)]
    pub hints: bool,
    #[command(flatten)]
    pub game: GameArguments,
}

// In the order of `--help`.
#[derive(Subcommand)]
pub(super) enum CliCommand {
    /// A key's value in game, and what every file says of it
    Get {
        #[command(flatten)]
        game: GameArguments,
        /// A section's name, without the brackets
        #[arg(help_heading = None)]
        section: String,
        /// A key of that section
        #[arg(help_heading = None)]
        key: String,
    },
    /// Change one key and save, keeping every other value as it is
    Set(SetArguments),
    /// Every line of the mod and its maps that refers to a type or an AI object
    Uses(UsesArguments),
    /// Change an ID, in every file that names it
    Rename(RenameArguments),
    /// Delete a type or an AI object, keeping the meaning of every other reference
    Remove(RemoveArguments),
    /// The AI as the game loads it
    Dump {
        #[command(flatten)]
        game: GameArguments,
    },
    /// What differs between campaign and skirmish, and what leaks
    Diff {
        #[command(flatten)]
        game: GameArguments,
    },
    /// What has changed in the rules and the AI since another folder or a git revision
    Compare(CompareArguments),
    /// Find mistakes
    Check(CheckArguments),
    /// Write cleaned copies of the AI files
    Export(ExportArguments),
    /// Whether the computer builds a team, and why not
    Why {
        #[command(flatten)]
        game: GameArguments,
        /// A team's ID or name, or an AI trigger's ID
        #[arg(help_heading = None)]
        team: String,
        #[command(flatten)]
        player: PlayerArguments,
    },
    /// Each AI trigger's chance of being drawn
    Odds {
        /// The moment of the match by which conditions are judged
        #[arg(long, value_enum, default_value = "middle", ignore_case = true)]
        situation: Stage,
        /// Add the draws up by what they bring
        #[arg(long, value_enum, ignore_case = true)]
        by: Option<Grouping>,
        #[command(flatten)]
        game: GameArguments,
        #[command(flatten)]
        player: PlayerArguments,
    },
    /// A map's triggers in words, and whether each can fire
    Mission {
        #[command(flatten)]
        game: GameArguments,
    },
    /// The types of one kind and their values in game, as CSV
    Table(TableArguments),
    /// Write the cells of a CSV sheet that differ from the values in game into one file
    Import(ImportArguments),
    /// Copy one side's AI triggers, teams and task forces for another side
    CopySide(CopySideArguments),
    /// What a human player of a country can build, and the cheapest way to each type
    Tech {
        #[command(flatten)]
        player: PlayerArguments,
        #[command(flatten)]
        game: GameArguments,
    },
    /// Draw a map, or write a type's cameo
    Picture {
        /// The PNG file to write
        #[arg(long, value_name = "PNG")]
        out: PathBuf,
        /// Write nothing
        #[arg(long)]
        dry_run: bool,
        #[command(flatten)]
        game: GameArguments,
        /// The ID of a unit, a building or a superweapon
        #[arg(value_name = "TYPE")]
        type_id: Option<String>,
        /// The country whose side's cameo is wanted [default: the type's first owner]
        #[arg(long, value_name = "ID", requires = "type_id")]
        house: Option<String>,
    },
    /// The lobby's game modes and options
    Options {
        #[command(flatten)]
        game: GameArguments,
    },
    /// The game's maps and their start positions
    Maps {
        #[command(flatten)]
        game: GameArguments,
    },
    /// The checksums that a lobby compares
    Checksum {
        /// Another player's game folder to compare with
        #[arg(long, value_name = "DIR")]
        against: Option<PathBuf>,
        #[command(flatten)]
        game: GameArguments,
    },
    /// Describe every check
    Checks,
    /// Write the sample mod into a folder
    Sample { folder: PathBuf },
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
}
