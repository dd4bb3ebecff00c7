//! What scripts a map: its triggers and tags, what holds those, and what can come of them.

mod endings;
mod firing;
mod presence;
mod reading;
mod step;
mod usage;
mod words;

use std::sync::Arc;

pub use endings::Ending;
use enum_map::EnumMap;
pub use firing::{Blocker, Firing};
pub use presence::Presence;
use rustc_hash::FxHashMap;
pub use step::{Slot, Step};
pub use usage::{Stop, Variable, WaypointUse};
pub use words::duration_text;

use super::{Ai, House, Id, MapCell, PlacedWaypoint, Team};
use crate::engine::{Difficulty, Kind};
use crate::format::ini::CaselessMap;
use crate::model::game::{LobbyRole, Loc};
use crate::model::rules::ObjectId;
use crate::model::scripting::StepList;

/// A position in [`MapLogic::triggers`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TriggerId(usize);

/// A position in [`MapLogic::tags`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TagId(usize);

/// The fields of a row of `[Triggers]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is described in `Trigger`")]
pub enum TriggerField {
    Owner,
    Link,
    Name,
    Disabled,
    On(Difficulty),
    Transferable,
}

impl TriggerField {
    /// What the engine takes for each field that a row lacks.
    pub const DEFAULTS: [&str; 8] = ["<none>", "<none>", "<none>", "1", "1", "1", "1", "0"];

    /// Its place in the row, from 0.
    pub fn position(self) -> usize {
        match self {
            TriggerField::Owner => 0,
            TriggerField::Link => 1,
            TriggerField::Name => 2,
            TriggerField::Disabled => 3,
            TriggerField::On(Difficulty::Easy) => 4,
            TriggerField::On(Difficulty::Normal) => 5,
            TriggerField::On(Difficulty::Hard) => 6,
            TriggerField::Transferable => 7,
        }
    }
}

/// A map trigger with its events and actions.
#[derive(Debug)]
pub struct Trigger {
    /// The key of its rows.
    pub id: Arc<str>,
    /// What the map's author calls it.
    pub name: Arc<str>,
    /// Its row of `[Triggers]`.
    pub loc: Loc,
    /// Whom it acts for.
    pub owner: House,
    /// The next trigger in its tag.
    pub link: Option<TriggerId>,
    /// Whether it has to be enabled first.
    pub is_disabled: bool,
    /// The difficulties on which it exists.
    pub is_on: EnumMap<Difficulty, bool>,
    /// Whether its tag passes to a surviving crew or a capturer.
    pub is_transferable: bool,
    /// All of them have to hold.
    pub events: Vec<Step>,
    /// In the order in which they run.
    pub actions: Vec<Step>,
    /// Each tag that has a copy of it, as its own trigger or through links.
    pub tags: Vec<TagId>,
}

impl Trigger {
    /// Its events or its actions.
    pub fn steps(&self, list: StepList) -> &[Step] {
        match list {
            StepList::Events => &self.events,
            StepList::Actions => &self.actions,
        }
    }

    /// Its events, and then its actions.
    pub fn all_steps(&self) -> impl Iterator<Item = &Step> + Clone {
        self.events.iter().chain(&self.actions)
    }
}

/// How often a tag fires.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::FromRepr, strum::EnumIter)]
#[repr(i32)]
pub enum Persistence {
    /// The first trigger that fires takes the whole tag with it.
    #[strum(to_string = "Once")]
    Once = 0,
    /// Each holder has to report before it fires.
    #[strum(to_string = "Once, for the last holder")]
    LastHolder = 1,
    /// It stays.
    #[strum(to_string = "Every time")]
    Repeating = 2,
}

/// A row of `[Tags]`, with what holds the tag.
#[derive(Debug)]
pub struct TagRow {
    /// The row's key.
    pub id: Arc<str>,
    /// What the map's author calls it.
    pub name: Arc<str>,
    /// Where the row is.
    pub loc: Loc,
    /// `None` for a number with which it never fires.
    pub persistence: Option<Persistence>,
    /// Its own trigger, then that one's link, and so on.
    pub chain: Vec<TriggerId>,
    /// Whether the links lead back into the chain.
    pub is_circular: bool,
    /// Positions in [`MapLogic::objects`].
    pub objects: Vec<usize>,
    /// The cells that hold it.
    pub cells: Vec<MapCell>,
    /// The teams that give it to their members.
    pub teams: Vec<Id<Team>>,
}

impl TagRow {
    /// Whether any unit or building holds it, from the start or as a member of a team.
    pub fn has_objects(&self) -> bool {
        !self.objects.is_empty() || !self.teams.is_empty()
    }

    /// Whether any object or cell holds it.
    pub fn has_holder(&self) -> bool {
        self.has_objects() || !self.cells.is_empty()
    }
}

/// A unit or a building that stands on the map from the start.
#[derive(Debug)]
pub struct Placed {
    /// Its row.
    pub loc: Loc,
    /// What its section places.
    pub kind: Kind,
    /// `None` if the rules have no such type.
    pub type_id: Option<ObjectId>,
    /// Whose it is.
    pub owner: House,
    /// Where it stands. A building extends from there towards higher x and y.
    pub cell: MapCell,
    /// Teams of this group can recruit it.
    pub group: i32,
    /// The tag that it carries.
    pub tag: Option<TagId>,
    /// Whether it names a tag that does not exist.
    pub has_unknown_tag: bool,
}

