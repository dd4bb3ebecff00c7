//! Finding things by a few typed words.

use enum_map::{Enum, EnumMap};

use super::{Analysis, OutlineEntry, Role, Target};
use crate::engine::AiKind;

/// Words that must all occur, in any letter case.
pub struct Query {
    /// In lower case.
    words: Vec<String>,
}

/// How well something matches a query, the best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Enum)]
pub enum Closeness {
    /// One of its texts is the query.
    Exact,
    /// One begins with the query.
    Prefix,
    /// One holds all the words.
    Within,
    /// The words are spread over its texts.
    Scattered,
    /// Below all of those.
    Remote,
}

impl Closeness {
    fn one_worse(self) -> Closeness {
        match self {
            Closeness::Exact => Closeness::Prefix,
            Closeness::Prefix => Closeness::Within,
            Closeness::Within => Closeness::Scattered,
            Closeness::Scattered | Closeness::Remote => Closeness::Remote,
        }
    }
}

/// `word` is in lower case, and not empty.
fn contains(text: &str, word: &str) -> bool {
    if !word.is_ascii() {
        return text.to_lowercase().contains(word);
    }
    let text = text.as_bytes();
    let word = word.as_bytes();
    for start in memchr::memchr2_iter(word[0], word[0].to_ascii_uppercase(), text) {
        if text.get(start..start + word.len()).is_some_and(|part| part.eq_ignore_ascii_case(word)) {
            return true;
        }
    }
    false
}

impl Query {
    /// Splits what was typed into words.
    pub fn new(text: &str) -> Query {
        Query { words: text.split_whitespace().map(str::to_lowercase).collect() }
    }

    /// An empty query matches everything.
    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// Whether each word is in one of the texts.
    pub fn matches(&self, texts: &[&str]) -> bool {
        self.words.iter().all(|word| texts.iter().any(|text| contains(text, word)))
    }

    /// How well the best of some texts that match does so.
    pub fn rank(&self, texts: &[&str]) -> Closeness {
        if self.is_empty() {
            return Closeness::Exact;
        }
        let whole = self.words.join(" ");
        let mut best = Closeness::Scattered;
        for text in texts {
            let start = text.get(..whole.len());
            if text.eq_ignore_ascii_case(&whole) {
                return Closeness::Exact;
            } else if start.is_some_and(|start| start.eq_ignore_ascii_case(&whole)) {
                best = Closeness::Prefix;
            } else if self.matches(&[text]) {
                best = best.min(Closeness::Within);
            }
        }
        best
    }
}

/// Something that a search found.
pub struct SearchHit {
    /// Its name.
    pub title: String,
    /// What it is.
    pub detail: String,
    /// Where it is shown.
    pub target: Target,
    /// How well it matches.
    pub rank: Closeness,
}

/// A search under way. It spells out only the hits that can still be among the best.
struct Search<'a> {
    analysis: &'a Analysis,
    query: &'a Query,
    limit: usize,
    hits: Vec<SearchHit>,
    counts: EnumMap<Closeness, usize>,
}

impl Search<'_> {
    fn has_room_for(&self, rank: Closeness) -> bool {
        self.counts[rank] < self.limit
    }

    fn add(&mut self, hit: SearchHit) {
        self.counts[hit.rank] += 1;
        self.hits.push(hit);
    }

    fn add_ai_objects(&mut self, kind: AiKind) {
        let ai = self.analysis.ai();
        for handle in ai.handles(kind) {
            let head = ai.head(handle);
            let texts = [&*head.name, &*head.id];
            if !self.query.matches(&texts) {
                continue;
            }
            let rank = self.query.rank(&texts);
            if self.has_room_for(rank) {
                self.add(SearchHit {
                    title: head.name.to_string(),
                    detail: format!("{} {}", kind.label(), head.id),
                    target: Target::ai(ai, handle),
                    rank,
                });
            }
        }
    }

    fn add_map_triggers(&mut self) {
        let ai = self.analysis.ai();
        for (id, trigger) in ai.logic().iter() {
            let texts = [&*trigger.name, &*trigger.id];
            let rank = self.query.rank(&texts);
            if self.query.matches(&texts) && self.has_room_for(rank) {
                self.add(SearchHit {
                    title: trigger.name.to_string(),
                    detail: format!("map trigger {}", trigger.id),
                    target: Target::map_trigger(ai, id),
                    rank,
                });
            }
        }
    }

    /// The section, or else those of its keys that complete the query.
    fn add_section(&mut self, entry: &OutlineEntry) {
        let name = &*entry.name;
        let title = entry.title.as_deref().unwrap_or_default();
        if self.query.matches(&[name, title]) {
            let rank = self.query.rank(&[name, title]);
            if self.has_room_for(rank) {
                self.add(SearchHit {
                    title: format!("[{name}] {title}"),
                    detail: entry.role.heading().into(),
                    target: entry.target(),
                    rank,
                });
            }
            return;
        }
        if !matches!(entry.role, Role::Rules(_) | Role::Art(_)) {
            return;
        }
        let sections = entry.sections(&self.analysis.game);
        let mut keys: Vec<&str> =
            sections.flat_map(|section| section.entries()).map(|line| line.key).collect();
        keys.retain(|key| self.query.matches(&[name, title, key]));
        keys.sort_unstable();
        keys.dedup();
        for key in keys {
            let rank = self.query.rank(&[key]).one_worse();
            if self.has_room_for(rank) {
                self.add(SearchHit {
                    title: format!("[{name}] {key}"),
                    detail: format!("key {title}"),
                    target: Target::section(entry.stack, name, Some(key)),
                    rank,
                });
            }
        }
    }
}

impl Analysis {
    /// Objects, sections and keys, the best first.
    pub fn search(&self, query: &Query, limit: usize) -> Vec<SearchHit> {
        let mut search =
            Search { analysis: self, query, limit, hits: Vec::new(), counts: EnumMap::default() };
        for kind in AiKind::editable() {
            search.add_ai_objects(kind);
        }
        search.add_map_triggers();
        for entry in &self.outline().entries {
            // An AI object has been found as such, and has a page of its own.
            if !matches!(entry.role, Role::Ai(_)) {
                search.add_section(entry);
            }
        }
        let mut hits = search.hits;
        hits.sort_by_key(|hit| hit.rank);
        hits.truncate(limit);
        hits
    }
}
