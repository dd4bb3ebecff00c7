//! Everything that a menu, a shortcut or the palette can do. One table supplies all three.

use eframe::egui::{self, Key, KeyboardShortcut, Modifiers};

use super::context::Cx;
use super::navigation::View;
use super::requests::Request;
use crate::engine::AiKind;
use crate::format::ini::value;
use crate::model::game::LayerId;
use crate::workspace::Theme;

#[derive(Clone, Copy, Debug, PartialEq)]
#[rustfmt::skip]
pub enum Command {
    Open, OpenSample, OpenMap, Save, ShowUnsaved, SaveElsewhere, TextEditor, Quit,
    Undo, Redo, NewAttack, New, Duplicate, DuplicateWithLinks, AddTrigger, ChangeId, EasierCopies, ToLayer, Delete, Copy, Paste, SelectAll,
    FixAll, Search, Filter, Back, Forward, Show(View), NextTab, PreviousTab, SwitchTable, Problems, SwitchMode, SwitchFirestorm, Theme(Theme),
    ZoomIn, ZoomOut, ActualSize, Shortcuts, About,
}

use Command as C;

/// Each menu's groups of commands.
pub fn menus() -> [(&'static str, Vec<Vec<Command>>); 5] {
    let themes = [Theme::System, Theme::Light, Theme::Dark].map(C::Theme).into();
    [
        (
            "File",
            vec![
                vec![C::Open, C::OpenSample, C::OpenMap],
                vec![C::Save, C::ShowUnsaved, C::SaveElsewhere],
                vec![C::TextEditor, C::Quit],
            ],
        ),
        (
            "Edit",
            vec![
                vec![C::Undo, C::Redo],
                vec![
                    C::NewAttack,
                    C::New,
                    C::Duplicate,
                    C::DuplicateWithLinks,
                    C::AddTrigger,
                    C::EasierCopies,
                ],
                vec![C::ChangeId, C::ToLayer, C::Delete],
                vec![C::Copy, C::Paste, C::SelectAll, C::FixAll],
            ],
        ),
        (
            "View",
            vec![
                vec![C::Search, C::Filter, C::Back, C::Forward],
                vec![C::NextTab, C::PreviousTab, C::SwitchTable],
                vec![C::Problems, C::SwitchMode, C::SwitchFirestorm],
                vec![C::ZoomIn, C::ZoomOut, C::ActualSize],
                themes,
            ],
        ),
        ("Go", vec![View::ALL.map(C::Show).into()]),
        ("Help", vec![vec![C::Shortcuts, C::About]]),
    ]
}

impl Command {
    pub fn all() -> impl Iterator<Item = Command> {
        menus().into_iter().flat_map(|(_, groups)| groups).flatten()
    }

    fn entry(self) -> (&'static str, Option<(Modifiers, Key)>) {
        let plain = |key| Some((Modifiers::NONE, key));
        let alt = |key| Some((Modifiers::ALT, key));
        let ctrl = |key| Some((Modifiers::COMMAND, key));
        let ctrl_shift = |key| Some((Modifiers::COMMAND | Modifiers::SHIFT, key));
        match self {
            C::Open => ("Open a game…", ctrl(Key::O)),
            C::OpenSample => ("Open the sample mod", None),
            C::OpenMap => ("Open a map…", ctrl_shift(Key::O)),
            C::Save => ("Save", ctrl(Key::S)),
            C::ShowUnsaved => ("Show unsaved changes", ctrl(Key::U)),
            C::SaveElsewhere => ("Save elsewhere…", ctrl_shift(Key::S)),
            C::TextEditor => ("Text editor…", None),
            C::Quit => ("Quit", ctrl(Key::Q)),
            C::Undo => ("Undo", ctrl(Key::Z)),
            C::Redo => ("Redo", ctrl(Key::Y)),
            C::NewAttack => ("New attack…", ctrl_shift(Key::N)),
            C::New => ("New", ctrl(Key::N)),
            C::Duplicate => ("Duplicate", ctrl(Key::D)),
            C::DuplicateWithLinks => ("Duplicate with its parts", ctrl_shift(Key::D)),
            C::AddTrigger => ("Add a trigger for this team", None),
            C::ChangeId => ("Change ID…", plain(Key::F2)),
            C::EasierCopies => ("Make Easy and Normal copies…", None),
            C::ToLayer => ("Move or copy to another file…", None),
            C::Delete => ("Delete…", plain(Key::Delete)),
            C::Copy => ("Copy as INI text", ctrl(Key::C)),
            C::Paste => ("Paste INI text…", ctrl(Key::V)),
            C::SelectAll => ("Select all in the list", ctrl(Key::A)),
            C::FixAll => ("Fix all that is safe…", None),
            C::Search => ("Search everything…", ctrl(Key::P)),
            C::Filter => ("Filter the list", ctrl(Key::F)),
            C::Back => ("Back", alt(Key::ArrowLeft)),
            C::Forward => ("Forward", alt(Key::ArrowRight)),
            C::Show(view) => {
                let digits = [
                    Key::Num1,
                    Key::Num2,
                    Key::Num3,
                    Key::Num4,
                    Key::Num5,
                    Key::Num6,
                    Key::Num7,
                    Key::Num8,
                    Key::Num9,
                ];
                let digit = View::ALL
                    .iter()
                    .zip(digits)
                    .find(|(other, _)| **other == view)
                    .map_or(Key::E, |(_, digit)| digit);
                (view.label().0, ctrl(digit))
            }
            C::NextTab => ("Next tab", ctrl(Key::PageDown)),
            C::PreviousTab => ("Previous tab", ctrl(Key::PageUp)),
            C::SwitchTable => ("List or table", ctrl(Key::T)),
            C::Problems => ("Problems", ctrl(Key::J)),
            C::SwitchMode => ("Campaign or skirmish", ctrl(Key::M)),
            C::SwitchFirestorm => ("Firestorm on or off", ctrl_shift(Key::M)),
            C::Theme(Theme::System) => ("System theme", None),
            C::Theme(Theme::Light) => ("Light theme", None),
            C::Theme(Theme::Dark) => ("Dark theme", None),
            C::ZoomIn => ("Zoom in", ctrl(Key::Plus)),
            C::ZoomOut => ("Zoom out", ctrl(Key::Minus)),
            C::ActualSize => ("Actual size", ctrl(Key::Num0)),
            C::Shortcuts => ("Keys and symbols", plain(Key::F1)),
            C::About => ("About Rulestack", None),
        }
    }

    pub fn label(self) -> &'static str {
        self.entry().0
    }

    pub fn shortcut(self) -> Option<KeyboardShortcut> {
        self.entry().1.map(|(modifiers, key)| KeyboardShortcut::new(modifiers, key))
    }

    /// With the keys that other programs use for it.
    pub fn shortcuts(self) -> impl Iterator<Item = KeyboardShortcut> {
        let other = match self {
            C::Redo => Some(KeyboardShortcut::new(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z)),
            C::ZoomIn => Some(KeyboardShortcut::new(Modifiers::COMMAND, Key::Equals)),
            _ => None,
        };
        self.shortcut().into_iter().chain(other)
    }

    pub fn shortcut_text(self, ctx: &egui::Context) -> String {
        self.shortcut().map(|shortcut| ctx.format_shortcut(&shortcut)).unwrap_or_default()
    }

    /// These keys belong to a text field while one has the focus.
    pub fn yields_to_text(self) -> bool {
        matches!(self, C::Delete | C::Copy | C::Paste | C::SelectAll)
    }

    pub fn is_enabled(self, cx: &Cx<'_>) -> bool {
        let object = || cx.place.shown_object().filter(|object| object.find(cx.ai()).is_some());
        let game = &cx.analysis.game;
        match self {
            C::Save | C::ShowUnsaved | C::SaveElsewhere => cx.is_dirty,
            C::Undo => cx.workspace.undo_label().is_some(),
            C::Redo => cx.workspace.redo_label().is_some(),
            C::Back | C::Forward => cx.navigation.can_step(self == C::Forward),
            C::NextTab | C::PreviousTab => {
                matches!(cx.place.view, View::Preview | View::Balance | View::Export)
            }
            C::New | C::SelectAll | C::SwitchTable => matches!(cx.place.view, View::Objects(_)),
            C::Duplicate | C::ChangeId | C::Delete | C::Copy => object().is_some(),
            C::ToLayer => object().is_some() && cx.ai_layers().len() > 1,
            C::DuplicateWithLinks => object().is_some_and(|object| !object.kind.has_slots()),
            C::AddTrigger => object().is_some_and(|object| object.kind == AiKind::Team),
            C::EasierCopies => object().is_some_and(|object| object.kind == AiKind::AiTrigger),
            C::NewAttack => game.layer(LayerId::Rules).is_some(),
            C::SwitchFirestorm => {
                game.has_firestorm()
                    && game.firestorm_set_by_map(cx.analysis.scenario.mode).is_none()
            }
            _ => true,
        }
    }

    pub fn menu_item(self, ui: &mut egui::Ui, cx: &Cx<'_>) {
        let step = match self {
            C::Undo => cx.workspace.undo_label(),
            C::Redo => cx.workspace.redo_label(),
            _ => None,
        };
        let label = step.map_or(self.label().into(), |step| {
            format!("{}: {}", self.label(), value::cut(step, 48))
        });
        let is_chosen = self == C::Theme(cx.settings.theme);
        let mark = if is_chosen {
            char::from(lucide_icons::Icon::Check).into()
        } else {
            self.shortcut_text(ui.ctx())
        };
        let item = egui::Button::new(&label).shortcut_text(mark);
        if ui.add_enabled(self.is_enabled(cx), item).accessible_name(label).clicked() {
            cx.send(Request::Command(self));
            ui.close();
        }
    }

    /// Any button, made to run this command and to name its shortcut.
    pub fn button(
        self,
        ui: &mut egui::Ui,
        cx: &Cx<'_>,
        button: egui::Button<'_>,
    ) -> egui::Response {
        let response = ui.add_enabled(self.is_enabled(cx), button).accessible_name(self.label());
        if response.clicked() {
            cx.send(Request::Command(self));
        }
        response.on_hover_ui(|ui| {
            _ = ui.label(format!("{}   {}", self.label(), self.shortcut_text(ui.ctx())));
        })
    }

    pub fn icon_button(self, ui: &mut egui::Ui, cx: &Cx<'_>, icon: lucide_icons::Icon) {
        self.button(ui, cx, super::widgets::bare_icon(icon));
    }
}
