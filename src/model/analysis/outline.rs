//! The list of all sections, by kind, with what the filters need to know.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Analysis, KeyTrace, Query, Role, Stack, Target};
use crate::engine::Kind;
use crate::engine::MediaKind;
use crate::format::ini::{Section, is_packed};
use crate::model::game::{Game, LayerList, LayerSet};
use crate::model::rules::BetweenGames;

/// One section, in however many layers.
#[derive(Clone, Debug)]
pub struct OutlineEntry {
    /// The stack that it belongs to.
    pub stack: Stack,
    /// Its name.
    pub name: Arc<str>,
    /// The display name, where it has one.
    pub title: Option<Arc<str>>,
    /// What it is to the engine.
    pub role: Role,
    /// The layers that have it.
    pub layers: LayerList,
    /// Whether a value differs between campaign and skirmish.
    pub differs: bool,
    /// Whether a value leaks.
    pub leaks: bool,
}

impl OutlineEntry {
    /// The section in the grid.
    pub fn target(&self) -> Target {
        Target::Section { stack: self.stack, name: self.name.clone(), key: None }
    }

    /// The section in each layer that has it.
    pub(super) fn sections<'a>(&'a self, game: &'a Game) -> impl Iterator<Item = Section<'a>> {
        self.layers.iter().filter_map(|id| game.layer(id)?.document.written_section(&self.name))
    }

    /// Whether two layers set the same key.
    fn has_contested_key(&self, game: &Game) -> bool {
        for (position, later) in self.sections(game).enumerate().skip(1) {
            for earlier in self.sections(game).take(position) {
                if later.entries().any(|line| earlier.get(line.key).is_some()) {
                    return true;
                }
            }
        }
        false
    }

    /// Whether its names match, alone or together with one of its lines.
    fn matches(&self, game: &Game, query: &Query) -> bool {
        let title = self.title.as_deref().unwrap_or_default();
        if query.matches(&[&self.name, title]) {
            return true;
        }
        let mut lines = self.sections(game).flat_map(Section::written_entries);
        lines.any(|line| query.matches(&[&self.name, title, line.key, line.value]))
    }
}

/// Every section that a game has or reads.
pub struct Outline {
    /// Grouped by role, and within a role in the engine's order.
    pub entries: Vec<OutlineEntry>,
}

/// An outline in the making.
struct Gathering<'a> {
    analysis: &'a Analysis,
    differing: FxHashSet<&'a str>,
    leaking: FxHashSet<&'a str>,
    entries: Vec<OutlineEntry>,
    positions: FxHashMap<(Stack, &'a str), usize>,
}

impl<'a> Gathering<'a> {
    /// The entry of a section, which is made when it is first asked for.
    fn entry(&mut self, stack: Stack, name: &'a str) -> &mut OutlineEntry {
        let position = *self.positions.entry((stack, name)).or_insert(self.entries.len());
        if position == self.entries.len() {
            self.entries.push(self.new_entry(stack, name));
        }
        &mut self.entries[position]
    }

    fn new_entry(&self, stack: Stack, name: &str) -> OutlineEntry {
        let mut entry = OutlineEntry {
            stack,
            name: name.into(),
            title: None,
            role: self.analysis.role(stack, name),
            layers: LayerList::default(),
            differs: false,
            leaks: false,
        };
        match stack {
            Stack::Rules => {
                let readers = self.analysis.rules().readers(name);
                entry.title = readers.first().map(|object| object.name().into());
                entry.differs = self.differing.contains(name);
                entry.leaks = self.leaking.contains(name);
            }
            Stack::Ai => {
                let ai = self.analysis.ai();
                entry.title = ai.readers(name).next().map(|handle| ai.head(handle).name.clone());
            }
            Stack::Art if entry.role != Role::Sequence => {
                entry.title = self
                    .analysis
                    .rules()
                    .art_readers(name)
                    .next()
                    .map(|object| object.name().into());
            }
            Stack::Art | Stack::Sounds | Stack::Music => {}
        }
        if entry.title.as_deref() == Some(name) {
            entry.title = None;
        }
        entry
    }
}

impl Outline {
    pub(super) fn of(analysis: &Analysis) -> Outline {
        let mut gathering = Gathering {
            analysis,
            differing: analysis.mode_differences().iter().map(|found| &*found.section).collect(),
            leaking: analysis.leaks().all.iter().map(|leak| &*leak.section).collect(),
            entries: Vec::new(),
            positions: FxHashMap::default(),
        };
        let rules = analysis.rules();
        if rules.is_loaded() {
            for object in rules.objects() {
                let stack = if object.kind == Kind::Animation { Stack::Art } else { Stack::Rules };
                gathering.entry(stack, &object.id);
            }
        }
        for kind in [MediaKind::Sound, MediaKind::Theme] {
            for item in rules.media().all(kind) {
                gathering.entry(Stack::listing(kind), &item.id);
            }
        }
        for layer in analysis.game.layers(LayerSet::ALL) {
            for section in layer.document.sections() {
                let name = section.name();
                if !is_packed(name) {
                    let stack = analysis.stack_of(layer.id, name);
                    gathering.entry(stack, name).layers.insert(layer.id);
                }
            }
        }
        let mut entries = gathering.entries;
        entries.sort_by_key(|entry| entry.role);
        Outline { entries }
    }

    /// The section with the most to show, which makes the best first sight.
    pub fn most_telling(&self) -> Option<&OutlineEntry> {
        let interest = |entry: &&OutlineEntry| {
            (entry.differs, matches!(entry.role, Role::Rules(_)), entry.layers.len())
        };
        // Of equals, the last would win.
        self.entries.iter().rev().max_by_key(interest)
    }
}

/// Which sections, and which of their rows, are wanted.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct OutlineFilter {
    /// Words that must occur.
    pub text: String,
    /// Only what more than one layer sets.
    pub several_files: bool,
    /// Only what differs between campaign and skirmish.
    pub differs: bool,
    /// Only what leaks.
    pub leaks: bool,
}

impl OutlineFilter {
    /// Whether it leaves anything out.
    pub fn is_active(&self) -> bool {
        *self != OutlineFilter::default()
    }

    /// The positions of the outline's entries that pass.
    pub fn apply(&self, analysis: &Analysis) -> Vec<usize> {
        let query = Query::new(&self.text);
        let mut passing = Vec::new();
        for (position, entry) in analysis.outline().entries.iter().enumerate() {
            let passes = (!self.differs || entry.differs)
                && (!self.leaks || entry.leaks)
                && (!self.several_files || entry.has_contested_key(&analysis.game))
                && entry.matches(&analysis.game, &query);
            if passes {
                passing.push(position);
            }
        }
        passing
    }

    /// Whether a row passes all but the text.
    pub(super) fn keeps_row(&self, row: &KeyTrace, differs: bool) -> bool {
        (!self.differs || differs)
            && (!self.leaks || row.between_games == BetweenGames::Leaks)
            && (!self.several_files || row.is_in_several_files())
    }
}
