//! Any two games side by side: every difference in their rules, art and AI, and whom it touches.

mod deltas;
mod impact;
mod lobby;
mod markdown;
mod notes;
mod phrases;
mod sheet;
mod sides;

use std::sync::Arc;

pub use deltas::{Delta, KeyChange, Subject, What};
pub use impact::Impact;
use impact::Impacts;
pub use sides::{Contrast, Edition, SideChoice, filled_from};

use crate::engine::{Kind, keys};
use crate::model::analysis::Analysis;
use crate::model::game::{LayerId, LayerSet};
use crate::model::rules::Object;
use crate::model::wording::{plural, some_of};
use crate::sync::both;

/// Two loads and how they differ. Each pair is the left side, or "before", and then the right.
pub struct Comparison {
    /// What each side is called.
    pub labels: [String; 2],
    /// What each loads.
    pub sides: [Analysis; 2],
    /// The rules first. Those of one subject are together.
    pub deltas: Vec<Delta>,
    impacts: Impacts,
}

impl Comparison {
    /// Compares the scenarios that two analyses are of.
    pub fn new(sides: [Analysis; 2], labels: [String; 2]) -> Comparison {
        let [left, right] = &sides;
        both(|| left.ai(), || right.ai());
        let (mut deltas, of_ai) = both(
            || deltas::of_rules(left.rules(), right.rules()),
            || deltas::of_ai(left.ai(), right.ai()),
        );
        let impacts = Impacts::of(&deltas, &sides);
        deltas.extend(of_ai);
        Comparison { labels, sides, deltas, impacts }
    }

    /// Whom a difference in the rules touches.
    pub fn impact(&self, delta: &Delta) -> Option<&Impact> {
        if delta.subject.is_of_ai() { None } else { self.impacts.of_section(&delta.subject.id) }
    }

    /// The unit to look at first: one that the differences touch, or else any that is armed.
    pub fn most_telling_unit(&self) -> Option<Arc<str>> {
        let rules = self.sides[1].rules();
        let mut units = rules.of_kinds(&Kind::UNITS);
        let is_armed = |unit: &&Object| unit.reference(keys::techno::PRIMARY).is_some();
        let touched = units.clone().filter(is_armed).find(|unit| self.impacts.touches(&unit.id));
        Some(touched.or_else(|| units.find(is_armed))?.id.clone())
    }

    /// A sentence on what the comparison covers, and what it leaves out.
    pub fn scope(&self) -> String {
        let has_map = self.sides.iter().any(|side| side.game.map().is_some());
        let mut left_out = vec![if has_map { "other maps" } else { "maps" }.to_owned()];
        let right = &self.sides[1];
        let is_merged = |layer: LayerId| {
            self.sides.iter().any(|side| {
                let mut merged = side.game.layers(LayerSet::LOBBY & side.scenario.layers());
                merged.any(|own| own.name == right.game.name(layer))
            })
        };
        let unmerged =
            right.game.layers(LayerSet::LOBBY).filter(|layer| !is_merged(layer.id)).count();
        if unmerged > 0 {
            left_out.push(format!("{} of choices that are off", plural(unmerged, "lobby file")));
        }
        let mut text = format!(
            "This covers the rules, the art and the AI. It leaves out {}.",
            some_of(left_out)
        );
        let mut changed = self.changed_lobby_files();
        changed.retain(|file| !self.merges(file));
        if !changed.is_empty() {
            let labels = some_of(changed.iter().map(|file| &file.label));
            text += &format!(" The patch notes also have the changes to {labels}.");
        }
        text
    }
}
