//! Which rows and columns the sheet has, and the controls that choose them.

use std::sync::Arc;

use eframe::egui::Ui;
use rustc_hash::FxHashMap;

use crate::engine::Kind;
use crate::gui::context::Cx;
use crate::gui::widgets::{self, Choice, Picker};
use crate::insight::table::{
    CellRange, RowFilter, TABLE_KINDS, TableColumn, sort_rows, table_rows,
};

/// The order of the rows.
#[derive(Clone, PartialEq)]
pub(super) struct Sorting {
    /// `None` is the name.
    pub column: Option<TableColumn>,
    pub is_descending: bool,
}

/// All that the user chooses about the rows and the columns.
#[derive(Clone, PartialEq)]
pub(super) struct Question {
    pub kind: Kind,
    pub filter: RowFilter,
    /// `None` is the engine's order.
    pub sorting: Option<Sorting>,
    /// Of the kinds for which they are not the usual ones.
    own_columns: FxHashMap<Kind, Vec<TableColumn>>,
}

impl Default for Question {
    fn default() -> Question {
        let filter = RowFilter { is_buildable_only: true, ..RowFilter::default() };
        Question { kind: Kind::Vehicle, filter, sorting: None, own_columns: FxHashMap::default() }
    }
}

impl Question {
    fn columns(&self, cx: &Cx<'_>) -> Vec<TableColumn> {
        let own = self.own_columns.get(&self.kind).cloned();
        own.unwrap_or_else(|| TableColumn::usual(cx.analysis.engine(), self.kind))
    }

    /// The rows of `earlier` keep their order, so that none moves away while it is edited.
    pub(super) fn answer(&self, cx: &Cx<'_>, earlier: &[Arc<str>]) -> CellRange {
        let mut rows = table_rows(cx.analysis.rules(), self.kind, &self.filter);
        if !earlier.is_empty() {
            let places: FxHashMap<&Arc<str>, usize> = earlier.iter().zip(0..).collect();
            rows.sort_by_key(|row| places.get(&row.id).copied().unwrap_or(usize::MAX));
        } else if let Some(sorting) = &self.sorting {
            sort_rows(cx.analysis, &mut rows, sorting.column.as_ref(), sorting.is_descending);
        }
        CellRange {
            kind: self.kind,
            rows: rows.iter().map(|row| row.id.clone()).collect(),
            columns: self.columns(cx),
        }
    }

    /// Up, down, and then not at all.
    pub(super) fn sort_by(&mut self, column: Option<&TableColumn>) {
        let same = self.sorting.take().filter(|sorting| sorting.column.as_ref() == column);
        if !same.as_ref().is_some_and(|sorting| sorting.is_descending) {
            self.sorting = Some(Sorting { column: column.cloned(), is_descending: same.is_some() });
        }
    }

    pub(super) fn change_columns(
        &mut self,
        cx: &Cx<'_>,
        change: impl FnOnce(&mut Vec<TableColumn>),
    ) {
        let mut columns = self.columns(cx);
        change(&mut columns);
        self.own_columns.insert(self.kind, columns);
    }

    /// A new column goes before the one at `column`.
    pub(super) fn controls(&mut self, ui: &mut Ui, cx: &Cx<'_>, column: usize) {
        let rules = cx.analysis.rules();
        let kinds = || TABLE_KINDS.map(|kind| Choice::new(kind, kind.heading())).into();
        if let Some(kind) =
            Picker::new("Kind of type", self.kind.heading()).width(130.0).show(ui, kinds)
        {
            self.kind = kind;
            self.sorting = None;
            self.filter.text.clear();
        }
        widgets::filter_box(ui, "Name or ID", &mut self.filter.text, 150.0, cx.filter_focus());
        if Kind::TECHNOS.contains(&self.kind) {
            widgets::side_filter(ui, rules, &mut self.filter.side);
            widgets::toggle(ui, &mut self.filter.is_buildable_only, "Buildable");
        }
        let choices = || {
            let choice = |column: TableColumn| {
                Choice::new(column.clone(), column.name()).detail(column.help())
            };
            TableColumn::available(cx.analysis.engine(), self.kind)
                .into_iter()
                .map(choice)
                .collect()
        };
        if let Some(added) = Picker::adding("Add a column").width(156.0).show(ui, choices) {
            self.change_columns(cx, |columns| {
                columns.retain(|other| *other != added);
                columns.insert(column.min(columns.len()), added);
            });
        }
    }
}
