//! The bar in which a value or a sum is typed, and the file that it goes to.

use eframe::egui::{self, Key, Ui};

use super::cells::source_text;
use crate::gui::cache::{Memo, Revision};
use crate::gui::context::{Cx, Request};
use crate::gui::theme::Colors;
use crate::gui::widgets::{self, Choice, Picker};
use crate::insight::table::{CellRange, Operation};
use crate::model::analysis::Stack;
use crate::model::game::{LayerId, Mode, ScenarioChoice};
use crate::model::wording::some_of;

const FIELD: &str = "Value or sum";
const STEPS: [f64; 8] = [0.01, 0.1, 1.0, 5.0, 10.0, 25.0, 50.0, 100.0];

/// What the bar remembers.
#[derive(Default)]
pub(super) struct EntryBar {
    /// Set for one frame, to give the field the focus.
    pub wants_editing: bool,
    chosen_layer: Option<LayerId>,
    step: Option<f64>,
    sharers: Memo<(Revision, CellRange), String>,
}

/// Where the key that ends an entry takes the cursor.
pub(super) enum Onward {
    Down,
    Right,
}

fn onward(ui: &Ui) -> Option<Onward> {
    if ui.input(|input| input.key_pressed(Key::Enter)) {
        Some(Onward::Down)
    } else if ui.input(|input| input.key_pressed(Key::Tab) && !input.modifiers.shift) {
        Some(Onward::Right)
    } else {
        None
    }
}

fn step_text(step: Option<f64>) -> String {
    step.map_or("No rounding".into(), |step| format!("Round to {step}"))
}

impl EntryBar {
    /// The chosen file while this scenario reads it, and otherwise the first.
    pub(super) fn layer(&self, cx: &Cx<'_>) -> LayerId {
        let chosen = cx
            .analysis
            .editable_layers(Stack::Rules)
            .find(|&layer| Some(layer) == self.chosen_layer);
        chosen.unwrap_or(Stack::Rules.spec().base_layer)
    }

    /// Gives the way on if a key has just ended an entry.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        cx: &Cx<'_>,
        selected: &CellRange,
    ) -> Option<Onward> {
        let mut is_made = false;
        let mut value = String::new();
        let mut remark = "Type a value, or a sum such as +10%, -50 or *1.5".to_owned();
        if let ([id], [column]) = (&selected.rows[..], &selected.columns[..])
            && let Some(object) = cx.analysis.rules().find(selected.kind, id)
        {
            let cell = column.cell(cx.analysis, object);
            remark = source_text(cx, column, &cell);
            value = Operation::literal(&cell.text);
        }
        widgets::cell(ui, 200.0, |ui| widgets::clipped(ui, selected.description(cx.analysis)));
        ui.add_enabled_ui(
            selected.columns.iter().any(|column| column.is_editable()) && !selected.rows.is_empty(),
            |ui| {
                is_made = self.field(ui, cx, selected, &value);
            },
        );
        let steps = || {
            [None]
                .into_iter()
                .chain(STEPS.map(Some))
                .map(|step| Choice::new(step, step_text(step)))
                .collect()
        };
        if let Some(step) =
            Picker::new("Rounding", step_text(self.step)).width(126.0).show(ui, steps)
        {
            self.step = step;
        }
        let rules = cx.analysis.rules();
        let names =
            || some_of(selected.sharers(cx.analysis).into_iter().map(|other| rules[other].name()));
        let sharers = self.sharers.get((cx.revision, selected.clone()), names).clone();
        let remark = |ui: &mut Ui| {
            if sharers.is_empty() {
                widgets::aside(ui, remark);
            } else {
                widgets::clipped(
                    ui,
                    egui::RichText::new(format!("Also changes {sharers}"))
                        .color(Colors::of(ui).warning),
                );
            }
        };
        widgets::spread(ui, remark, |ui| self.file_picker(ui, cx));
        if !is_made {
            return None;
        }
        let onward = onward(ui)?;
        // Tab has handed the focus to the next control, but the cells are meant.
        ui.memory_mut(|memory| memory.stop_text_input());
        Some(onward)
    }

    /// Gives whether an entry has just been made.
    fn field(&mut self, ui: &mut Ui, cx: &Cx<'_>, selected: &CellRange, value: &str) -> bool {
        let is_typing = ui
            .input(|input| input.events.iter().any(|event| matches!(event, egui::Event::Text(_))));
        let opens = |key| {
            cx.are_keys_free && ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, key))
        };
        let is_asked_for =
            std::mem::take(&mut self.wants_editing) || opens(Key::Enter) || opens(Key::F2);
        if ui.is_enabled() && (is_asked_for || (cx.are_keys_free && is_typing)) {
            widgets::type_into(ui, FIELD);
        }
        let layer = self.layer(cx);
        let mut is_made = false;
        widgets::text_field(ui, FIELD, value, 190.0, |typed| {
            let operation = Operation { text: typed.into(), step: self.step };
            let range = selected.clone();
            cx.try_change(move |editor| range.apply(editor, layer, &operation))?;
            is_made = true;
            Ok(())
        });
        is_made
    }

    fn file_picker(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        let game = cx.game();
        let choices = || {
            let multiplayer = cx.analysis.multiplayer_files();
            let mut choices = Vec::new();
            let mut others = Vec::new();
            for layer in cx.analysis.editable_layers(Stack::Rules) {
                if multiplayer.iter().all(|file| file.layer != layer) {
                    let choice = Choice::new(layer, game.name(layer))
                        .detail(cx.analysis.games_reading(layer))
                        .layer(layer);
                    if layer == LayerId::Rules || layer == LayerId::Map {
                        choices.push(choice);
                    } else {
                        others.push(choice);
                    }
                }
            }
            for file in multiplayer {
                choices.push(
                    Choice::new(file.layer, file.title)
                        .note("multiplayer only")
                        .detail(file.difference)
                        .layer(file.layer),
                );
            }
            choices.extend(others);
            choices
        };
        if let Some(layer) =
            Picker::new("File to edit", game.name(self.layer(cx))).width(150.0).show(ui, choices)
        {
            self.chosen_layer = Some(layer);
            // Otherwise an edit would seem to do nothing.
            if !cx.analysis.editable_layers(Stack::Rules).any(|read| read == layer) {
                cx.send(Request::Choose(ScenarioChoice {
                    mode: Some(Mode::Skirmish),
                    ..cx.workspace.choice()
                }));
                if layer.is_lobby() {
                    cx.run(move |workspace| {
                        workspace.choose_lobby_file(layer);
                        Ok(None)
                    });
                }
            }
        }
        ui.weak("Edits go to");
    }
}
