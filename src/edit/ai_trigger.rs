//! Fields of AI triggers. Changing one keeps the text of the others.

use std::sync::Arc;

use AiTriggerField as F;
use strum::{EnumCount, IntoEnumIterator};

use super::naming::{check_id, check_name};
use super::transaction::{Edit, with_field};
use super::{Destination, Editor, Outcome, Refusal, refuse};
use crate::engine::{AiKind, AiTriggerField, Condition, Difficulty, ENABLE_SECTION};
use crate::format::ini::{check_value, value};
use crate::model::ai::{Ai, AiTrigger, Comparator, Handle, Weights};
use crate::model::analysis::AiName;
use crate::model::game::{Layer, LayerId, Mode};

const REGISTRY: &str = AiKind::AiTrigger.registry();

/// A value for one field of an AI trigger.
#[derive(Clone, Debug)]
pub enum AiTriggerEdit {
    /// A name or an ID. `None` clears a reference, which for the owner means any country.
    Text(AiTriggerField, Option<Arc<str>>),
    /// A number, or a flag as 0 or 1.
    Number(AiTriggerField, i32),
    /// What the condition's count is compared with.
    Comparator(Comparator),
}

impl AiTriggerEdit {
    /// A field as it stands, in the form of the edit that would give it. A reference that finds
    /// nothing keeps its text.
    pub fn current(ai: &Ai, trigger: &AiTrigger, field: AiTriggerField) -> AiTriggerEdit {
        use AiTriggerField as F;
        let text = ai.trigger_field(trigger, field);
        let number = match field {
            F::Name | F::FirstTeam | F::SecondTeam | F::Owner | F::Object => {
                let is_cleared = text.eq_ignore_ascii_case(cleared_text(field));
                let text = if is_cleared { None } else { Some(text.into()) };
                return AiTriggerEdit::Text(field, text);
            }
            F::Comparator => return AiTriggerEdit::Comparator(trigger.comparator),
            F::Condition => trigger.condition,
            F::Side => trigger.side,
            F::StartWeight => trigger.weights.start,
            F::MinimumWeight => trigger.weights.minimum,
            F::MaximumWeight => trigger.weights.maximum,
            F::Skirmish => trigger.in_skirmish.into(),
            F::BaseDefense => trigger.base_defense_flag.into(),
            F::Easy => trigger.is_for(Difficulty::Easy).into(),
            F::Normal => trigger.is_for(Difficulty::Normal).into(),
            F::Hard => trigger.is_for(Difficulty::Hard).into(),
            F::TechLevel | F::Unused => value::integer(text).unwrap_or(0),
        };
        AiTriggerEdit::Number(field, number)
    }

    /// The field that it sets.
    pub fn field(&self) -> AiTriggerField {
        match self {
            AiTriggerEdit::Text(field, _) | AiTriggerEdit::Number(field, _) => *field,
            AiTriggerEdit::Comparator(_) => AiTriggerField::Comparator,
        }
    }

    /// The field's new text, given its old one.
    pub(super) fn text(&self, ai: &Ai, old: &str) -> Result<String, Refusal> {
        match self {
            AiTriggerEdit::Comparator(comparator) => Ok(comparator.written_over(old)),
            AiTriggerEdit::Number(field, weight) if is_weight(*field) => weight_text(*weight, old),
            AiTriggerEdit::Number(_, number) => Ok(number.to_string()),
            AiTriggerEdit::Text(field, None) => Ok(cleared_text(*field).into()),
            AiTriggerEdit::Text(AiTriggerField::Name, Some(name)) => {
                check_name(ai.engine(), AiKind::AiTrigger, name)?;
                Ok(name.to_string())
            }
            AiTriggerEdit::Text(field, Some(id)) => {
                check_reference(ai, *field, id)?;
                Ok(id.to_string())
            }
        }
    }
}

/// What a field says when it names nothing in particular.
fn cleared_text(field: AiTriggerField) -> &'static str {
    if field == AiTriggerField::Owner { "<all>" } else { "<none>" }
}

fn is_weight(field: AiTriggerField) -> bool {
    use AiTriggerField as F;
    matches!(field, F::StartWeight | F::MinimumWeight | F::MaximumWeight)
}

/// A weight has decimal places if the old one had.
fn weight_text(weight: i32, old: &str) -> Result<String, Refusal> {
    if weight < 0 {
        refuse!("A weight cannot be negative.");
    }
    if old.contains('.') { Ok(format!("{weight}.000000")) } else { Ok(weight.to_string()) }
}

