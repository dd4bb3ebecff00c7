//! The whole mod at a glance: what was found, what differs in multiplayer, what is wrong, and
//! what to do next.

use std::cmp::Reverse;
use std::sync::Arc;

use eframe::egui::{self, Ui};
use lucide_icons::Icon;

use crate::engine::{AiKind, Kind};
use crate::gui::cache::{Job, Revision};
use crate::gui::command::UiCommand;
use crate::gui::context::{Cx, Request};
use crate::gui::mod_problems_job::ModProblems;
use crate::gui::navigation::View;
use crate::gui::theme::{ROW, TIGHT};
use crate::gui::{controls, widgets};
use crate::insight::check::{Problem, Severity};
use crate::insight::overview::{ChangedSection, changed_in_multiplayer};
use crate::model::analysis::Target;
use crate::model::game::{Layer, LayerSet, Mode, file_name};
use crate::model::wording::plural;
use crate::sync::Task;

const LABEL: f32 = 76.0;
const MOST_PROBLEMS: usize = 5;
const MOST_DIFFERENCES: usize = 5;
const MOST_WIDTH: f32 = 1180.0;

/// The Overview.
#[derive(Default)]
pub(super) struct OverviewView {
    differences: Job<Revision, Vec<ChangedSection>>,
}

impl OverviewView {
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        widgets::scrolling_page(ui, "overview", |ui| {
            ui.set_max_width(ui.available_width().min(MOST_WIDTH));
            widgets::title(ui, &file_name(cx.workspace.root()));
            widgets::aside(ui, cx.workspace.root().display().to_string());
            ui.columns_const(|[left, right]| {
                section(left, "What was found", |ui| found(ui, cx));
                section(left, "What differs in multiplayer", |ui| self.multiplayer(ui, cx));
                section(right, "Problems of the whole mod", |ui| problems(ui, cx));
                section(right, "What to do next", |ui| next_steps(ui, cx));
            });
        });
    }

    fn multiplayer(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        let latest = self.differences.latest(cx.workers, cx.revision, || {
            let analysis = cx.analysis.clone();
            move |_: &Task| changed_in_multiplayer(&analysis)
        });
        let Some(sections) = latest.value else { return };
        if sections.is_empty() {
            widgets::note(ui, "A skirmish has the same rules as the campaign.");
            return;
        }
        for section in sections.iter().take(MOST_DIFFERENCES) {
            ui.horizontal(|ui| {
                widgets::cell(ui, 160.0, |ui| {
                    cx.link(ui, &section.name, || Target::rules(&section.id, None));
                });
                widgets::aside(ui, section.changes.join(", "));
            });
        }
        let count = sections.iter().map(|section| section.changes.len()).sum::<usize>();
        view_link(
            ui,
            cx,
            &format!("{} in {}", plural(count, "value"), plural(sections.len(), "section")),
            View::Balance,
        );
    }
}

fn section(ui: &mut Ui, heading: &str, contents: impl FnOnce(&mut Ui)) {
    ui.vertical(|ui| {
        widgets::subheading(ui, heading);
        widgets::card(ui, |ui| {
            ui.spacing_mut().item_spacing.y = TIGHT;
            contents(ui);
        });
    });
}

fn view_link(ui: &mut Ui, cx: &Cx<'_>, text: &str, view: View) {
    if ui.link(text).clicked() {
        cx.send_command(UiCommand::Show(view));
    }
}

/// "RULES.INI and FIRESTRM.INI (in an archive)"
fn files_text(cx: &Cx<'_>, layers: LayerSet) -> String {
    let provider = |layer: &Layer| Some(cx.workspace.location(layer.id)?.copies.first()?.provider);
    let files: Vec<&Arc<Layer>> = cx.game().layers(layers & LayerSet::GLOBAL).collect();
    let mut parts = Vec::new();
    for alike in files.chunk_by(|a, b| provider(a) == provider(b)) {
        let names: Vec<&str> = alike.iter().map(|layer| &*layer.name).collect();
        let origin = provider(alike[0]).map_or("unsaved".into(), |provider| provider.to_string());
        parts.push(format!("{} ({origin})", names.join(", ")));
    }
    if parts.is_empty() { "no file".into() } else { parts.join(", ") }
}

