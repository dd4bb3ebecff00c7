//! Carrying out a command of a menu, a shortcut or the palette.

use super::app::{App, Session};
use super::command::Command;
use super::dialogs::{self, PathKind, PathPrompt};
use super::editing::{Plan, Preview};
use super::navigation::Place;
use super::requests::{Departure, Failure, Request};
use super::zoom;
use crate::insight::check::fix_all;
use crate::model::game::ScenarioChoice;
use crate::model::wording::plural;

impl App {
    pub(super) fn command(&mut self, command: Command) -> Result<(), Failure> {
        let Session { workspace, navigation, .. } = &mut self.session;
        let scenario = workspace.analysis().scenario;
        let choice = workspace.choice();
        match command {
            Command::Open => self.open(PathPrompt::new("Open a game", PathKind::Game, |path| {
                vec![Request::Leave(Departure::Open(path))]
            })),
            Command::OpenMap => self.open(PathPrompt::new("Open a map", PathKind::File, |path| {
                vec![Request::OpenMap(Some(path)), Request::Close]
            })),
            Command::OpenSample => {
                let sample = workspace.store().sample()?;
                self.perform(Request::Leave(Departure::Open(sample)))?;
            }
            Command::Save => self.save()?,
            Command::ShowUnsaved => self.open(dialogs::Unsaved::new(None)),
            Command::SaveElsewhere => self.open(PathPrompt::running(
                "Save the edited files elsewhere",
                PathKind::NewFolder("edited"),
                |workspace, folder| {
                    Ok(Some(format!(
                        "Wrote {} to {}",
                        plural(workspace.save_elsewhere(folder)?.len(), "file"),
                        folder.display()
                    )))
                },
            )),
            Command::TextEditor => {
                self.open(dialogs::TextEditorChoice(self.settings.text_editor.clone()));
            }
            Command::Quit => self.perform(Request::Leave(Departure::Quit))?,
            Command::Undo | Command::Redo => {
                let (verb, label) = if command == Command::Undo {
                    ("Undid", workspace.undo_label())
                } else {
                    ("Redid", workspace.redo_label())
                };
                self.status = label.map(|label| format!("{verb}: {label}")).unwrap_or_default();
                self.message = None;
                if command == Command::Undo { workspace.undo() } else { workspace.redo() }?;
            }
            Command::FixAll => {
                let silenced = workspace.settings().silenced.clone();
                let plan = Plan::new(Preview::Always, move |editor| fix_all(editor, &silenced));
                self.perform(Request::Plan(plan))?;
            }
            Command::Search => self.open(dialogs::Palette::default()),
            Command::Back | Command::Forward => navigation.step(command == Command::Forward),
            Command::Show(view) => {
                let place = Place { view, field: None, ..navigation.place.clone() };
                self.perform(Request::Go(place))?;
            }
            Command::Problems => self.settings.shows_problems ^= true,
            Command::SwitchMode => {
                workspace.choose(ScenarioChoice { mode: Some(scenario.mode.other()), ..choice });
            }
            Command::SwitchFirestorm => {
                workspace.choose(ScenarioChoice { firestorm: Some(!scenario.firestorm), ..choice });
            }
            Command::Theme(theme) => {
                self.settings.theme = theme;
                self.apply_theme();
            }
            Command::ZoomIn => self.settings.zoom = Some(zoom::stepped(&self.workers.ctx, 1.0)),
            Command::ZoomOut => self.settings.zoom = Some(zoom::stepped(&self.workers.ctx, -1.0)),
            Command::ActualSize => self.settings.zoom = None,
            Command::Shortcuts => self.open(dialogs::Shortcuts),
            Command::About => self.open(dialogs::About),
            Command::NewAttack
            | Command::New
            | Command::Duplicate
            | Command::DuplicateWithLinks
            | Command::AddTrigger
            | Command::ChangeId
            | Command::EasierCopies
            | Command::ToLayer
            | Command::Delete
            | Command::Copy
            | Command::Paste
            | Command::SelectAll
            | Command::Filter
            | Command::NextTab
            | Command::PreviousTab
            | Command::SwitchTable => self.for_views = Some(command),
        }
        Ok(())
    }
}
