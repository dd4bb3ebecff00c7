//! The edit that a problem offers, and the ones that several checks have in common.
//!
//! To change a line that exists, use [`Fix::rewrite`]. To write a key that may be missing, use
//! [`set_key`], or for a team `Repair::TeamKey`, which finds the layer that counts.
//!
//! A constructor that returns an `Option` edits the line where it stands, which it cannot do to a
//! line that a layer inherits.

use crate::edit::{LineRepair, Repair};
use crate::format::ini::{LineNumber, encoded_like};
use crate::insight::preview::Reason;
use crate::model::ai::Ai;
use crate::model::game::{Layer, LayerId, Loc};

/// What the button beside a problem does.
#[derive(Clone, Debug)]
pub struct Fix {
    /// The button's text.
    pub label: String,
    /// It leaves the game's behaviour as it is, or closes a leak without changing a fresh game.
    pub is_safe: bool,
    /// Made together, as one change. There is at least one.
    pub repairs: Vec<Repair>,
}

/// The label of a fix that puts a semicolon before a line.
pub(super) const MAKE_COMMENT: &str = "Make it a comment";

impl Fix {
    /// A fix that may change the game, and so is made only when it is asked for.
    pub(super) fn new(label: impl Into<String>, repair: Repair) -> Fix {
        Fix::of_several(label, vec![repair])
    }

    pub(super) fn of_several(label: impl Into<String>, repairs: Vec<Repair>) -> Fix {
        Fix { label: label.into(), is_safe: false, repairs }
    }

    /// Lets "Fix all that is safe" make it.
    pub(super) fn safe(self) -> Fix {
        Fix { is_safe: true, ..self }
    }

    /// Gives a line another value.
    pub(super) fn rewrite(label: impl Into<String>, loc: Loc, value: impl Into<String>) -> Fix {
        Fix::new(label, Repair::Rewrite { loc, field: None, text: value.into() })
    }

    /// Writes what was meant as a line's whole value.
    pub(super) fn write_value(loc: Loc, meant: &str) -> Fix {
        Fix::rewrite(format!("Write {meant}"), loc, meant)
    }

    /// Writes what was meant as one of a line's fields.
    pub(super) fn write_field(loc: Loc, field: usize, meant: &str) -> Fix {
        Fix::new(format!("Write {meant}"), rewrite_field(loc, field, meant.into()))
    }

    /// Adds an ID to a registry of one layer.
    pub(super) fn register(
        label: impl Into<String>,
        layer: LayerId,
        registry: &'static str,
        id: &str,
    ) -> Fix {
        Fix::new(label, Repair::Register { layer, registry, id: id.into() })
    }

    /// What the AI preview proposes against an obstacle, if anything.
    pub(super) fn against(reason: Reason, ai: &Ai) -> Option<Fix> {
        let cure = reason.cure(ai, None)?;
        Some(Fix::new(cure.label, cure.repair))
    }

    pub(super) fn comment_out(label: &str, layer: &Layer, line: LineNumber) -> Option<Fix> {
        Some(Fix::new(
            label,
            Repair::Line {
                layer: layer.id,
                line: own_line(layer, line)?,
                repair: LineRepair::CommentOut,
            },
        ))
    }

    pub(super) fn rename_key(
        label: impl Into<String>,
        layer: &Layer,
        line: LineNumber,
        key: &str,
    ) -> Option<Fix> {
        Some(Fix::new(
            label,
            Repair::Line {
                layer: layer.id,
                line: own_line(layer, line)?,
                repair: LineRepair::RenameKey(key.into()),
            },
        ))
    }

    /// Replaces a whole line, in the encoding that it has.
    pub(super) fn replace_line(
        label: impl Into<String>,
        layer: &Layer,
        line: LineNumber,
        text: String,
    ) -> Option<Fix> {
        let line = own_line(layer, line)?;
        let bytes = encoded_like(layer.source.raw_line(line), text);
        Some(Fix::new(
            label,
            Repair::Line { layer: layer.id, line, repair: LineRepair::Replace(bytes) },
        ))
    }
}

/// Replaces one of a line's fields, which count from 0.
pub(super) fn rewrite_field(loc: Loc, field: usize, text: String) -> Repair {
    Repair::Rewrite { loc, field: Some(field), text }
}

/// Writes a key into a layer, whether or not it is there.
pub(super) fn set_key(layer: LayerId, section: &str, key: &str, value: &str) -> Repair {
    Repair::Set { layer, section: section.into(), key: key.into(), text: value.into() }
}

/// A line's number in its layer's own file, unless it is inherited.
pub(super) fn own_line(layer: &Layer, line: LineNumber) -> Option<LineNumber> {
    let place = layer.place(line);
    if place.inherited_from.is_some() {
        return None;
    }
    Some(place.line)
}
