//! The list of sections beside the grid, and its filter.

use eframe::egui::{RichText, Ui};
use lucide_icons::Icon;
use rustc_hash::FxHashSet;
use strum::IntoEnumIterator;

use crate::gui::cache::{Memo, Revision};
use crate::gui::context::Cx;
use crate::gui::theme::{Colors, ROW, TIGHT, WIDE};
use crate::gui::widgets::{self, GroupRow, ListRow, RowIcon};
use crate::insight::picture::Face;
use crate::model::analysis::Role;
use crate::model::analysis::{OutlineEntry, OutlineFilter, Query, Stack};
use crate::model::game::LayerId;

const FILTER: &str = "Filter sections and keys";

/// The headings of the groups that are open.
type OpenGroups = FxHashSet<&'static str>;

/// A row of the list.
#[derive(Clone, Copy)]
enum SectionRow {
    Group {
        heading: &'static str,
        count: usize,
        is_open: bool,
    },
    /// A position among the outline's entries.
    Section(usize),
}

/// What the list remembers.
#[derive(Default)]
pub(super) struct SectionBrowser {
    filter: OutlineFilter,
    open_groups: OpenGroups,
    /// The positions of the outline's entries that pass the filter.
    passing: Memo<(Revision, OutlineFilter), Vec<usize>>,
    rows: Memo<(Revision, OutlineFilter, OpenGroups), Vec<SectionRow>>,
}

fn is_shown(cx: &Cx<'_>, entry: &OutlineEntry) -> bool {
    let Some(shown) = &cx.here.section else { return false };
    entry.stack == shown.stack && entry.name == shown.name
}

impl SectionBrowser {
    /// The grid's rows follow it too.
    pub(super) fn filter(&self) -> &OutlineFilter {
        &self.filter
    }

    /// Draws the filter above the list.
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        if widgets::has_filter_focus(ui, FILTER) {
            self.follow_arrows(ui, cx);
        }
        let before = self.filter.clone();
        self.filter_controls(ui, cx);
        if self.filter != before {
            self.show_best_match(cx);
        }
        self.list(ui, cx);
    }

    fn passing(&mut self, cx: &Cx<'_>) -> &[usize] {
        self.passing.get((cx.revision, self.filter.clone()), || self.filter.apply(cx.analysis))
    }

    fn follow_arrows(&mut self, ui: &Ui, cx: &Cx<'_>) {
        let entries = &cx.analysis.outline().entries;
        let passing = self.passing(cx);
        let current = passing.iter().position(|&at| is_shown(cx, &entries[at]));
        if let Some(position) = widgets::arrow_step(ui, current, passing.len()) {
            cx.go(entries[passing[position]].target());
        }
    }

    fn filter_controls(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        let filter = &mut self.filter;
        widgets::filter_box(ui, FILTER, &mut filter.text, f32::INFINITY, cx.filter_focus());
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = TIGHT;
            widgets::toggle(ui, &mut filter.several_files, "Set in several files");
            if let Some(sentence) = cx.analysis.engine().why_nothing_leaks() {
                filter.leaks = false;
                ui.label(RichText::new("Nothing leaks").small().weak()).on_hover_text(sentence);
            } else {
                widgets::toggle(ui, &mut filter.leaks, "Leaks");
            }
            let other_mode = cx.analysis.scenario.mode.other();
            widgets::toggle(ui, &mut filter.differs, &format!("Differs in {other_mode}"));
        });
    }

    /// The section on show stays if no other matches better.
    fn show_best_match(&mut self, cx: &Cx<'_>) {
        let entries = &cx.analysis.outline().entries;
        let query = Query::new(&self.filter.text);
        let best = self.passing(cx).iter().map(|&at| &entries[at]).min_by_key(|entry| {
            let title = entry.title.as_deref().unwrap_or_default();
            (query.rank(&[&entry.name, title]), !is_shown(cx, entry))
        });
        if let Some(entry) = best
            && !is_shown(cx, entry)
        {
            cx.start_at(entry.target());
        }
    }

    fn list(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        let entries = &cx.analysis.outline().entries;
        if cx.navigation.has_arrived
            && let Some(entry) = entries.iter().find(|entry| is_shown(cx, entry))
        {
            self.open_groups.insert(entry.role.heading());
        }
        let SectionBrowser { filter, open_groups, passing, rows } = self;
        let rows = rows.get((cx.revision, filter.clone(), open_groups.clone()), || {
            let passing = passing.get((cx.revision, filter.clone()), || filter.apply(cx.analysis));
            grouped(entries, passing, |heading| filter.is_active() || open_groups.contains(heading))
        });
        if rows.is_empty() {
            widgets::note(ui, "No section matches. Clear a filter to see more.");
        }

        let mut reveal = None;
        if cx.navigation.has_arrived {
            reveal = rows.iter().position(|row| match *row {
                SectionRow::Section(at) => is_shown(cx, &entries[at]),
                SectionRow::Group { .. } => false,
            });
        }
        widgets::virtual_list(ui, "sections", ROW, rows.len(), reveal, |ui, position| {
            match rows[position] {
                SectionRow::Group { heading, count, is_open } => {
                    let is_changed = !is_open && has_outside_changes(cx, heading);
                    let row = GroupRow { heading, count, is_open, is_changed };
                    if row.show(ui).clicked() {
                        toggle(open_groups, heading);
                    }
                }
                SectionRow::Section(at) => section_row(ui, cx, &entries[at]),
            }
        });
    }
}

