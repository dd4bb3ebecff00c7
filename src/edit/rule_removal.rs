//! Taking a rules key out of a file, or moving it to another.

use std::sync::Arc;

use super::rule_writing::{SectionValues, layers_through, scenarios_reading};
use super::transaction::Edit;
use super::{Editor, Outcome, Refusal, refuse};
use crate::format::ini::comment_of;
use crate::model::analysis::{Analysis, Stack};
use crate::model::game::{FileId, Layer, LayerId, LayerSet};

/// The value that the earlier layers give a key, if this one's section resets it by leaving it out.
fn value_lost_by_omission(
    after: &Analysis,
    id: LayerId,
    section: &str,
    key: &str,
) -> Option<String> {
    let read = layers_through(*scenarios_reading(after, id).first()?, id);
    let earlier = after.replays().of_layers(read & LayerSet::before(id));
    let through = after.replays().of_layers(read);
    let (was, known) = earlier.reader_of(section, key)?;
    let (now, _) = through.reader_of(section, key)?;
    let is_reset = now.setting(known).is_some_and(|setting| !setting.is_written());
    let is_lost = is_reset && was.setting(known).is_some() && now.value(known) != was.value(known);
    if is_lost { earlier.writable(was, known) } else { None }
}

impl Edit<'_> {
    fn remove_rule(&mut self, id: LayerId, section: &str, key: &str) -> Result<(), Refusal> {
        let layer = self.layer(id)?;
        let written = layer.source.written_section(section);
        if !written.is_some_and(|found| found.written_entries().any(|entry| entry.key == key)) {
            refuse!("{} has no line of its own for [{section}] {key}.", layer.name);
        }
        self.draft(&layer).remove(section, key);

        let after = self.after();
        let layer = self.layer(id)?;
        if let Some(text) = value_lost_by_omission(&after, id, section, key) {
            self.draft(&layer).set(section, key, &text);
            self.notes.push(format!(
                "{key} stays with the inherited value, as [{section}] in {} would reset it otherwise.",
                layer.name
            ));
        }
        self.drop_if_bare(&layer, section);
        Ok(())
    }

    /// Removes a header that has nothing left under it, unless it is the file's last.
    pub(super) fn drop_if_bare(&mut self, layer: &Arc<Layer>, section: &str) {
        let lines = layer.source.section_lines(section);
        let is_bare = matches!(&lines[..], [header] if comment_of(header).is_empty());
        if is_bare && layer.source.sections().len() > 1 {
            self.draft(layer).remove_section(section);
        }
    }
}

impl Editor<'_> {
    /// Takes a key out of one file, so that the value from before that file counts again.
    pub(super) fn remove_rule(self, layer: LayerId, section: &str, key: &str) -> Outcome {
        let mut edit = self.begin(format!("Remove [{section}] {key}"));
        edit.remove_rule(layer, section, key)?;
        edit.finish()
    }

    /// Takes a key out of layers and maps in which it only repeats the value below it.
    pub fn remove_repeats(self, section: &str, key: &str, files: &[FileId]) -> Outcome {
        let mut edit = self.begin(format!("Remove the repeats of [{section}] {key}"));
        edit.declared.keeps_all_values = true;
        let index = edit.index();
        let closed = index.files().iter().flat_map(|file| file.files.layers());
        let mut layers: Vec<&Arc<Layer>> = self.analysis.game.slots().collect();
        layers.extend(closed.filter(|layer| !self.analysis.game.is_open(layer)));
        layers.retain(|layer| files.contains(&layer.file));
        for layer in &layers {
            edit.draft(layer).remove(section, key);
        }
        edit.settle();
        for layer in layers {
            let edited = edit.edited.layer(layer).unshelved();
            edit.drop_if_bare(&edited, section);
        }
        edit.finish()
    }

    /// Moves a key's line to another file, with the companions that it needs there.
    pub fn move_rule(self, from: LayerId, to: LayerId, section: &str, key: &str) -> Outcome {
        self.check_home_of(section, to)?;
        let destination = self.analysis.game.name(to);
        let mut edit = self.begin(format!("Move [{section}] {key} to {destination}"));
        let text = match edit.layer(from)?.document.value(section, key) {
            Some(text) if from != to => text.to_owned(),
            _ => refuse!("There is nothing to move."),
        };
        edit.remove_rule(from, section, key)?;
        edit.write_rules(to, &[SectionValues::with_one(section, key, text)])?;
        edit.note_effect(Stack::Rules, to, section, key);
        edit.finish()
    }
}
