//! The Layers view: a list of sections, a grid of one column per file, and the selected key in detail.

mod control;
mod grid;
mod inspector;
mod mark;
mod widths;

use std::sync::Arc;

use eframe::egui::Ui;
use lucide_icons::Icon;
pub use mark::Mark;
use rustc_hash::{FxHashMap, FxHashSet};

use super::cache::{Memo, Revision};
use super::context::Cx;
use super::problems;
use super::requests::Request;
use super::theme::{Palette, ROW, TIGHT, WIDE};
use super::widgets::{self, Choice, ListRow, Picker};
use crate::analysis::{AiName, KeyTrace, OutlineEntry, OutlineFilter, Query, Role, SectionTrace, Stack, Target};
use crate::game::{LayerId, LayerSet, Mode};

const FILTER: &str = "Filter sections and keys";

enum Row {
    Group { heading: &'static str, count: usize, is_open: bool },
    Section(usize),
}

/// One section, ready to draw.
struct Sheet {
    trace: SectionTrace,
    title: Option<Arc<str>>,
    /// Positions in the trace's rows that pass the filter.
    shown: Vec<usize>,
    /// The other mode's value, for the keys where it differs.
    other_mode: FxHashMap<Arc<str>, Option<String>>,
    /// The files that have the section.
    written_in: LayerSet,
    users: Vec<(Arc<str>, &'static str)>,
}

/// The section, its selected key, and whether defaults are shown.
type Subject = (Stack, Arc<str>, Option<Arc<str>>, bool);

#[derive(Default)]
pub struct LayersView {
    filter: OutlineFilter,
    shows_defaults: bool,
    open_groups: FxHashSet<&'static str>,
    passing: Memo<(Revision, OutlineFilter), Vec<usize>>,
    rows: Memo<(Revision, OutlineFilter, FxHashSet<&'static str>), Vec<Row>>,
    sheet: Memo<(Revision, OutlineFilter, Subject), Sheet>,
}

fn target(entry: &OutlineEntry) -> Target {
    Target::Section { stack: entry.stack, name: entry.name.clone(), key: None }
}

impl Sheet {
    fn new(cx: &Cx<'_>, stack: Stack, name: &Arc<str>, filter: &OutlineFilter, shows_defaults: bool) -> Sheet {
        let (analysis, rules) = (cx.analysis, cx.analysis.rules());
        let mut trace = analysis.trace(stack, name, shows_defaults);
        let other_side = usize::from(analysis.scenario.mode == Mode::Campaign);
        let differences = analysis
            .mode_differences()
            .iter()
            .filter(|difference| stack == Stack::Rules && difference.section == *name);
        let other_mode: FxHashMap<_, _> =
            differences.map(|difference| (difference.key.clone(), difference.values[other_side].clone())).collect();
        // A key that no file writes still gets a row if it is selected, or is reset in the other mode.
        let is_wanted = |key: &Arc<str>| {
            (cx.place.key.as_ref() == Some(key) || other_mode.contains_key(key)) && trace.row(key).is_none()
        };
        if other_mode.keys().chain(&cx.place.key).any(is_wanted) {
            let more: Vec<_> =
                analysis.trace(stack, name, true).rows.into_iter().filter(|row| is_wanted(&row.key)).collect();
            trace.rows.extend(more);
        }
        let title = analysis
            .outline()
            .entries
            .iter()
            .find(|entry| entry.stack == stack && entry.name == *name)
            .and_then(|entry| entry.title.clone());
        let (query, names) = (Query::new(&filter.text), [&**name, title.as_deref().unwrap_or_default()]);
        let keeps = |row: &KeyTrace| {
            cx.place.key.as_ref() == Some(&row.key)
                || filter.keeps_row(&query, names, row, other_mode.contains_key(&row.key))
        };
        let mut shown: Vec<_> = (0..trace.rows.len()).filter(|&position| keeps(&trace.rows[position])).collect();
        if shown.is_empty() {
            shown.extend(0..trace.rows.len());
        }
        let readers = rules.readers(name).into_iter().filter(|_| stack == Stack::Rules);
        let users = readers
            .flat_map(|object| rules.users(object))
            .map(|(user, setting)| (user.id.clone(), setting.key.name))
            .collect();
        let written_in = trace.rows.iter().flat_map(|row| &row.assignments).map(|line| line.loc.layer).collect();
        Sheet { trace, title, shown, other_mode, written_in, users }
    }
}

impl LayersView {
    pub fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        let Some((stack, name)) = &cx.place.section else {
            // The section with the most to show makes the best first sight.
            let entries = cx.analysis.outline().entries.iter().rev();
            return match entries
                .max_by_key(|entry| (entry.differs, matches!(entry.role, Role::Rules(_)), entry.layers.iter().count()))
            {
                Some(first) => cx.send(Request::Start(cx.place.at(target(first)))),
                None => widgets::empty_state(ui, Icon::Layers, "These files have no sections yet."),
            };
        };
        widgets::side_panel(ui, cx, "sections", 250.0, |ui| {
            self.filters(ui, cx, |entry| entry.stack == *stack && entry.name == *name);
            self.list(ui, cx, |entry| entry.stack == *stack && entry.name == *name);
        });
        let key = (cx.revision, self.filter.clone(), (*stack, name.clone(), cx.place.key.clone(), self.shows_defaults));
        let sheet = self.sheet.get(key, || Sheet::new(cx, *stack, name, &self.filter, self.shows_defaults));
        widgets::toolbar(ui, |ui| heading(ui, cx, sheet, &mut self.shows_defaults));
        let (panel, height) = if cx.place.key.is_some() { ("key", 196.0) } else { ("no key", 110.0) };
        widgets::bottom_panel(ui, cx, panel, height, |ui| inspector::show(ui, cx, sheet));
        widgets::page(ui, |ui| grid::show(ui, cx, sheet));
    }

