//! Finding things by a few typed words.

use super::{Analysis, Role, Stack, Target};
use crate::model::ai::AiKind;

/// Words that must all occur, in any letter case.
pub struct Query(Vec<String>);

fn contains(text: &str, word: &str) -> bool {
    let Some(&first) = word.as_bytes().first().filter(|_| word.is_ascii()) else {
        return text.to_lowercase().contains(word);
    };
    let mut starts = memchr::memchr2_iter(first, first.to_ascii_uppercase(), text.as_bytes());
    starts.any(|start| {
        text.as_bytes()
            .get(start..start + word.len())
            .is_some_and(|part| part.eq_ignore_ascii_case(word.as_bytes()))
    })
}

impl Query {
    pub fn new(text: &str) -> Query {
        Query(text.split_whitespace().map(str::to_lowercase).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn matches(&self, texts: &[&str]) -> bool {
        self.0.iter().all(|word| texts.iter().any(|text| contains(text, word)))
    }

    /// Lower is better: a text that is the query, then one that begins with it, then one that holds it.
    pub fn rank(&self, texts: &[&str]) -> u8 {
        let whole = self.0.join(" ");
        let rank = |text: &&str| match text
            .get(..whole.len())
            .is_some_and(|start| start.eq_ignore_ascii_case(&whole))
        {
            true => u8::from(text.len() > whole.len()),
            false => 3 - u8::from(self.matches(&[text])),
        };
        if self.is_empty() { 0 } else { texts.iter().map(rank).min().unwrap_or(3) }
    }
}

pub struct Found {
    pub title: String,
    pub detail: String,
    pub target: Target,
    pub rank: u8,
}

impl Analysis {
    /// Objects, sections and keys, the best first.
    pub fn search(&self, query: &Query, limit: usize) -> Vec<Found> {
        let (ai, mut found) = (self.ai(), Vec::new());
        let mut counts = [0; 5];
        let mut offer = |rank: u8, make: &dyn Fn() -> (String, String, Target)| {
            counts[rank as usize] += 1;
            if counts[rank as usize] <= limit {
                let (title, detail, target) = make();
                found.push(Found { title, detail, target, rank });
            }
        };
        for handle in AiKind::EDITABLE.into_iter().flat_map(|kind| ai.handles(kind)) {
            let head = ai.head(handle);
            if query.matches(&[&head.name, &head.id]) {
                let make = || {
                    (
                        head.name.to_string(),
                        format!("{} {}", handle.kind, head.id),
                        Target::ai(ai, handle),
                    )
                };
                offer(query.rank(&[&head.name, &head.id]), &make);
            }
        }
        for entry in self
            .outline()
            .entries
            .iter()
            .filter(|entry| entry.stack == Stack::Rules || !matches!(entry.role, Role::Ai(_)))
        {
            let name = &*entry.name;
            let title = entry.title.as_deref().unwrap_or_default();
            let target = |key: Option<&str>| Target::Section {
                stack: entry.stack,
                name: entry.name.clone(),
                key: key.map(Into::into),
            };
            if query.matches(&[name, title]) {
                offer(query.rank(&[name, title]), &|| {
                    (format!("[{name}] {title}"), entry.role.heading().into(), target(None))
                });
            } else if let Role::Rules(_) = entry.role {
                let mut keys: Vec<_> = self
                    .game
                    .layers(entry.layers)
                    .flat_map(|layer| layer.document.entries(name))
                    .map(|line| line.key)
                    .collect();
                keys.retain(|key| query.matches(&[name, title, key]));
                keys.sort_unstable();
                keys.dedup();
                for key in keys {
                    offer(query.rank(&[key]) + 1, &|| {
                        (format!("[{name}] {key}"), format!("key {title}"), target(Some(key)))
                    });
                }
            }
        }
        found.sort_by_key(|found| found.rank);
        found.truncate(limit);
        found
    }
}
