//! One section with its rows filtered, and the other mode's values.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Analysis, KeyTrace, OutlineFilter, Query, SectionTrace, Stack};
use crate::model::game::{LayerSet, Mode};

#[derive(Clone, PartialEq)]
pub struct Subject {
    pub stack: Stack,
    pub name: Arc<str>,
    /// The selected key, which has a row whatever the filter says.
    pub key: Option<Arc<str>>,
    pub shows_defaults: bool,
}

/// One section as the grid shows it.
pub struct Sheet {
    pub trace: SectionTrace,
    pub title: Option<Arc<str>>,
    /// Positions in the trace's rows that pass the filter.
    pub shown: Vec<usize>,
    /// The other mode's value, for the keys where it differs.
    pub other_mode: FxHashMap<Arc<str>, Option<String>>,
    /// The files that have the section.
    pub written_in: LayerSet,
}

impl Sheet {
    pub fn new(analysis: &Analysis, subject: &Subject, filter: &OutlineFilter) -> Sheet {
        let &Subject { stack, ref name, key: ref selected, shows_defaults } = subject;
        let mut trace = analysis.trace(stack, name, shows_defaults);
        let other_side = usize::from(analysis.scenario.mode == Mode::Campaign);
        let differences = analysis
            .mode_differences()
            .iter()
            .filter(|difference| stack == Stack::Rules && difference.section == *name);
        let other_mode: FxHashMap<_, _> = differences
            .map(|difference| (difference.key.clone(), difference.values[other_side].clone()))
            .collect();
        // A key that no file writes still gets a row if it is selected, or is reset in the other mode.
        let is_wanted = |key: &Arc<str>| {
            (selected.as_ref() == Some(key) || other_mode.contains_key(key))
                && trace.row(key).is_none()
        };
        if other_mode.keys().chain(selected).any(is_wanted) {
            let more: Vec<_> = analysis
                .trace(stack, name, true)
                .rows
                .into_iter()
                .filter(|row| is_wanted(&row.key))
                .collect();
            trace.rows.extend(more);
        }
        let title = analysis
            .outline()
            .entries
            .iter()
            .find(|entry| entry.stack == stack && entry.name == *name)
            .and_then(|entry| entry.title.clone());
        let query = Query::new(&filter.text);
        let names = [&**name, title.as_deref().unwrap_or_default()];
        let keeps = |row: &KeyTrace| {
            selected.as_ref() == Some(&row.key)
                || filter.keeps_row(&query, names, row, other_mode.contains_key(&row.key))
        };
        let mut shown: Vec<_> =
            (0..trace.rows.len()).filter(|&position| keeps(&trace.rows[position])).collect();
        if shown.is_empty() {
            shown.extend(0..trace.rows.len());
        }
        let written_in =
            trace.rows.iter().flat_map(|row| &row.assignments).map(|line| line.loc.layer).collect();
        Sheet { trace, title, shown, other_mode, written_in }
    }
}