/// A row of `[CellTags]`.
#[derive(Debug)]
pub struct CellTag {
    /// Where the row is.
    pub loc: Loc,
    /// The cell.
    pub cell: MapCell,
    /// `None` if no tag has that ID.
    pub tag: Option<TagId>,
}

/// All that scripts the open map. Without a map it is empty.
#[derive(Default)]
pub struct MapLogic {
    /// In the order of their rows, even those that the engine drops.
    pub triggers: Vec<Trigger>,
    /// In the order of their rows.
    pub tags: Vec<TagRow>,
    /// The placed units and buildings.
    pub objects: Vec<Placed>,
    /// The tagged cells.
    pub cell_tags: Vec<CellTag>,
    /// By number.
    pub waypoints: Vec<PlacedWaypoint>,
    by_id: CaselessMap<TriggerId>,
    /// By any of a trigger's three rows.
    by_row: FxHashMap<Loc, TriggerId>,
    /// One for each trigger.
    firings: EnumMap<Difficulty, Vec<Firing>>,
}

impl std::ops::Index<TriggerId> for MapLogic {
    type Output = Trigger;
    fn index(&self, id: TriggerId) -> &Trigger {
        &self.triggers[id.0]
    }
}

impl std::ops::Index<TagId> for MapLogic {
    type Output = TagRow;
    fn index(&self, id: TagId) -> &TagRow {
        &self.tags[id.0]
    }
}

impl MapLogic {
    /// Every trigger, with its place.
    pub fn iter(&self) -> impl Iterator<Item = (TriggerId, &Trigger)> + Clone {
        (0..).map(TriggerId).zip(&self.triggers)
    }

    /// By ID, in any letter case.
    pub fn find(&self, id: &str) -> Option<TriggerId> {
        self.by_id.get(id).copied()
    }

    /// The trigger whose row of `[Triggers]`, `[Events]` or `[Actions]` this is.
    pub fn trigger_at(&self, row: Loc) -> Option<TriggerId> {
        self.by_row.get(&row).copied()
    }

    /// Where a waypoint is, if the map places it.
    pub fn waypoint(&self, number: i32) -> Option<&PlacedWaypoint> {
        self.waypoints.iter().find(|waypoint| waypoint.number == number)
    }

    /// Whether a trigger fires on a difficulty.
    pub fn firing(&self, id: TriggerId, difficulty: Difficulty) -> Firing {
        self.firings[difficulty][id.0]
    }

    /// Whether some course of the game makes it fire.
    pub fn can_fire(&self, id: TriggerId, difficulty: Difficulty) -> bool {
        !matches!(self.firing(id, difficulty), Firing::Never(_))
    }

    /// Why it fires on no difficulty, if that is so.
    pub fn blocker(&self, id: TriggerId) -> Option<Blocker> {
        let mut worst = Blocker::OffForDifficulty;
        for difficulty in Difficulty::ALL {
            match self.firing(id, difficulty) {
                Firing::Never(Blocker::OffForDifficulty) => {}
                Firing::Never(blocker) => worst = blocker,
                Firing::Possible | Firing::IfInPlay | Firing::Certain => return None,
            }
        }
        Some(worst)
    }

    /// Each action, with its trigger.
    pub fn actions(&self) -> impl Iterator<Item = (TriggerId, &Step)> + Clone {
        self.iter().flat_map(|(id, trigger)| trigger.actions.iter().map(move |step| (id, step)))
    }

    /// The tags of a trigger.
    pub fn tags_of<'a>(&'a self, trigger: &'a Trigger) -> impl Iterator<Item = &'a TagRow> + Clone {
        trigger.tags.iter().map(|&tag| &self[tag])
    }

    /// Whether one of a trigger's tags fires every time.
    pub fn repeats(&self, trigger: &Trigger) -> bool {
        self.tags_of(trigger).any(|tag| tag.persistence == Some(Persistence::Repeating))
    }
}

impl Ai {
    /// The map's triggers. Those of the lobby's file for a difficulty are among them only if the
    /// user has chosen one, since the others would bring their own.
    pub fn triggers_for_any_difficulty(&self) -> Vec<TriggerId> {
        let is_for_one_difficulty = |trigger: &Trigger| {
            let file = self.game.lobby_file(trigger.loc.layer);
            file.is_some_and(|file| matches!(file.role, LobbyRole::Difficulty(_)))
        };
        let is_chosen = self.game.lobby_choice.difficulty.is_some();
        self.logic()
            .iter()
            .filter(|(_, trigger)| is_chosen || !is_for_one_difficulty(trigger))
            .map(|(id, _)| id)
            .collect()
    }

    /// What scripts the open map.
    pub fn logic(&self) -> &MapLogic {
        self.logic.get_or_init(|| {
            let Some(map) = self.rules.played_map() else { return MapLogic::default() };
            let mut logic = MapLogic::read(self, map);
            logic.firings = firing::of_all(self, &logic);
            logic
        })
    }
}
