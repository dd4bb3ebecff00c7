//! Places that can be navigated to. They are held by name, so they outlive a revision.

use std::sync::Arc;

use super::{Analysis, ObjectName, Stack};
use crate::engine::{AiKind, AiTriggerField, ENABLE_SECTION, ObjectKind, TeamKey};
use crate::engine::{Kind, MediaKind};
use crate::model::ai::{Ai, Handle, TriggerId};
use crate::model::game::Loc;
use crate::model::rules::Object;

/// An AI object by its ID, which outlives a revision as a [`Handle`] does not.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AiName {
    /// The list that it is in.
    pub kind: AiKind,
    /// In any letter case.
    pub id: Arc<str>,
}

impl AiName {
    /// The object need not exist.
    pub fn new(kind: AiKind, id: &str) -> AiName {
        AiName { kind, id: id.into() }
    }

    /// The name of a loaded object.
    pub fn of(ai: &Ai, handle: impl Into<Handle>) -> AiName {
        let handle = handle.into();
        AiName { kind: handle.kind, id: ai.head(handle).id.clone() }
    }

    /// The same as a name of any kind.
    pub fn object_name(&self) -> ObjectName {
        ObjectName { kind: ObjectKind::Ai(self.kind), id: self.id.clone() }
    }

    /// The object in one load.
    pub fn find(&self, ai: &Ai) -> Option<Handle> {
        ai.find(self.kind, &self.id)
    }
}

/// One control on an AI object's page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Field {
    /// A team's key.
    Team(TeamKey),
    /// A task force's member or a script's line, by its key.
    Slot(usize),
    /// An AI trigger's field.
    AiTrigger(AiTriggerField),
}

/// Where the window can go.
#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    /// A section in the grid.
    Section {
        /// The stack whose layers are shown.
        stack: Stack,
        /// The section's name.
        name: Arc<str>,
        /// The row to select.
        key: Option<Arc<str>>,
    },
    /// An AI object's page, and perhaps one control on it.
    Ai(AiName, Option<Field>),
    /// The page of the map trigger with this ID.
    MapTrigger(Arc<str>),
    /// A waypoint on the picture of the map.
    Waypoint(i32),
}

impl Target {
    /// A section of the rules in the grid.
    pub fn rules(section: &str, key: Option<&str>) -> Target {
        Target::section(Stack::Rules, section, key)
    }

    /// A section of any stack in the grid.
    pub fn section(stack: Stack, section: &str, key: Option<&str>) -> Target {
        Target::Section { stack, name: section.into(), key: key.map(Into::into) }
    }

    /// Where a type is shown.
    pub fn of_type(object: &Object) -> Target {
        Target::of(&ObjectName { kind: ObjectKind::Type(object.kind), id: object.id.clone() })
    }

    /// Where an object of any kind is shown.
    pub fn of(object: &ObjectName) -> Target {
        match object.kind {
            ObjectKind::Ai(kind) => Target::Ai(AiName::new(kind, &object.id), None),
            ObjectKind::MapTrigger => Target::MapTrigger(object.id.clone()),
            ObjectKind::Type(Kind::Animation) => Target::section(Stack::Art, &object.id, None),
            ObjectKind::Type(_) => Target::rules(&object.id, None),
            ObjectKind::Media(MediaKind::Movie) => {
                Target::section(Stack::Art, MediaKind::Movie.registry(), None)
            }
            ObjectKind::Media(kind) => Target::section(Stack::listing(kind), &object.id, None),
        }
    }

    /// A map trigger's page.
    pub fn map_trigger(ai: &Ai, trigger: TriggerId) -> Target {
        Target::MapTrigger(ai.logic()[trigger].id.clone())
    }

    /// An AI object's page.
    pub fn ai(ai: &Ai, handle: impl Into<Handle>) -> Target {
        Target::Ai(AiName::of(ai, handle), None)
    }
}

impl Analysis {
    /// Where a line is shown and edited.
    pub fn target_of(&self, loc: Loc) -> Option<Target> {
        let section = self.game.layer(loc.layer)?.document.section_at(loc.line)?.name();
        if loc.layer.is_map_or_lobby()
            && let Some(target) = self.target_in_map(loc)
        {
            return Some(target);
        }
        let stack = self.stack_of(loc.layer, section);
        let page = match stack {
            Stack::Ai => self.page_of(section, loc),
            Stack::Rules | Stack::Art | Stack::Sounds | Stack::Music => None,
        };
        let key = self.game.entry(loc).map(|entry| entry.key.into());
        Some(page.unwrap_or(Target::Section { stack, name: section.into(), key }))
    }

    /// The map trigger or the waypoint that a row is of. A tag is shown with its own trigger.
    fn target_in_map(&self, loc: Loc) -> Option<Target> {
        let logic = self.ai().logic();
        if let Some(waypoint) = logic.waypoints.iter().find(|waypoint| waypoint.loc == loc) {
            return Some(Target::Waypoint(waypoint.number));
        }
        let of_tag = || logic.tags.iter().find(|tag| tag.loc == loc)?.chain.first().copied();
        Some(Target::map_trigger(self.ai(), logic.trigger_at(loc).or_else(of_tag)?))
    }

    /// The page of the AI object that a line lists, switches or defines.
    fn page_of(&self, section: &str, loc: Loc) -> Option<Target> {
        let ai = self.ai();
        let entry = self.game.entry(loc);
        if section == AiKind::AiTrigger.registry() || section == ENABLE_SECTION {
            return Some(Target::ai(ai, ai.find(AiKind::AiTrigger, entry?.key)?));
        }
        if let Some(kind) = AiKind::of_id_list(section) {
            let id = self.engine().listed_id(kind, entry?.value);
            return Some(Target::ai(ai, ai.find(kind, id)?));
        }
        let handle = ai.readers(section).find(|&handle| ai.head(handle).is_read_in(loc.layer))?;
        let field = entry.and_then(|entry| self.field_of(handle.kind, entry.key));
        Some(Target::Ai(AiName::of(ai, handle), field))
    }

    fn field_of(&self, kind: AiKind, key: &str) -> Option<Field> {
        if kind == AiKind::Team {
            return key.parse().ok().map(Field::Team);
        }
        self.engine().slot(kind, key).map(Field::Slot)
    }
}
