//! The command line. Scripts depend on its names and JSON fields: add freely, never rename.
//!
//! # Adding a command
//!
//! 1. Add a variant to `CliCommand` in `arguments.rs`. Its doc comments are its help.
//! 2. Write a function that asks the library, and hands the answer to `Reply::give` in both of its
//!    forms. `uses.rs` is a short example; one that edits goes through `changing.rs`.
//! 3. Call it from `run` below.
//! 4. Add a test of its name to `tests/all/command_output`, and its fields to
//!    `docs/command-line.md`.

mod arguments;
mod mission;
mod opening;
mod reply;
mod terminal;

mod changing;
mod checking;
mod compare;
mod diff;
mod dump;
mod export;
mod get;
mod lobby;
mod options;
mod picture;
mod preview;
mod problem_list;
mod reading;
mod table;
mod tech;
mod uses;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

pub use arguments::Arguments;
use arguments::{CliCommand, ScenarioArguments};
use clap::{CommandFactory, Parser};
use reply::Reply;
use serde_json::json;
use terminal::remark;

use crate::insight::check::manual_page;
use crate::workspace::{Store, Workspace, write_sample};

/// The exit status when `check` has found errors.
const FOUND_ERRORS: u8 = 1;
/// The exit status when a command has failed, and has changed nothing.
const COULD_NOT_DO_IT: u8 = 2;

/// Why a command could not be carried out.
type CommandError = Box<dyn std::error::Error>;

/// Opens the game for the window, on any thread.
pub type Opener = Box<dyn FnOnce() -> Option<Workspace> + Send>;

/// Runs a command, or `open_window` if the arguments name none. `alert` is told why no window came.
pub fn main(
    open_window: impl FnOnce(Opener) -> Result<(), String>,
    alert: impl FnOnce(&str),
) -> ExitCode {
    let Arguments { command, game, scenario, json } = Arguments::parse();
    let mut reply = if json { Reply::in_json() } else { Reply::for_people() };
    let is_window = command.is_none();
    let store = Store::of_user();
    store.clone().log_panics();
    let result = store.guard(|| match command {
        Some(command) => run(command, &mut reply),
        None => run_window(open_window, game, &scenario),
    });

    // A command can have an answer and fail all the same.
    let printed = reply.print();
    let failure = match result {
        Err(panic) => Some(panic.to_string()),
        Ok(Err(failure)) => Some(failure.to_string()),
        Ok(Ok(())) => printed.err().map(|error| format!("Cannot print the answer: {error}.")),
    };
    if let Some(failure) = failure {
        if !reply.has_written {
            remark(format!("error: {failure}"));
            if is_window {
                alert(&failure);
            }
            return ExitCode::from(COULD_NOT_DO_IT);
        }
        remark(format!("note: The files were written. {failure}"));
    }
    if reply.has_errors { ExitCode::from(FOUND_ERRORS) } else { ExitCode::SUCCESS }
}

fn run(command: CliCommand, reply: &mut Reply) -> Result<(), CommandError> {
    match command {
        CliCommand::Get { game, section, key } => get::get(game.open()?, &section, &key, reply)?,
        CliCommand::Dump { game } => dump::dump(game.open()?, reply),
        CliCommand::Diff { game } => diff::diff(game.open()?, reply),
        CliCommand::Options { game } => options::options(game.open()?, reply),
        CliCommand::Mission { game } => mission::mission(game.open()?, reply)?,
        CliCommand::Picture { game, out, dry_run, type_id, house } => {
            let workspace = game.open()?;
            let picture = match type_id {
                Some(id) => picture::of_type(workspace, &id, house.as_deref())?,
                None => picture::of_map(workspace)?,
            };
            picture.write(workspace, &out, dry_run, reply)?;
        }
        CliCommand::Table(arguments) => table::table(&arguments, reply)?,
        CliCommand::Import(arguments) => changing::import(&arguments, reply)?,
        CliCommand::Tech { game, player } => tech::tech(game.open()?, &player.house, reply)?,
        CliCommand::Maps { game } => lobby::maps(game.open()?, reply),
        CliCommand::Checksum { game, against } => {
            lobby::checksum(game.open()?, against.as_deref(), reply)?;
        }
        CliCommand::Set(arguments) => changing::set(&arguments, reply)?,
        CliCommand::Uses(arguments) => uses::uses(&arguments, reply)?,
        CliCommand::Rename(arguments) => changing::rename(&arguments, reply)?,
        CliCommand::Remove(arguments) => changing::remove(&arguments, reply)?,
        CliCommand::Export(arguments) => export::export(&arguments, reply)?,
        CliCommand::Compare(arguments) => compare::compare(&arguments, reply)?,
        CliCommand::Check(arguments) => checking::check(&arguments, reply)?,
        CliCommand::Why { game, team, player } => {
            preview::why(game.open()?, &team, &player, reply)?;
        }
        CliCommand::CopySide(arguments) => changing::copy_side(&arguments, reply)?,
        CliCommand::Odds { game, player, situation, by } => {
            preview::odds(game.open()?, &player, situation, by, reply)?;
        }
        CliCommand::Checks => reply.give_own_text(manual_page()),
        CliCommand::Sample { folder } => sample(&folder, reply)?,
        CliCommand::Completions { shell } => completions(shell, reply)?,
    }
    Ok(())
}

fn sample(folder: &Path, reply: &mut Reply) -> Result<(), CommandError> {
    write_sample(folder)?;
    reply.has_written = true;
    reply.give(
        || json!({ "path": folder.to_string_lossy() }),
        || format!("The sample mod is in {}.", folder.display()),
    );
    Ok(())
}

fn completions(shell: clap_complete::Shell, reply: &mut Reply) -> Result<(), CommandError> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "rulestack", &mut script);
    reply.give_own_text(String::from_utf8(script)?);
    Ok(())
}

fn run_window(
    open_window: impl FnOnce(Opener) -> Result<(), String>,
    game: Option<PathBuf>,
    scenario: &ScenarioArguments,
) -> Result<(), CommandError> {
    let opener: Opener = {
        let game = game.clone();
        let scenario = scenario.clone();
        Box::new(move || opening::first_game(game, &scenario).ok())
    };
    let Err(window_failure) = open_window(opener) else { return Ok(()) };
    // A game that cannot be opened is the first thing to tell, with or without a display.
    opening::first_game(game, scenario)?;
    Err(window_failure.into())
}
