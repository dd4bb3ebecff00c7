//! Fields of AI triggers. Changing one keeps the text of the others.

use std::sync::Arc;

use strum::{EnumCount, IntoEnumIterator};

use super::transaction::{Edit, with_field};
use super::{Editor, Outcome, Refusal, check_name, refuse};
use crate::engine::{AiKind, AiTriggerField, Condition, Difficulty, ENABLE_SECTION};
use crate::format::ini::{check_value, value};
use crate::model::ai::{Ai, AiTrigger, Comparator, Handle, Id};
use crate::model::analysis::AiName;
use crate::model::game::{Layer, LayerId, Mode};
use crate::model::wording::plural;

#[derive(Clone, Debug)]
pub enum AiTriggerEdit {
    /// A name or an ID; `None` clears a reference, which for the owner means any country.
    Text(AiTriggerField, Option<Arc<str>>),
    Number(AiTriggerField, i32),
    Comparator(Comparator),
}

impl AiTriggerEdit {
    pub fn field(&self) -> AiTriggerField {
        match self {
            AiTriggerEdit::Text(field, _) | AiTriggerEdit::Number(field, _) => *field,
            AiTriggerEdit::Comparator(_) => AiTriggerField::Comparator,
        }
    }

    /// The field's new text, given its old one.
    pub(super) fn text(&self, ai: &Ai, old: &str) -> Result<String, Refusal> {
        let engine = ai.engine();
        let safe_id_length = engine.limits.safe_id_length;
        use AiTriggerField as F;
        Ok(match self {
            AiTriggerEdit::Comparator(comparison) => comparison.written_over(old),
            AiTriggerEdit::Number(F::StartWeight | F::MinimumWeight | F::MaximumWeight, ..0) => {
                refuse!("A weight cannot be negative.")
            }
            AiTriggerEdit::Number(F::StartWeight | F::MinimumWeight | F::MaximumWeight, weight)
                if old.contains('.') =>
            {
                format!("{weight}.000000")
            }
            AiTriggerEdit::Number(_, number) => number.to_string(),
            AiTriggerEdit::Text(F::Owner, None) => "<all>".into(),
            AiTriggerEdit::Text(_, None) => "<none>".into(),
            AiTriggerEdit::Text(F::Name, Some(name)) => {
                check_name(AiKind::AiTrigger, name).map(|()| name.to_string())?
            }
            AiTriggerEdit::Text(field, Some(id)) => {
                check_value(id)?;
                if id.len() > engine.limits.safe_id_length || id.contains(',') {
                    refuse!(
                        "A trigger cannot name {id}: its fields hold {safe_id_length} characters and no comma. Change that ID first."
                    );
                }
                let shadow = ai.team_called(id).filter(|&found| {
                    matches!(field, F::FirstTeam | F::SecondTeam)
                        && ai.teams.find(id).is_some_and(|team| team != found)
                });
                if let Some(shadow) = shadow {
                    refuse!(
                        "The earlier team {} has the name {id}, so the trigger would get that one. Rename it first.",
                        ai[shadow].head.id
                    );
                }
                id.to_string()
            }
        })
    }
}

impl Ai {
    /// A field as it stands, in the form of the edit that would give it. A reference that finds nothing keeps its text.
    pub fn trigger_value(&self, trigger: &AiTrigger, field: AiTriggerField) -> AiTriggerEdit {
        use AiTriggerField as F;
        let text = self.trigger_field(trigger, field);
        let number = |number: i32| AiTriggerEdit::Number(field, number);
        match field {
            F::Name | F::FirstTeam | F::SecondTeam | F::Owner | F::Object => {
                let nothing = if field == F::Owner { "<all>" } else { "<none>" };
                AiTriggerEdit::Text(
                    field,
                    (!text.eq_ignore_ascii_case(nothing)).then(|| text.into()),
                )
            }
            F::Comparator => AiTriggerEdit::Comparator(trigger.comparator),
            F::Condition => number(trigger.condition),
            F::Side => number(trigger.side),
            F::StartWeight => number(trigger.weights.start),
            F::MinimumWeight => number(trigger.weights.minimum),
            F::MaximumWeight => number(trigger.weights.maximum),
            F::Skirmish => number(trigger.in_skirmish.into()),
            F::BaseDefense => number(trigger.base_defense_flag.into()),
            F::Easy | F::Normal | F::Hard => number(
                Difficulty::ALL
                    .into_iter()
                    .any(|level| level.field() == field && trigger.is_for(level))
                    .into(),
            ),
            F::TechLevel | F::Unused => number(value::integer(text).unwrap_or(0)),
        }
    }
}

/// A line of at least `count` fields that gives the trigger as it is.
pub(super) fn padded_line(ai: &Ai, trigger: &AiTrigger, line: &str, count: usize) -> String {
    let missing = AiTriggerField::iter().take(count).skip(value::items(line).count());
    let default = |field| {
        if field == AiTriggerField::Name && trigger.head.name_loc.is_none() {
            &*trigger.head.id
        } else {
            ai.trigger_field(trigger, field)
        }
    };
    [line]
        .into_iter()
        .filter(|line| !line.is_empty())
        .chain(missing.map(default))
        .collect::<Vec<_>>()
        .join(",")
}

