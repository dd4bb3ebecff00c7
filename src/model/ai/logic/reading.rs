//! From a map's rows to its [`MapLogic`].

use enum_map::EnumMap;
use rustc_hash::FxHashSet;

use super::{
    CellTag, MapLogic, Persistence, Placed, Step, TagId, TagRow, Trigger, TriggerField, TriggerId,
};
use crate::format::ini::{CaselessMap, Entry, value};
use crate::model::ai::{Ai, House, MapCell, PlacedWaypoint, waypoint_number};
use crate::model::game::Layer;
use crate::model::scripting::{self, Naming, PLACEMENTS, ParameterKind, StepList, TRIGGERS};

struct Reader<'a> {
    ai: &'a Ai,
    map: &'a Layer,
    logic: MapLogic,
    triggers_by_id_or_name: CaselessMap<TriggerId>,
    tags_by_id: CaselessMap<TagId>,
    tags_by_id_or_name: CaselessMap<TagId>,
}

impl MapLogic {
    pub(super) fn read(ai: &Ai, map: &Layer) -> MapLogic {
        let mut reader = Reader {
            ai,
            map,
            logic: MapLogic { waypoints: PlacedWaypoint::all_in(map), ..MapLogic::default() },
            triggers_by_id_or_name: CaselessMap::default(),
            tags_by_id: CaselessMap::default(),
            tags_by_id_or_name: CaselessMap::default(),
        };
        for row in map.document.entries(TRIGGERS) {
            reader.read_trigger(row);
        }
        reader.read_links();
        reader.read_tags();
        reader.read_steps();
        reader.read_objects();
        reader.read_other_holders();
        reader.logic
    }
}

