//! Where the user is, with Back and Forward.
//!
//! Everything is held by name, so it survives edits and reloads.

use std::sync::Arc;

use enum_map::EnumMap;
use lucide_icons::Icon;

use crate::engine::AiKind;
use crate::model::analysis::{AiName, Field, Stack, Target};
use crate::model::game::LayerId;
use strum::IntoEnumIterator;

const REMEMBERED_STEPS: usize = 200;

/// An entry of the rail, which unfolds into its views.
#[derive(Clone, Copy, Debug, PartialEq, enum_map::Enum, strum::Display, strum::EnumIter)]
pub(super) enum Area {
    /// The whole mod at a glance.
    Overview,
    /// The keys of the rules, the art and the sounds.
    Rules,
    /// The computer player.
    #[strum(to_string = "AI")]
    Ai,
    /// What the numbers come to.
    Balance,
    /// The maps and their logic.
    Maps,
    /// The files on disk.
    Files,
}

impl Area {
    /// From the top.
    pub(super) fn views(self) -> &'static [View] {
        match self {
            Area::Overview => &[View::Overview],
            Area::Rules => &[View::Layers, View::Sheet],
            Area::Ai => &[
                View::Objects(AiKind::Team),
                View::Objects(AiKind::TaskForce),
                View::Objects(AiKind::Script),
                View::Objects(AiKind::AiTrigger),
                View::Preview,
                View::Export,
            ],
            Area::Balance => &[View::Balance],
            Area::Maps => &[View::Maps, View::Picture, View::MapTriggers],
            Area::Files => &[View::Files],
        }
    }

    /// Above its name.
    pub(super) fn icon(self) -> Icon {
        match self {
            Area::Overview => Icon::House,
            Area::Rules => Icon::Layers,
            Area::Ai => Icon::Users,
            Area::Balance => Icon::Scale,
            Area::Maps => Icon::Map,
            Area::Files => Icon::FolderTree,
        }
    }
}

/// What fills the window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum View {
    /// What was found, and what to do next.
    #[default]
    Overview,
    /// The grid of keys and files.
    Layers,
    /// The types of one kind as a spreadsheet.
    Sheet,
    /// The AI objects of one kind.
    Objects(AiKind),
    /// What the computer will send.
    Preview,
    /// The picture of the open map.
    Picture,
    /// The open map's triggers.
    MapTriggers,
    /// Two scenarios side by side.
    Balance,
    /// The game's maps.
    Maps,
    /// Which file each layer is.
    Files,
    /// The cleaned AI files.
    Export,
}

impl View {
    /// Where it is in the rail.
    pub(super) fn area(self) -> Area {
        Area::iter().find(|area| area.views().contains(&self)).unwrap_or(Area::Ai)
    }

    /// In the rail and the Go menu.
    pub(super) fn label(self) -> &'static str {
        match self {
            View::Overview => "Overview",
            View::Layers => "Layers",
            View::Sheet => "Sheet",
            View::Objects(kind) => kind.heading(),
            View::Preview => "AI preview",
            View::Balance => "Balance",
            View::Maps => "All maps",
            View::Picture => "Map view",
            View::MapTriggers => "Map triggers",
            View::Files => "Files",
            View::Export => "Export",
        }
    }

    /// Whether Next tab and Previous tab do anything in it.
    pub(super) fn has_tabs(self) -> bool {
        match self {
            View::Preview | View::Balance | View::MapTriggers | View::Export => true,
            View::Overview
            | View::Layers
            | View::Sheet
            | View::Objects(_)
            | View::Maps
            | View::Picture
            | View::Files => false,
        }
    }

    /// The kind of AI object that it lists, if any.
    pub(super) fn listed_kind(self) -> Option<AiKind> {
        if let View::Objects(kind) = self { Some(kind) } else { None }
    }
}

/// The section that the grid shows.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct ShownSection {
    /// The stack whose layers are the columns.
    pub stack: Stack,
    /// The section's name.
    pub name: Arc<str>,
}