impl Edit<'_> {
    /// Writes a trigger's line. One that is new to a map is listed there as enabled.
    pub(super) fn write_trigger(&mut self, layer: &Arc<Layer>, id: &str, line: &str) {
        let ai = self.before().ai();
        let registry = AiKind::AiTrigger.registry();
        self.draft(layer).set(registry, id, line);
        let is_listed =
            layer.document.entries(ENABLE_SECTION).any(|entry| entry.key.eq_ignore_ascii_case(id));
        if layer.id == LayerId::Map && layer.document.get(registry, id).is_none() {
            if !is_listed {
                self.draft(layer).set(ENABLE_SECTION, id, "yes");
            }
            if ai.triggers.get(id).is_some() && ai.ignores_global_triggers().is_some() {
                self.caveats.push(
                    "This map ignores global triggers, but not one that it redefines: the trigger will come into play."
                        .into(),
                );
            }
        }
    }

    pub(super) fn edit_trigger(
        &mut self,
        handle: Handle,
        changes: &[AiTriggerEdit],
        id: LayerId,
    ) -> Result<(), Refusal> {
        let (ai, layer) = (self.before().ai(), self.layer(id)?);
        let Some(trigger) = handle.typed::<AiTrigger>().map(|trigger| &ai[trigger]) else {
            return Ok(());
        };
        let own = layer.document.value(AiKind::AiTrigger.registry(), &trigger.head.id);
        let needed = changes.iter().map(|change| change.field() as usize + 1).max().unwrap_or(0);
        let mut line = padded_line(
            ai,
            trigger,
            own.unwrap_or_default(),
            if own.is_some() { needed } else { AiTriggerField::COUNT },
        );
        for change in changes {
            let field = change.field() as usize;
            let text = change.text(ai, value::items(&line).nth(field).unwrap_or_default())?;
            line = with_field(&line, field, &text);
        }
        self.write_trigger(&layer, &trigger.head.id, &line);
        Ok(())
    }
}

/// The blank comparison of a trigger that compared nothing is "fewer than 0", which can never hold.
fn first_comparison(trigger: &AiTrigger, changes: &[AiTriggerEdit]) -> Option<AiTriggerEdit> {
    let compares = |number| Condition::from_repr(number).is_some_and(Condition::compares);
    let starts = |change: &AiTriggerEdit| matches!(*change, AiTriggerEdit::Number(AiTriggerField::Condition, new) if compares(new));
    let is_blank =
        !compares(trigger.condition) && trigger.comparator == Comparator { amount: 0, operator: 0 };
    (is_blank && changes.iter().any(starts))
        .then_some(AiTriggerEdit::Comparator(Comparator::AT_LEAST_ONE))
}

impl Editor<'_> {
    /// With no layers given, each trigger's edit goes to the file in which it takes effect.
    pub fn edit_triggers(
        self,
        triggers: &[AiName],
        changes: &[AiTriggerEdit],
        layers: &[LayerId],
    ) -> Outcome {
        let ai = self.analysis.ai();
        let whose = if let [one] = triggers {
            ai.head(self.find(one)?).name.to_string()
        } else {
            plural(triggers.len(), "trigger")
        };
        let field = changes.first().map(|change| change.field().to_string()).unwrap_or_default();
        let mut edit = self.begin(format!("Set {field} of {whose}"));
        for trigger in triggers {
            let handle = self.find(trigger)?;
            let first =
                handle.typed().and_then(|id: Id<AiTrigger>| first_comparison(&ai[id], changes));
            let changes: Vec<_> = first.into_iter().chain(changes.iter().cloned()).collect();
            for layer in ai.edited_layers(handle, layers) {
                edit.edit_trigger(handle, &changes, layer)?;
            }
        }
        edit.finish()
    }

    pub(super) fn set_trigger_line(self, layer: LayerId, key: &str, line: &str) -> Outcome {
        let engine = self.analysis.engine();
        let existing = self.analysis.ai().triggers.get(key).map(|trigger| &*trigger.head.id);
        if existing.is_none() && (value::is_none(key) || key.len() > engine.limits.id_length) {
            super::check_id(key)?;
        }
        let mut edit = self.begin(format!("Set the trigger {key}"));
        edit.write_trigger(&edit.layer(layer)?, existing.unwrap_or(key), line);
        edit.finish()
    }

    /// Switches a trigger on or off in the open map.
    pub fn enable_trigger(self, name: &AiName, is_enabled: bool) -> Outcome {
        let (ai, handle) = (self.analysis.ai(), self.find(name)?);
        let mut edit = self.begin(format!(
            "Switch {} {}",
            ai.head(handle).name,
            if is_enabled { "on" } else { "off" }
        ));
        let map = edit.layer(LayerId::Map)?;
        let key = map
            .document
            .entries(ENABLE_SECTION)
            .map(|entry| entry.key)
            .filter(|key| key.eq_ignore_ascii_case(&name.id))
            .last();
        match (is_enabled, ai.scenario.mode) {
            (false, Mode::Skirmish) if ai.head(handle).created.layer != LayerId::Map => {
                refuse!(
                    "A skirmish map cannot switch a single global trigger off: the game enables it whatever the map says."
                )
            }
            (false, Mode::Skirmish) => {
                if let Some(key) = key {
                    edit.erase(&map, ENABLE_SECTION, key);
                }
            }
            _ => edit.draft(&map).set(
                ENABLE_SECTION,
                key.unwrap_or(&name.id),
                value::yes_no(is_enabled),
            ),
        }
        edit.finish()
    }
}
