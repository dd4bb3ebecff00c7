//! Carrying out a command of a menu, a shortcut or the search.

use super::message::Abort;
use super::state::App;
use super::zoom;
use crate::gui::command::UiCommand;
use crate::gui::context::{Departure, Request};
use crate::gui::dialogs::{self, PathKind, PathPrompt};
use crate::gui::editing::{AskFirst, Recipe};
use crate::gui::navigation::Whereabouts;
use crate::insight::check::fix_all;
use crate::model::wording::plural;

fn game_prompt() -> PathPrompt {
    PathPrompt::new("Open a game", PathKind::Game, |cx, path| {
        cx.send(Request::Leave(Departure::Open(path)));
    })
}

fn save_elsewhere_prompt() -> PathPrompt {
    let title = "Save the edited files elsewhere";
    PathPrompt::running(title, PathKind::NewFolder("edited"), |workspace, folder| {
        let written = workspace.save_elsewhere(folder)?;
        Ok(Some(format!("Wrote {} to {}", plural(written.len(), "file"), folder.display())))
    })
}

impl App {
    pub(super) fn run_command(&mut self, command: UiCommand) -> Result<(), Abort> {
        use UiCommand as C;
        match command {
            C::Open => self.open(game_prompt()),
            C::OpenMap => self.open(dialogs::SearchEverything::for_maps()),
            C::OpenSample => {
                let sample = self.workspace().store().sample()?;
                self.leave(Departure::Open(sample))?;
            }
            C::Save => self.save()?,
            C::ShowUnsaved => self.open(dialogs::Unsaved::shown()),
            C::SaveElsewhere => self.open(save_elsewhere_prompt()),
            C::TextEditor => {
                let editor = self.settings.text_editor.clone();
                self.open(dialogs::TextEditorChoice { editor });
            }
            C::Quit => self.leave(Departure::Quit)?,
            C::Undo => self.undo()?,
            C::Redo => self.redo()?,
            C::FixAll => self.fix_all()?,
            C::Search => self.open(dialogs::SearchEverything::default()),
            C::Back => self.session.navigation.go_back(),
            C::Forward => self.session.navigation.go_forward(),
            C::Show(view) => {
                let here = self.session.navigation.here.clone();
                self.go(Whereabouts { view, field: None, ..here });
            }
            C::Problems => {
                self.settings.shows_problems = !self.settings.shows_problems;
                self.session.views.enter_problems();
            }
            C::CheckMod => self.show_mod_problems(String::new()),
            C::SwitchMode => self.switch_mode(),
            C::SwitchFirestorm => self.switch_firestorm(),
            C::Theme(theme) => {
                self.settings.theme = theme;
                self.apply_theme();
            }
            C::ZoomIn => self.settings.zoom = Some(zoom::stepped(self.ctx(), 1.0)),
            C::ZoomOut => self.settings.zoom = Some(zoom::stepped(self.ctx(), -1.0)),
            C::ActualSize => self.settings.zoom = None,
            C::Shortcuts => self.open(dialogs::Shortcuts),
            C::About => self.open(dialogs::About),
            C::NewAttack
            | C::NewReinforcement
            | C::New
            | C::Duplicate
            | C::DuplicateWithLinks
            | C::AddAiTrigger
            | C::ChangeId
            | C::EasierCopies
            | C::DelayActions
            | C::ToLayer
            | C::ReplaceType
            | C::Scale
            | C::RenameMany
            | C::CopySide
            | C::NewSide
            | C::Delete
            | C::Copy
            | C::Paste
            | C::SelectAll
            | C::Filter
            | C::NextTab
            | C::PreviousTab
            | C::SwitchTable => self.for_views = Some(command),
        }
        Ok(())
    }

    pub(super) fn show_mod_problems(&mut self, filter: String) {
        self.settings.shows_problems = true;
        self.session.views.show_mod_problems(filter);
        self.session.views.enter_problems();
    }

    fn fix_all(&mut self) -> Result<(), Abort> {
        let silenced = self.workspace().settings().silenced.clone();
        self.start_edit(Recipe::new(AskFirst::Always, move |editor| fix_all(editor, &silenced)))
    }

    fn switch_mode(&mut self) {
        let workspace = &mut self.session.workspace;
        let mut choice = workspace.choice();
        choice.mode = Some(workspace.analysis().scenario.mode.other());
        workspace.choose(choice);
    }

    fn switch_firestorm(&mut self) {
        let workspace = &mut self.session.workspace;
        let mut choice = workspace.choice();
        choice.firestorm = Some(!workspace.analysis().scenario.firestorm);
        workspace.choose(choice);
    }
}
