//! Places that can be navigated to. They are held by name, so they outlive a revision.

use std::sync::Arc;

use super::{Analysis, ObjectName, Stack};
use crate::engine::{ObjectKind, TeamKey, TriggerField};
use crate::model::ai::{Ai, AiKind, ENABLE_SECTION, Handle};
use crate::model::game::{LayerSet, Loc};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AiName {
    pub kind: AiKind,
    pub id: Arc<str>,
}

impl AiName {
    pub fn new(kind: AiKind, id: &str) -> AiName {
        AiName { kind, id: id.into() }
    }

    pub fn of(ai: &Ai, handle: impl Into<Handle>) -> AiName {
        let handle = handle.into();
        AiName { kind: handle.kind, id: ai.head(handle).id.clone() }
    }

    pub fn object_name(&self) -> ObjectName {
        ObjectName { kind: ObjectKind::Ai(self.kind), id: self.id.clone() }
    }

    pub fn find(&self, ai: &Ai) -> Option<Handle> {
        ai.find(self.kind, &self.id)
    }
}

/// One control on an AI object's page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Field {
    Team(TeamKey),
    Slot(usize),
    Trigger(TriggerField),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    Section { stack: Stack, name: Arc<str>, key: Option<Arc<str>> },
    Ai(AiName, Option<Field>),
}

impl Target {
    pub fn rules(section: &str, key: Option<&str>) -> Target {
        Target::Section { stack: Stack::Rules, name: section.into(), key: key.map(Into::into) }
    }

    pub fn ai(ai: &Ai, handle: impl Into<Handle>) -> Target {
        Target::Ai(AiName::of(ai, handle), None)
    }
}

impl Analysis {
    /// Where a line is shown and edited.
    pub fn target_of(&self, loc: Loc) -> Option<Target> {
        let section = self.game.layer(loc.layer)?.document.section_at(loc.line)?.name();
        let entry = self.game.entry(loc);
        let stack = self.stack_of(loc.layer, section);
        let object = || {
            let (ai, entry_key) = (self.ai(), entry.map(|entry| entry.key));
            let (handle, field) = match AiKind::of_registry(section)
                .or((section == ENABLE_SECTION).then_some(AiKind::Trigger))
            {
                Some(AiKind::Trigger) => (ai.find(AiKind::Trigger, entry_key?)?, None),
                Some(kind) => (ai.find(kind, kind.listed_id(entry?.value))?, None),
                None => {
                    let handle = ai
                        .readers(section)
                        .find(|&handle| ai.head(handle).is_read_in(loc.layer))?;
                    let team_key = || {
                        entry_key?
                            .parse()
                            .ok()
                            .filter(|_| handle.kind == AiKind::Team)
                            .map(Field::Team)
                    };
                    (
                        handle,
                        entry_key
                            .and_then(|key| handle.kind.slot(key))
                            .map(Field::Slot)
                            .or_else(team_key),
                    )
                }
            };
            Some(Target::Ai(AiName::of(ai, handle), field))
        };
        let in_grid = Target::Section {
            stack,
            name: section.into(),
            key: entry.map(|entry| entry.key.into()),
        };
        (stack == Stack::Ai)
            .then(object)
            .flatten()
            .or(Some(in_grid).filter(|_| !LayerSet::ART.contains(loc.layer)))
    }
}