fn toggle(open_groups: &mut OpenGroups, heading: &'static str) {
    if !open_groups.remove(heading) {
        open_groups.insert(heading);
    }
}

fn grouped(
    entries: &[OutlineEntry],
    passing: &[usize],
    is_group_open: impl Fn(&str) -> bool,
) -> Vec<SectionRow> {
    let heading_at = |position: usize| entries[position].role.heading();
    let mut rows = Vec::new();
    for group in passing.chunk_by(|&a, &b| heading_at(a) == heading_at(b)) {
        let heading = heading_at(group[0]);
        let is_open = is_group_open(heading);
        rows.push(SectionRow::Group { heading, count: group.len(), is_open });
        if is_open {
            rows.extend(group.iter().copied().map(SectionRow::Section));
        }
    }
    rows
}

fn has_outside_changes(cx: &Cx<'_>, heading: &str) -> bool {
    if cx.outside_changes.is_empty() {
        return false;
    }
    let mut entries = cx.analysis.outline().entries.iter();
    entries
        .any(|entry| entry.role.heading() == heading && cx.was_section_changed_outside(&entry.name))
}

/// Nearly every section is in its stack's first file, so that tag would say nothing.
fn is_worth_a_tag(layer: LayerId) -> bool {
    Stack::iter().all(|stack| stack.spec().base_layer != layer)
}

fn face_of(cx: &Cx<'_>, entry: &OutlineEntry) -> Option<Face> {
    let Role::Rules(kind) = entry.role else { return None };
    let rules = cx.analysis.rules();
    Face::of(rules, rules.find(kind, &entry.name)?, None)
}

fn section_row(ui: &mut Ui, cx: &Cx<'_>, entry: &OutlineEntry) {
    let mut row = ListRow {
        title: &entry.name,
        note: entry.title.as_deref().unwrap_or_default(),
        indent: WIDE + TIGHT,
        face: face_of(cx, entry),
        layers: entry.layers.iter().filter(|&layer| is_worth_a_tag(layer)).collect(),
        is_changed: cx.was_section_changed_outside(&entry.name),
        is_dimmed: !entry.layers.has_any_of(cx.analysis.scenario.layers()),
        is_selected: is_shown(cx, entry),
        ..ListRow::default()
    };
    if entry.leaks {
        row.icon = Some(RowIcon { icon: Icon::Droplet, color: Colors::of(ui).warning });
    } else {
        row.severity = cx.problems.mark_of_section(&entry.name);
    }
    if row.show(ui).clicked() {
        cx.go(entry.target());
    }
}
