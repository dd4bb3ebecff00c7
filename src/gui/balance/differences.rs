//! Every value that differs, and what it touches.

use std::sync::Arc;

use eframe::egui::Ui;
use lucide_icons::Icon;

use crate::gui::context::Cx;
use crate::gui::dialogs::{PathKind, PathPrompt};
use crate::gui::theme::Palette;
use crate::gui::widgets::{self, Choice, Picker};
use crate::insight::balance::{Comparison, Impact};
use crate::model::analysis::{AiName, Query, Target};
use crate::model::game::{LayerId, file_name};
use crate::model::wording::plural;
use crate::workspace::Error;

#[derive(Default)]
pub struct DifferencesPage {
    text: String,
}

fn save_button(
    ui: &mut Ui,
    cx: &Cx<'_>,
    comparison: &Arc<Comparison>,
    (label, name): (&str, &'static str),
    render: fn(&Comparison) -> Result<Vec<u8>, Error>,
) {
    if widgets::button(ui, Icon::FileOutput, label).clicked() {
        let comparison = comparison.clone();
        cx.open(PathPrompt::running(
            label.trim_end_matches('…'),
            PathKind::NewFile(name),
            move |workspace, path| {
                workspace
                    .write_report(path, render(&comparison)?)
                    .map(|()| Some(format!("Wrote {}", path.display())))
            },
        ));
    }
}

/// Gives the unit that was picked.
fn units(ui: &mut Ui, impact: &Impact, row: usize) -> Option<Arc<str>> {
    let first = impact.units.values().next()?;
    let text = if impact.units.len() > 1 {
        format!("{first} +{}", impact.units.len() - 1)
    } else {
        first.clone()
    };
    let choices = || {
        impact.units.iter().map(|(id, name)| Choice::new(id.clone(), name).note(&**id)).collect()
    };
    Picker::new(&format!("Units of row {}", row + 1), text)
        .width(ui.available_width())
        .show(ui, choices)
}

fn teams(ui: &mut Ui, cx: &Cx<'_>, impact: &Impact, row: usize) {
    let name = |team: &AiName| {
        cx.ai().teams.get(&team.id).map_or(team.id.to_string(), |team| team.head.name.to_string())
    };
    let choices =
        || impact.teams.iter().map(|team| Choice::new(team.clone(), name(team))).collect();
    if !impact.teams.is_empty() {
        let picked =
            Picker::new(&format!("Teams of row {}", row + 1), plural(impact.teams.len(), "team"))
                .width(96.0)
                .show(ui, choices);
        if let Some(team) = picked {
            cx.go(Target::Ai(team, None));
        }
    }
}

/// A value of the global files does not hold on a map that sets it too.
fn overriding_maps(ui: &mut Ui, cx: &Cx<'_>, section: &str) {
    let maps = cx
        .index
        .into_iter()
        .flat_map(|index| index.map_facts())
        .filter(|map| map.overrides.iter().any(|name| name == section));
    let names: Vec<_> = maps.map(|map| file_name(&map.path)).collect();
    if !names.is_empty() {
        let chip =
            widgets::chip(ui, &plural(names.len(), "map"), Palette::of(ui).layer(LayerId::Map));
        chip.on_hover_ui(|ui| {
            ui.label("These maps have the section too, and win where they set the key:");
            widgets::some_lines(ui, &names, 12);
        });
    }
}

impl DifferencesPage {
    /// Gives the unit that the user wants to see.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        cx: &Cx<'_>,
        comparison: &Arc<Comparison>,
    ) -> Option<Arc<str>> {
        let mut opened = None;
        widgets::page(ui, |ui| {
            ui.horizontal(|ui| {
                widgets::filter_box(ui, "Section or key", &mut self.text, 220.0, cx.wants_filter());
                save_button(
                    ui,
                    cx,
                    comparison,
                    ("Save patch notes…", "patch-notes.md"),
                    |comparison| Ok(comparison.to_markdown().into()),
                );
                save_button(
                    ui,
                    cx,
                    comparison,
                    ("Save as CSV…", "differences.csv"),
                    |comparison| comparison.to_csv().map_err(|error| Error(error.to_string())),
                );
                ui.weak(plural(comparison.differences.len(), "difference"));
            });
            if comparison.differences.is_empty() {
                return widgets::empty_state(
                    ui,
                    Icon::Scale,
                    "The rules are the same in both. In Layers, \"Change for multiplayer only\" sets a key for skirmish alone.",
                );
            }
            let query = Query::new(&self.text);
            let rows: Vec<_> = comparison
                .differences
                .iter()
                .filter(|difference| query.matches(&[&difference.section, &difference.key]))
                .collect();
            let [left, right] = &comparison.labels;
            let share = |part: f32| (ui.available_width() * part).min(220.0);
            let columns = [
                ("Section", share(0.16)),
                ("Key", share(0.17)),
                (&**left, 0.0),
                (&**right, 0.0),
                ("Units", share(0.14)),
                ("Teams", 98.0),
            ];
            widgets::simple_table(
                ui,
                "differences",
                &columns,
                rows.len(),
                |ui, row, column| match (column, rows[row]) {
                    (0, difference) => {
                        widgets::clipped(ui, &*difference.section);
                        overriding_maps(ui, cx, &difference.section);
                    }
                    (1, difference) => {
                        cx.link(ui, &difference.key, || {
                            Target::rules(&difference.section, Some(&difference.key))
                        });
                        if difference.is_implied {
                            widgets::chip(ui, "side effect", Palette::of(ui).warning)
                                .on_hover_text("No line sets this. It follows from what a later file leaves out.");
                        }
                    }
                    (2 | 3, difference) => widgets::clipped(
                        ui,
                        difference.values[column - 2].as_deref().unwrap_or("not set"),
                    ),
                    (4, difference) => {
                        opened = units(ui, comparison.impact(difference), row).or(opened.take());
                    }
                    (_, difference) => teams(ui, cx, comparison.impact(difference), row),
                },
            );
        });
        opened
    }
}
