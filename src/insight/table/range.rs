//! Cells that are selected together, and what can be done to them all.

use std::sync::Arc;

use super::{CellEdit, Dialect, Operation, TableColumn, cells_of, sharers, table_of, write_cells};
use crate::edit::{Editor, Outcome, Refusal};
use crate::engine::Kind;
use crate::model::analysis::Analysis;
use crate::model::game::LayerId;
use crate::model::rules::{Object, ObjectId};
use crate::model::wording::plural;

/// Some rows and columns of a table. They are held by name, so they outlive a revision.
#[derive(Clone, Debug, PartialEq)]
pub struct CellRange {
    /// Of all its rows.
    pub kind: Kind,
    /// The types' IDs, from the top.
    pub rows: Vec<Arc<str>>,
    /// From the left.
    pub columns: Vec<TableColumn>,
}

fn cell_edit(row: &Object, column: &TableColumn, text: String) -> CellEdit {
    CellEdit {
        row: row.handle,
        column: column.clone(),
        text,
        origin: format!("{} of {}", column.name(), row.id),
    }
}

impl CellRange {
    fn objects<'a>(&self, analysis: &'a Analysis) -> Result<Vec<&'a Object>, Refusal> {
        let find = |id: &Arc<str>| {
            analysis
                .rules()
                .find(self.kind, id)
                .ok_or_else(|| Refusal(format!("This game has no type {id}.")))
        };
        self.rows.iter().map(find).collect()
    }

    /// "Cost of Titan", "Cost of 12 vehicles" or "36 cells"
    pub fn description(&self, analysis: &Analysis) -> String {
        match (&self.rows[..], &self.columns[..]) {
            ([id], [column]) => {
                let name = analysis.rules().find(self.kind, id).map_or(&**id, Object::name);
                format!("{} of {name}", column.name())
            }
            (rows, [column]) => {
                format!("{} of {}", column.name(), plural(rows.len(), self.kind.noun()))
            }
            (rows, columns) => plural(rows.len() * columns.len(), "cell"),
        }
    }

    /// The other types that an edit here reaches, through a weapon or its parts.
    pub fn sharers(&self, analysis: &Analysis) -> Vec<ObjectId> {
        let mut cells = Vec::new();
        for row in self.objects(analysis).unwrap_or_default() {
            cells.extend(self.columns.iter().map(|column| (row, column)));
        }
        sharers(analysis, &cells)
    }

    /// With a header and a column of IDs.
    pub fn table(&self, analysis: &Analysis) -> Vec<Vec<String>> {
        table_of(analysis, &self.objects(analysis).unwrap_or_default(), &self.columns)
    }

    /// The values alone.
    pub fn values(&self, analysis: &Analysis) -> Vec<Vec<String>> {
        self.table(analysis).into_iter().skip(1).map(|row| row[1..].to_vec()).collect()
    }

    /// Gives every cell a value, or does a sum on it.
    pub fn apply(&self, editor: Editor<'_>, layer: LayerId, operation: &Operation) -> Outcome {
        let analysis = editor.analysis;
        let mut edits = Vec::new();
        for row in self.objects(analysis)? {
            for column in &self.columns {
                if let Some(text) =
                    operation.text_for(&column.cell(analysis, row), layer).map_err(Refusal)?
                {
                    edits.push(cell_edit(row, column, text));
                }
            }
        }
        if edits.is_empty() {
            return Err(Refusal(format!(
                "None of these cells can take \"{}\".",
                operation.text.trim()
            )));
        }
        let mut change = write_cells(editor, layer, &edits, Dialect::Tabs)?;
        change.label = format!("{}: {}", self.description(analysis), operation.text.trim());
        Ok(change)
    }

    /// Writes a bare range from the clipboard. One value fills this range, and more are laid over
    /// `room`, from its top left corner.
    pub fn paste(
        &self,
        editor: Editor<'_>,
        layer: LayerId,
        room: &CellRange,
        text: &str,
    ) -> Outcome {
        let mut pasted = cells_of(text, Dialect::Tabs);
        let mut target = room;
        if let [row] = &pasted[..]
            && let [only] = &row[..]
        {
            pasted = vec![vec![only.clone(); self.columns.len()]; self.rows.len()];
            target = self;
        }
        let width = pasted.iter().map(Vec::len).max().unwrap_or(0);
        if pasted.len() > target.rows.len() || width > target.columns.len() {
            return Err(Refusal(format!(
                "The clipboard has {} and {}, but from here there is room for {} and {}.",
                plural(pasted.len(), "row"),
                plural(width, "column"),
                target.rows.len(),
                target.columns.len()
            )));
        }
        let mut edits = Vec::new();
        for (row, texts) in target.objects(editor.analysis)?.into_iter().zip(pasted) {
            edits.extend(
                target.columns.iter().zip(texts).map(|(column, text)| cell_edit(row, column, text)),
            );
        }
        write_cells(editor, layer, &edits, Dialect::Tabs)
    }
}
