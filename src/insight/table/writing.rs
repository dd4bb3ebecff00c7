//! Cells to one change, which writes only those that differ from the value in game.

use rustc_hash::{FxHashMap, FxHashSet};

use super::spreadsheet::{Dialect, from_cell};
use super::typing::line_text;
use super::{Cell, TableColumn};
use crate::edit::{Editor, Outcome, Refusal, RuleEdit};
use crate::engine::{Key, Kind, ValueType};
use crate::model::analysis::Analysis;
use crate::model::game::LayerId;
use crate::model::rules::{Object, ObjectId, Rules};
use crate::model::wording::some_of;

/// A text for one cell.
#[derive(Clone)]
pub struct CellEdit {
    /// The type of its row, in the load that the change is made to.
    pub row: ObjectId,
    /// Its column.
    pub column: TableColumn,
    /// As a spreadsheet may have it. An empty one leaves the cell alone.
    pub text: String,
    /// For a message: "Row 3, column Cost".
    pub origin: String,
}

/// Whether the game would hold the same value as it does.
fn is_in_force(cell: &Cell<'_>, object: &Object, key: &'static Key, text: &str) -> bool {
    if text == cell.text || (key.value_type.names_sounds() && text.eq_ignore_ascii_case(&cell.text))
    {
        return true;
    }
    let Some(reading) = key.value_type.read(text).filter(|reading| reading.as_written) else {
        return false;
    };
    let shown = key.value_type.read(&cell.text).map(|shown| shown.value);
    // A line can name a country by its name, and a weapon's speed is not always its key's.
    shown.as_ref() == Some(&reading.value)
        || (key.value_type != ValueType::Speed && reading.value == *object.value(key))
}

/// The other types that an edit of some cells reaches, since they share a part with one of the rows.
pub fn sharers(analysis: &Analysis, cells: &[(&Object, &TableColumn)]) -> Vec<ObjectId> {
    let rules = analysis.rules();
    let rows: FxHashSet<ObjectId> = cells.iter().map(|(row, _)| row.handle).collect();
    let mut parts = FxHashSet::default();
    for (row, column) in cells {
        if let Some((part, _)) = column.cell(analysis, row).target
            && matches!(part.kind, Kind::Weapon | Kind::Warhead | Kind::Projectile)
        {
            parts.insert(part.handle);
        }
    }
    let mut others = rules.carriers(&parts);
    others.retain(|other| !rows.contains(other));
    others
}

fn names(rules: &Rules, objects: &[ObjectId]) -> String {
    some_of(objects.iter().map(|&object| rules[object].name()))
}

/// A cell that differs from the value in game.
struct Differing<'a> {
    edit: &'a CellEdit,
    object: &'a Object,
    key: &'static Key,
    text: String,
}

/// `Ok(None)` for a cell that leaves its value as it is.
fn compare<'a>(
    analysis: &'a Analysis,
    edit: &'a CellEdit,
    dialect: Dialect,
) -> Result<Option<Differing<'a>>, String> {
    let row = &analysis.rules()[edit.row];
    let cell = edit.column.cell(analysis, row);
    let Some(key) = edit.column.key() else { return Ok(None) };
    if edit.text.is_empty() || from_cell(&edit.text) == cell.text {
        return Ok(None);
    }
    let text = line_text(&edit.text, key, dialect)?;
    match cell.target {
        Some((object, key)) if is_in_force(&cell, object, key, &text) => Ok(None),
        Some((object, key)) => Ok(Some(Differing { edit, object, key, text })),
        None if edit.column.is_editable() => {
            Err(format!("{} has nothing there to hold {}.", row.id, key.name))
        }
        None if text.eq_ignore_ascii_case(&cell.text) || is_in_force(&cell, row, key, &text) => {
            Ok(None)
        }
        None => Err(format!("{} is in the art, which a sheet does not write.", key.name)),
    }
}

/// Refuses cells that say two things of one key, or that change both a link and what it leads to.
fn check_agreement(
    edits: &[CellEdit],
    differing: &[Differing<'_>],
    analysis: &Analysis,
) -> Result<(), Refusal> {
    let mut first = FxHashMap::<(&str, &str), &Differing<'_>>::default();
    for cell in differing {
        let earlier = *first.entry((&cell.object.id, cell.key.name)).or_insert(cell);
        let value_of = |text| cell.key.value_type.read(text).map(|reading| reading.value);
        if value_of(&earlier.text) != value_of(&cell.text) {
            let Differing { edit, object, key, text } = cell;
            return Err(Refusal(format!(
                "{}: This makes [{}] {} {text}, which another cell makes {} ({}).",
                edit.origin,
                object.id,
                key.name,
                earlier.text,
                earlier.edit.origin.to_lowercase()
            )));
        }
    }
    for cell in differing {
        if let TableColumn::Key { links, .. } = &cell.edit.column
            && let Some(link) = links.first()
            && first.contains_key(&(&*analysis.rules()[cell.edit.row].id, link.name))
        {
            return Err(Refusal(format!(
                "{}: This row changes {} too, so it is unclear whose {} is meant.",
                cell.edit.origin, link.name, cell.key.name
            )));
        }
    }
    // Rows that share a weapon may differ in it, since only one of them has been edited.
    let changed: FxHashSet<&str> = differing.iter().map(|cell| &*cell.edit.origin).collect();
    for edit in
        edits.iter().filter(|&edit| !edit.text.is_empty() && !changed.contains(&*edit.origin))
    {
        if let TableColumn::Key { links, key } = &edit.column
            && links.is_empty()
            && let Some(other) = first.get(&(&*analysis.rules()[edit.row].id, key.name))
            && other.edit.row == edit.row
        {
            return Err(Refusal(format!(
                "{}: Another cell has {} for the same key ({}).",
                edit.origin,
                other.text,
                other.edit.origin.to_lowercase()
            )));
        }
    }
    Ok(())
}

/// One change to one file, with its companions. If any cell is refused, none is written.
pub fn write_cells(
    editor: Editor<'_>,
    layer: LayerId,
    edits: &[CellEdit],
    dialect: Dialect,
) -> Outcome {
    let analysis = editor.analysis;
    if !layer.spec().content.has_rules() {
        return Err(Refusal(format!(
            "The game reads no rules from {}.",
            analysis.game.name(layer)
        )));
    }
    let mut differing = Vec::new();
    for edit in edits {
        differing.extend(
            compare(analysis, edit, dialect)
                .map_err(|cause| Refusal(format!("{}: {cause}", edit.origin)))?,
        );
    }
    check_agreement(edits, &differing, analysis)?;

    let mut batch = Vec::new();
    let mut cells = Vec::new();
    for Differing { edit, object, key, text } in &differing {
        batch.push(RuleEdit {
            origin: Some(edit.origin.clone()),
            ..RuleEdit::new(layer, &object.id, key.name, text)
        });
        cells.push((&analysis.rules()[edit.row], &edit.column));
    }
    let mut change = editor.set_rules(&batch)?;
    let others = sharers(analysis, &cells);
    if !others.is_empty() {
        change.notes.push(format!(
            "Through shared weapons and their parts, this changes {}.",
            names(analysis.rules(), &others)
        ));
    }
    Ok(change)
}
