//! Every value that differs, and what it touches.

use std::sync::Arc;

use eframe::egui::Ui;
use lucide_icons::Icon;
use strum::{EnumIter, IntoEnumIterator};

use crate::gui::context::Cx;
use crate::gui::dialogs::{PathKind, PathPrompt};
use crate::gui::theme::{Colors, Series};
use crate::gui::widgets::{self, Choice, ColumnHead, Picker};
use crate::insight::compare::{Comparison, Delta, Impact, Subject, What};
use crate::insight::maps::maps_overriding;
use crate::model::ai::Ai;
use crate::model::analysis::{AiName, Query, Target};
use crate::model::analysis::{ObjectName, Stack};
use crate::model::game::{LayerId, file_name};
use crate::model::wording::plural;
use crate::workspace;

const MOST_MAPS: usize = 12;
const SIDE_EFFECT_HELP: &str = "No line sets this. It follows from what a later file leaves out.";

/// The Differences tab.
#[derive(Default)]
pub(super) struct DifferencesPage {
    filter: String,
}

impl DifferencesPage {
    /// Gives the ID of a unit that the user wants to see.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        cx: &Cx<'_>,
        comparison: &Arc<Comparison>,
    ) -> Option<Arc<str>> {
        ui.horizontal(|ui| {
            widgets::filter_box(ui, "Name, ID or key", &mut self.filter, 220.0, cx.filter_focus());
            save_button(ui, cx, comparison, ReportFormat::PatchNotes);
            save_button(ui, cx, comparison, ReportFormat::Csv);
            ui.weak(plural(comparison.deltas.len(), "difference"));
        });
        if comparison.deltas.is_empty() {
            let [left, right] = &comparison.labels;
            let text = format!("{left} and {right}: no difference here.\n{}", comparison.scope());
            widgets::empty_state(ui, Icon::Scale, &text);
            return None;
        }
        widgets::help(ui, &comparison.scope());

        let query = Query::new(&self.filter);
        let mut rows = Vec::new();
        for delta in &comparison.deltas {
            let key = delta.key_change().map_or("", |change| &change.key);
            if query.matches(&[&delta.subject.id, &delta.subject.name, key]) {
                rows.push(DifferenceRow { number: rows.len() + 1, delta });
            }
        }
        difference_table(ui, cx, comparison, &rows)
    }
}

/// A form in which the differences can be saved.
#[derive(Clone, Copy)]
enum ReportFormat {
    PatchNotes,
    Csv,
}

impl ReportFormat {
    fn button_text(self) -> &'static str {
        match self {
            ReportFormat::PatchNotes => "Save patch notes…",
            ReportFormat::Csv => "Save as CSV…",
        }
    }

    fn file_name(self) -> &'static str {
        match self {
            ReportFormat::PatchNotes => "patch-notes.md",
            ReportFormat::Csv => "differences.csv",
        }
    }

    fn render(self, comparison: &Comparison) -> workspace::Result<Vec<u8>> {
        match self {
            ReportFormat::PatchNotes => Ok(comparison.to_markdown().into()),
            ReportFormat::Csv => {
                comparison.to_csv().map_err(|error| workspace::Error(error.to_string()))
            }
        }
    }
}

fn save_button(ui: &mut Ui, cx: &Cx<'_>, comparison: &Arc<Comparison>, format: ReportFormat) {
    if !widgets::button(ui, Icon::FileOutput, format.button_text()).clicked() {
        return;
    }
    let comparison = comparison.clone();
    let title = format.button_text().trim_end_matches('…');
    let kind = PathKind::NewFile(format.file_name());
    cx.open(PathPrompt::running(title, kind, move |workspace, path| {
        workspace.write_report(path, format.render(&comparison)?)?;
        Ok(Some(format!("Wrote {}", path.display())))
    }));
}

/// A difference that passes the filter.
struct DifferenceRow<'a> {
    /// From 1. It tells the row's dropdowns from those of the others.
    number: usize,
    delta: &'a Delta,
}

/// The columns of the table.
#[derive(Clone, Copy, EnumIter)]
enum DifferenceColumn {
    Section,
    Key,
    FirstValue,
    SecondValue,
    Units,
    Teams,
}

/// Gives the ID of the unit that was picked.
fn difference_table(
    ui: &mut Ui,
    cx: &Cx<'_>,
    comparison: &Comparison,
    rows: &[DifferenceRow<'_>],
) -> Option<Arc<str>> {
    let room = ui.available_width();
    let share = |part: f32| (room * part).min(300.0);
    let [first_label, second_label] = &comparison.labels;
    let head = |column| match column {
        DifferenceColumn::Section => ColumnHead::fixed("What", share(0.22)),
        DifferenceColumn::Key => ColumnHead::fixed("Key", share(0.17)),
        DifferenceColumn::FirstValue => ColumnHead::shared(first_label),
        DifferenceColumn::SecondValue => ColumnHead::shared(second_label),
        DifferenceColumn::Units => ColumnHead::fixed("Units", share(0.14)),
        DifferenceColumn::Teams => ColumnHead::fixed("Teams", 98.0),
    };

    let mut picked_unit = None;
    let cell = |ui: &mut Ui, row: &DifferenceRow<'_>, column| {
        let DifferenceRow { number, delta } = *row;
        match (column, comparison.impact(delta)) {
            (DifferenceColumn::Section, _) => subject_cell(ui, cx, &delta.subject),
            (DifferenceColumn::Key, _) => key_cell(ui, cx, delta),
            (DifferenceColumn::FirstValue, _) => value_cell(ui, delta, Series::First),
            (DifferenceColumn::SecondValue, _) => value_cell(ui, delta, Series::Second),
            (DifferenceColumn::Units, Some(impact)) => {
                if let Some(unit) = unit_picker(ui, impact, number) {
                    picked_unit = Some(unit);
                }
            }
            (DifferenceColumn::Teams, Some(impact)) => team_picker(ui, cx, impact, number),
            (DifferenceColumn::Units | DifferenceColumn::Teams, None) => {}
        }
    };
    widgets::simple_table(ui, "differences", DifferenceColumn::iter(), head, rows, cell);
    picked_unit
}