impl Reader<'_> {
    fn read_trigger(&mut self, row: Entry<'_>) {
        if self.logic.by_id.contains(row.key) {
            return;
        }
        let fields: Vec<&str> = value::items(row.value).collect();
        let text = |field: TriggerField| {
            fields.get(field.position()).unwrap_or(&TriggerField::DEFAULTS[field.position()])
        };
        let is_on = |field: TriggerField| value::decimal(text(field)) != 0;
        let owner = match self.ai.house_called(text(TriggerField::Owner)) {
            House::Nobody => self.ai.house_at(0),
            named => named,
        };
        let name = *fields.get(TriggerField::Name.position()).unwrap_or(&row.key);
        let trigger = Trigger {
            id: row.key.into(),
            name: self.ai.game.as_meant(self.map.loc(row.line), name).into(),
            loc: self.map.loc(row.line),
            owner,
            link: None,
            is_disabled: is_on(TriggerField::Disabled),
            is_on: EnumMap::from_fn(|difficulty| is_on(TriggerField::On(difficulty))),
            is_transferable: is_on(TriggerField::Transferable),
            events: Vec::new(),
            actions: Vec::new(),
            tags: Vec::new(),
        };
        let id = TriggerId(self.logic.triggers.len());
        self.logic.by_id.get_or_insert(trigger.id.clone(), id);
        self.logic.by_row.insert(trigger.loc, id);
        self.triggers_by_id_or_name.get_or_insert(trigger.id.clone(), id);
        self.triggers_by_id_or_name.get_or_insert(name, id);
        self.logic.triggers.push(trigger);
    }

    /// A link finds any ID, but only the names of the rows above it.
    fn read_links(&mut self) {
        for row in scripting::triggers(&self.map.document) {
            let Some(own) = self.logic.trigger_at(self.map.loc(row.line)) else { continue };
            let Some(text) = row.link.filter(|text| !value::is_none(text)) else { continue };
            let above = self.triggers_by_id_or_name.get(text).filter(|&&found| found < own);
            self.logic.triggers[own.0].link = above.copied().or_else(|| self.logic.find(text));
        }
    }

    fn read_tags(&mut self) {
        for row in scripting::tags(&self.map.document) {
            if self.tags_by_id.contains(row.id) {
                continue;
            }
            let id = TagId(self.logic.tags.len());
            let mut tag = TagRow {
                id: row.id.into(),
                name: self
                    .ai
                    .game
                    .as_meant(self.map.loc(row.line), row.name.unwrap_or(row.id))
                    .into(),
                loc: self.map.loc(row.line),
                persistence: Persistence::from_repr(row.persistence),
                chain: Vec::new(),
                is_circular: false,
                objects: Vec::new(),
                cells: Vec::new(),
                teams: Vec::new(),
            };
            let own = row.trigger.filter(|text| !value::is_none(text));
            let mut next = own.and_then(|text| self.triggers_by_id_or_name.get(text)).copied();
            while let Some(reached) = next {
                let trigger = &mut self.logic.triggers[reached.0];
                if trigger.tags.last() == Some(&id) {
                    tag.is_circular = true;
                    break;
                }
                trigger.tags.push(id);
                tag.chain.push(reached);
                next = trigger.link;
            }
            self.tags_by_id.get_or_insert(tag.id.clone(), id);
            self.tags_by_id_or_name.get_or_insert(tag.id.clone(), id);
            self.tags_by_id_or_name.get_or_insert(row.name.unwrap_or(row.id), id);
            self.logic.tags.push(tag);
        }
    }

    fn read_steps(&mut self) {
        for position in 0..self.logic.triggers.len() {
            let [events, actions] =
                StepList::BOTH.map(|list| self.read_row(TriggerId(position), list));
            self.logic.triggers[position].events = events;
            self.logic.triggers[position].actions = actions;
        }
    }

    fn read_row(&mut self, id: TriggerId, list: StepList) -> Vec<Step> {
        let map = self.map;
        let Some(row) = map.document.get(list.section(), &self.logic[id].id) else {
            return Vec::new();
        };
        self.logic.by_row.insert(map.loc(row.line), id);
        let written = list.steps(row);
        written.iter().enumerate().map(|(position, step)| self.step(list, position, step)).collect()
    }

    fn step(&self, list: StepList, position: usize, written: &scripting::Step<'_>) -> Step {
        let ai = self.ai;
        let text = written.parameter;
        let mut step = Step {
            list,
            loc: self.map.loc(written.line),
            position,
            number: written.number,
            known: list.known(ai.engine(), written.number),
            kind: written.kind,
            parameter: 0,
            letters: waypoint_number(written.last.unwrap_or("A")),
            team: None,
            trigger: None,
            tag: None,
        };
        match (written.kind, Naming::of(text)) {
            (ParameterKind::Number, _) => step.parameter = value::decimal(text),
            (ParameterKind::Team, _) if list == StepList::Events => {
                step.team = ai.team_called(text);
            }
            (ParameterKind::Ignored, _) | (_, Naming::Nothing) => {}
            (ParameterKind::Team, Naming::Id) => step.team = ai.teams.find(text),
            (ParameterKind::Team, Naming::Position(at)) => step.team = ai.teams.at(at),
            (ParameterKind::Trigger, Naming::Id) => step.trigger = self.logic.find(text),
            (ParameterKind::Trigger, Naming::Position(at)) => {
                let at = usize::try_from(at).ok().filter(|&at| at < self.logic.triggers.len());
                step.trigger = at.map(TriggerId);
            }
            (ParameterKind::Tag, Naming::Id) => step.tag = self.tags_by_id.get(text).copied(),
            (ParameterKind::Tag, Naming::Position(at)) => {
                step.tag =
                    ai.tags.at(at).and_then(|tag| self.tags_by_id.get(&ai[tag].head.id)).copied();
            }
        }
        step
    }

    fn read_objects(&mut self) {
        let ai = self.ai;
        for placement in &PLACEMENTS {
            for row in placement.objects(&self.map.document) {
                let cell = match row.cell {
                    [Some(x), Some(y)] => MapCell { x, y },
                    [number, _] => ai.split_cell(number.unwrap_or(0)),
                };
                let tag_text = row.tag.filter(|text| !value::is_none(text));
                let tag = tag_text.and_then(|text| self.tags_by_id_or_name.get(text)).copied();
                let known_type = row.type_id.and_then(|id| ai.rules.find(placement.kind, id));
                let placed = Placed {
                    loc: self.map.loc(row.line),
                    kind: placement.kind,
                    type_id: known_type.map(|found| found.handle),
                    owner: ai.house_called(row.owner.unwrap_or_default()),
                    cell,
                    group: row.group.unwrap_or(-1),
                    tag,
                    has_unknown_tag: tag_text.is_some() && tag.is_none(),
                };
                if let Some(tag) = tag {
                    self.logic.tags[tag.0].objects.push(self.logic.objects.len());
                }
                self.logic.objects.push(placed);
            }
        }
    }

    fn read_other_holders(&mut self) {
        let ai = self.ai;
        let mut taken = FxHashSet::default();
        for row in self.map.document.entries("CellTags") {
            let cell = ai.split_cell(value::decimal(row.key));
            if value::is_none(row.value) || !taken.insert(cell) {
                continue;
            }
            let tag = self.tags_by_id.get(row.value).copied();
            if let Some(tag) = tag {
                self.logic.tags[tag.0].cells.push(cell);
            }
            self.logic.cell_tags.push(CellTag { loc: self.map.loc(row.line), cell, tag });
        }
        for (id, team) in ai.teams.iter() {
            if let Some(tag) = team.tag.and_then(|tag| self.tags_by_id.get(&ai[tag].head.id)) {
                self.logic.tags[tag.0].teams.push(id);
            }
        }
    }
}
