//! The command line. Scripts depend on its names and JSON fields: add freely, never rename.

mod arguments;
mod changing;
mod checking;
mod diff;
mod dump;
mod export;
mod get;
mod lobby;
mod preview;
mod reading;

use std::io::{IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anstream::{AutoStream, ColorChoice};
pub use arguments::Arguments;
use arguments::{Command, GameArguments};
use clap::{CommandFactory, Parser};

use crate::insight::check::manual_page;
use crate::model::game::{LayerId, LayerSet, NoticeKind};
use crate::workspace::{Store, Workspace, write_sample};

/// Why a command could not be carried out.
type Failure = Box<dyn std::error::Error>;

/// A command's answer, in the form that was asked for.
struct Output {
    is_json: bool,
    text: String,
    has_errors: bool,
}

impl Output {
    fn give<T: serde::Serialize>(
        &mut self,
        json: impl FnOnce() -> T,
        for_people: impl FnOnce() -> String,
    ) {
        self.text = if self.is_json {
            serde_json::to_string(&json()).expect("every key is text")
        } else {
            for_people()
        };
    }
}

/// Standard error may be closed, and that is no reason to stop.
fn remark(message: impl std::fmt::Display) {
    let _ = writeln!(anstream::stderr(), "{message}");
}

/// A counter on standard error, where that is a terminal.
fn show_progress(done: usize, total: usize) {
    if std::io::stderr().is_terminal() {
        let _ = write!(
            std::io::stderr(),
            "\rMaps: {}%{}",
            done * 100 / total.max(1),
            if done == total { "\n" } else { "" }
        );
    }
}

/// The process ends with its command, and freeing a game takes a tenth as long as checking it.
fn until_exit(workspace: Workspace) -> &'static Workspace {
    Box::leak(Box::new(workspace))
}

impl GameArguments {
    fn set_up(&self, workspace: &mut Workspace) -> Result<(), Failure> {
        if self.scenario.map.is_some() {
            workspace.open_map(self.scenario.map.as_deref())?;
        }
        workspace.choose(self.scenario.choice());
        let game = &workspace.analysis().game;
        if self.scenario.choice().firestorm == Some(true) && !game.has_firestorm() {
            let name = game.name(LayerId::Firestorm);
            return Err(format!(
                "Firestorm is not installed: the game does not find {name}. Leave out --firestorm on."
            )
            .into());
        }
        Ok(())
    }

    fn open_quietly(&self) -> Result<Workspace, Failure> {
        let mut workspace = Workspace::open(&self.game, self.scenario.options(), Store::of_user())?;
        self.set_up(&mut workspace).map(|()| workspace)
    }

    /// Also names the files that the game cannot read, since any answer may be surprising because of them.
    fn open(&self) -> Result<&'static Workspace, Failure> {
        let workspace = until_exit(self.open_quietly()?);
        let game = &workspace.analysis().game;
        let of_folder = game
            .notices
            .iter()
            .filter(|notice| notice.kind != NoticeKind::SeveralRulesFiles)
            .map(|notice| notice.message.clone());
        let layers = game.layers(LayerSet::ALL);
        let encodings = layers.clone().filter_map(|layer| layer.encoding_notice());
        let inheritance = layers
            .flat_map(|layer| layer.inheritance_faults())
            .take(5)
            .map(|fault| fault.message.clone());
        for message in of_folder
            .chain(encodings)
            .chain(inheritance)
            .chain(game.other_game().map(|(_, message)| message))
        {
            remark(format!("note: {message}"));
        }
        Ok(workspace)
    }
}

fn run(command: Command, output: &mut Output) -> Result<(), Failure> {
    match command {
        Command::Get { game, section, key } => get::get(game.open()?, &section, &key, output)?,
        Command::Dump { game } => dump::dump(game.open()?, output),
        Command::Diff { game } => diff::diff(game.open()?, output),
        Command::Maps { game } => lobby::maps(game.open()?, output),
        Command::Checksum { game, against } => {
            lobby::checksum(game.open()?, against.as_deref(), output)?
        }
        Command::Set(arguments) => changing::set(&arguments, output)?,
        Command::Export(arguments) => export::export(&arguments, output)?,
        Command::Check(arguments) => checking::check(&arguments, output)?,
        Command::Why { game, team, player } => preview::why(game.open()?, &team, &player, output)?,
        Command::Odds { game, player, situation } => {
            preview::odds(game.open()?, &player, situation, output)?
        }
        Command::Checks => output.text = manual_page(),
        Command::Sample { folder } => {
            write_sample(&folder)?;
            output.give(
                || serde_json::json!({ "path": folder.to_string_lossy() }),
                || format!("The sample mod is in {}.", folder.display()),
            );
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "rulestack", &mut script);
            output.text = String::from_utf8(script)?;
        }
    }
    Ok(())
}

/// Opens the game for the window, on any thread.
pub type Opener = Box<dyn FnOnce() -> Option<Workspace> + Send>;

/// Runs a command, or `open_window` if the arguments name none.
pub fn main(open_window: impl FnOnce(Opener) -> Result<(), String>) -> ExitCode {
    let Arguments { command, game, scenario, json } = Arguments::parse();
    let mut output = Output { is_json: json, text: String::new(), has_errors: false };
    let result = match command {
        Some(command) => run(command, &mut output),
        None => {
            let open = move || first_game(game, scenario);
            let for_window = open.clone();
            // A game that cannot be opened is the first thing to tell, with or without a display.
            open_window(Box::new(|| for_window().ok()))
                .map_err(|failure| open().err().unwrap_or(failure.into()))
        }
    };
    let printed = result.and_then(|()| match output.text.trim_end() {
        "" => Ok(()),
        text if json => Ok(writeln!(std::io::stdout(), "{text}")?),
        // Stripped on the way, the text would take a system call for each line.
        text if AutoStream::choice(&std::io::stdout()) == ColorChoice::Never => Ok(writeln!(
            std::io::stdout(),
            "{}",
            anstream::adapter::strip_str(text).collect::<String>()
        )?),
        text => Ok(writeln!(anstream::stdout(), "{text}")?),
    });
    match printed {
        Err(error)
            if error
                .downcast_ref::<std::io::Error>()
                .is_none_or(|error| error.kind() != std::io::ErrorKind::BrokenPipe) =>
        {
            remark(format!("error: {error}"));
            ExitCode::from(2)
        }
        _ => ExitCode::from(u8::from(output.has_errors)),
    }
}

/// The one that was named, else the last one if it still opens, else the sample.
fn first_game(
    game: Option<PathBuf>,
    scenario: arguments::ScenarioArguments,
) -> Result<Workspace, Failure> {
    let open = |game| GameArguments { game, scenario: scenario.clone() }.open_quietly();
    let store = Store::of_user();
    let last = || store.settings().ok()?.recent.into_iter().next();
    match game {
        Some(game) => open(game),
        None => last().and_then(|game| open(game).ok()).map_or_else(|| open(store.sample()?), Ok),
    }
}
