//! What an edit meant, key by key, so that it can be replayed on a file that changed under it.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::transaction::next_key;
use crate::engine::{AiKind, Engine, Kind};
use crate::format::ini::{DIGEST, Document, Draft, Slot, decode};

/// An object's section is remembered whole, so that it can be put back with its comments. Lists are too long for that.
const MAX_REMEMBERED_LINES: usize = 200;

/// What can change independently of everything else in its section.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Unit {
    Key(String),
    /// An ID in a registry. Its content is its key, which means nothing.
    Listed(String),
    /// All lines of a script, or all members of a task force.
    Slots,
}

/// In each pair, the old state comes first.
#[derive(Clone, Debug)]
struct Step {
    unit: Unit,
    contents: [Option<String>; 2],
    /// The next unit that both states have, which tells where this one stands.
    followed_by: Option<Unit>,
}

#[derive(Clone, Debug)]
struct SectionIntent {
    name: String,
    exists: [bool; 2],
    lines: [Option<Vec<Vec<u8>>>; 2],
    /// The AI registry that lists the section.
    listed_as: Option<AiKind>,
    steps: Vec<Step>,
}

#[derive(Clone, Debug, Default)]
pub struct Intent(Vec<SectionIntent>);

/// Both sides changed the same thing.
#[derive(Clone, Debug, PartialEq)]
pub struct Conflict {
    pub section: String,
    /// A key, or words for a larger part of the section.
    pub what: String,
    /// `None` is deleted.
    pub mine: Option<String>,
    pub theirs: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    Mine,
    Theirs,
}

fn lists_ids(section: &str) -> bool {
    AiKind::of_id_list(section).is_some() || Kind::of_id_list(section).is_some()
}

/// A section's units in order, each with its content and its line.
fn units(document: &Document, section: &str, kind: Option<AiKind>) -> Vec<(Unit, String, u32)> {
    let engine = Engine::standard();
    let mut units = Vec::new();
    let mut slots = Vec::new();
    let lists_ids = lists_ids(section);
    for entry in document.entries(section) {
        match kind.and_then(|kind| engine.slot(kind, entry.key)) {
            Some(slot) => slots.push((slot, entry.value, entry.line)),
            None if lists_ids => {
                units.push((Unit::Listed(entry.value.into()), entry.key.into(), entry.line));
            }
            None => units.push((Unit::Key(entry.key.into()), entry.value.into(), entry.line)),
        }
    }
    slots.sort_unstable();
    units.extend(slots.first().map(|first| {
        (Unit::Slots, slots.iter().map(|slot| slot.1).collect::<Vec<_>>().join("\n"), first.2)
    }));
    units
}

fn steps(sides: [&[(Unit, String, u32)]; 2]) -> Vec<Step> {
    let contents = sides.map(|units| {
        units.iter().map(|(unit, content, _)| (unit, content)).collect::<FxHashMap<_, _>>()
    });
    let (mut steps, mut seen) = (Vec::new(), FxHashSet::default());
    for units in sides.into_iter().rev() {
        let (mut followed_by, first) = (None::<&Unit>, steps.len());
        for (unit, ..) in units.iter().rev() {
            let pair = [contents[0].get(unit), contents[1].get(unit)];
            let is_in_both = pair.iter().all(Option::is_some);
            if pair[0] != pair[1]
                && !(is_in_both && matches!(unit, Unit::Listed(_)))
                && seen.insert(unit)
            {
                let contents = pair.map(|content| content.map(|text| (*text).clone()));
                steps.push(Step {
                    unit: unit.clone(),
                    contents,
                    followed_by: followed_by.cloned(),
                });
            }
            followed_by = if is_in_both { Some(unit) } else { followed_by };
        }
        steps[first..].reverse();
    }
    steps
}

fn as_text(lines: &[Vec<u8>]) -> String {
    lines.iter().map(|line| decode(line)).collect::<Vec<_>>().join("\n")
}

