//! What a skirmish changes, section by section.

use std::cmp::Reverse;
use std::sync::Arc;

use crate::model::analysis::Analysis;
use crate::model::rules::{Difference, Object};

/// A section whose values differ between the campaign and a skirmish.
pub struct ChangedSection {
    /// As the files spell it.
    pub id: Arc<str>,
    /// What the player sees it called.
    pub name: String,
    /// "Cost 800 → 880"
    pub changes: Vec<String>,
}

/// Those with the most changes first.
pub fn changed_in_multiplayer(analysis: &Analysis) -> Vec<ChangedSection> {
    let mut sections = Vec::new();
    for alike in analysis.mode_differences().chunk_by(|a, b| a.section == b.section) {
        let id = alike[0].section.clone();
        let name = analysis.rules().named(&id).next().map_or(&*id, Object::name).to_owned();
        sections.push(ChangedSection {
            id,
            name,
            changes: alike.iter().map(change_text).collect(),
        });
    }
    sections.sort_by_key(|section| Reverse(section.changes.len()));
    sections
}

fn change_text(difference: &Difference) -> String {
    let shown = |value: &Option<String>| value.clone().unwrap_or_else(|| "not set".into());
    let [campaign, skirmish] = difference.values.each_ref().map(shown);
    format!("{} {campaign} → {skirmish}", difference.key)
}
