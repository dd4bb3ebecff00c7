//! The order of loading: by kind, then by layer, with the map's own triggers before the AI's.

use std::sync::Arc;

use super::{Ai, AiKind, Handle, Id, List, Listed, Mention, User, Via};
use crate::format::ini::Section;
use crate::model::game::{Game, Layer, LayerId, LayerSet, Loc, Scenario};
use crate::model::rules::Rules;
use crate::model::scripting::{self, EVENTS, Naming, ParameterKind, Step};

/// How much of the AI is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    Everything,
    /// Only what a reference can tell: the objects, their order and names, and where they are read.
    Lists,
}

/// Registers a layer's objects of one kind, and gives those that have a section there.
fn register<'a, T: Listed>(list: &mut List<T>, layer: &'a Layer) -> Vec<(Id<T>, Section<'a>)> {
    let mut with_sections = Vec::new();
    for entry in layer.document.entries(T::KIND.registry()) {
        let Some(id) = list.find_or_create(T::KIND.listed_id(entry.value), layer.loc(entry.line))
        else {
            continue;
        };
        let head = list[id].head_mut();
        head.listed.push(layer.loc(entry.line));
        if let Some(section) =
            layer.document.section(&head.id).filter(|_| !head.is_read_in(layer.id))
        {
            head.mark_read(layer.loc(section.header_line()));
            if let Some(name) = section.get("Name") {
                head.set_name(name.value, layer.loc(name.line));
            }
            with_sections.push((id, section));
        }
    }
    with_sections
}

impl Ai {
    pub fn load(game: &Game, scenario: Scenario, rules: Arc<Rules>, depth: Depth) -> Ai {
        let layers = game.layers(LayerSet::AI & scenario.layers());
        let mut ai = Ai {
            game: game.clone(),
            scenario,
            rules,
            teams: List::sized_for(layers.clone()),
            task_forces: List::sized_for(layers.clone()),
            scripts: List::sized_for(layers.clone()),
            triggers: List::sized_for(layers.clone()),
            tags: List::sized_for(layers.clone()),
            mentions: Vec::new(),
            stray_positions: Vec::new(),
            team_by_id_or_name: Default::default(),
            tag_by_id_or_name: Default::default(),
            live_mentions: Default::default(),
        };
        let is_whole = depth == Depth::Everything;
        if is_whole {
            ai.mentions.reserve(2 * (ai.teams.items.capacity() + ai.triggers.items.capacity()));
        }
        for layer in layers.clone() {
            for (team, section) in register(&mut ai.teams, layer) {
                match depth {
                    Depth::Everything => ai.read_team(team, layer, section),
                    Depth::Lists => ai.read_team_links(team, layer, section),
                }
            }
        }
        for layer in layers.clone() {
            let scripts = register(&mut ai.scripts, layer);
            let forces = register(&mut ai.task_forces, layer);
            if !is_whole {
                continue;
            }
            for (script, section) in scripts {
                ai.scripts[script].read(layer, section);
            }
            for (force, section) in forces {
                ai.task_forces[force].read(layer, section, &ai.rules);
            }
        }
        ai.index_teams();
        if let Some(map) = game.layer(LayerId::Map) {
            ai.read_map_events(map);
            ai.read_map_actions(map);
            ai.read_tags(map);
        }
        for layer in layers {
            ai.read_triggers(layer, depth);
        }
        if is_whole {
            if let Some(map) = game.layer(LayerId::Map) {
                ai.read_enable_list(map);
            }
            ai.add_positional_mentions();
        }
        ai
    }

    fn index_teams(&mut self) {
        let names = self
            .teams
            .iter()
            .flat_map(|(id, team)| [(team.head.id.clone(), id), (team.head.name.clone(), id)]);
        self.team_by_id_or_name = names.collect();
    }

    fn read_map_events(&mut self, map: &Layer) {
        for event in map.document.entries(EVENTS).flat_map(scripting::events_of) {
            if event.kind == ParameterKind::Team
                && let Some(team) = self.team_called(event.parameter)
            {
                self.mentions.push(Mention {
                    target: team.into(),
                    user: User::MapEvent,
                    loc: map.loc(event.line),
                    field: Some(event.field),
                    via: Via::of(&self[team].head, event.parameter),
                });
            }
        }
    }

    fn read_map_actions(&mut self, map: &Layer) {
        let rows = scripting::action_rows(&map.document);
        for action in rows.into_iter().flat_map(scripting::actions_of) {
            let loc = map.loc(action.line);
            let (target, via) = match Naming::of(action.parameter) {
                Naming::Nothing => continue,
                Naming::Position(position) => {
                    (self.at_position(&action, position, loc), Via::Position)
                }
                Naming::Id => (self.find_or_create(&action, loc), Via::Id),
            };
            if let Some(target) = target {
                let user = User::MapAction(action.number);
                self.mentions.push(Mention { target, user, loc, field: Some(action.field), via });
            }
        }
    }

    fn at_position(&mut self, action: &Step<'_>, position: i32, loc: Loc) -> Option<Handle> {
        match action.kind {
            ParameterKind::Team => {
                let team = self.teams.at(position);
                if team.is_none() {
                    self.stray_positions.push((loc, position));
                }
                team.map(Handle::from)
            }
            // The map's own tags are not listed yet, so the position is checked after them.
            ParameterKind::Tag => {
                Some(Handle { kind: AiKind::Tag, position: usize::try_from(position).ok()? })
            }
            ParameterKind::Number | ParameterKind::Trigger | ParameterKind::Ignored => None,
        }
    }

    fn find_or_create(&mut self, action: &Step<'_>, loc: Loc) -> Option<Handle> {
        match action.kind {
            ParameterKind::Team => {
                let team = self.teams.find_or_create(action.parameter, loc)?;
                self.team_by_id_or_name.get_or_insert(self.teams[team].head.id.clone(), team);
                Some(team.into())
            }
            ParameterKind::Tag => self.tags.find_or_create(action.parameter, loc).map(Handle::from),
            ParameterKind::Number | ParameterKind::Trigger | ParameterKind::Ignored => None,
        }
    }

    fn read_tags(&mut self, map: &Layer) {
        for row in scripting::tags(&map.document) {
            let loc = map.loc(row.line);
            let Some(tag) = self.tags.find_or_create(row.id, loc) else { continue };
            let head = &mut self.tags[tag].head;
            head.listed.push(loc);
            if &*head.id == row.id {
                head.mark_read(loc);
                if let Some(name) = row.name {
                    head.set_name(name, loc);
                }
            }
        }
        for (id, tag) in self.tags.iter() {
            self.tag_by_id_or_name.get_or_insert(tag.head.id.clone(), id);
            self.tag_by_id_or_name.get_or_insert(tag.head.name.clone(), id);
        }
        let count = self.tags.all().len();
        self.mentions.retain(|mention| {
            mention.target.kind != AiKind::Tag || mention.target.position < count
        });
    }
}
