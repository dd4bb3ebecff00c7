//! What a section is to the engine, and which set of files it belongs to.

use std::sync::Arc;

use strum::IntoEnumIterator;

use super::{Analysis, ObjectName, Stack};
use crate::engine::{AiKind, COLORS, ENABLE_SECTION, Engine, Kind, Lifetime, SIDES, is_map_data};
use crate::engine::{MediaKind, ObjectKind};
use crate::model::game::{LayerId, LayerSet};
use crate::model::references::Content;
use crate::model::rules::Rules;

/// What a section is to the engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Role {
    /// A type, or a global section.
    Rules(Kind),
    /// A registry, `[Sides]`, `[Colors]`, or a list that other parts of the game read.
    List,
    /// A team, a task force or a script.
    Ai(AiKind),
    /// A registry of the AI, or the map's switches for AI triggers.
    AiList,
    /// An animation, or what types of this kind look like.
    Art(Kind),
    /// The frames of an infantry type's actions.
    Sequence,
    /// A sound or a music track, or the list of those or of the movies.
    Media(MediaKind),
    /// Terrain, waypoints, map triggers and the like.
    MapData,
    /// Nothing reads it.
    Unread,
}

impl Role {
    /// What it is and how long it lasts, as a phrase.
    pub fn description(self, engine: &Engine) -> String {
        match self {
            Role::Rules(kind) => {
                let lifetime = match engine.lifetime(kind) {
                    Lifetime::Rebuilt => "rebuilt on every load",
                    Lifetime::Persistent => "kept between games",
                    Lifetime::MayPersist => "may be kept between games",
                    Lifetime::Startup => "read once at startup",
                };
                format!("{}, {lifetime}", kind.noun())
            }
            Role::Ai(kind) => format!("{kind}, rebuilt on every load"),
            Role::List | Role::AiList => "a list: every file adds to it".into(),
            Role::Art(Kind::Animation) => "animation, read again on every load".into(),
            Role::Art(_) => "art, read again on every load".into(),
            Role::Sequence => "the frames of infantry, read again on every load".into(),
            Role::Media(kind) => format!("{}, read once at startup", kind.heading().to_lowercase()),
            Role::MapData => "describes the map".into(),
            Role::Unread => "nothing registers or names it".into(),
        }
    }

    /// For a list of such sections.
    pub fn heading(self) -> &'static str {
        match self {
            Role::Rules(kind) => kind.heading(),
            Role::List => "Registries and lists",
            Role::Ai(kind) => kind.heading(),
            Role::AiList => "AI registries and AI triggers",
            Role::Art(Kind::Animation) => Kind::Animation.heading(),
            Role::Art(_) => "Art",
            Role::Sequence => "Infantry sequences",
            Role::Media(kind) => kind.heading(),
            Role::MapData => "The map itself",
            Role::Unread => "Never read",
        }
    }
}

fn role_in(rules: &Rules, section: &str) -> Option<Role> {
    rules.readers(section).first().map(|object| Role::Rules(object.kind))
}

fn art_role_in(rules: &Rules, section: &str) -> Option<Role> {
    let reader = rules.art_readers(section).next()?;
    let is_sequence =
        reader.kind == Kind::Infantry && !reader.images().iter().any(|image| &**image == section);
    Some(if is_sequence { Role::Sequence } else { Role::Art(reader.kind) })
}

impl Analysis {
    /// Which stack a section of a layer belongs to; only the map holds both.
    pub fn stack_of(&self, layer: LayerId, section: &str) -> Stack {
        match layer.spec().content {
            Content::Ai => Stack::Ai,
            Content::Map if self.is_ai_section(layer, section) => Stack::Ai,
            Content::Map | Content::Rules => Stack::Rules,
            Content::Art => Stack::Art,
            Content::Sounds => Stack::Sounds,
            Content::Music => Stack::Music,
        }
    }

    /// A section that a type reads too is the AI's only if this very layer lists it as such.
    fn is_ai_section(&self, layer: LayerId, section: &str) -> bool {
        let is_for_ai_alone = self.role(Stack::Ai, section) != Role::Unread
            && self.rules().readers(section).is_empty();
        let ai = self.ai();
        is_for_ai_alone || ai.readers(section).any(|handle| ai.head(handle).is_read_in(layer))
    }

