//! Map triggers as INI text, and copies of them under new IDs.

use super::map_trigger::{NONE, TriggerRows, with_trigger_field};
use super::naming::suffixed;
use super::transaction::with_field;
use super::{Editor, Outcome, as_ini_text};
use crate::format::ini::{CaselessMap, Document, check_key, value};
use crate::model::ai::{Ai, Handle, Persistence, TriggerField};
use crate::model::game::LayerId;
use crate::model::scripting::{
    self, ACTIONS, EVENTS, Naming, ParameterKind, StepList, TAGS, TRIGGERS,
};
use crate::model::wording::plural;

/// The rows of some triggers and of their tags, without the teams.
fn rows_text(ai: &Ai, ids: &[impl AsRef<str>]) -> String {
    let Some(map) = ai.rules.played_map() else { return String::new() };
    let logic = ai.logic();
    let triggers: Vec<_> =
        ids.iter().filter_map(|id| logic.find(id.as_ref())).map(|id| &logic[id]).collect();
    let mut tags: Vec<&str> =
        triggers.iter().flat_map(|trigger| logic.tags_of(trigger)).map(|tag| &*tag.id).collect();
    tags.sort_unstable();
    tags.dedup();
    let own: Vec<&str> = triggers.iter().map(|trigger| &*trigger.id).collect();

    let mut text = String::new();
    for (section, keys) in [(TRIGGERS, &own), (EVENTS, &own), (ACTIONS, &own), (TAGS, &tags)] {
        text += &format!("[{section}]\n");
        for row in keys.iter().filter_map(|key| map.document.get(section, key)) {
            text += &format!("{}={}\n", row.key, row.value);
        }
        text += "\n";
    }
    text
}

/// The triggers with their tags, and the map's own teams that they name.
pub fn map_triggers_as_ini_text(ai: &Ai, ids: &[impl AsRef<str>]) -> String {
    let logic = ai.logic();
    let triggers = ids.iter().filter_map(|id| logic.find(id.as_ref()));
    let teams = triggers.flat_map(|id| logic[id].all_steps()).filter_map(|step| step.team);
    let own = teams.filter(|&team| ai[team].head.is_read_in(LayerId::Map));
    rows_text(ai, ids) + &as_ini_text(ai, &own.map(Handle::from).collect::<Vec<_>>())
}

/// For what a text calls an object, the ID of its copy.
#[derive(Default)]
struct NewIds {
    triggers: CaselessMap<String>,
    teams: CaselessMap<String>,
}

/// A row of events or actions in which those that name a copied object name its copy.
fn retargeted(text: &Document, list: StepList, id: &str, new_ids: &NewIds) -> Option<String> {
    let row = text.get(list.section(), id)?;
    let mut value = row.value.to_owned();
    for step in list.steps(row) {
        let new_id = match step.kind {
            ParameterKind::Trigger => new_ids.triggers.get(step.parameter),
            ParameterKind::Team => new_ids.teams.get(step.parameter),
            _ => None,
        };
        if let Some(new_id) = new_id {
            value = with_field(&value, step.field, new_id);
        }
    }
    Some(value)
}

impl Editor<'_> {
    /// Writes copies of some triggers, each with a tag of its own.
    pub fn duplicate_map_triggers(self, ids: &[impl AsRef<str>]) -> Outcome {
        let mut names = Vec::new();
        for id in ids {
            names.push(&*self.map_trigger(id.as_ref())?.name);
        }
        let what =
            if let [only] = names[..] { only.into() } else { plural(names.len(), "map trigger") };
        self.add_copies(
            format!("Duplicate {what}"),
            &Document::parse(rows_text(self.analysis.ai(), ids)),
            NewIds::default(),
        )
    }

    /// Adds the triggers of a text to the open map, after any of their teams that it lacks.
    pub(super) fn paste_map_triggers(self, text: &Document) -> Outcome {
        let label = format!("Paste {}", plural(text.entries(TRIGGERS).count(), "map trigger"));
        let ai = self.analysis.ai();
        let events = text.entries(EVENTS).flat_map(|row| StepList::Events.steps(row));
        let actions = text.entries(ACTIONS).flat_map(scripting::actions_of);
        let lacks_a_team = events.chain(actions).any(|step| {
            step.kind == ParameterKind::Team
                && Naming::of(step.parameter) == Naming::Id
                && text.section(step.parameter).is_some()
                && ai.teams.get(step.parameter).is_none_or(|team| !team.head.is_defined())
        });
        if !lacks_a_team {
            return self.add_copies(label, text, NewIds::default());
        }
        let mut new_ids = NewIds::default();
        let teams = self.paste_ai_objects(text.text(), LayerId::Map, &mut new_ids.teams)?;
        let mut change =
            self.and_then(teams, |editor| editor.add_copies(label.clone(), text, new_ids))?;
        change.label = label;
        Ok(change)
    }

    fn add_copies(self, label: String, text: &Document, mut new_ids: NewIds) -> Outcome {
        let logic = self.analysis.ai().logic();
        let mut used = self.used_names();
        let mut edit = self.begin(label);
        let map = edit.layer(LayerId::Map)?;
        let mut names = Vec::new();
        for trigger in scripting::triggers(text) {
            check_key(trigger.id)?;
            let name = trigger.name.unwrap_or(trigger.id);
            let is_taken = logic.triggers.iter().any(|other| other.name.eq_ignore_ascii_case(name));
            let wanted =
                suffixed(self.analysis.engine(), name, if is_taken { " copy" } else { "" });
            let name = used.unique_trigger_name(logic, &wanted);
            new_ids.triggers.get_or_insert(trigger.id, used.new_trigger_id(&name));
            names.push(name);
        }
        let mut linked = CaselessMap::<()>::default();
        for link in scripting::triggers(text).filter_map(|trigger| trigger.link) {
            linked.get_or_insert(link, ());
        }
        // A copy that no other copy links to needs a tag, whether or not its original led one.
        let persistence_of = |id: &str| {
            let mut tags = scripting::tags(text);
            let own = tags
                .find(|tag| tag.trigger.is_some_and(|trigger| trigger.eq_ignore_ascii_case(id)));
            let tag = own.or_else(|| scripting::tags(text).next());
            tag.and_then(|tag| Persistence::from_repr(tag.persistence)).unwrap_or(Persistence::Once)
        };
        for (row, name) in text.entries(TRIGGERS).zip(&names) {
            let Some(id) = new_ids.triggers.get(row.key).cloned() else { continue };
            let old_link = value::items(row.value).nth(TriggerField::Link.position());
            let link =
                old_link.and_then(|link| new_ids.triggers.get(link)).map_or(NONE, String::as_str);
            let renamed = with_trigger_field(row.value, TriggerField::Name, name);
            let rows = TriggerRows {
                id,
                row: with_trigger_field(&renamed, TriggerField::Link, link),
                events: retargeted(text, StepList::Events, row.key, &new_ids),
                actions: retargeted(text, StepList::Actions, row.key, &new_ids),
            };
            edit.write_trigger_rows(&map, &rows);
            if !linked.contains(row.key) {
                edit.add_tag(&map, &mut used, &rows.id, name, persistence_of(row.key));
            }
        }
        edit.finish()
    }
}
