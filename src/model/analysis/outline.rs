//! The list of all sections, by kind, with what the filters need to know.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Analysis, KeyTrace, Query, Role, Stack, Target};
use crate::engine::Kind;
use crate::format::ini::is_packed;
use crate::model::game::{LayerId, LayerSet};
use crate::model::rules::BetweenGames;

#[derive(Clone, Debug)]
pub struct OutlineEntry {
    pub stack: Stack,
    pub name: Arc<str>,
    /// The display name, where it has one.
    pub title: Option<Arc<str>>,
    pub role: Role,
    pub layers: LayerSet,
    pub differs: bool,
    pub leaks: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct OutlineFilter {
    pub text: String,
    pub several_files: bool,
    pub differs: bool,
    pub leaks: bool,
}

pub struct Outline {
    /// Grouped by role, and within a role in the engine's order.
    pub entries: Vec<OutlineEntry>,
}

impl OutlineEntry {
    pub fn target(&self) -> Target {
        Target::Section { stack: self.stack, name: self.name.clone(), key: None }
    }
}

impl Outline {
    /// The section with the most to show, which makes the best first sight.
    pub fn most_telling(&self) -> Option<&OutlineEntry> {
        let interest = |entry: &&OutlineEntry| {
            (entry.differs, matches!(entry.role, Role::Rules(_)), entry.layers.iter().count())
        };
        self.entries.iter().rev().max_by_key(interest)
    }

    pub(super) fn of(analysis: &Analysis) -> Outline {
        let (rules, ai) = (analysis.rules(), analysis.ai());
        let differing: FxHashSet<_> =
            analysis.mode_differences().iter().map(|difference| &*difference.section).collect();
        let leaking: FxHashSet<_> =
            analysis.leaks().all.iter().map(|leak| &*leak.section).collect();
        let mut entries = Vec::<OutlineEntry>::new();
        let mut positions = FxHashMap::default();
        let mut add = |stack, name, layer: Option<LayerId>| {
            let position = *positions.entry((stack, name)).or_insert(entries.len());
            if position == entries.len() {
                let title = match stack {
                    Stack::Rules => rules.readers(name).first().map(|object| object.name().into()),
                    Stack::Ai => ai.readers(name).next().map(|handle| ai.head(handle).name.clone()),
                };
                let [differs, leaks] =
                    [&differing, &leaking].map(|set| stack == Stack::Rules && set.contains(name));
                let title = title.filter(|title: &Arc<str>| &**title != name);
                let role = analysis.role(stack, name);
                entries.push(OutlineEntry {
                    stack,
                    name: name.into(),
                    title,
                    role,
                    layers: LayerSet::default(),
                    differs,
                    leaks,
                });
            }
            if let Some(layer) = layer {
                entries[position].layers.insert(layer);
            }
        };
        if rules.is_loaded() {
            for object in rules.objects().filter(|object| object.kind != Kind::Animation) {
                add(Stack::Rules, &*object.id, None);
            }
        }
        for layer in
            analysis.game.layers(LayerSet::ALL).filter(|layer| !LayerSet::ART.contains(layer.id))
        {
            for name in layer
                .document
                .sections()
                .map(|section| section.name())
                .filter(|name| !is_packed(name))
            {
                add(analysis.stack_of(layer.id, name), name, Some(layer.id));
            }
        }
        entries.sort_by_key(|entry| entry.role);
        Outline { entries }
    }
}

impl OutlineFilter {
    pub fn is_active(&self) -> bool {
        *self != OutlineFilter::default()
    }

    /// The positions of the entries that pass.
    pub fn apply(&self, analysis: &Analysis) -> Vec<usize> {
        let query = Query::new(&self.text);
        let passes = |entry: &OutlineEntry| {
            let sections = || {
                analysis
                    .game
                    .layers(entry.layers)
                    .filter_map(|layer| layer.document.written_section(&entry.name))
            };
            let title = entry.title.as_deref().unwrap_or_default();
            let has_line = || {
                let mut lines = sections().flat_map(|section| section.written_entries());
                lines.any(|line| query.matches(&[&entry.name, title, line.key, line.value]))
            };
            let shares_a_key = || {
                let earlier_has =
                    |count, key| sections().take(count).any(|earlier| earlier.get(key).is_some());
                sections()
                    .enumerate()
                    .skip(1)
                    .any(|(count, later)| later.entries().any(|line| earlier_has(count, line.key)))
            };
            (!self.differs || entry.differs)
                && (!self.leaks || entry.leaks)
                && (!self.several_files || shares_a_key())
                && (query.matches(&[&entry.name, title]) || has_line())
        };
        analysis
            .outline()
            .entries
            .iter()
            .enumerate()
            .filter(|(_, entry)| passes(entry))
            .map(|(position, _)| position)
            .collect()
    }

    /// Whether a row of the section that is known by `names` passes.
    pub fn keeps_row(
        &self,
        query: &Query,
        names: [&str; 2],
        row: &KeyTrace,
        differs: bool,
    ) -> bool {
        let mut texts = row.assignments.iter().map(|line| line.text.as_str()).chain([""]);
        (!self.differs || differs)
            && (!self.leaks || row.between_games == BetweenGames::Leaks)
            && (!self.several_files || row.is_in_several_files())
            && texts.any(|text| query.matches(&[names[0], names[1], &row.key, text]))
    }
}