    /// What a section is in a stack. An object that only another scenario has still counts.
    pub fn role(&self, stack: Stack, section: &str) -> Role {
        match stack {
            Stack::Rules => self.rules_role(section),
            Stack::Ai => self.ai_role(section),
            Stack::Art => self.art_role(section),
            Stack::Sounds => self.media_role(MediaKind::Sound, section),
            Stack::Music => self.media_role(MediaKind::Theme, section),
        }
    }

    /// The type or the item of media that a section defines, if its uses can be followed.
    pub fn object_of_section(&self, stack: Stack, section: &Arc<str>) -> Option<ObjectName> {
        let kind = match self.role(stack, section) {
            Role::Rules(kind) if kind.can_be_renamed() => ObjectKind::Type(kind),
            Role::Art(Kind::Animation) => ObjectKind::Type(Kind::Animation),
            Role::Media(kind) if kind.registry() != &**section => ObjectKind::Media(kind),
            _ => return None,
        };
        Some(ObjectName { kind, id: section.clone() })
    }

    fn rules_role(&self, section: &str) -> Role {
        if let Some(role) = role_in(self.rules(), section) {
            return role;
        }
        if Kind::of_registry(section).is_some()
            || [SIDES, COLORS, "VariableNames", "Digest"].contains(&section)
        {
            return Role::List;
        }
        let mut of_map = self.game.layers(LayerSet::MAP_AND_LOBBY & LayerSet::AI);
        if is_map_data(section) && of_map.any(|layer| layer.document.section(section).is_some()) {
            return Role::MapData;
        }
        role_in(&self.replays().of_all_layers(), section).unwrap_or(Role::Unread)
    }

    fn art_role(&self, section: &str) -> Role {
        if section == MediaKind::Movie.registry() {
            return Role::Media(MediaKind::Movie);
        }
        let role = art_role_in(self.rules(), section);
        role.or_else(|| art_role_in(&self.replays().of_all_layers(), section))
            .unwrap_or(Role::Unread)
    }

    fn media_role(&self, kind: MediaKind, section: &str) -> Role {
        let media = self.rules().media();
        let is_listed = media
            .position(kind, section)
            .is_some_and(|position| &*media.all(kind)[position].id == section);
        let is_for_all_sounds =
            kind == MediaKind::Sound && ["General", "Defaults"].contains(&section);
        if is_listed || is_for_all_sounds || section == kind.registry() {
            Role::Media(kind)
        } else {
            Role::Unread
        }
    }

    fn ai_role(&self, section: &str) -> Role {
        if AiKind::of_registry(section).is_some() || section == ENABLE_SECTION {
            return Role::AiList;
        }
        let reader = self.ai().readers(section).next();
        match reader.or_else(|| self.ai_of_all_layers().readers(section).next()) {
            Some(handle) => Role::Ai(handle.kind),
            None => Role::Unread,
        }
    }

    /// The spelling under which the game looks for a section, given it in any letter case.
    pub fn section_spelling(&self, stack: Stack, section: &str) -> Option<Arc<str>> {
        if self.role(stack, section) != Role::Unread {
            return Some(section.into());
        }
        let lists: Vec<&str> = match stack {
            Stack::Rules => {
                if let Some(object) = self.replays().of_all_layers().named(section).next() {
                    return Some(object.id.clone());
                }
                Kind::iter().filter_map(Kind::registry).chain([SIDES, COLORS]).collect()
            }
            Stack::Ai => {
                let ai = self.ai_of_all_layers();
                if let Some(handle) =
                    AiKind::with_sections().find_map(|kind| ai.find(kind, section))
                {
                    return Some(ai.head(handle).id.clone());
                }
                AiKind::editable().map(AiKind::registry).chain([ENABLE_SECTION]).collect()
            }
            Stack::Art | Stack::Sounds | Stack::Music => {
                let mut written =
                    self.game.layers(stack.layers()).flat_map(|layer| layer.document.sections());
                let found = written.find(|written| {
                    written.name().eq_ignore_ascii_case(section)
                        && self.role(stack, written.name()) != Role::Unread
                });
                return found.map(|written| written.name().into());
            }
        };
        lists.into_iter().find(|name| name.eq_ignore_ascii_case(section)).map(Arc::from)
    }
}
