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
mod terminal;
mod uses;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anstream::{AutoStream, ColorChoice};
pub use arguments::Arguments;
use arguments::{Command, GameArguments};
use clap::{CommandFactory, Parser};
use terminal::{printable, printable_json, remark, with_progress};

use crate::insight::check::manual_page;
use crate::model::game::{LayerId, LayerSet, NoticeKind};
use crate::workspace::{Store, Workspace, write_sample};

/// Why a command could not be carried out.
type Failure = Box<dyn std::error::Error>;

/// A command's answer, in the form that was asked for.
#[derive(Default)]
struct Output {
    is_json: bool,
    /// Safe to print: any control character in it is one of our own styles.
    text: String,
    has_errors: bool,
    /// Once a file has changed, the status can no longer be 2.
    has_written: bool,
}

impl Output {
    fn give<T: serde::Serialize>(
        &mut self,
        json: impl FnOnce() -> T,
        for_people: impl FnOnce() -> String,
    ) {
        self.give_styled(json, || printable(&for_people()).into_owned());
    }

    /// For a text whose parts have been made printable before they were styled.
    fn give_styled<T: serde::Serialize>(
        &mut self,
        json: impl FnOnce() -> T,
        for_people: impl FnOnce() -> String,
    ) {
        self.text = if self.is_json {
            let text = serde_json::to_string(&json()).expect("every key is text");
            printable_json(&text).into_owned()
        } else {
            for_people()
        };
    }

    fn print(&self) -> std::io::Result<()> {
        let text = self.text.trim_end();
        let printed = if text.is_empty() {
            Ok(())
        } else if self.is_json {
            writeln!(std::io::stdout(), "{text}")
        } else if AutoStream::choice(&std::io::stdout()) == ColorChoice::Never {
            // Stripped on the way, the text would take a system call for each line.
            let plain: String = anstream::adapter::strip_str(text).collect();
            writeln!(std::io::stdout(), "{plain}")
        } else {
            writeln!(anstream::stdout(), "{text}")
        };
        match printed {
            Err(error) if error.kind() == std::io::ErrorKind::BrokenPipe => Ok(()),
            printed => printed,
        }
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
        let encodings = layers.clone().filter_map(|layer| layer.damage());
        let inheritance = layers
            .flat_map(|layer| layer.inheritance_faults())
            .filter(|fault| !fault.kind.hides_text())
            .take(5)
            .map(|fault| fault.message.clone());
        for message in of_folder
            .chain(encodings)
            .chain(inheritance)
            .chain(game.other_game().map(|other| other.message))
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
            lobby::checksum(game.open()?, against.as_deref(), output)?;
        }
        Command::Set(arguments) => changing::set(&arguments, output)?,
        Command::Uses(arguments) => uses::uses(&arguments, output)?,
        Command::Rename(arguments) => changing::rename(&arguments, output)?,
        Command::Remove(arguments) => changing::remove(&arguments, output)?,
        Command::Export(arguments) => export::export(&arguments, output)?,
        Command::Check(arguments) => checking::check(&arguments, output)?,
        Command::Why { game, team, player } => preview::why(game.open()?, &team, &player, output)?,
        Command::Odds { game, player, situation } => {
            preview::odds(game.open()?, &player, situation, output)?;
        }
        Command::Checks => output.text = manual_page(),
        Command::Sample { folder } => {
            write_sample(&folder)?;
            output.has_written = true;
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
    let mut output = Output { is_json: json, ..Output::default() };
    let store = Store::of_user();
    store.clone().log_panics();
    let result = store.guard(|| {
        if let Some(command) = command {
            run(command, &mut output)
        } else {
            let open = move || first_game(game, scenario);
            let for_window = open.clone();
            // A game that cannot be opened is the first thing to tell, with or without a display.
            open_window(Box::new(|| for_window().ok()))
                .map_err(|failure| open().err().unwrap_or(failure.into()))
        }
    });
    let printed = output.print();
    let failure = match result {
        Err(panic) => Some(panic.to_string()),
        Ok(Err(failure)) => Some(failure.to_string()),
        Ok(Ok(())) => printed.err().map(|error| format!("Cannot print the answer: {error}.")),
    };
    match failure {
        Some(failure) if !output.has_written => {
            remark(format!("error: {failure}"));
            return ExitCode::from(2);
        }
        Some(failure) => remark(format!("note: The files were written. {failure}")),
        None => {}
    }
    ExitCode::from(u8::from(output.has_errors))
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
