//! The order of loading: by kind, then by layer, with the map's triggers before the AI triggers.

use std::sync::{Arc, OnceLock};

use super::around_map::AiPart;
use super::{Ai, Handle, Id, List, Listed, Mention, User, Via};
use crate::engine::{AiKind, TeamKey};
use crate::format::ini::{CaselessMap, Section, value};
use crate::model::game::{Game, Layer, LayerSet, Loc, Scenario};
use crate::model::rules::Rules;
use crate::model::scripting::{self, EVENTS, Naming, ParameterKind, Step};

/// How much of the AI is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// Every key and field.
    Everything,
    /// Only what a reference can tell: the objects, their order and names, and where they are read.
    Lists,
}

/// A map action that names a team by a position which the list does not have.
#[derive(Clone, Copy, Debug)]
pub struct StrayPosition {
    /// The action's row.
    pub loc: Loc,
    /// As it is written.
    pub position: i32,
}

/// An object whose section in one layer is yet to be read.
struct Unread<'a, T> {
    id: Id<T>,
    section: Section<'a>,
}

/// Registers a layer's objects of one kind, and gives those that have a section there.
fn register<'a, T: Listed>(
    list: &mut List<T>,
    layer: &'a Layer,
    game: &Game,
    part: Option<&AiPart>,
) -> Vec<Unread<'a, T>> {
    let engine = layer.engine;
    let mut unread = Vec::new();
    for entry in layer.document.entries(T::KIND.registry()) {
        let loc = layer.loc(entry.line);
        if part.is_some_and(|part| part.leaves_out(loc)) {
            continue;
        }
        let Some(id) = list.find_or_create(engine.listed_id(T::KIND, entry.value), loc) else {
            continue;
        };
        let head = list[id].head_mut();
        head.listed.push(loc);
        if head.read.last().is_some_and(|header| header.layer.pass() == layer.id) {
            continue;
        }
        let Some(section) = layer.document.section(&head.id) else { continue };
        for header in layer.headers(section) {
            head.mark_read(header);
        }
        if let Some(line) = section.get(TeamKey::Name.name()) {
            let name = value::string(line.value, engine.limits.name_length);
            head.set_name(name, layer.loc(line.line), game);
        }
        unread.push(Unread { id, section });
    }
    unread
}

impl Ai {
    /// Loads the AI as the engine would in a scenario, with that scenario's rules.
    pub fn load(game: &Game, scenario: Scenario, rules: Arc<Rules>, depth: Depth) -> Ai {
        Ai::load_part(game, scenario, rules, depth, None)
    }

    /// The same with only a part of the global files, if one is given.
    pub(super) fn load_part(
        game: &Game,
        scenario: Scenario,
        rules: Arc<Rules>,
        depth: Depth,
        part: Option<AiPart>,
    ) -> Ai {
        let layers = LayerSet::AI & scenario.layers();
        let expected = if part.is_some() { layers & LayerSet::MAP } else { layers };
        let map = rules.played_map().cloned();
        let passes: Vec<&Arc<Layer>> = game.layers(layers & LayerSet::GLOBAL).chain(&map).collect();
        let mut ai = Ai {
            game: game.clone(),
            scenario,
            rules,
            teams: List::sized_for(game, expected),
            task_forces: List::sized_for(game, expected),
            scripts: List::sized_for(game, expected),
            triggers: List::sized_for(game, expected),
            tags: List::sized_for(game, expected),
            mentions: Vec::new(),
            stray_positions: Vec::new(),
            team_by_id_or_name: CaselessMap::default(),
            tag_by_id_or_name: CaselessMap::default(),
            live_mentions: OnceLock::new(),
            logic: OnceLock::new(),
            repeated_names: OnceLock::new(),
            by_word: OnceLock::new(),
            part,
        };
        if depth == Depth::Everything {
            ai.mentions.reserve(2 * (ai.teams.items.capacity() + ai.triggers.items.capacity()));
        }
        for layer in &passes {
            ai.read_teams(layer, depth);
        }
        for layer in &passes {
            ai.read_scripts_and_forces(layer, depth);
        }
        ai.index_teams();
        if let Some(map) = &map {
            ai.read_map_events(map);
            ai.read_map_actions(map);
            ai.read_tags(map);
        }
        for layer in &passes {
            ai.read_triggers(layer, depth);
        }
        if depth == Depth::Everything {
            if let Some(map) = &map {
                ai.read_enable_list(map);
            }
            ai.add_positional_mentions();
        }
        ai
    }

    fn read_teams(&mut self, layer: &Layer, depth: Depth) {
        for Unread { id, section } in
            register(&mut self.teams, layer, &self.game, self.part.as_ref())
        {
            match depth {
                Depth::Everything => self.read_team(id, layer, section),
                Depth::Lists => self.read_team_links(id, layer, section),
            }
        }
    }

    fn read_scripts_and_forces(&mut self, layer: &Layer, depth: Depth) {
        let scripts = register(&mut self.scripts, layer, &self.game, self.part.as_ref());
        let forces = register(&mut self.task_forces, layer, &self.game, self.part.as_ref());
        if depth == Depth::Lists {
            return;
        }
        for Unread { id, section } in scripts {
            self.scripts[id].read(layer, section);
        }
        for Unread { id, section } in forces {
            self.task_forces[id].read(layer, section, &self.rules);
        }
    }

    fn index_teams(&mut self) {
        self.team_by_id_or_name = CaselessMap::with_capacity(2 * self.teams.all().len());
        for (id, team) in self.teams.iter() {
            self.team_by_id_or_name.get_or_insert(team.head.id.clone(), id);
            self.team_by_id_or_name.get_or_insert(team.head.name_in_game.clone(), id);
        }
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
            let row = map.document.entry_at(action.line);
            let is_read = row.is_some_and(|row| scripting::has_trigger(&map.document, row));
            let (target, via) = match Naming::of(action.parameter) {
                Naming::Nothing => continue,
                // A row without a trigger creates nothing.
                Naming::Id if !is_read && action.kind == ParameterKind::Team => {
                    (self.teams.find(action.parameter).map(Handle::from), Via::Id)
                }
                Naming::Position(_) | Naming::Id if !is_read => continue,
                Naming::Position(position) => {
                    (self.at_position(&action, position, loc), Via::Position)
                }
                Naming::Id => (self.find_or_create(&action, loc), Via::Id),
            };
            if let Some(target) = target {
                let user =
                    if is_read { User::MapAction(action.number) } else { User::UnreadAction };
                self.mentions.push(Mention { target, user, loc, field: Some(action.field), via });
            }
        }
    }

    fn at_position(&mut self, action: &Step<'_>, position: i32, loc: Loc) -> Option<Handle> {
        match action.kind {
            ParameterKind::Team => {
                let team = self.teams.at(position);
                if team.is_none() {
                    self.stray_positions.push(StrayPosition { loc, position });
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
                    head.set_name(
                        value::string(name, map.engine.limits.name_length),
                        loc,
                        &self.game,
                    );
                }
            }
        }
        for (id, tag) in self.tags.iter() {
            self.tag_by_id_or_name.get_or_insert(tag.head.id.clone(), id);
            self.tag_by_id_or_name.get_or_insert(tag.head.name_in_game.clone(), id);
        }
        let count = self.tags.all().len();
        self.mentions.retain(|mention| {
            mention.target.kind != AiKind::Tag || mention.target.position < count
        });
    }
}
