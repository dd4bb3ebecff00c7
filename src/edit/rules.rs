//! Setting, removing and moving rules keys.

use std::sync::Arc;

use super::companions::{scenarios_reading, writable};
use super::transaction::Edit;
use super::{Editor, Outcome, Refusal, refuse};
use crate::engine::{Key, ValueType};
use crate::format::ini::{check_key, check_section, check_value, comment_of, trim, value};
use crate::model::analysis::Stack;
use crate::model::game::{Layer, LayerId, LayerSet, Seed};

/// Refuses a value that the game would not read as it looks, and says what it would make of it.
pub fn check_rule_value(key: &Key, text: &str) -> Result<(), Refusal> {
    check_value(text)?;
    let (name, wanted) = (key.name, key.value_type.expectation());
    let is_padded_list =
        key.value_type.is_list_of_names() && value::items(text).any(|item| trim(item) != item);
    match key.value_type.read(text) {
        _ if is_padded_list => {
            refuse!("{name} takes {wanted}. The game would count the space as part of a name.")
        }
        None => refuse!(
            "{name} takes {wanted}. The game would skip \"{text}\" and keep the earlier value."
        ),
        Some(_) if key.value_type == ValueType::Verses && value::items(text).count() < 5 => {
            refuse!("{name} takes {wanted}. With fewer the game crashes.")
        }
        Some(reading) if !reading.as_written => {
            refuse!(
                "{name} takes {wanted}. The game would read \"{text}\" as {}.",
                key.spell(&reading.value).unwrap_or_default()
            )
        }
        Some(_) => Ok(()),
    }
}

fn is_map_number(key: &str) -> bool {
    Seed::KEYS.contains(&key) || key.parse::<u32>().is_ok()
}

impl Edit<'_> {
    fn remove_rule(&mut self, id: LayerId, section: &str, key: &str) -> Result<(), Refusal> {
        let layer = self.layer(id)?;
        if layer
            .source
            .written_section(section)
            .is_none_or(|found| found.written_entries().all(|entry| entry.key != key))
        {
            refuse!("{} has no line of its own for [{section}] {key}.", layer.name);
        }
        self.draft(&layer).remove(section, key);
        let (after, layer) = (self.after(), self.layer(id)?);
        let scenario = scenarios_reading(&after, id)[0];
        let [earlier, now] = [LayerSet::before(id), LayerSet::through(id)]
            .map(|layers| after.replays().of_layers(scenario.layers() & layers));
        if let (Some((was, key)), Some((object, _))) =
            (earlier.reader_of(section, key), now.reader_of(section, key))
            && object.value(key) != was.value(key)
            && let Some(text) = was.setting(key).and_then(|_| writable(&earlier, was, key))
        {
            self.draft(&layer).set(section, key.name, &text);
            self.notes.push(format!(
                "{} stays with the inherited value, as [{section}] in {} would reset it otherwise.",
                key.name, layer.name
            ));
        }
        self.drop_if_bare(&layer, section);
        Ok(())
    }

    /// Removes a header that has nothing left under it, unless it is the file's last.
    pub(super) fn drop_if_bare(&mut self, layer: &Arc<Layer>, section: &str) {
        let lines = layer.source.section_lines(section);
        let is_bare = matches!(&lines[..], [header] if comment_of(header).is_empty());
        if is_bare && layer.source.sections().nth(1).is_some() {
            self.draft(layer).remove_section(section);
        }
    }
}

impl Editor<'_> {
    pub fn set_rule(self, layer: LayerId, section: &str, key: &str, text: &str) -> Outcome {
        let engine = self.analysis.engine();
        let (key, text) = (trim(key), trim(text));
        check_section(section).and(check_key(key)).and(check_value(text))?;
        let widest = self.analysis.replays().of_all_layers();
        let keys =
            widest.readers(section).into_iter().flat_map(|object| engine.keys_of(object.kind));
        let text = &widest
            .reader_of(section, key)
            .map_or(text.into(), |(_, key)| super::names::respelled(self.analysis, key, text));
        match (
            widest.reader_of(section, key),
            keys.map(|known| known.name).find(|known| known.eq_ignore_ascii_case(key)),
        ) {
            (Some((_, known)), _) => check_rule_value(known, text)?,
            (None, Some(meant)) => {
                refuse!("Keys are case-sensitive: the game reads {meant}, not {key}.")
            }
            (None, None)
                if [Seed::SECTION, "Waypoints"].contains(&section)
                    && is_map_number(key)
                    && !value::is_plain_integer(text) =>
            {
                refuse!(
                    "{key} takes a whole number. The game would read \"{text}\" as {}.",
                    value::decimal(text)
                )
            }
            (None, None) => {}
        }
        let mut edit = self.begin(format!("Set [{section}] {key}"));
        edit.write_rules(layer, section, &[(key, text)])?;
        edit.check_names(layer, section, key)?;
        edit.note_effect(Stack::Rules, layer, section, key);
        edit.finish()
    }

    pub fn remove_rule(self, layer: LayerId, section: &str, key: &str) -> Outcome {
        let mut edit = self.begin(format!("Remove [{section}] {key}"));
        edit.remove_rule(layer, section, key)?;
        edit.finish()
    }

    pub fn move_rule(self, from: LayerId, to: LayerId, section: &str, key: &str) -> Outcome {
        let mut edit =
            self.begin(format!("Move [{section}] {key} to {}", self.analysis.game.name(to)));
        let source = edit.layer(from)?;
        let Some(text) = source.document.value(section, key).filter(|_| from != to) else {
            refuse!("There is nothing to move.")
        };
        edit.remove_rule(from, section, key)?;
        edit.write_rules(to, section, &[(key, text)])?;
        edit.note_effect(Stack::Rules, to, section, key);
        edit.finish()
    }
}