fn subject_cell(ui: &mut Ui, cx: &Cx<'_>, subject: &Subject) {
    let name = |ui: &mut Ui| {
        let rules = cx.analysis.rules();
        if let Some(object) = subject.type_kind().and_then(|kind| rules.find(kind, &subject.id)) {
            widgets::type_face(ui, rules, object);
        }
        widgets::clipped(ui, &subject.name);
        if subject.name != *subject.id {
            widgets::id(ui, &subject.id);
        }
    };
    widgets::spread(ui, name, |ui| overriding_maps(ui, cx, &subject.id));
}

/// A value of the global files does not hold on a map that sets it too, so such maps are named.
fn overriding_maps(ui: &mut Ui, cx: &Cx<'_>, section: &str) {
    let Some(index) = cx.index else { return };
    let names: Vec<String> =
        maps_overriding(index, section).map(|map| file_name(&map.path)).collect();
    if names.is_empty() {
        return;
    }
    let color = Colors::of(ui).layer(LayerId::Map);
    widgets::chip(ui, &plural(names.len(), "map"), color).on_hover_ui(|ui| {
        ui.label("These maps have the section too, and win where they set the key:");
        widgets::some_lines(ui, &names, MOST_MAPS);
    });
}

fn target_of(cx: &Cx<'_>, subject: &Subject, key: Option<&str>) -> Target {
    let Some(kind) = subject.kind else { return Target::rules(&subject.id, key) };
    if let (Some(kind), Some(key)) = (subject.type_kind(), key) {
        if cx.analysis.engine().key(kind, key).is_none()
            && let Some(section) = cx.analysis.art_section_of(&subject.id, key)
        {
            return Target::section(Stack::Art, &section, Some(key));
        }
        return Target::rules(&subject.id, Some(key));
    }
    Target::of(&ObjectName { kind, id: subject.id.clone() })
}

fn key_cell(ui: &mut Ui, cx: &Cx<'_>, delta: &Delta) {
    let subject = &delta.subject;
    let Some(change) = delta.key_change() else {
        cx.link(ui, subject.kind_label(), || target_of(cx, subject, None));
        return;
    };
    cx.link(ui, &change.key, || target_of(cx, subject, Some(&change.key)));
    if change.is_implied {
        widgets::chip(ui, "side effect", Colors::of(ui).warning).on_hover_text(SIDE_EFFECT_HELP);
    }
}

fn value_cell(ui: &mut Ui, delta: &Delta, side: Series) {
    let colors = Colors::of(ui);
    match (&delta.what, side) {
        (What::Changed(change), _) => match side.of(&change.values) {
            Some(value) => widgets::clipped(ui, value),
            None => widgets::aside(ui, "not set"),
        },
        (What::Added, Series::Second) => {
            widgets::chip(ui, "added", colors.good);
        }
        (What::Removed, Series::Second) => {
            widgets::chip(ui, "removed", colors.error);
        }
        (What::Added | What::Removed, Series::First) => {}
    }
}

fn unit_picker(ui: &mut Ui, impact: &Impact, row_number: usize) -> Option<Arc<str>> {
    let first = impact.units.values().next()?;
    let text = match impact.units.len() - 1 {
        0 => first.clone(),
        others => format!("{first} +{others}"),
    };
    let choices = || {
        impact.units.iter().map(|(id, name)| Choice::new(id.clone(), name).note(&**id)).collect()
    };
    let name = format!("Units of row {row_number}");
    Picker::new(&name, text).width(ui.available_width()).show(ui, choices)
}

/// A team that only the other scenario has goes by its ID.
fn team_choice(ai: &Ai, team: &AiName) -> Choice<AiName> {
    let name = ai.teams.get(&team.id).map_or(&team.id, |found| &found.head.name);
    Choice::new(team.clone(), &**name)
}

fn team_picker(ui: &mut Ui, cx: &Cx<'_>, impact: &Impact, row_number: usize) {
    if impact.teams.is_empty() {
        return;
    }
    let name = format!("Teams of row {row_number}");
    let picker = Picker::new(&name, plural(impact.teams.len(), "team")).width(96.0);
    let choices = || impact.teams.iter().map(|team| team_choice(cx.ai(), team)).collect();
    if let Some(team) = picker.show(ui, choices) {
        cx.go(Target::Ai(team, None));
    }
}
