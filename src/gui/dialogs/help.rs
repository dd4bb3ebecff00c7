//! The dialogs about the program rather than the mod.

use eframe::egui::Ui;
use strum::IntoEnumIterator;

use super::parts::{Footer, LABEL, closing_row};
use crate::gui::command::UiCommand;
use crate::gui::context::{Cx, Dialog};
use crate::gui::theme::{BROAD_DIALOG, ROW};
use crate::gui::widgets::{self, LineMark};
use crate::model::game::{Game, LayerId};
use crate::workspace::TextEditor;

const SHORTCUT_WIDTH: f32 = 112.0;
const SYMBOL_WIDTH: f32 = 70.0;
const LICENCES: &str =
    concat!("Licence: ", env!("CARGO_PKG_LICENSE"), ". Inter font: SIL OFL. Lucide icons: ISC.");
const ARGUMENTS_HELP: &str =
    "notepad++ and code land on the line by themselves. For others, use {file} and {line}.";

/// Every shortcut, and what the grid's marks and the files' tags mean.
pub(crate) struct Shortcuts;

fn shortcut_list(ui: &mut Ui, commands: &[UiCommand]) {
    for command in commands {
        widgets::labelled(ui, &command.shortcut_text(ui.ctx()), SHORTCUT_WIDTH, |ui| {
            widgets::aside(ui, command.label());
        });
    }
}

fn legend(ui: &mut Ui, game: &Game) {
    for mark in LineMark::iter() {
        ui.horizontal(|ui| {
            widgets::cell(ui, SYMBOL_WIDTH, |ui| mark.show(ui, LayerId::Rules, "150"));
            widgets::aside(ui, mark.meaning());
        });
    }
    ui.add_space(ROW);
    for layer in LayerId::built_in() {
        ui.horizontal(|ui| {
            widgets::cell(ui, SYMBOL_WIDTH, |ui| widgets::layer_chip(ui, game, layer));
            widgets::aside(ui, game.name(layer));
        });
    }
}

impl Dialog for Shortcuts {
    fn title(&self) -> String {
        "Keys and symbols".into()
    }

    fn width(&self) -> f32 {
        BROAD_DIALOG + 200.0
    }

    fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        let commands: Vec<UiCommand> =
            UiCommand::all().filter(|command| command.shortcut().is_some()).collect();
        let (first_half, second_half) = commands.split_at(commands.len().div_ceil(2));
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.columns_const(|[left, middle, right]| {
                shortcut_list(left, first_half);
                shortcut_list(middle, second_half);
                legend(right, cx.game());
            });
        });
        closing_row(ui, cx, "Close");
    }
}

/// The version, the licences, and where our own files are.
pub(crate) struct About;

impl Dialog for About {
    fn title(&self) -> String {
        concat!("Rulestack ", env!("CARGO_PKG_VERSION")).into()
    }

    fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        ui.label(concat!(env!("CARGO_PKG_DESCRIPTION"), "."));
        widgets::note(ui, LICENCES);
        let home = cx.workspace.store().root.display();
        widgets::note(ui, format!("Settings and earlier versions are kept in {home}"));
        closing_row(ui, cx, "Close");
    }
}

/// The program that files are opened in.
pub(crate) struct TextEditorChoice {
    /// As it has been typed so far.
    pub editor: TextEditor,
}

fn text_row(ui: &mut Ui, name: &str, text: &mut String, hint: &str) {
    widgets::labelled(ui, name, LABEL, |ui| {
        widgets::line_edit(ui, name, text, hint, f32::INFINITY)
    });
}

impl Dialog for TextEditorChoice {
    fn title(&self) -> String {
        "Text editor".into()
    }

    fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        text_row(ui, "Program", &mut self.editor.program, "Empty: the system's choice");
        text_row(ui, "Arguments", &mut self.editor.arguments, "{file}");
        widgets::note(ui, ARGUMENTS_HELP);
        if Footer::new("OK").show(ui, cx) {
            let editor = self.editor.clone();
            cx.change_settings(|settings| settings.text_editor = editor);
            cx.close_dialog();
        }
    }
}
