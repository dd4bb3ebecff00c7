//! Closing a leak, by writing into the base rules what a fresh game has anyway.

use std::collections::BTreeMap;

use super::rule_writing::SectionValues;
use super::transaction::Edit;
use super::{Editor, Outcome, Refusal, refuse};
use crate::model::analysis::Analysis;
use crate::model::game::{LayerId, LayerSet};
use crate::model::rules::{Difference, Leak, differences};

/// A value that differs in some game that is started afresh, with the open map or without.
fn first_fresh_difference(before: &Analysis, after: &Analysis) -> Option<Difference> {
    let mut line_ups = Vec::new();
    for scenario in before.game.without_map().scenarios() {
        line_ups.push(scenario.layers() & LayerSet::GLOBAL);
    }
    for scenario in before.game.scenarios() {
        line_ups.push(scenario.layers());
    }
    line_ups.into_iter().find_map(|layers| {
        let old = before.replays().of_layers(layers);
        let new = after.replays().of_layers(layers);
        differences(&old, &new).into_iter().next()
    })
}

impl Editor<'_> {
    /// Writes into the base rules what the other games expect, if every fresh game stays as it is.
    pub fn close_leaks(self, leaks: &[Leak]) -> Outcome {
        let label = match leaks {
            [leak] => format!("Close the leak of {}", leak.key),
            _ => "Close leaks".into(),
        };
        let mut edit = self.begin(label);
        edit.close_leaks(leaks)?;
        edit.finish()
    }
}

impl Edit<'_> {
    pub(super) fn close_leaks(&mut self, leaks: &[Leak]) -> Result<(), Refusal> {
        let before = self.after();
        let mut sections = BTreeMap::new();
        for leak in leaks {
            let Leak { section, key, .. } = leak;
            let Some(text) = leak.closing_value(before.replays()) else {
                refuse!(
                    "The value that a fresh game has for [{section}] {key} cannot be written down."
                )
            };
            sections.entry(section).or_insert_with(|| SectionValues::new(section)).set(key, text);
        }
        let sections: Vec<SectionValues<'_>> = sections.into_values().collect();
        self.write_rules(LayerId::Rules, &sections)?;
        if let Some(Difference { section, key, .. }) =
            first_fresh_difference(&before, &self.after())
        {
            refuse!(
                "Writing that into the base rules would change [{section}] {key} in a fresh game."
            );
        }
        Ok(())
    }
}
