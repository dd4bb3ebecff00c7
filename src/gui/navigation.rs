//! Where the user is, with Back and Forward. Everything is held by name, so it survives edits and reloads.

use std::sync::Arc;

use lucide_icons::Icon;

use crate::engine::AiKind;
use crate::model::analysis::{AiName, Field, Stack, Target};
use crate::model::game::LayerId;

const REMEMBERED_PLACES: usize = 200;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum View {
    #[default]
    Layers,
    Objects(AiKind),
    Preview,
    Balance,
    Maps,
    Files,
    Export,
}

impl View {
    #[rustfmt::skip]
    pub const ALL: [View; 10] = [
        View::Layers, View::Objects(AiKind::Team), View::Objects(AiKind::TaskForce), View::Objects(AiKind::Script),
        View::Objects(AiKind::AiTrigger), View::Preview, View::Balance, View::Maps, View::Files, View::Export,
    ];

    pub fn label(self) -> (&'static str, Icon) {
        match self {
            View::Layers => ("Layers", Icon::Layers),
            View::Objects(kind) => (
                kind.heading(),
                [Icon::Users, Icon::Truck, Icon::ScrollText, Icon::Zap, Icon::Pin][kind as usize],
            ),
            View::Preview => ("AI preview", Icon::Dices),
            View::Balance => ("Balance", Icon::Scale),
            View::Maps => ("Maps", Icon::Map),
            View::Files => ("Files", Icon::FolderTree),
            View::Export => ("Export", Icon::FileOutput),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Place {
    pub view: View,
    pub section: Option<(Stack, Arc<str>)>,
    pub key: Option<Arc<str>>,
    /// The grid's column; without one, the file in which an edit takes effect.
    pub layer: Option<LayerId>,
    /// The file that edits to AI objects go to; without one, each object's own.
    pub edited_layer: Option<LayerId>,
    pub objects: [Option<AiName>; 5],
    pub field: Option<Field>,
}

impl Place {
    pub fn object(&self, kind: AiKind) -> Option<&AiName> {
        self.objects[kind as usize].as_ref()
    }

    pub fn shown_object(&self) -> Option<&AiName> {
        if let View::Objects(kind) = self.view { self.object(kind) } else { None }
    }

    pub fn at(&self, target: Target) -> Place {
        let mut place = Place { field: None, ..self.clone() };
        match target {
            Target::Section { stack, name, key } => {
                place.view = View::Layers;
                place.section = Some((stack, name));
                place.key = key;
                place.layer = None;
            }
            Target::Ai(name, _) if name.kind == AiKind::Tag => {
                return self.at(Target::rules(AiKind::Tag.registry(), Some(&name.id)));
            }
            Target::Ai(name, field) => {
                (place.view, place.field) = (View::Objects(name.kind), field);
                place.objects[name.kind as usize] = Some(name.clone());
            }
        }
        place
    }
}

#[derive(Default)]
pub struct Navigation {
    pub place: Place,
    back: Vec<Place>,
    forward: Vec<Place>,
    /// Set for the one frame in which views scroll to the new place.
    pub has_arrived: bool,
}

impl Navigation {
    pub fn go(&mut self, place: Place) {
        if place != self.place {
            self.back.drain(..self.back.len().saturating_sub(REMEMBERED_PLACES));
            self.back.push(std::mem::replace(&mut self.place, place));
            self.forward.clear();
        }
        self.has_arrived = true;
    }

    pub fn can_step(&self, forward: bool) -> bool {
        !if forward { &self.forward } else { &self.back }.is_empty()
    }

    pub fn step(&mut self, forward: bool) {
        let (from, to) = if forward {
            (&mut self.forward, &mut self.back)
        } else {
            (&mut self.back, &mut self.forward)
        };
        to.extend(from.pop().map(|place| std::mem::replace(&mut self.place, place)));
        self.has_arrived = true;
    }
}
