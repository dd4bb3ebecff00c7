//! A sheet as people save it, to the cells that it sets.

use rustc_hash::FxHashMap;

use super::rows::ID_HEADING;
use super::spreadsheet::{Dialect, cells_of, from_cell};
use super::{CellEdit, TABLE_KINDS, TableColumn, write_cells};
use crate::edit::{Editor, Outcome, Refusal};
use crate::engine::{Kind, suggestion};
use crate::model::game::LayerId;
use crate::model::rules::{Object, Rules};

/// A text that has been split into cells, with the row that names its columns.
struct Sheet {
    dialect: Dialect,
    rows: Vec<Vec<String>>,
    header: usize,
    id_column: usize,
}

impl Sheet {
    /// The header is the first row with a cell `ID` and some other. That also tells the dialect.
    fn of(text: &str) -> Option<Sheet> {
        let read = |dialect| {
            let rows = cells_of(text, dialect);
            let (header, id_column) = rows.iter().enumerate().find_map(|(number, row)| {
                let id_column =
                    row.iter().position(|cell| cell.eq_ignore_ascii_case(ID_HEADING))?;
                if row.iter().filter(|cell| !cell.is_empty()).count() > 1 {
                    Some((number, id_column))
                } else {
                    None
                }
            })?;
            Some(Sheet { dialect, rows, header, id_column })
        };
        [Dialect::Commas, Dialect::Semicolons, Dialect::Tabs]
            .into_iter()
            .filter_map(read)
            .min_by_key(|sheet| sheet.header)
    }

    fn heading(&self, column: usize) -> &str {
        self.rows[self.header].get(column).map_or("", String::as_str)
    }

    /// "Row 3, column B (Cost)", as a spreadsheet counts them.
    fn origin(&self, row: usize, column: usize) -> String {
        let mut letters = String::new();
        let mut rest = column + 1;
        while rest > 0 {
            letters.insert(0, char::from(b'A' + ((rest - 1) % 26) as u8));
            rest = (rest - 1) / 26;
        }
        match self.heading(column) {
            "" => format!("Row {}, column {letters}", row + 1),
            heading => format!("Row {}, column {letters} ({heading})", row + 1),
        }
    }

    fn refusal(&self, row: usize, column: usize, cause: &str) -> Refusal {
        Refusal(format!("{}: {cause}", self.origin(row, column)))
    }
}

/// Whether a text names its own rows and columns, rather than being a bare range.
pub fn has_header(text: &str) -> bool {
    Sheet::of(text).is_some()
}

/// A sheet while its cells are matched with the rules.
struct Matching<'a> {
    sheet: &'a Sheet,
    rules: &'a Rules,
    /// What each heading is to each kind that has it.
    columns: FxHashMap<(Kind, usize), TableColumn>,
}

impl<'a> Matching<'a> {
    /// The types that an ID can mean: those of its very spelling if there are any.
    fn types_called(&self, id: &str) -> Vec<&'a Object> {
        let mut types: Vec<&Object> =
            self.rules.named(id).filter(|object| TABLE_KINDS.contains(&object.kind)).collect();
        let known_columns = |object: &Object| {
            (0..self.sheet.rows[self.sheet.header].len())
                .filter(|&column| self.columns.contains_key(&(object.kind, column)))
                .count()
        };
        let most = types.iter().map(|object| known_columns(object)).max();
        types.retain(|object| Some(known_columns(object)) == most);
        if types.iter().any(|object| &*object.id == id) {
            types.retain(|object| &*object.id == id);
        }
        types.sort_by_key(|object| object.kind);
        types
    }

    fn read_header(&mut self) -> Result<(), Refusal> {
        let Sheet { rows, header, id_column, .. } = self.sheet;
        let engine = self.rules.engine();
        for (position, heading) in rows[*header].iter().enumerate() {
            if position == *id_column || heading.is_empty() {
                continue;
            }
            for kind in TABLE_KINDS {
                if let Ok(column) = TableColumn::called(engine, kind, heading) {
                    self.columns.insert((kind, position), column);
                }
            }
            if !TABLE_KINDS.iter().any(|&kind| self.columns.contains_key(&(kind, position))) {
                let mut ids = rows[header + 1..].iter().filter_map(|row| row.get(*id_column));
                let kind = ids
                    .find_map(|id| Some(self.types_called(id).first()?.kind))
                    .unwrap_or(Kind::Vehicle);
                let cause = TableColumn::called(engine, kind, heading).err().unwrap_or_default();
                return Err(self.sheet.refusal(*header, position, &cause));
            }
        }
        Ok(())
    }

    fn type_of_row(&self, number: usize) -> Result<&'a Object, Refusal> {
        let sheet = self.sheet;
        let id = sheet.rows[number].get(sheet.id_column).map_or("", |cell| from_cell(cell));
        let types = self.types_called(id);
        let cause = match types[..] {
            _ if id.is_empty() => "The row has values, but no ID.".into(),
            [] => {
                let question =
                    suggestion(id, self.rules.of_kinds(&TABLE_KINDS).map(|object| &*object.id));
                format!("This game has no type {id}.{question}")
            }
            [first, ..] if types.iter().all(|other| other.id == first.id) => return Ok(first),
            _ => format!("{id} can mean several types. Spell it exactly as its section does."),
        };
        Err(sheet.refusal(number, sheet.id_column, &cause))
    }

    fn read_row(&self, number: usize, edits: &mut Vec<CellEdit>) -> Result<(), Refusal> {
        let sheet = self.sheet;
        let object = self.type_of_row(number)?;
        for (position, text) in sheet.rows[number].iter().enumerate() {
            if position == sheet.id_column || text.is_empty() {
                continue;
            }
            let Some(column) = self.columns.get(&(object.kind, position)) else {
                let cause = match sheet.heading(position) {
                    "" => {
                        "The value stands under no heading. A decimal comma or a list needs quotes."
                            .into()
                    }
                    heading => {
                        format!("The {} {} has no key {heading}.", object.kind.noun(), object.id)
                    }
                };
                return Err(sheet.refusal(number, position, &cause));
            };
            edits.push(CellEdit {
                row: object.handle,
                column: column.clone(),
                text: text.clone(),
                origin: sheet.origin(number, position),
            });
        }
        Ok(())
    }
}

/// Writes into one file every cell of a sheet that differs from the value in game.
pub fn import(editor: Editor<'_>, layer: LayerId, text: &str) -> Outcome {
    let Some(sheet) = Sheet::of(text) else {
        return Err(Refusal("The sheet has no header: a row with ID in one column, and keys in the others. Save it as CSV.".into()));
    };
    let mut matching =
        Matching { sheet: &sheet, rules: editor.analysis.rules(), columns: FxHashMap::default() };
    matching.read_header()?;
    let mut edits = Vec::new();
    for number in sheet.header + 1..sheet.rows.len() {
        if sheet.rows[number].iter().any(|cell| !cell.is_empty()) {
            matching.read_row(number, &mut edits)?;
        }
    }
    write_cells(editor, layer, &edits, sheet.dialect)
}
