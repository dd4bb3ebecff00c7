//! The order of loading: by kind, then by layer, with the map's own triggers before the AI's.

use std::sync::Arc;

use super::{Ai, AiKind, Id, List, Listed, Mention, User, Via};
use crate::format::ini::{Section, value};
use crate::model::game::{Game, Layer, LayerId, LayerSet, Scenario, is_read_as_position};
use crate::model::rules::Rules;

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
    pub fn load(game: &Game, scenario: Scenario, rules: Arc<Rules>) -> Ai {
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
            live_mentions: Default::default(),
        };
        ai.mentions.reserve(2 * (ai.teams.items.capacity() + ai.triggers.items.capacity()));
        for layer in layers.clone() {
            for (team, section) in register(&mut ai.teams, layer) {
                ai.read_team(team, layer, section);
            }
        }
        for layer in layers.clone() {
            for (script, section) in register(&mut ai.scripts, layer) {
                ai.scripts[script].read(layer, section);
            }
            for (force, section) in register(&mut ai.task_forces, layer) {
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
            ai.read_triggers(layer);
        }
        if let Some(map) = game.layer(LayerId::Map) {
            ai.read_enable_list(map);
        }
        ai.add_positional_mentions();
        ai
    }

    fn index_teams(&mut self) {
        let names = self
            .teams
            .iter()
            .flat_map(|(id, team)| [(team.head.id.clone(), id), (team.head.name.clone(), id)]);
        self.team_by_id_or_name = names.collect();
    }

    /// A row is a count, then three fields for each event.
    fn read_map_events(&mut self, map: &Layer) {
        for row in map.document.entries("Events") {
            for (field, [_, kind, parameter]) in groups(row.value) {
                if value::decimal(kind) == 1
                    && let Some(team) = self.team_called(parameter)
                {
                    let via = Via::of(&self[team].head, parameter);
                    let loc = map.loc(row.line);
                    self.mentions.push(Mention {
                        target: team.into(),
                        user: User::MapEvent,
                        loc,
                        field: Some(field + 2),
                        via,
                    });
                }
            }
        }
    }

    /// A row is a count, then eight fields for each action. Its kind, not its number, says what the parameter names.
    fn read_map_actions(&mut self, map: &Layer) {
        for row in map.document.entries("Actions") {
            let loc = map.loc(row.line);
            for (field, [number, kind, parameter, _, _, _, _, _]) in groups(row.value) {
                let position = value::decimal(parameter);
                let via = if is_read_as_position(parameter) { Via::Position } else { Via::Id };
                let target = match (value::decimal(kind), via) {
                    _ if position == -1 => None,
                    (1 | 4, Via::Position) => {
                        self.stray_positions
                            .extend(self.teams.at(position).is_none().then_some((loc, position)));
                        self.teams.at(position).map(Into::into)
                    }
                    (1 | 4, _) => self.teams.find_or_create(parameter, loc).map(|team| {
                        self.team_by_id_or_name
                            .get_or_insert(self.teams[team].head.id.clone(), team);
                        team.into()
                    }),
                    (3, Via::Position) => usize::try_from(position)
                        .ok()
                        .map(|position| super::Handle { kind: AiKind::Tag, position }),
                    (3, _) => self.tags.find_or_create(parameter, loc).map(Into::into),
                    _ => None,
                };
                let user = User::MapAction(value::decimal(number));
                self.mentions.extend(target.map(|target| Mention {
                    target,
                    user,
                    loc,
                    field: Some(field + 2),
                    via,
                }));
            }
        }
    }

    fn read_tags(&mut self, map: &Layer) {
        for entry in map.document.entries(AiKind::Tag.registry()) {
            let loc = map.loc(entry.line);
            let Some(tag) = self.tags.find_or_create(entry.key, loc) else { continue };
            let head = &mut self.tags[tag].head;
            head.listed.push(loc);
            if &*head.id == entry.key {
                head.mark_read(loc);
                if let Some(name) = value::items(entry.value).nth(1) {
                    head.set_name(name, loc);
                }
            }
        }
        let count = self.tags.all().len();
        self.mentions.retain(|mention| {
            mention.target.kind != AiKind::Tag || mention.target.position < count
        });
    }
}

/// A row's groups of `N` fields, each with the position of its first field. A last group may be short.
fn groups<const N: usize>(row: &str) -> impl Iterator<Item = (usize, [&str; N])> {
    let fields: Vec<_> = value::items(row).collect();
    let count = fields.first().map_or(0, |count| value::decimal(count).max(0) as usize);
    let starts = (1..fields.len().saturating_sub(2)).step_by(N).take(count);
    starts.map(move |start| {
        (
            start,
            std::array::from_fn(|offset| fields.get(start + offset).copied().unwrap_or_default()),
        )
    })
}
