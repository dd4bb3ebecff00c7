//! The dialogs about the program rather than the mod.

use eframe::egui::Ui;
use strum::IntoEnumIterator;

use super::{BROAD, Dialog, LABEL, buttons, close_button, footer};
use crate::gui::command::Command;
use crate::gui::context::Cx;
use crate::gui::layers::Mark;
use crate::gui::requests::Request;
use crate::gui::theme::ROW;
use crate::gui::widgets;
use crate::model::game::LayerId;
use crate::workspace::TextEditor;

pub struct Shortcuts;

impl Dialog for Shortcuts {
    fn title(&self) -> String {
        "Keys and symbols".into()
    }

    fn width(&self) -> f32 {
        BROAD + 200.0
    }

    fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        let commands: Vec<_> =
            Command::all().filter(|command| command.shortcut().is_some()).collect();
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.columns(3, |columns| {
                for (ui, commands) in
                    columns.iter_mut().zip(commands.chunks(commands.len().div_ceil(2)))
                {
                    for command in commands {
                        widgets::labelled(ui, &command.shortcut_text(ui.ctx()), 112.0, |ui| {
                            widgets::aside(ui, command.label());
                        });
                    }
                }
                for mark in Mark::iter() {
                    columns[2].horizontal(|ui| {
                        widgets::cell(ui, 70.0, |ui| mark.show(ui, LayerId::Rules, "150"));
                        widgets::aside(ui, mark.meaning());
                    });
                }
                columns[2].add_space(ROW);
                for layer in LayerId::built_in() {
                    columns[2].horizontal(|ui| {
                        widgets::cell(ui, 70.0, |ui| widgets::layer_chip(ui, cx, layer));
                        widgets::aside(ui, cx.analysis.game.name(layer));
                    });
                }
            });
        });
        buttons(ui, |ui| close_button(ui, cx, "Close"));
    }
}

pub struct About;

impl Dialog for About {
    fn title(&self) -> String {
        concat!("Rulestack ", env!("CARGO_PKG_VERSION")).into()
    }

    fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        ui.label(concat!(env!("CARGO_PKG_DESCRIPTION"), "."));
        widgets::note(
            ui,
            concat!(
                "Licence: ",
                env!("CARGO_PKG_LICENSE"),
                ". Inter font: SIL OFL. Lucide icons: ISC."
            ),
        );
        widgets::note(
            ui,
            format!(
                "Settings and earlier versions are kept in {}",
                cx.workspace.store().root.display()
            ),
        );
        buttons(ui, |ui| close_button(ui, cx, "Close"));
    }
}

pub struct TextEditorChoice(pub TextEditor);

impl Dialog for TextEditorChoice {
    fn title(&self) -> String {
        "Text editor".into()
    }

    fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        let fields = [
            ("Program", &mut self.0.program, "Empty: the system's choice"),
            ("Arguments", &mut self.0.arguments, "{file}"),
        ];
        for (name, text, hint) in fields {
            widgets::labelled(ui, name, LABEL, |ui| {
                widgets::line_edit(ui, name, text, hint, f32::INFINITY)
            });
        }
        widgets::note(
            ui,
            "To land on the line, give Notepad++ \"-n{line} {file}\" and VS Code \"-g {file}:{line}\".",
        );
        if footer(ui, cx, "OK", true, |_| ()) {
            let editor = self.0.clone();
            cx.send(Request::Settings(Box::new(|settings| settings.text_editor = editor)));
            cx.send(Request::Close);
        }
    }
}