impl Intent {
    /// The digest is left out: it follows from the rest.
    pub fn between(old: &Document, new: &Document) -> Intent {
        let documents = [old, new];
        let listed = |kind: AiKind| {
            documents.into_iter().flat_map(move |document| {
                document.entries(kind.registry()).map(move |entry| (entry.value, kind))
            })
        };
        let kinds: FxHashMap<_, _> = AiKind::with_sections().flat_map(listed).collect();
        let names = new
            .sections()
            .chain(old.sections().filter(|section| new.written_section(section.name()).is_none()));
        let of_section = |name: &str| {
            let sections = documents.map(|document| document.section(name));
            if name == DIGEST
                || sections[0].zip(sections[1]).is_some_and(|(old, new)| old.has_same_text(new))
            {
                return None;
            }
            let listed_as = kinds.get(name).copied();
            let sides = documents.map(|document| units(document, name, listed_as));
            let is_short =
                |side: usize| !sides[side].is_empty() && sides[side].len() <= MAX_REMEMBERED_LINES;
            let lines =
                [0, 1].map(|side| is_short(side).then(|| documents[side].section_lines(name)));
            let steps = Some(steps([&sides[0], &sides[1]])).filter(|steps| !steps.is_empty())?;
            Some(SectionIntent {
                name: name.into(),
                exists: sections.map(|section| section.is_some()),
                lines,
                listed_as,
                steps,
            })
        };
        Intent(names.filter_map(|section| of_section(section.name())).collect())
    }

    pub fn reversed(mut self) -> Intent {
        for section in &mut self.0 {
            section.exists.reverse();
            section.lines.reverse();
            for step in &mut section.steps {
                step.contents.reverse();
            }
        }
        self
    }

    /// The sections that differ, each with its keys or listed IDs that do.
    pub fn changes(&self) -> impl Iterator<Item = (&str, impl Iterator<Item = &str>)> {
        fn key(step: &Step) -> Option<&str> {
            if let Unit::Key(key) = &step.unit { Some(key) } else { None }
        }
        self.0.iter().map(|section| (section.name.as_str(), section.steps.iter().filter_map(key)))
    }

    /// Makes the same edit to `target`. Where that has changed the same thing, `decide` is asked.
    pub fn replay(
        &self,
        target: &Arc<Document>,
        decide: &mut dyn FnMut(Conflict) -> Keep,
    ) -> Document {
        let mut replay = Replay {
            target,
            draft: Draft::new(target.clone()),
            decide,
            spared: FxHashSet::default(),
            next_keys: FxHashMap::default(),
        };
        // Whether an object stays has to be settled before its registry entry goes.
        let (registries, others): (Vec<_>, Vec<_>) =
            self.0.iter().partition(|section| lists_ids(&section.name));
        for section in others.into_iter().chain(registries) {
            replay.section(section);
        }
        replay.draft.finish()
    }
}

struct Replay<'a> {
    target: &'a Document,
    draft: Draft,
    decide: &'a mut dyn FnMut(Conflict) -> Keep,
    /// Objects that we deleted, they changed, and the user kept.
    spared: FxHashSet<&'a str>,
    next_keys: FxHashMap<&'a str, (u64, FxHashSet<String>)>,
}

impl<'a> Replay<'a> {
    fn keeps_mine(
        &mut self,
        section: &str,
        what: &str,
        mine: Option<String>,
        theirs: Option<String>,
    ) -> bool {
        (self.decide)(Conflict { section: section.into(), what: what.into(), mine, theirs })
            == Keep::Mine
    }

