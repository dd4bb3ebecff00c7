//! References in a map's own rows.

use super::{Counting, Form, Reader, Site};
use crate::engine::{AiKind, Among, Kind, MediaKind, ObjectKind, Parameter};
use crate::format::ini::{LineNumber, Section, trim, value};
use crate::model::scripting::{
    self, ACTIONS, EVENTS, MapHouse, Naming, PLACEMENTS, ParameterKind, Step,
};

const COUNTRIES: Among = Among::types(Kind::Country);
const BUILDINGS: Among = Among::types(Kind::Building);
const TEAMS: Among = Among::ai(AiKind::Team);
const TAGS: Among = Among::ai(AiKind::Tag);
const MAP_TRIGGERS: Among = Among::One(ObjectKind::MapTrigger);

/// Of `[Basic]`.
const MOVIE_KEYS: [&str; 7] =
    ["Intro", "Brief", "Win", "Lose", "Action", "PostScore", "PreMapSelect"];

impl Reader<'_> {
    fn add_field(&mut self, line: LineNumber, field: Option<&str>, among: Among, form: Form) {
        if let Some(text) = field {
            self.add(line, text, Site::MapRow, among, form);
        }
    }

    pub(super) fn read_house(&mut self, section: Section<'_>) {
        let house = MapHouse::of(section);
        if let Some(entry) = house.allies {
            for ally in value::items(entry.value) {
                self.add(entry.line, ally, Site::MapRow, COUNTRIES, Form::IdOrName);
            }
        }
        if let Some(entry) = house.acts_like {
            if value::is_plain_integer(entry.value) {
                let counting = Counting::FromZero;
                self.add_position(entry.line, entry.value, Site::MapRow, COUNTRIES, counting);
            } else {
                self.add(entry.line, entry.value, Site::MapRow, COUNTRIES, Form::IdOrName);
            }
        }
        for node in house.nodes {
            self.add_field(node.line, value::items(node.value).next(), BUILDINGS, Form::Id);
        }
    }

    fn read_basic(&mut self) {
        let Some(basic) = self.document.section("Basic") else { return };
        for entry in basic.entries() {
            let mut add = |text, among, form| self.add(entry.line, text, Site::MapRow, among, form);
            match entry.key {
                "Player" => add(entry.value, COUNTRIES, Form::IdOrName),
                "AllowableUnits" => {
                    for unit in value::items(entry.value) {
                        add(unit, Among::Technos, Form::Id);
                    }
                }
                "Theme" => add(entry.value, Among::media(MediaKind::Theme), Form::Id),
                key if MOVIE_KEYS.contains(&key) => {
                    add(entry.value, Among::media(MediaKind::Movie), Form::Id);
                }
                _ => {}
            }
        }
    }

    pub(super) fn read_map_rows(&mut self) {
        let map = self.document;
        self.read_basic();
        for trigger in scripting::triggers(map) {
            let own_rows =
                [EVENTS, ACTIONS].into_iter().filter_map(|section| map.get(section, trigger.id));
            self.add(trigger.line, trigger.id, Site::Listing, MAP_TRIGGERS, Form::Id);
            for row in own_rows {
                self.add(row.line, row.key, Site::Listing, MAP_TRIGGERS, Form::Id);
            }
            self.add_field(trigger.line, trigger.owner, COUNTRIES, Form::IdOrName);
            self.add_field(trigger.line, trigger.link, MAP_TRIGGERS, Form::IdOrName);
        }
        for event in map.entries(EVENTS).flat_map(scripting::events_of) {
            self.read_event(&event);
        }
        for action in map.entries(ACTIONS).flat_map(scripting::actions_of) {
            self.read_action(&action);
        }
        for tag in scripting::tags(map) {
            self.add_field(tag.line, tag.trigger, MAP_TRIGGERS, Form::IdOrName);
        }
        for row in map.entries("CellTags") {
            self.add(row.line, row.value, Site::MapRow, TAGS, Form::Id);
        }
        self.read_placed_objects();
    }

    fn read_placed_objects(&mut self) {
        let map = self.document;
        for placement in &PLACEMENTS {
            let types = Among::types(placement.kind);
            for object in placement.objects(map) {
                self.add_field(object.line, object.owner, COUNTRIES, Form::IdOrName);
                self.add_field(object.line, object.type_id, types, Form::Id);
                self.add_field(object.line, object.tag, TAGS, Form::IdOrName);
                for upgrade in object.upgrades {
                    self.add_field(object.line, upgrade, BUILDINGS, Form::Id);
                }
            }
            self.read_replacements(placement.replacements, types);
        }
        for (section, kind) in [("Terrain", Kind::Terrain), ("Smudge", Kind::Smudge)] {
            for row in map.entries(section) {
                let type_id = value::items(row.value).next();
                self.add_field(row.line, type_id, Among::types(kind), Form::Id);
            }
        }
        self.read_replacements("ReplaceMapTerrain", Among::types(Kind::Terrain));
    }

    /// The client reads `OLD=NEW`, and `OLD=` too.
    fn read_replacements(&mut self, section: &str, types: Among) {
        let Some(section) = self.document.written_section(section) else { return };
        for entry in section.written_entries() {
            self.add(entry.line, entry.key, Site::SwappedType, types, Form::Id);
            self.add(entry.line, entry.value, Site::MapRow, types, Form::Id);
        }
    }

    fn read_event(&mut self, event: &Step<'_>) {
        if event.kind == ParameterKind::Team {
            self.add(event.line, event.parameter, Site::MapRow, TEAMS, Form::IdOrName);
        } else if event.kind == ParameterKind::Number
            && let Some(known) = self.engine.map_event(event.number)
        {
            self.read_number(event.line, event.parameter, known.parameter, Site::MapRow);
        }
    }

    fn read_action(&mut self, action: &Step<'_>) {
        let known = self.engine.map_action(action.number);
        match action.kind {
            ParameterKind::Team => self.read_id_or_position(action, TEAMS),
            ParameterKind::Tag => self.read_id_or_position(action, TAGS),
            ParameterKind::Trigger => self.read_id_or_position(action, MAP_TRIGGERS),
            ParameterKind::Number => {
                if let Some(known) = known {
                    self.read_number(action.line, action.parameter, known.parameter, Site::Action);
                }
            }
            ParameterKind::Ignored => {}
        }
        if let (Some(known), Some(extra)) =
            (known.and_then(|known| known.extras.first()), action.extra)
        {
            self.read_number(action.line, extra, known.meaning, Site::Action);
        }
    }

    fn read_id_or_position(&mut self, action: &Step<'_>, among: Among) {
        let form = match Naming::of(action.parameter) {
            Naming::Nothing => return,
            Naming::Position(_) => Form::Position(Counting::Short),
            Naming::Id => Form::Id,
        };
        self.add(action.line, action.parameter, Site::Action, among, form);
    }

    fn read_number(&mut self, line: LineNumber, text: &str, meaning: Parameter, site: Site) {
        if let Some(kind) = meaning.list() {
            self.add_position(line, trim(text), site, Among::One(kind), Counting::FromZero);
        }
    }
}
