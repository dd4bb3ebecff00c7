//! The Layers view: a list of sections, a grid of one column per file, and the selected key in detail.

mod control;
mod grid;
mod heading;
mod inspector;
mod mark;
mod widths;

use eframe::egui::Ui;
use lucide_icons::Icon;
pub use mark::Mark;
use rustc_hash::FxHashSet;

use super::cache::{Memo, Revision};
use super::context::Cx;
use super::problems;
use super::requests::Request;
use super::theme::{Palette, ROW, TIGHT, WIDE};
use super::widgets::{self, ListRow};
use crate::model::analysis::{OutlineEntry, OutlineFilter, Query, Sheet, SheetRequest};
use crate::model::game::LayerId;

const FILTER: &str = "Filter sections and keys";

enum Row {
    Group { heading: &'static str, count: usize, is_open: bool },
    Section(usize),
}

#[derive(Default)]
pub struct LayersView {
    filter: OutlineFilter,
    shows_defaults: bool,
    open_groups: FxHashSet<&'static str>,
    passing: Memo<(Revision, OutlineFilter), Vec<usize>>,
    rows: Memo<(Revision, OutlineFilter, FxHashSet<&'static str>), Vec<Row>>,
    sheet: Memo<(Revision, OutlineFilter, SheetRequest), Sheet>,
}

impl LayersView {
    pub fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        let Some((stack, name)) = &cx.place.section else {
            return match cx.analysis.outline().most_telling() {
                Some(first) => cx.send(Request::Start(cx.place.at(first.target()))),
                None => widgets::empty_state(ui, Icon::Layers, "These files have no sections yet."),
            };
        };
        widgets::side_panel(ui, cx, "sections", 250.0, |ui| {
            self.filters(ui, cx, |entry| entry.stack == *stack && entry.name == *name);
            self.list(ui, cx, |entry| entry.stack == *stack && entry.name == *name);
        });
        let subject = SheetRequest {
            stack: *stack,
            name: name.clone(),
            key: cx.place.key.clone(),
            shows_defaults: self.shows_defaults,
        };
        let key = (cx.revision, self.filter.clone(), subject.clone());
        let sheet = self.sheet.get(key, || Sheet::new(cx.analysis, &subject, &self.filter));
        widgets::toolbar(ui, |ui| heading::show(ui, cx, sheet, &mut self.shows_defaults));
        let (panel, height) =
            if cx.place.key.is_some() { ("key", 196.0) } else { ("no key", 110.0) };
        widgets::bottom_panel(ui, cx, panel, height, |ui| inspector::show(ui, cx, sheet));
        widgets::page(ui, |ui| grid::show(ui, cx, sheet));
    }

    fn filters(&mut self, ui: &mut Ui, cx: &Cx<'_>, is_current: impl Fn(&OutlineEntry) -> bool) {
        let entries = &cx.analysis.outline().entries;
        let before = self.filter.clone();
        let passing = self.passing.get((cx.revision, before.clone()), || before.apply(cx.analysis));
        let current = || passing.iter().position(|&at| is_current(&entries[at]));
        let step = widgets::has_filter_focus(ui, FILTER)
            .then(|| widgets::arrow_step(ui, current(), passing.len()))
            .flatten();
        if let Some(position) = step {
            cx.go(entries[passing[position]].target());
        }
        widgets::filter_box(ui, FILTER, &mut self.filter.text, f32::INFINITY, cx.wants_filter());
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = TIGHT;
            widgets::toggle(ui, &mut self.filter.several_files, "Set in several files");
            widgets::toggle(ui, &mut self.filter.leaks, "Leaks");
            widgets::toggle(
                ui,
                &mut self.filter.differs,
                &format!("Differs in {}", cx.analysis.scenario.mode.other()),
            );
        });
        if self.filter != before {
            let passing = self
                .passing
                .get((cx.revision, self.filter.clone()), || self.filter.apply(cx.analysis));
            let query = Query::new(&self.filter.text);
            let best = passing.iter().map(|&at| &entries[at]).min_by_key(|entry| {
                (
                    query.rank(&[&entry.name, entry.title.as_deref().unwrap_or_default()]),
                    !is_current(entry),
                )
            });
            if let Some(entry) = best.filter(|entry| !is_current(entry)) {
                cx.send(Request::Start(cx.place.at(entry.target())));
            }
        }
    }

    fn list(&mut self, ui: &mut Ui, cx: &Cx<'_>, is_current: impl Fn(&OutlineEntry) -> bool) {
        let entries = &cx.analysis.outline().entries;
        if cx.navigation.has_arrived {
            self.open_groups.extend(
                entries.iter().find(|entry| is_current(entry)).map(|entry| entry.role.heading()),
            );
        }
        let passing =
            self.passing.get((cx.revision, self.filter.clone()), || self.filter.apply(cx.analysis));
        let rows =
            self.rows.get((cx.revision, self.filter.clone(), self.open_groups.clone()), || {
                let mut rows = Vec::new();
                for group in passing
                    .chunk_by(|&a, &b| entries[a].role.heading() == entries[b].role.heading())
                {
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
            .then(|| {
                rows.iter()
                    .position(|row| matches!(row, Row::Section(at) if is_current(&entries[*at])))
            })
            .flatten();
        widgets::virtual_list(ui, "sections", ROW, rows.len(), reveal, |ui, position| {
            match rows[position] {
                Row::Group { heading, count, is_open } => {
                    let is_changed = !is_open
                        && !cx.outside_changes.is_empty()
                        && entries.iter().any(|entry| {
                            entry.role.heading() == heading
                                && cx.was_changed_outside(&entry.name, None)
                        });
                    if widgets::group_row(ui, heading, count, is_open, is_changed).clicked()
                        && !self.open_groups.remove(heading)
                    {
                        self.open_groups.insert(heading);
                    }
                }
                Row::Section(at) => section_row(ui, cx, &entries[at], is_current(&entries[at])),
            }
        });
    }
}

fn section_row(ui: &mut Ui, cx: &Cx<'_>, entry: &OutlineEntry, is_selected: bool) {
    let row = ListRow {
        title: &entry.name,
        note: entry.title.as_deref().unwrap_or_default(),
        indent: WIDE + TIGHT,
        layers: entry
            .layers
            .iter()
            .filter(|layer| !matches!(layer, LayerId::Rules | LayerId::Ai))
            .collect(),
        severity: problems::worst(cx.problems.of_section(&entry.name)).filter(|_| !entry.leaks),
        icon: entry.leaks.then_some((Icon::Droplet, Palette::of(ui).warning)),
        is_changed: cx.was_changed_outside(&entry.name, None),
        is_dimmed: !entry.layers.has_any_of(cx.analysis.scenario.layers()),
        is_selected,
        detail: None,
    };
    if row.show(ui).clicked() {
        cx.go(entry.target());
    }
}