fn found(ui: &mut Ui, cx: &Cx<'_>) {
    let rules = cx.analysis.rules();
    let row = |ui: &mut Ui, label: &str, count: String, view: View, detail: String| {
        widgets::labelled(ui, label, LABEL, |ui| {
            view_link(ui, cx, &count, view);
            widgets::aside(ui, detail);
        });
    };
    let types = format!(
        "{}, {}",
        plural(rules.of_kinds(&Kind::UNITS).count(), "unit"),
        plural(rules.of_kind(Kind::Building).len(), "building")
    );
    row(ui, "Rules", types, View::Sheet, files_text(cx, LayerSet::RULES));
    row(
        ui,
        "AI",
        plural(cx.ai().count(AiKind::Team), "team"),
        View::Objects(AiKind::Team),
        files_text(cx, LayerSet::AI),
    );
    row(
        ui,
        "Art",
        plural(rules.of_kind(Kind::Animation).len(), "animation"),
        View::Files,
        files_text(cx, LayerSet::ART),
    );
    if let Some(index) = cx.index {
        let missions = index.map_facts().filter(|map| map.mode == Mode::Campaign).count();
        row(
            ui,
            "Maps",
            plural(index.maps().count(), "map"),
            View::Maps,
            format!("of which {}", plural(missions, "mission")),
        );
    }
    if let Some(lobby) = &cx.game().lobby {
        row(
            ui,
            "Lobby",
            plural(lobby.options.len(), "option"),
            View::Files,
            "that the CnCNet client merges into the map".into(),
        );
    }
    let release = cx.analysis.engine().release;
    widgets::labelled(ui, "Engine", LABEL, |ui| {
        ui.label(format!("OpenTS {release}"));
        widgets::aside(ui, release.summary());
    });
}

fn problems(ui: &mut Ui, cx: &Cx<'_>) {
    let ModProblems { index, progress, .. } = cx.mod_problems();
    let Some(index) = index else {
        return widgets::progress(ui, "Checking every scenario and map", progress);
    };
    let grave = index
        .all
        .chunk_by(|a, b| a.check.code == b.check.code && a.severity == b.severity)
        .filter(|alike| alike[0].severity != Severity::Hint);
    let mut kinds: Vec<&[Problem]> = grave.collect();
    // What is wrong in the scenario at hand touches every match.
    kinds.sort_by_key(|alike| {
        (alike[0].severity, alike[0].occasion.is_some(), Reverse(alike.len()))
    });
    for alike in kinds.iter().take(MOST_PROBLEMS) {
        let first = &alike[0];
        ui.horizontal(|ui| {
            widgets::severity_mark(ui, first.severity);
            if ui.link(first.check.title).on_hover_text(first.check.explanation).clicked() {
                cx.send(Request::ShowModProblems(first.check.code.into()));
            }
            widgets::aside(ui, alike.len().to_string());
        });
        widgets::aside(ui, first.summary());
    }
    let counts = [Severity::Error, Severity::Warning, Severity::Hint]
        .map(|severity| plural(index.count(severity), &severity.to_string()));
    if ui.link(counts.join(", ")).accessible_name("All problems of the mod").clicked() {
        cx.send(Request::ShowModProblems(String::new()));
    }
    if let Some(note) = &index.baseline_note {
        widgets::aside(ui, note);
    }
}

fn next_steps(ui: &mut Ui, cx: &Cx<'_>) {
    let steps = [
        (Icon::Search, "Find a unit, a team or a key", UiCommand::Search),
        (Icon::Sheet, "Change many values at once", UiCommand::Show(View::Sheet)),
        (Icon::Dices, "See what is wrong with the AI", UiCommand::Show(View::Preview)),
        (Icon::Swords, "Give the AI a new attack", UiCommand::NewAttack),
        (Icon::Map, "Open a map or a mission", UiCommand::Show(View::Maps)),
    ];
    for (icon, text, command) in steps {
        let button = egui::Button::new(widgets::with_icon(icon, text))
            .shortcut_text(command.shortcut_text(ui.ctx()))
            .frame(false)
            .min_size(egui::vec2(ui.available_width(), ROW));
        if ui.add_enabled(controls::is_enabled(cx, command), button).accessible_name(text).clicked()
        {
            cx.send_command(command);
        }
    }
}