/// The view on show, and what is selected in every view.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Whereabouts {
    /// The view on show.
    pub view: View,
    /// `None` until the grid has been shown once.
    pub section: Option<ShownSection>,
    /// The grid's row.
    pub key: Option<Arc<str>>,
    /// The grid's column; without one, the file in which an edit takes effect.
    pub layer: Option<LayerId>,
    /// The file that edits to AI objects go to; without one, each object's own.
    pub edited_layer: Option<LayerId>,
    /// The selected object of each list.
    pub objects: EnumMap<AiKind, Option<AiName>>,
    /// The control that a link pointed at.
    pub field: Option<Field>,
    /// The ID of the selected map trigger.
    pub map_trigger: Option<Arc<str>>,
    /// The selected waypoint.
    pub waypoint: Option<i32>,
}

impl Whereabouts {
    /// The selected object of one list, whether or not that list is on show.
    pub(super) fn object(&self, kind: AiKind) -> Option<&AiName> {
        self.objects[kind].as_ref()
    }

    /// The selected object of the list on show.
    pub(super) fn shown_object(&self) -> Option<&AiName> {
        self.object(self.view.listed_kind()?)
    }

    /// The same, after following a link.
    pub(super) fn at(&self, target: Target) -> Whereabouts {
        let mut next = Whereabouts { field: None, ..self.clone() };
        match target {
            Target::Section { stack, name, key } => {
                next.view = View::Layers;
                next.section = Some(ShownSection { stack, name });
                next.key = key;
                next.layer = None;
            }
            Target::MapTrigger(id) => {
                next.view = View::MapTriggers;
                next.map_trigger = Some(id);
            }
            Target::Waypoint(number) => {
                next.view = View::Picture;
                next.waypoint = Some(number);
            }
            // What cannot be edited has no page.
            Target::Ai(name, _) if !name.kind.is_editable() => return self.at(name.in_grid()),
            Target::Ai(name, field) => {
                let kind = name.kind;
                next.view = View::Objects(kind);
                next.field = field;
                next.objects[kind] = Some(name);
            }
        }
        next
    }
}

/// Where the user is and has been.
#[derive(Default)]
pub(super) struct Navigation {
    /// Changing it directly is a move that Back does not retrace.
    pub here: Whereabouts,
    /// Set for the one frame in which views scroll to what is newly selected.
    pub has_arrived: bool,
    back: Vec<Whereabouts>,
    forward: Vec<Whereabouts>,
    last_views: EnumMap<Area, Option<View>>,
}

impl Navigation {
    /// A move that Back retraces.
    pub(super) fn go(&mut self, next: Whereabouts) {
        if next != self.here {
            let forgotten = self.back.len().saturating_sub(REMEMBERED_STEPS);
            self.back.drain(..forgotten);
            self.back.push(std::mem::replace(&mut self.here, next));
            self.forward.clear();
        }
        self.has_arrived = true;
    }

    /// Ends a frame.
    pub(super) fn settle(&mut self) {
        self.has_arrived = false;
        self.last_views[self.here.view.area()] = Some(self.here.view);
    }

    /// The view that an entry of the rail leads to.
    pub(super) fn view_in(&self, area: Area) -> View {
        self.last_views[area].unwrap_or(area.views()[0])
    }

    /// Whether there is a move to retrace.
    pub(super) fn can_go_back(&self) -> bool {
        !self.back.is_empty()
    }

    /// Whether a move has been retraced.
    pub(super) fn can_go_forward(&self) -> bool {
        !self.forward.is_empty()
    }

    /// Retraces the last move.
    pub(super) fn go_back(&mut self) {
        if let Some(earlier) = self.back.pop() {
            self.forward.push(std::mem::replace(&mut self.here, earlier));
        }
        self.has_arrived = true;
    }

    /// Makes the last retraced move again.
    pub(super) fn go_forward(&mut self) {
        if let Some(later) = self.forward.pop() {
            self.back.push(std::mem::replace(&mut self.here, later));
        }
        self.has_arrived = true;
    }
}
