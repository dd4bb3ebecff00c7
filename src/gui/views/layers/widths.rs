//! The grid's columns and their measures. Long values wrap rather than being cut.

use crate::gui::theme::{GAP, ROW};
use crate::gui::widgets::{LineMark, WRAPPED_LINE, layer_tag};
use crate::model::analysis::{KeyTrace, Sheet};
use crate::model::game::{Game, LayerId};
use crate::model::rules::BetweenGames;

/// What follows a value that no file sets.
pub(super) const DEFAULT_SUFFIX: &str = " (default)";
/// The width of an average character.
const CHARACTER: f32 = 7.8;
const MOST_LINES: f32 = 4.0;
/// What a cell needs besides its text.
const MARGINS: f32 = 34.0;
const NEXT_GAME_WIDTH: f32 = 72.0;
const LEAST_RESULT_WIDTH: f32 = 84.0;
/// However little room there is, a column of values is not squeezed below this.
const LEAST_CAP: f32 = 96.0;
/// Columns are measured by this many rows.
const SAMPLE: usize = 500;

/// A column of the grid.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum GridColumn {
    /// The key's name.
    Key,
    /// What one file says.
    File(LayerId),
    /// The value in force.
    InGame,
    /// The value in the other mode, where that differs.
    OtherMode,
    /// Whether the value survives into a later game.
    NextGame,
}

/// A column with its width.
pub(super) struct SizedColumn {
    /// Which it is.
    pub column: GridColumn,
    /// In points.
    pub width: f32,
}

/// The width that the longest of some texts needs, given each row's length if it has a text.
fn needed_width(sheet: &Sheet, length_of: impl Fn(&KeyTrace) -> Option<usize>) -> Option<f32> {
    let rows = sheet.shown.iter().take(SAMPLE).map(|&at| &sheet.trace.rows[at]);
    let longest = rows.filter_map(length_of).max()?;
    Some(longest as f32 * CHARACTER + MARGINS)
}

fn length_in_file(row: &KeyTrace, layer: LayerId) -> Option<usize> {
    if let Some(line) = row.in_layer(layer) {
        return Some(line.text.len());
    }
    row.omission_in(layer)?;
    Some(LineMark::LEFT_OUT.len())
}

fn length_in_game(row: &KeyTrace) -> Option<usize> {
    if row.is_plain() {
        return None;
    }
    let suffix = if row.source.is_some() { "" } else { DEFAULT_SUFFIX };
    Some(row.value.as_ref()?.len() + suffix.len())
}

fn length_in_other_mode(sheet: &Sheet, row: &KeyTrace) -> Option<usize> {
    let value = sheet.other_mode.get(&row.key)?;
    Some(value.as_ref().map_or(0, String::len))
}

/// The columns that hold values, each as wide as it would like to be.
fn value_columns(game: &Game, sheet: &Sheet, layers: &[LayerId]) -> Vec<SizedColumn> {
    let mut columns = Vec::new();
    for &layer in layers {
        // A file that says nothing here needs no more room than its tag.
        let tag = 10.0 + CHARACTER * layer_tag(game, layer).len() as f32;
        let values = needed_width(sheet, |row| length_in_file(row, layer)).unwrap_or(0.0);
        columns.push(SizedColumn { column: GridColumn::File(layer), width: values.max(tag) });
    }
    let width = needed_width(sheet, length_in_game).unwrap_or(0.0).max(LEAST_RESULT_WIDTH);
    columns.push(SizedColumn { column: GridColumn::InGame, width });
    if let Some(width) = needed_width(sheet, |row| length_in_other_mode(sheet, row)) {
        let width = width.max(LEAST_RESULT_WIDTH);
        columns.push(SizedColumn { column: GridColumn::OtherMode, width });
    }
    columns
}

/// The greatest width that the columns which want more can have, if the rest get what they want.
fn cap(columns: &[SizedColumn], mut room: f32) -> f32 {
    let mut wishes: Vec<f32> = columns.iter().map(|sized| sized.width).collect();
    wishes.sort_by(f32::total_cmp);
    for (position, &wish) in wishes.iter().enumerate() {
        let share = room / (wishes.len() - position) as f32;
        if wish > share {
            return share;
        }
        room -= wish;
    }
    f32::INFINITY
}

/// All columns from left to right, fitted to `room` as far as they can be.
pub(super) fn fit_columns(
    game: &Game,
    sheet: &Sheet,
    layers: &[LayerId],
    room: f32,
) -> Vec<SizedColumn> {
    let outlives_a_game =
        sheet.trace.rows.iter().any(|row| row.between_games != BetweenGames::Resets);
    let next_game_width = if outlives_a_game { NEXT_GAME_WIDTH } else { 0.0 };
    let key_width =
        needed_width(sheet, |row| Some(row.key.len())).unwrap_or(0.0).clamp(80.0, 240.0);
    let mut columns = value_columns(game, sheet, layers);

    // One for each column, those of the key and the next game too, and one for the scroll bar.
    let gaps = GAP * (columns.len() + 3) as f32;
    let room = room - key_width - next_game_width - gaps;
    let cap = cap(&columns, room).max(LEAST_CAP);
    let wished: f32 = columns.iter().map(|sized| sized.width).sum();
    let spare = (room - wished).max(0.0) / columns.len() as f32;
    for sized in &mut columns {
        sized.width = sized.width.min(cap) + spare;
    }

    columns.insert(0, SizedColumn { column: GridColumn::Key, width: key_width });
    if outlives_a_game {
        columns.push(SizedColumn { column: GridColumn::NextGame, width: NEXT_GAME_WIDTH });
    }
    columns
}

fn lines_needed(text: &str, width: f32) -> f32 {
    let full_lines = text.len() as f32 * CHARACTER / (width - MARGINS);
    if full_lines <= 1.01 {
        return 1.0;
    }
    // Lines break at commas, and so end short.
    (full_lines * 1.2).ceil().min(MOST_LINES)
}

/// Tall enough for the value that needs the most lines.
pub(super) fn row_height(row: &KeyTrace, columns: &[SizedColumn]) -> f32 {
    let mut lines: f32 = 1.0;
    for sized in columns {
        let text = match sized.column {
            GridColumn::File(layer) => row.in_layer(layer).map(|line| &line.text),
            GridColumn::InGame => row.value.as_ref().filter(|_| !row.is_plain()),
            GridColumn::Key | GridColumn::OtherMode | GridColumn::NextGame => None,
        };
        if let Some(text) = text {
            lines = lines.max(lines_needed(text, sized.width));
        }
    }
    ROW + 2.0 + WRAPPED_LINE * (lines - 1.0)
}
