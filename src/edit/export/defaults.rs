//! Whether a line of an AI file says what its object would have without it.

use std::sync::Arc;

use crate::engine::{AiKind, TeamKey, TeamKeyType};
use crate::format::ini::{Entry, value};
use crate::model::ai::{Ai, AiObject, Handle, House, Team, waypoint_number};
use crate::model::analysis::Analysis;
use crate::model::game::{LayerId, Scenario};

/// The AI with one global file, and without it.
pub(super) struct FileLoads {
    /// With the file and those before it.
    pub own: Arc<Ai>,
    /// With only those before it. `None` for the base file.
    earlier: Option<Arc<Ai>>,
}

/// An object as the files before this one leave it.
#[derive(Clone, Copy)]
struct EarlierObject<'a> {
    ai: &'a Ai,
    handle: Handle,
}

impl<'a> EarlierObject<'a> {
    fn name(self) -> &'a str {
        &self.ai.head(self.handle).name
    }

    fn team(self) -> Option<&'a Team> {
        Some(&self.ai[self.handle.typed::<Team>()?])
    }

    /// The text of the line that gave a team's key its value.
    fn text(self, key: TeamKey) -> Option<&'a str> {
        let loc = self.team()?.loc_of(key)?;
        Some(self.ai.game.entry(loc)?.value)
    }

    fn number(self, key: TeamKey) -> Option<i32> {
        match self.ai.object(self.handle) {
            AiObject::Team(team) => Some(team.number(key)),
            // It has no other number.
            AiObject::TaskForce(force) => Some(force.group),
            AiObject::Script(_) | AiObject::AiTrigger(_) | AiObject::Tag(_) => None,
        }
    }
}

impl FileLoads {
    /// `analysis` has to be without a map.
    pub(super) fn of(analysis: &Analysis, layer: LayerId) -> FileLoads {
        let base = analysis.ai_in(Scenario { firestorm: false, ..analysis.scenario });
        if !layer.spec().needs_firestorm {
            return FileLoads { own: base, earlier: None };
        }
        let own = analysis.ai_in(Scenario { firestorm: true, ..analysis.scenario });
        FileLoads { own, earlier: Some(base) }
    }

    /// Only under exactly this spelling, since the section is sought under the first one.
    fn earlier_object(&self, kind: AiKind, id: &str) -> Option<EarlierObject<'_>> {
        let ai = self.earlier.as_deref()?;
        let handle = ai.find(kind, id)?;
        if &*ai.head(handle).id == id { Some(EarlierObject { ai, handle }) } else { None }
    }

    /// Whether a line of an object's section repeats the default, or what an earlier file says.
    pub(super) fn is_implied(&self, kind: AiKind, id: &str, entry: Entry<'_>) -> bool {
        let Ok(key) = entry.key.parse::<TeamKey>() else { return false };
        if !kind.has_key(key) {
            return false;
        }
        let text = entry.value;
        let earlier = self.earlier_object(kind, id);
        match key {
            TeamKey::Name => text == earlier.map_or(id, EarlierObject::name),
            TeamKey::Waypoint => {
                let inherited = earlier.and_then(|object| object.team()?.waypoint);
                waypoint_number(text) == inherited && !text.starts_with(char::is_numeric)
            }
            // A start position that is left out is carried over as a country.
            TeamKey::House if matches!(self.own.house_called(text), House::Start(_)) => false,
            _ => match key.key_type() {
                TeamKeyType::Other => is_implied_reference(earlier, key, text),
                TeamKeyType::Flag | TeamKeyType::Number => is_implied_number(earlier, key, text),
            },
        }
    }
}

fn is_implied_reference(earlier: Option<EarlierObject<'_>>, key: TeamKey, text: &str) -> bool {
    let inherited = earlier.and_then(|object| object.text(key));
    if value::is_none(text) {
        inherited.is_none_or(value::is_none)
    } else {
        inherited == Some(text)
    }
}

fn is_implied_number(earlier: Option<EarlierObject<'_>>, key: TeamKey, text: &str) -> bool {
    let inherited = earlier.and_then(|object| object.number(key)).unwrap_or(key.default_number());
    key.is_plain(text) && key.read_number(text) == Some(inherited)
}
