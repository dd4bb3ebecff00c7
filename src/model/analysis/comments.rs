//! What the mod's own files say of a key, for the keys that we have no help for.

use super::{Analysis, KeyTrace};
use crate::engine::KeyHome;
use crate::format::ini::{Document, LineNumber, comment_of, decode};
use crate::model::game::LayerSet;

/// The comment on a line, without its semicolons.
fn comment_on(document: &Document, line: LineNumber) -> Option<String> {
    let comment = decode(comment_of(document.raw_line(line)));
    let text = comment.strip_prefix(';')?.trim_start_matches(';').trim();
    if text.is_empty() { None } else { Some(text.into()) }
}

/// A comment of the form `; Key = what it does`, as the legends of the original files have them.
/// Without its spaces, that is a line which has been switched off.
fn legend_of(document: &Document, key: &str) -> Option<String> {
    let lead = format!("; {key} = ");
    let text = document.text();
    let start = text.find(&lead)? + lead.len();
    Some(text[start..].lines().next()?.trim().into())
}

impl Analysis {
    /// What a key does: in our words, or else in those of the mod's own comment.
    pub fn key_help(&self, row: &KeyTrace) -> Option<String> {
        if let Some(help) = row.help() {
            return Some(help.into());
        }
        Some(format!("The mod's own comment: {}", self.own_comment(row)?))
    }

    /// The comment on one of a row's own lines, or else what a file's legend says of its key.
    fn own_comment(&self, row: &KeyTrace) -> Option<String> {
        for line in &row.assignments {
            if let Some(place) = self.game.place(line.loc)
                && let Some(comment) = comment_on(&place.document, place.line)
            {
                return Some(self.game.as_meant(line.loc, &comment).into());
            }
        }
        // A legend is about the keys that the game reads.
        let files = match row.schema?.home() {
            KeyHome::Rules => LayerSet::RULES,
            KeyHome::Art => LayerSet::ART,
        };
        let mut layers = self.game.layers(files);
        layers.find_map(|layer| legend_of(&layer.source, &row.key))
    }
}
