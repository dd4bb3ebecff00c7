//! What a section is to the engine, and which set of files it belongs to.

use std::sync::Arc;

use strum::IntoEnumIterator;

use super::Analysis;
use crate::engine::{Kind, Lifetime, is_map_data};
use crate::model::ai::{AiKind, ENABLE_SECTION};
use crate::model::game::{LayerId, LayerSet};
use crate::model::rules::{COLORS, SIDES};

/// Rules and AI are separate sets of files that only share the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stack {
    Rules,
    Ai,
}

impl Stack {
    pub fn layers(self) -> LayerSet {
        if self == Stack::Rules { LayerSet::RULES } else { LayerSet::AI }
    }
}

/// What a section is to the engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Role {
    Rules(Kind),
    /// A registry, `[Sides]`, `[Colors]`, or a list that other parts of the game read.
    List,
    Ai(AiKind),
    AiList,
    MapData,
    Unread,
}

impl Role {
    pub fn description(self) -> String {
        match self {
            Role::Rules(kind) => format!(
                "{}, {}",
                kind.noun(),
                match kind.lifetime() {
                    Lifetime::Rebuilt => "rebuilt on every load",
                    Lifetime::Persistent => "kept between games",
                    Lifetime::MayPersist => "may be kept between games",
                    Lifetime::Startup => "read once at startup",
                }
            ),
            Role::Ai(kind) => format!("{kind}, rebuilt on every load"),
            Role::List | Role::AiList => "a list: every file adds to it".into(),
            Role::MapData => "describes the map".into(),
            Role::Unread => "nothing registers or names it".into(),
        }
    }

    pub fn heading(self) -> &'static str {
        match self {
            Role::Rules(kind) => kind.heading(),
            Role::List => "Registries and lists",
            Role::Ai(kind) => kind.heading(),
            Role::AiList => "AI registries and triggers",
            Role::MapData => "The map itself",
            Role::Unread => "Never read",
        }
    }
}

impl Analysis {
    /// Which stack a section of a layer belongs to; only the map holds both.
    pub fn stack_of(&self, layer: LayerId, section: &str) -> Stack {
        let is_ai = || {
            self.role(Stack::Ai, section) != Role::Unread
                && self.rules().readers(section).is_empty()
        };
        let is_listed_in_map = || {
            self.ai().readers(section).any(|handle| self.ai().head(handle).is_read_in(LayerId::Map))
        };
        match layer {
            LayerId::Ai | LayerId::AiFs => Stack::Ai,
            LayerId::Map if is_ai() || is_listed_in_map() => Stack::Ai,
            _ => Stack::Rules,
        }
    }

    /// A type that only another scenario has still counts.
    pub fn role(&self, stack: Stack, section: &str) -> Role {
        let role = match stack {
            Stack::Ai if AiKind::of_registry(section).is_some() || section == ENABLE_SECTION => {
                Some(Role::AiList)
            }
            Stack::Ai => {
                let reader = self
                    .ai()
                    .readers(section)
                    .next()
                    .or_else(|| self.widest_ai().readers(section).next());
                reader.map(|handle| Role::Ai(handle.kind))
            }
            Stack::Rules => {
                let kind = |rules: &crate::model::rules::Rules| {
                    rules.readers(section).first().map(|object| Role::Rules(object.kind))
                };
                let is_list = || {
                    Kind::of_registry(section).is_some()
                        || [SIDES, COLORS, "VariableNames", "Digest"].contains(&section)
                };
                let is_of_map = || {
                    is_map_data(section)
                        && self.game.map().is_some_and(|map| map.section(section).is_some())
                };
                let other = || {
                    if is_list() { Some(Role::List) } else { is_of_map().then_some(Role::MapData) }
                };
                kind(self.rules()).or_else(other).or_else(|| kind(&self.replays().widest()))
            }
        };
        role.unwrap_or(Role::Unread)
    }

    /// The spelling under which the game looks for a section, given it in any letter case.
    pub fn section_spelling(&self, stack: Stack, section: &str) -> Option<Arc<str>> {
        if self.role(stack, section) != Role::Unread {
            return Some(section.into());
        }
        let lists = Kind::iter().filter_map(Kind::registry).chain([SIDES, COLORS]);
        let ai_lists = AiKind::EDITABLE.map(AiKind::registry).into_iter().chain([ENABLE_SECTION]);
        let same = |name: &&str| name.eq_ignore_ascii_case(section);
        match stack {
            Stack::Rules => self
                .replays()
                .widest()
                .named(section)
                .next()
                .map(|object| object.id.clone())
                .or(lists.clone().find(same).map(Into::into)),
            Stack::Ai => {
                let ai = self.widest_ai();
                let object =
                    AiKind::WITH_SECTIONS.into_iter().find_map(|kind| ai.find(kind, section));
                object
                    .map(|handle| ai.head(handle).id.clone())
                    .or(ai_lists.clone().find(same).map(Into::into))
            }
        }
    }
}