/// Refuses an ID that the field would cut, split, or take for something else.
fn check_reference(ai: &Ai, field: AiTriggerField, id: &str) -> Result<(), Refusal> {
    check_value(id)?;
    let limit = ai.engine().limits.safe_id_length;
    if id.len() > limit || id.contains(',') {
        refuse!(
            "An AI trigger cannot name {id}: its fields hold {limit} characters and no comma. \
             Change that ID first."
        );
    }
    if AiTriggerField::TEAMS.contains(&field)
        && let Some(meant) = ai.teams.find(id)
        && let Some(found) = ai.team_called(id)
        && found != meant
    {
        refuse!(
            "The earlier team {} has the name {id}, so the AI trigger would get that one. \
             Rename it first.",
            ai[found].head.id
        );
    }
    Ok(())
}

/// `line` made up to at least `count` fields, with the values that the AI trigger has anyway.
pub(super) fn padded_line(ai: &Ai, trigger: &AiTrigger, line: &str, count: usize) -> String {
    let mut pieces = Vec::new();
    if !line.is_empty() {
        pieces.push(line);
    }
    let written = value::items(line).count();
    for field in AiTriggerField::iter().take(count).skip(written) {
        if field == AiTriggerField::Name && trigger.head.name_loc.is_none() {
            pieces.push(&trigger.head.id);
        } else {
            pieces.push(ai.trigger_field(trigger, field));
        }
    }
    pieces.join(",")
}

/// Whether the changes make a condition compare for the first time. The blank comparison of an AI
/// trigger that compared nothing is "fewer than 0", which can never hold.
fn needs_first_comparison(trigger: &AiTrigger, changes: &[AiTriggerEdit]) -> bool {
    if compares(trigger.condition) || trigger.comparator != Comparator::default() {
        return false;
    }
    changes.iter().any(|change| {
        matches!(*change, AiTriggerEdit::Number(AiTriggerField::Condition, new) if compares(new))
    })
}

/// The edits that keep the start weight within its bounds, since the game would put it back there
/// at the first result. A new start moves the bounds, and new bounds move the start.
fn weights_that_follow(old: Weights, changes: &[AiTriggerEdit]) -> Vec<AiTriggerEdit> {
    let asked = |wanted: F| {
        changes.iter().find_map(|change| match *change {
            AiTriggerEdit::Number(field, weight) if field == wanted => Some(weight),
            _ => None,
        })
    };
    let start = match (asked(F::StartWeight), asked(F::MinimumWeight), asked(F::MaximumWeight)) {
        (None, None, None) => return Vec::new(),
        (Some(start), _, _) => start,
        (None, minimum, maximum) => {
            old.start.max(minimum.unwrap_or(0)).min(maximum.unwrap_or(i32::MAX))
        }
    };
    let following = [
        (F::StartWeight, old.start, start),
        (F::MinimumWeight, old.minimum, old.minimum.min(start)),
        (F::MaximumWeight, old.maximum, old.maximum.max(start)),
    ];
    let mut edits = Vec::new();
    for (field, before, after) in following {
        if after != before && asked(field).is_none() {
            edits.push(AiTriggerEdit::Number(field, after));
        }
    }
    edits
}

fn compares(condition: i32) -> bool {
    Condition::from_repr(condition).is_some_and(Condition::compares)
}

/// The key under which a map switches an AI trigger. Of several spellings, the last counts.
fn enable_key<'a>(map: &'a Layer, id: &str) -> Option<&'a str> {
    let keys = map.document.entries(ENABLE_SECTION).map(|entry| entry.key);
    keys.filter(|key| key.eq_ignore_ascii_case(id)).last()
}