    fn filters(&mut self, ui: &mut Ui, cx: &Cx<'_>, is_current: impl Fn(&OutlineEntry) -> bool) {
        let (entries, before) = (&cx.analysis.outline().entries, self.filter.clone());
        let passing = self.passing.get((cx.revision, before.clone()), || before.apply(cx.analysis));
        let current = || passing.iter().position(|&at| is_current(&entries[at]));
        let step =
            widgets::has_filter_focus(ui, FILTER).then(|| widgets::arrow_step(ui, current(), passing.len())).flatten();
        step.into_iter().for_each(|position| cx.go(target(&entries[passing[position]])));
        widgets::filter_box(ui, FILTER, &mut self.filter.text, f32::INFINITY, cx.wants_filter());
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = TIGHT;
            widgets::toggle(ui, &mut self.filter.several_files, "Set in several files");
            widgets::toggle(ui, &mut self.filter.leaks, "Leaks");
            widgets::toggle(ui, &mut self.filter.differs, &format!("Differs in {}", cx.analysis.scenario.mode.other()));
        });
        if self.filter != before {
            let (passing, query) = (
                self.passing.get((cx.revision, self.filter.clone()), || self.filter.apply(cx.analysis)),
                Query::new(&self.filter.text),
            );
            let best = passing.iter().map(|&at| &entries[at]).min_by_key(|entry| {
                (query.rank(&[&entry.name, entry.title.as_deref().unwrap_or_default()]), !is_current(entry))
            });
            best.filter(|entry| !is_current(entry))
                .into_iter()
                .for_each(|entry| cx.send(Request::Start(cx.place.at(target(entry)))));
        }
    }

    fn list(&mut self, ui: &mut Ui, cx: &Cx<'_>, is_current: impl Fn(&OutlineEntry) -> bool) {
        let entries = &cx.analysis.outline().entries;
        if cx.navigation.has_arrived {
            self.open_groups.extend(entries.iter().find(|entry| is_current(entry)).map(|entry| entry.role.heading()));
        }
        let passing = self.passing.get((cx.revision, self.filter.clone()), || self.filter.apply(cx.analysis));
        let rows = self.rows.get((cx.revision, self.filter.clone(), self.open_groups.clone()), || {
            let mut rows = Vec::new();
            for group in passing.chunk_by(|&a, &b| entries[a].role.heading() == entries[b].role.heading()) {
                let heading = entries[group[0]].role.heading();
                let is_open = self.filter.is_active() || self.open_groups.contains(heading);
                rows.push(Row::Group { heading, count: group.len(), is_open });
                rows.extend(group.iter().filter(|_| is_open).map(|&at| Row::Section(at)));
            }
            rows
        });
        if rows.is_empty() {
            widgets::note(ui, "No section matches. Clear a filter to see more.");
        }
        let reveal = cx
            .navigation
            .has_arrived
            .then(|| rows.iter().position(|row| matches!(row, Row::Section(at) if is_current(&entries[*at]))))
            .flatten();
        widgets::virtual_list(ui, "sections", ROW, rows.len(), reveal, |ui, position| match rows[position] {
            Row::Group { heading, count, is_open } => {
                let is_changed = !is_open
                    && !cx.outside_changes.is_empty()
                    && entries
                        .iter()
                        .any(|entry| entry.role.heading() == heading && cx.was_changed_outside(&entry.name, None));
                if widgets::group_row(ui, heading, count, is_open, is_changed).clicked()
                    && !self.open_groups.remove(heading)
                {
                    self.open_groups.insert(heading);
                }
            }
            Row::Section(at) => section_row(ui, cx, &entries[at], is_current(&entries[at])),
        });
    }
}

