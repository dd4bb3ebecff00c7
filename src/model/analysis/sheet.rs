//! One section with its rows filtered, and the other mode's values.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Analysis, KeyTrace, OutlineFilter, Query, SectionTrace, Stack};
use crate::model::game::{LayerList, Mode};

/// Which [`Sheet`] is wanted.
#[derive(Clone, PartialEq)]
pub struct SheetRequest {
    /// The stack whose layers are shown.
    pub stack: Stack,
    /// The section's name.
    pub name: Arc<str>,
    /// The selected key, which has a row whatever the filter says.
    pub key: Option<Arc<str>>,
    /// Whether keys that no file writes get a row.
    pub shows_defaults: bool,
}

/// One section as the grid shows it.
pub struct Sheet {
    /// All its rows.
    pub trace: SectionTrace,
    /// The display name, where it has one.
    pub title: Option<Arc<str>>,
    /// Positions in the trace's rows that pass the filter, or all if none does.
    pub shown: Vec<usize>,
    /// The other mode's value, for the keys where it differs.
    pub other_mode: FxHashMap<Arc<str>, Option<String>>,
    /// The layers that have a line in the section.
    pub written_in: LayerList,
}

impl Sheet {
    /// Traces a section and picks its rows.
    pub fn new(analysis: &Analysis, request: &SheetRequest, filter: &OutlineFilter) -> Sheet {
        let mut entries = analysis.outline().entries.iter();
        let entry =
            entries.find(|entry| entry.stack == request.stack && entry.name == request.name);
        let trace = analysis.trace(request.stack, &request.name, request.shows_defaults);
        let lines = trace.rows.iter().flat_map(|row| &row.assignments);
        let mut sheet = Sheet {
            title: entry.and_then(|entry| entry.title.clone()),
            shown: Vec::new(),
            other_mode: other_mode_values(analysis, request),
            written_in: lines.map(|line| line.loc.layer).collect(),
            trace,
        };
        sheet.add_unwritten_rows(analysis, request);
        sheet.pick_rows(request, filter);
        sheet
    }

    /// A key that no file writes still gets a row if it is selected, or differs in the other mode.
    fn add_unwritten_rows(&mut self, analysis: &Analysis, request: &SheetRequest) {
        let wanted = self.other_mode.keys().chain(&request.key);
        let missing: Vec<&Arc<str>> = wanted.filter(|key| self.trace.row(key).is_none()).collect();
        if missing.is_empty() {
            return;
        }
        for row in analysis.trace(request.stack, &request.name, true).rows {
            if missing.contains(&&row.key) {
                self.trace.rows.push(row);
            }
        }
    }

    fn pick_rows(&mut self, request: &SheetRequest, filter: &OutlineFilter) {
        let query = Query::new(&filter.text);
        for (position, row) in self.trace.rows.iter().enumerate() {
            let is_selected = request.key.as_ref() == Some(&row.key);
            let differs = self.other_mode.contains_key(&row.key);
            if is_selected || (filter.keeps_row(row, differs) && self.row_matches(row, &query)) {
                self.shown.push(position);
            }
        }
        if self.shown.is_empty() {
            self.shown.extend(0..self.trace.rows.len());
        }
    }

    /// The section's own names count as part of each row.
    fn row_matches(&self, row: &KeyTrace, query: &Query) -> bool {
        let title = self.title.as_deref().unwrap_or_default();
        let matches_with = |text: &str| query.matches(&[&self.trace.name, title, &row.key, text]);
        matches_with("") || row.assignments.iter().any(|line| matches_with(&line.text))
    }
}

fn other_mode_values(
    analysis: &Analysis,
    request: &SheetRequest,
) -> FxHashMap<Arc<str>, Option<String>> {
    let differences = match request.stack {
        Stack::Rules => analysis.mode_differences(),
        // Both modes read the same files.
        Stack::Ai | Stack::Art | Stack::Sounds | Stack::Music => &[],
    };
    let mut values = FxHashMap::default();
    for difference in differences.iter().filter(|found| found.section == request.name) {
        let [campaign, skirmish] = &difference.values;
        let other = match analysis.scenario.mode {
            Mode::Campaign => skirmish,
            Mode::Skirmish => campaign,
        };
        values.insert(difference.key.clone(), other.clone());
    }
    values
}