impl Edit<'_> {
    /// Writes an AI trigger's line. One that is new to a map is listed there as enabled.
    pub(super) fn write_trigger(&mut self, layer: &Arc<Layer>, id: &str, line: &str) {
        let ai = self.before().ai();
        self.draft(layer).set(REGISTRY, id, line);
        let is_new_to_map =
            layer.id.pass() == LayerId::Map && layer.document.get(REGISTRY, id).is_none();
        if !is_new_to_map {
            return;
        }
        if enable_key(layer, id).is_none() {
            self.draft(layer).set(ENABLE_SECTION, id, "yes");
        }
        if ai.triggers.get(id).is_some() && ai.ignores_global_triggers().is_some() {
            let caveat = "This map ignores global AI triggers, but not one that it redefines: \
                          the AI trigger will come into play.";
            self.caveats.push(caveat.into());
        }
    }

    /// Changes fields of one AI trigger in one file.
    pub(super) fn edit_trigger(
        &mut self,
        handle: Handle,
        changes: &[AiTriggerEdit],
        layer: LayerId,
    ) -> Result<(), Refusal> {
        let ai = self.before().ai();
        let file = self.layer(layer)?;
        let Some(id) = handle.typed::<AiTrigger>() else { return Ok(()) };
        let trigger = &ai[id];
        // A short line grows only as far as it has to. A new one is written in full.
        let mut line = match file.document.value(REGISTRY, &trigger.head.id) {
            Some(own_line) => {
                let counts = changes.iter().map(|change| change.field().position() + 1);
                padded_line(ai, trigger, own_line, counts.max().unwrap_or(0))
            }
            None => padded_line(ai, trigger, "", AiTriggerField::COUNT),
        };
        for change in changes {
            let position = change.field().position();
            let old = value::items(&line).nth(position).unwrap_or_default();
            let new = change.text(ai, old)?;
            line = with_field(&line, position, &new);
        }
        self.write_trigger(&file, &trigger.head.id, &line);
        Ok(())
    }
}

impl Editor<'_> {
    /// Makes the same changes to each of the AI triggers.
    pub fn edit_triggers(
        self,
        triggers: &[AiName],
        changes: &[AiTriggerEdit],
        destination: &Destination,
    ) -> Outcome {
        let ai = self.analysis.ai();
        let handles = self.find_all(triggers)?;
        let whose = ai.selection_text(&handles);
        let field = changes.first().map(|change| change.field().to_string()).unwrap_or_default();
        let mut edit = self.begin(format!("Set {field} of {whose}"));
        for handle in handles {
            let mut own_changes = changes.to_vec();
            if let Some(id) = handle.typed::<AiTrigger>() {
                own_changes.extend(weights_that_follow(ai[id].weights, changes));
            }
            if let Some(id) = handle.typed::<AiTrigger>()
                && needs_first_comparison(&ai[id], changes)
            {
                // First, so that a comparison among the changes wins.
                own_changes.insert(0, AiTriggerEdit::Comparator(Comparator::AT_LEAST_ONE));
            }
            for layer in destination.layers_for(ai, handle) {
                edit.edit_trigger(handle, &own_changes, layer)?;
            }
        }
        edit.finish()
    }

    /// Writes a whole line, under the stored spelling of its ID if the AI trigger exists.
    pub(super) fn set_trigger_line(self, layer: LayerId, key: &str, line: &str) -> Outcome {
        let engine = self.analysis.engine();
        let existing = self.analysis.ai().triggers.get(key);
        let is_unreadable = value::is_none(key) || key.len() > engine.limits.id_length;
        if existing.is_none() && is_unreadable {
            check_id(engine, key)?;
        }
        let id = existing.map_or(key, |trigger| &trigger.head.id);
        let mut edit = self.begin(format!("Set the {} {key}", AiKind::AiTrigger.label()));
        let file = edit.layer(layer)?;
        edit.write_trigger(&file, id, line);
        edit.finish()
    }

    /// Switches an AI trigger on or off in the open map.
    pub fn enable_trigger(self, name: &AiName, is_enabled: bool) -> Outcome {
        let ai = self.analysis.ai();
        let head = ai.head(self.find(name)?);
        let state = if is_enabled { "on" } else { "off" };
        let mut edit = self.begin(format!("Switch {} {state}", head.name));
        let map = edit.layer(LayerId::Map)?;
        let listed_key = enable_key(&map, &name.id);
        if is_enabled || ai.scenario.mode == Mode::Campaign {
            let key = listed_key.unwrap_or(&name.id);
            edit.draft(&map).set(ENABLE_SECTION, key, value::yes_no(is_enabled));
            return edit.finish();
        }

        // A skirmish enables whatever is listed, even with "no".
        if head.created.layer != LayerId::Map {
            refuse!(
                "A skirmish map cannot switch a single global AI trigger off: \
                 the game enables it whatever the map says."
            );
        }
        if let Some(key) = listed_key {
            edit.erase(&map, ENABLE_SECTION, key);
        }
        edit.finish()
    }
}
