//! Verdicts for the lines of the art, and of the lists of sounds and music.

use std::sync::Arc;

use super::{Analysis, KeyTrace, Role, Stack};
use crate::engine::{Key, MediaKind};
use crate::model::rules::{Ignored, Object, Source};

impl Analysis {
    /// The keys that this scenario, or else some other, reads from a section of the art.
    pub(super) fn art_keys(&self, section: &str) -> Vec<&'static Key> {
        let keys = self.rules().art_keys_in(section);
        if keys.is_empty() { self.replays().of_all_layers().art_keys_in(section) } else { keys }
    }

    pub(super) fn judge_art(&self, section: &str, role: Role, rows: &mut [KeyTrace]) {
        if let Role::Media(_) = role {
            return judge_media(role, rows);
        }
        let rules = self.rules();
        let is_read = rules.art_readers(section).next().is_some();
        for row in rows {
            match rules.art_reader_of(section, &row.key) {
                Some((reader, key)) => self.judge_art_key(section, reader, key, row),
                None if is_read => row.judge(|_| Some(Ignored::UnknownKey)),
                None => {
                    row.schema = self.engine().art_keys_named(&row.key).next();
                    row.judge(|_| Some(Ignored::UnusedArt));
                }
            }
        }
    }

    fn judge_art_key(&self, section: &str, reader: &Object, key: &'static Key, row: &mut KeyTrace) {
        let rules = self.rules();
        row.schema = Some(key);
        let Some((loc, entry)) = rules.art().line(section, key.name) else {
            // The type can have a value all the same, from another section or another key.
            row.value = rules.spelled(reader, key);
            row.source = reader.setting(key).map(|setting| Source::Copied(setting.source.loc()));
            return;
        };
        let reading = rules.art().read_line(key, entry.value, loc);
        row.source = Some(Source::Line(loc));
        row.judge(|line| if line == loc { reading.as_ref().err().cloned() } else { None });
        if let Ok(setting) = reading {
            row.value = rules.spelled_setting(&setting);
        } else {
            row.value = key.spell(&key.default);
            row.source = None;
        }
    }

    /// The section of the art from which a type has a key, or would get it.
    pub fn art_section_of(&self, type_id: &str, key: &str) -> Option<Arc<str>> {
        let rules = self.rules();
        let mut types: Vec<&Object> = rules.named(type_id).collect();
        types.sort_by_key(|object| object.kind);
        types.into_iter().find_map(|object| {
            let key = self.engine().art_key(object.kind, key)?;
            if let Some(setting) = object.setting(key)
                && let Some((section, _)) = self.game.line(setting.source.loc())
            {
                return Some(section.into());
            }
            object.images().last()?;
            Some(object.art_section_for(key))
        })
    }

    /// One key of a type's art.
    pub(super) fn trace_art_of(&self, type_id: &str, key: &str) -> Option<KeyTrace> {
        let section = self.art_section_of(type_id, key)?;
        self.trace(Stack::Art, &section, true).row(key).cloned()
    }
}

/// We know no keys of sounds or music, only that the last line of each counts.
pub(super) fn judge_media(role: Role, rows: &mut [KeyTrace]) {
    for row in rows {
        if role == Role::Unread {
            row.judge(|_| Some(Ignored::Unregistered));
            continue;
        }
        row.take_last_line();
        // Each art file adds its own movies, whatever their keys.
        if role != Role::Media(MediaKind::Movie) {
            row.judge(|_| None);
        }
    }
}
