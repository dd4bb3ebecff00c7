//! Patch notes as Markdown, for players to read.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Comparison;
use super::lobby::ChangedLobbyFile;
use super::notes::{Item, Notes, notes_of};
use crate::model::wording::all_of;

impl Comparison {
    /// Patch notes from the left side to the right. Each changed file of the lobby's has a part of
    /// its own, whether it is chosen or not.
    pub fn to_markdown(&self) -> String {
        let changed = self.changed_lobby_files();
        let merged: Vec<&ChangedLobbyFile> =
            changed.iter().filter(|file| self.merges(file)).collect();
        let common = if merged.is_empty() { self } else { &self.apart_from(&merged) };

        let mut body = as_lists(&notes_of(common), "##");
        for file in &changed {
            body += &self.part_for(file);
        }
        if body.is_empty() {
            body += "\nNo changes to the rules, the art or the AI.\n";
        }

        let [from, to] = &self.labels;
        let mut text = format!("# Changes from {} to {}\n", as_markdown(from), as_markdown(to));
        let [was, now] = common.sides.each_ref().map(|side| side.game.chosen_files(side.scenario));
        if was == now && !now.is_empty() {
            text += &format!("\nAs played with {}.\n", as_markdown(&all_of(&now)));
        }
        text + &body
    }

    /// What differs with a file of the lobby's, less what differs without it too.
    fn part_for(&self, file: &ChangedLobbyFile) -> String {
        let label = as_markdown(&file.label);
        let Some(with_it) = self.with_only(file) else {
            return format!("\n## {label}\n\nThe lobby no longer has it.\n");
        };
        let mut notes = notes_of(&with_it);
        if file.layers[0].is_none() {
            return format!("\n## New in the lobby: {label}\n{}", as_lists(&notes, "###"));
        }
        drop_told(&mut notes, &notes_of(&with_it.apart_from(&[file])));
        if notes.is_empty() {
            return String::new();
        }
        format!("\n## Only with {label}\n{}", as_lists(&notes, "###"))
    }
}

fn drop_told(notes: &mut Notes, earlier: &Notes) {
    let mut told = FxHashSet::default();
    for item in earlier.values().flatten() {
        told.extend(item.phrases.iter().map(|phrase| (item.id.clone(), phrase.clone())));
    }
    for items in notes.values_mut() {
        for Item { id, phrases, .. } in items.iter_mut() {
            phrases.retain(|phrase| !told.contains(&(id.clone(), phrase.clone())));
        }
        items.retain(|item| !item.phrases.is_empty());
    }
    notes.retain(|_, items| !items.is_empty());
}

/// `marks` stand before each heading.
fn as_lists(notes: &Notes, marks: &str) -> String {
    let mut text = String::new();
    for (group, items) in notes {
        text += &format!("\n{marks} {}\n\n", as_markdown(group.heading()));
        let mut counts = FxHashMap::<&str, usize>::default();
        for item in items {
            *counts.entry(&item.name).or_default() += 1;
        }
        for Item { name, id, phrases } in items {
            let needs_id = counts[&**name] > 1 && id != name;
            let name = if needs_id { &format!("{name} ({id})") } else { name };
            text += &format!("- **{}**: {}\n", as_markdown(name), as_markdown(&phrases.join("; ")));
        }
    }
    text
}

/// With a backslash before all that would be markup.
fn as_markdown(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        if "\\`*_[]<>|#&~".contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}