    fn section(&mut self, intent: &'a SectionIntent) {
        let name = intent.name.as_str();
        let present = units(self.target, name, intent.listed_as);
        let by_unit: FxHashMap<_, _> =
            present.iter().map(|(unit, content, line)| (unit, (content, *line))).collect();
        let is_untouched = present.len() == intent.steps.len()
            && intent.steps.iter().all(|step| {
                by_unit.get(&step.unit).map(|found| found.0) == step.contents[0].as_ref()
            });
        let has_header = self.target.written_section(name).is_some();
        match (intent.exists, intent.listed_as, &intent.lines[1]) {
            ([false, true], _, Some(lines)) if !has_header => {
                self.draft.paste_section(name, lines.clone());
            }
            ([true, false], ..) if present.is_empty() => {}
            ([true, false], None, _) if is_untouched && self.target.sections().nth(1).is_some() => {
                self.draft.remove_section(name);
            }
            ([true, false], Some(_), _) => {
                if is_untouched
                    || self.keeps_mine(
                        name,
                        "the whole section",
                        None,
                        Some(as_text(&self.target.section_lines(name))),
                    )
                {
                    self.draft.remove_section(name);
                } else {
                    drop(self.spared.insert(name));
                }
            }
            ([true, true], Some(kind), Some(lines)) if !has_header => {
                if self.keeps_mine(name, "the whole section", Some(as_text(lines)), None) {
                    self.draft.paste_section(name, lines.clone());
                    if self.target.entries(kind.registry()).all(|entry| entry.value != name) {
                        self.list(kind.registry(), None, name, None);
                    }
                }
            }
            _ => {
                for step in &intent.steps {
                    let below = step
                        .followed_by
                        .as_ref()
                        .and_then(|next| by_unit.get(next))
                        .map(|(_, line)| line - 1);
                    self.step(intent, step, by_unit.get(&step.unit).map(|found| found.0), below);
                }
            }
        }
    }

    fn step(
        &mut self,
        intent: &'a SectionIntent,
        step: &Step,
        theirs: Option<&String>,
        below: Option<u32>,
    ) {
        let engine = Engine::standard();
        let section = intent.name.as_str();
        let [old, mine] = &step.contents;
        let what = match (&step.unit, mine, theirs) {
            (Unit::Listed(id), Some(key), None) => return self.list(section, Some(key), id, below),
            (Unit::Listed(id), None, Some(key)) if !self.spared.contains(id.as_str()) => {
                return self.draft.remove(section, key);
            }
            (Unit::Listed(_), ..) => return,
            (Unit::Key(key), ..) => key,
            (Unit::Slots, ..) if intent.listed_as == Some(AiKind::Script) => "its lines",
            (Unit::Slots, ..) => "its members",
        };
        if theirs == mine.as_ref()
            || theirs != old.as_ref()
                && !self.keeps_mine(section, what, mine.clone(), theirs.cloned())
        {
            return;
        }
        match (&step.unit, mine) {
            (Unit::Key(key), Some(text)) => self.draft.set_below(section, key, text, below),
            (Unit::Key(key), None) => self.draft.remove(section, key),
            _ => {
                // A line keeps the comment of the one that says the same.
                let from = |text: &str| {
                    self.target
                        .entries(section)
                        .find(|entry| entry.value == text)
                        .and_then(|entry| entry.key.parse().ok())
                };
                let slots: Vec<_> = mine
                    .iter()
                    .flat_map(|lines| lines.lines())
                    .map(|text| Slot { from: from(text), value: text.into() })
                    .collect();
                self.draft.set_slots(
                    section,
                    intent
                        .listed_as
                        .map_or(engine.limits.script_lines, |kind| engine.slot_count(kind)),
                    &slots,
                );
            }
        }
    }

    /// Lists an ID under its own key, or under a new one if that is taken by now.
    fn list(&mut self, registry: &'a str, key: Option<&str>, id: &str, below: Option<u32>) {
        let (next, used) = self
            .next_keys
            .entry(registry)
            .or_insert_with(|| (next_key(self.target, registry), FxHashSet::default()));
        let own = key.filter(|key| self.target.get(registry, key).is_none()).map(String::from);
        let key = own
            .into_iter()
            .chain((*next..).map(|key| key.to_string()))
            .find(|key| !used.contains(key))
            .unwrap_or_default();
        *next = (*next).max(key.parse().map_or(0, |key: u64| key.saturating_add(1)));
        self.draft.set_below(registry, &key, id, below);
        used.insert(key);
    }
}
