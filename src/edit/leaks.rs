//! Closing a leak, by writing into the base rules what a fresh game has anyway.

use std::collections::BTreeMap;

use super::companions::writable;
use super::transaction::Edit;
use super::{Editor, Outcome, Refusal, refuse};
use crate::engine::ValueType;
use crate::model::analysis::Analysis;
use crate::model::game::{LayerId, LayerSet, Scenario};
use crate::model::rules::{Leak, differences};

impl Leak {
    /// The value that closes the leak when it is written into the base rules.
    pub fn closing_value(&self, analysis: &Analysis) -> Option<String> {
        let base = analysis.replays().persistent();
        let (object, key) = base.reader_of(&self.section, &self.key)?;
        let text = writable(base, object, key)
            .filter(|_| base.is_loaded() && key.value_type != ValueType::Powerup)?;
        key.value_type
            .read(&text)
            .is_some_and(|reading| reading.value == *object.value(key))
            .then_some(text)
    }
}

impl Editor<'_> {
    /// Writes into the base rules what the other games expect, provided that every fresh game stays as it is.
    pub fn close_leaks(self, leaks: &[Leak]) -> Outcome {
        let mut edit = self.begin(if let [leak] = leaks {
            format!("Close the leak of {}", leak.key)
        } else {
            "Close leaks".into()
        });
        edit.close_leaks(leaks)?;
        edit.finish()
    }
}

impl Edit<'_> {
    pub(super) fn close_leaks(&mut self, leaks: &[Leak]) -> Result<(), Refusal> {
        let before = self.after();
        let mut sections = BTreeMap::<&str, Vec<(&str, String)>>::new();
        for leak in leaks {
            let Some(text) = leak.closing_value(&before) else {
                refuse!(
                    "The value that a fresh game has for [{}] {} cannot be written down.",
                    leak.section,
                    leak.key
                )
            };
            sections.entry(&leak.section).or_default().push((&leak.key, text));
        }
        for (section, values) in &sections {
            self.write_rules(
                LayerId::Rules,
                section,
                &values.iter().map(|(key, text)| (*key, text.as_str())).collect::<Vec<_>>(),
            )?;
        }
        let after = self.after();
        let without_map = before
            .game
            .clone()
            .with_map(None)
            .scenarios()
            .into_iter()
            .map(|scenario| scenario.layers() & LayerSet::before(LayerId::Map));
        for layers in without_map.chain(before.game.scenarios().into_iter().map(Scenario::layers)) {
            if let Some(changed) =
                differences(&before.replays().of_layers(layers), &after.replays().of_layers(layers))
                    .first()
            {
                refuse!(
                    "Writing that into the base rules would change [{}] {} in a fresh game.",
                    changed.section,
                    changed.key
                );
            }
        }
        Ok(())
    }
}
