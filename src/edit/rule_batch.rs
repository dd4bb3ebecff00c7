//! Setting rules keys, one or a thousand at a time: one pass for companions, one proof, one step.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::ignored::WrittenKey;
use super::rule_values::{check_rule, respelled};
use super::rule_writing::SectionValues;
use super::{Editor, Outcome, Refusal};
use crate::format::ini::{check_key, check_section, check_value, trim};
use crate::model::analysis::Stack;
use crate::model::game::LayerId;
use crate::model::wording::plural;

/// One value for one key of the rules.
#[derive(Clone, Debug)]
pub struct RuleEdit {
    /// Where it comes from, for a refusal: "Row 3, column Cost".
    pub origin: Option<String>,
    /// The file that gets the line.
    pub layer: LayerId,
    /// The section, spelled as the game looks for it.
    pub section: String,
    /// The key, likewise.
    pub key: String,
    /// What follows the equals sign.
    pub text: String,
}

impl RuleEdit {
    /// One that comes from nowhere in particular.
    pub fn new(layer: LayerId, section: &str, key: &str, text: &str) -> RuleEdit {
        RuleEdit {
            origin: None,
            layer,
            section: section.into(),
            key: key.into(),
            text: text.into(),
        }
    }

    fn written_key(&self) -> WrittenKey<'_> {
        WrittenKey {
            stack: Stack::Rules,
            layer: self.layer,
            section: &self.section,
            key: &self.key,
        }
    }

    /// Among several edits, a refusal has to say which one it is about.
    fn named_in(&self, batch: &[RuleEdit], refusal: Refusal) -> Refusal {
        if let Some(origin) = &self.origin {
            return Refusal(format!("{origin}: {refusal}"));
        }
        if batch.len() == 1 {
            return refusal;
        }
        Refusal(format!("[{}] {}: {refusal}", self.section, self.key))
    }
}

/// The edits by layer, in the order of reading. Sections keep the order of their first edits.
fn by_layer(batch: &[RuleEdit]) -> BTreeMap<LayerId, Vec<SectionValues<'_>>> {
    let mut layers = BTreeMap::<LayerId, Vec<SectionValues<'_>>>::new();
    let mut positions = FxHashMap::default();
    for edit in batch {
        let sections = layers.entry(edit.layer).or_default();
        let position = *positions.entry((edit.layer, &edit.section)).or_insert(sections.len());
        if position == sections.len() {
            sections.push(SectionValues::new(&edit.section));
        }
        sections[position].set(&edit.key, edit.text.clone());
    }
    layers
}

impl Editor<'_> {
    /// Sets one key of the rules, with the companion lines that it needs.
    pub fn set_rule(self, layer: LayerId, section: &str, key: &str, text: &str) -> Outcome {
        self.set_rules(&[RuleEdit::new(layer, section, key, text)])
    }

    /// Sets any number of keys in any rules layers as one change. Of two values for the same key
    /// of a file, the later counts. If one is refused, none is written.
    pub fn set_rules(self, edits: &[RuleEdit]) -> Outcome {
        let mut batch = Vec::with_capacity(edits.len());
        for edit in edits {
            batch.push(self.checked(edit).map_err(|refusal| edit.named_in(edits, refusal))?);
        }
        let label = match &batch[..] {
            [] => "Set nothing".into(),
            [only] => format!("Set [{}] {}", only.section, only.key),
            _ => format!("Set {}", plural(batch.len(), "value")),
        };
        let mut edit = self.begin(label);
        // An earlier layer comes first, since a later one's companions repeat its values.
        for (layer, sections) in by_layer(&batch) {
            edit.write_rules(layer, &sections)?;
        }

        let names = edit.name_check();
        for one in &batch {
            let notes = names.check(one.written_key());
            edit.notes.extend(notes.map_err(|refusal| one.named_in(&batch, refusal))?);
        }
        let written: Vec<WrittenKey<'_>> = batch.iter().map(RuleEdit::written_key).collect();
        edit.note_effects(&written);
        edit.finish()
    }

    /// The edit as it will be written, if the game would read it as it looks.
    fn checked(self, edit: &RuleEdit) -> Result<RuleEdit, Refusal> {
        let section = &edit.section;
        let key = trim(&edit.key);
        let typed = trim(&edit.text);
        check_section(section)?;
        check_key(key)?;
        check_value(typed)?;
        let rules = self.analysis.replays().of_all_layers();
        let text = match rules.reader_of(section, key) {
            Some((_, known)) => respelled(self.analysis, known, typed),
            None => typed.into(),
        };
        check_rule(&rules, section, key, &text)?;
        Ok(RuleEdit { key: key.into(), text, ..edit.clone() })
    }
}
