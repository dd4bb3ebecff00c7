//! A map's triggers, as far as references need them.

use std::sync::Arc;

use crate::format::ini::{CaselessMap, Document};
use crate::model::game::{LayerId, Loc};
use crate::model::scripting;

/// One map trigger.
pub struct MapTriggerRow {
    pub(super) id: Arc<str>,
    pub(super) name: Arc<str>,
    pub(super) loc: Loc,
}

/// A map's triggers in the engine's order.
#[derive(Default)]
pub(super) struct MapTriggerList {
    pub rows: Vec<MapTriggerRow>,
    /// Positions in `rows`.
    pub by_id: CaselessMap<usize>,
    pub by_id_or_name: CaselessMap<usize>,
}

impl MapTriggerList {
    pub(super) fn of(map: &Document) -> MapTriggerList {
        let mut list = MapTriggerList::default();
        for trigger in scripting::triggers(map) {
            if list.by_id.contains(trigger.id) {
                continue;
            }
            let position = list.rows.len();
            let id: Arc<str> = trigger.id.into();
            let name: Arc<str> = trigger.name.unwrap_or(trigger.id).into();
            list.by_id.get_or_insert(id.clone(), position);
            list.by_id_or_name.get_or_insert(id.clone(), position);
            list.by_id_or_name.get_or_insert(name.clone(), position);
            list.rows.push(MapTriggerRow {
                id,
                name,
                loc: Loc { layer: LayerId::Map, line: trigger.line },
            });
        }
        list
    }
}