fn section_row(ui: &mut Ui, cx: &Cx<'_>, entry: &OutlineEntry, is_selected: bool) {
    let row = ListRow {
        title: &entry.name,
        note: entry.title.as_deref().unwrap_or_default(),
        indent: WIDE + TIGHT,
        layers: entry.layers.iter().filter(|layer| !matches!(layer, LayerId::Rules | LayerId::Ai)).collect(),
        severity: problems::worst(cx.problems.of_section(&entry.name)).filter(|_| !entry.leaks),
        icon: entry.leaks.then_some((Icon::Droplet, Palette::of(ui).warning)),
        is_changed: cx.was_changed_outside(&entry.name, None),
        is_dimmed: (entry.layers & cx.analysis.scenario.layers()).is_empty(),
        is_selected,
        detail: None,
    };
    if row.show(ui).clicked() {
        cx.go(target(entry));
    }
}

fn heading(ui: &mut Ui, cx: &Cx<'_>, sheet: &Sheet, shows_defaults: &mut bool) {
    let SectionTrace { name, stack, role, .. } = &sheet.trace;
    let left = |ui: &mut Ui| {
        widgets::title(ui, &format!("[{name}]"));
        sheet.title.iter().for_each(|title| widgets::clipped(ui, &**title));
        widgets::aside(ui, role.description());
    };
    widgets::spread(ui, left, |ui| {
        match *role {
            Role::Rules(kind) if kind.can_be_cloned() && widgets::button(ui, Icon::Copy, "Clone…").clicked() => {
                cx.open(super::dialogs::CloneType::new(cx, name))
            }
            Role::Ai(kind) if widgets::button(ui, Icon::Pencil, &format!("Open the {kind}")).clicked() => {
                cx.go(Target::Ai(AiName::new(kind, name), None))
            }
            _ => {}
        }
        if matches!(role, Role::Rules(_) | Role::Ai(_)) {
            let unwritten = || {
                let rows =
                    cx.analysis.trace(*stack, name, true).rows.into_iter().filter(|row| row.assignments.is_empty());
                rows.map(|row| {
                    Choice::new(row.key.clone(), &*row.key)
                        .note(row.value.clone().unwrap_or_default())
                        .detail(row.help().unwrap_or_default())
                })
                .collect()
            };
            if let Some(key) =
                Picker::new("Add a key", widgets::with_icon(Icon::Plus, "Add a key")).width(124.0).show(ui, unwritten)
            {
                cx.go(Target::Section { stack: *stack, name: name.clone(), key: Some(key) });
                control::focus(ui);
            }
            widgets::checkbox(ui, shows_defaults, "Defaults");
        }
    });
    if !sheet.users.is_empty() {
        ui.horizontal(|ui| users(ui, cx, &sheet.users));
    }
}

fn users(ui: &mut Ui, cx: &Cx<'_>, mut users: &[(Arc<str>, &'static str)]) {
    ui.weak("Used by");
    while let [(user, key), rest @ ..] = users
        && ui.available_width() > 260.0
    {
        cx.link(ui, user, || Target::rules(user, Some(key)));
        users = rest;
    }
    let choices =
        || users.iter().map(|(user, key)| Choice::new(Target::rules(user, Some(key)), &**user).note(*key)).collect();
    if let Some(target) = (!users.is_empty())
        .then(|| Picker::new("More users", format!("{} more", users.len())).width(100.0).show(ui, choices))
        .flatten()
    {
        cx.go(target);
    }
}
