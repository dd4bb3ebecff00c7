//! AI objects as INI text: for the clipboard, and from another mod or a forum post.

use std::fmt::Write;

use rustc_hash::FxHashSet;
use strum::EnumCount;

use super::definition::Definition;
use super::naming::suffixed;
use super::{Editor, Outcome, check_id, refuse};
use crate::engine::{AiKind, AiTriggerField, Engine, is_map_data};
use crate::format::ini::{CaselessMap, Document, Entry, Section, check_value, trim, value};
use crate::model::ai::{Ai, Handle, suggested_kind};
use crate::model::game::LayerId;
use crate::model::wording::plural;

/// The objects and all that they link to, with their registries.
pub fn as_ini_text(ai: &Ai, handles: &[Handle]) -> String {
    let definitions: Vec<_> =
        ai.with_links(handles).into_iter().map(|handle| Definition::of(ai, handle)).collect();
    let mut text = String::new();
    for kind in [AiKind::TaskForce, AiKind::Script, AiKind::Team, AiKind::AiTrigger] {
        let of_kind: Vec<_> =
            definitions.iter().filter(|definition| definition.kind == kind).collect();
        let mut section = |name: &str, entries: &mut dyn Iterator<Item = (String, &str)>| {
            let _ = writeln!(
                text,
                "[{name}]\n{}",
                entries.map(|(key, value)| format!("{key}={value}\n")).collect::<String>()
            );
        };
        match kind {
            _ if of_kind.is_empty() => {}
            AiKind::AiTrigger => section(
                kind.registry(),
                &mut of_kind.iter().map(|trigger| (trigger.id.clone(), trigger.line())),
            ),
            _ => {
                section(
                    kind.registry(),
                    &mut of_kind
                        .iter()
                        .enumerate()
                        .map(|(key, object)| (key.to_string(), object.id.as_str())),
                );
                for object in &of_kind {
                    section(
                        &object.id,
                        &mut object.entries.iter().map(|(key, text)| (key.clone(), text.as_str())),
                    );
                }
            }
        }
    }
    text
}

/// Posts often leave the registries out, so a section is also known by its keys.
fn kind_of(document: &Document, section: Section<'_>) -> Option<AiKind> {
    let engine = Engine::standard();
    let is_listed = |kind: &AiKind| {
        document
            .entries(kind.registry())
            .any(|entry| entry.value.eq_ignore_ascii_case(section.name()))
    };
    AiKind::with_sections().find(is_listed).or_else(|| suggested_kind(engine, section))
}

fn definitions_in(text: &str) -> Vec<Definition> {
    // Web pages turn padding into no-break spaces, and trigger lines come with or without their header.
    let document = Document::parse(format!(
        "[{}]\n{}",
        AiKind::AiTrigger.registry(),
        text.replace('\u{a0}', " ")
    ));
    let is_trigger =
        |entry: &Entry| value::items(entry.value).count() >= 7 && check_value(entry.value).is_ok();
    let mut definitions = Vec::new();
    for section in
        document.sections().filter(|section| AiKind::of_registry(section.name()).is_none())
    {
        let entries: Vec<_> = section
            .entries()
            .filter(|entry| !is_trigger(entry))
            .map(|entry| (entry.key, entry.value))
            .collect();
        definitions.extend(
            kind_of(&document, section)
                .map(|kind| Definition::new(kind, trim(section.name()), &entries)),
        );
    }
    definitions.sort_by_key(|definition| definition.kind == AiKind::Team);
    let lines = document
        .sections()
        .filter(|section| !is_map_data(section.name()))
        .flat_map(|section| section.entries());
    let is_in_place = |entry: &Entry| {
        value::items(entry.value).count() >= AiTriggerField::COUNT
            || document.get(AiKind::AiTrigger.registry(), entry.key).is_some()
    };
    definitions.extend(
        lines
            .filter(is_trigger)
            .filter(is_in_place)
            .map(|entry| Definition::new(AiKind::AiTrigger, entry.key, &[("", entry.value)])),
    );
    definitions
}

impl Editor<'_> {
    /// An ID that is taken is replaced, and links follow. A task force or script that is here already is used as it is.
    pub fn paste(self, text: &str, layer: LayerId) -> Outcome {
        let (ai, mut taken) = (self.analysis.ai(), self.taken());
        let pasted = definitions_in(text);
        if pasted.is_empty() {
            refuse!("The text has no team, task force, script or trigger.");
        }
        let has_teams = pasted.iter().any(|definition| definition.kind == AiKind::Team);
        let objects = AiKind::editable().flat_map(|kind| ai.handles(kind));
        let names: FxHashSet<_> =
            objects.map(|handle| (handle.kind, &*ai.head(handle).name)).collect();
        let (mut added, mut notes) = (Vec::new(), Vec::new());
        let mut ids: [CaselessMap<String>; 4] = Default::default();
        for mut definition in pasted {
            let kind = definition.kind;
            let old_id = definition.id.clone();
            let old_name = definition.name().to_owned();
            for (link, kind) in definition.links() {
                let Some(target) = definition.read(link) else { continue };
                let here = || ai.linked(kind, target).map(|handle| ai.head(handle).id.to_string());
                if let Some(id) = ids[kind as usize].get(target).cloned().or_else(here) {
                    definition.write(link, &id);
                }
            }
            let existing = ai.find(kind, &old_id);
            let is_same = |&handle: &Handle| {
                ai.loads_with(handle, layer)
                    && Definition::of(ai, handle).entries == definition.entries
            };
            let id = match existing {
                Some(handle) if has_teams && kind.has_slots() && is_same(&handle) => {
                    ai.head(handle).id.to_string()
                }
                _ => {
                    // An ID that is only named so far is a gap that this paste fills.
                    let gap =
                        existing.map(|handle| ai.head(handle)).filter(|head| !head.is_defined());
                    definition.id = gap.map_or(old_id.clone(), |head| head.id.to_string());
                    if gap.is_none() && taken.contains(&old_id) || check_id(&old_id).is_err() {
                        definition.id = taken.mint(kind, &old_name);
                        notes.push(format!("The {kind} {old_id} became {}.", definition.id));
                    }
                    taken.claim(&definition.id);
                    if kind == AiKind::Team
                        && definition.get("Name").is_some()
                        && ai.team_called(&old_name).is_some()
                    {
                        definition.set("Name", &taken.unique_name(&old_name));
                    }
                    if kind != AiKind::Team && names.contains(&(kind, &old_name)) {
                        definition.write(definition.name_link(), &suffixed(&old_name, " copy"));
                    }
                    added.push(definition);
                    added[added.len() - 1].id.clone()
                }
            };
            ids[kind as usize].get_or_insert(old_id, id.clone());
            if kind == AiKind::Team {
                ids[kind as usize].get_or_insert(old_name, id);
            }
        }
        let mut edit =
            self.add(format!("Paste {}", plural(added.len(), "object")), layer, &added)?;
        edit.notes.extend(notes);
        edit.finish()
    }
}
