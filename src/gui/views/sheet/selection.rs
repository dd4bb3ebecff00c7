//! Which cells are selected, and how clicks and keys move that.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use eframe::egui::{self, Key, Modifiers, Ui};

use crate::gui::widgets::Position;

const PAGE_ROWS: isize = 15;

/// Any rows, in one run of columns.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Selection {
    /// Where it began.
    pub anchor: Position,
    /// The corner that Shift moves.
    pub cursor: Position,
    pub rows: BTreeSet<usize>,
}

fn between(one: usize, other: usize) -> RangeInclusive<usize> {
    one.min(other)..=one.max(other)
}

impl Default for Selection {
    fn default() -> Selection {
        Selection::spanning(Position::default(), Position::default())
    }
}

impl Selection {
    pub(super) fn spanning(anchor: Position, cursor: Position) -> Selection {
        Selection { anchor, cursor, rows: between(anchor.row, cursor.row).collect() }
    }

    pub(super) fn columns(&self) -> RangeInclusive<usize> {
        between(self.anchor.column, self.cursor.column)
    }

    pub(super) fn contains(&self, position: Position) -> bool {
        self.rows.contains(&position.row) && self.columns().contains(&position.column)
    }

    pub(super) fn is_one_cell(&self) -> bool {
        self.rows.len() == 1 && self.anchor.column == self.cursor.column
    }

    /// Shift extends it, and Ctrl adds or removes a row.
    pub(super) fn click(&mut self, position: Position, modifiers: Modifiers) {
        if modifiers.shift {
            *self = Selection::spanning(self.anchor, position);
        } else if !modifiers.command {
            *self = Selection::spanning(position, position);
        } else if self.rows.insert(position.row) {
            self.cursor.row = position.row;
        } else if self.rows.len() > 1 {
            self.rows.remove(&position.row);
            self.cursor.row = self.rows.first().copied().unwrap_or_default();
        }
    }

    /// Follows the arrow keys in a sheet that ends at `last`. Gives whether any was pressed.
    pub(super) fn steer(&mut self, ui: &Ui, last: Position) -> bool {
        let mut has_moved = false;
        for event in ui.input(|input| input.events.clone()) {
            let egui::Event::Key { key, pressed: true, modifiers, .. } = event else { continue };
            let step = if modifiers.command { isize::MAX } else { 1 };
            let (down, right) = match key {
                Key::ArrowDown => (step, 0),
                Key::ArrowUp => (-step, 0),
                Key::ArrowRight => (0, step),
                Key::ArrowLeft => (0, -step),
                Key::PageDown => (PAGE_ROWS, 0),
                Key::PageUp => (-PAGE_ROWS, 0),
                Key::Home => (0, -isize::MAX),
                Key::End => (0, isize::MAX),
                _ => continue,
            };
            let row = self.cursor.row.saturating_add_signed(down).min(last.row);
            let column = self.cursor.column.saturating_add_signed(right).min(last.column);
            self.click(
                Position { row, column },
                Modifiers { shift: modifiers.shift, ..Modifiers::NONE },
            );
            has_moved = true;
        }
        if has_moved {
            ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
        }
        has_moved
    }
}
