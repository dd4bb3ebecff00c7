//! Teams, scripts, tags and buildings can be named by position. When an edit shifts them, those references follow.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::transaction::{Edit, with_field};
use super::{Refusal, refuse};
use crate::engine::{Argument, Kind};
use crate::format::ini::value;
use crate::model::ai::{Ai, AiKind, Handle, ScriptLine, User, Via, plural};
use crate::model::game::{
    FileId, Game, Layer, LayerId, LayerSet, Loc, PositionUse, is_read_as_position,
};
use crate::model::rules::{Origin, Rules};

/// Everything in a layer that decides the positions of teams, scripts and tags.
fn ai_order(game: &Game, layer: LayerId) -> Vec<Option<&str>> {
    let Some(document) = game.layer(layer).map(|layer| &*layer.document) else { return Vec::new() };
    let teams = document.entries(AiKind::Team.registry()).map(|entry| entry.value);
    let teams = teams
        .flat_map(|team| [Some(team), document.value(team, "Script"), document.value(team, "Tag")]);
    teams
        .chain(document.entries(AiKind::Script.registry()).map(|entry| Some(entry.value)))
        .collect()
}

fn order(rules: &Rules, kind: Kind) -> impl Iterator<Item = (&str, Option<LayerId>)> {
    rules.of_kind(kind).map(|object| (&*object.id, object.created_in()))
}

/// The text that one line needs, as the first scenario to read it demands.
struct Demand {
    layer: Arc<Layer>,
    old: String,
    new: String,
    made_by: String,
}

type Demands = BTreeMap<(FileId, String, String), Demand>;

impl Edit<'_> {
    pub(super) fn keep_positions(&mut self) -> Result<(), Refusal> {
        let before = self.before();
        let after = self.after();
        let changed = self.changed_layers();
        let shifts_ai = (changed & LayerSet::AI)
            .iter()
            .any(|layer| ai_order(&before.game, layer) != ai_order(&after.game, layer));
        let replays = (!(changed & LayerSet::RULES).is_empty())
            .then(|| [before, &after].map(|side| side.replays().widest()));
        let shifts_buildings = replays
            .as_ref()
            .is_some_and(|[old, new]| !order(old, Kind::Building).eq(order(new, Kind::Building)));
        if let Some([old, new]) = &replays {
            self.warn_of_renumbering(old, new);
        }
        if !shifts_ai && !shifts_buildings {
            return Ok(());
        }

        let is_affected =
            |uses: PositionUse| shifts_ai && uses.ai || shifts_buildings && uses.buildings;
        let has_references = |layers| {
            after.game.layers(layers).any(|layer| is_affected(PositionUse::of(&layer.document)))
        };
        let global = LayerSet::of(&[LayerId::Ai, LayerId::AiFs]);
        let is_global = changed.iter().any(|layer| !layer.is_map());
        let mut games = if is_global {
            self.other_maps(|facts| is_affected(facts.positions))
        } else {
            Vec::new()
        };
        if has_references(global) {
            games.push(before.next(before.game.clone().with_map(None), before.scenario));
        }
        if before.game.map().is_some() && has_references(LayerSet::AI) {
            games.push(before.in_scenario(before.scenario));
        }

        let mut demands = Demands::new();
        for old in &games {
            let new = after.next(self.revised(&old.game), old.scenario);
            let mut scenarios = old.game.scenarios();
            // Only the rules, and so only the buildings, differ between the modes.
            scenarios.retain(|scenario| {
                shifts_buildings || old.game.map().is_some() || scenario.mode == old.scenario.mode
            });
            scenarios.into_iter().try_for_each(|scenario| {
                self.gather(&old.ai_in(scenario), &new.ai_in(scenario), &mut demands)
            })?;
        }
        demands.retain(|_, demand| demand.new != demand.old);
        if !demands.is_empty() {
            self.notes.push(format!(
                "Retargeted {} that went by position.",
                plural(demands.len(), "line")
            ));
        }
        for ((_, section, key), demand) in demands {
            self.draft(&demand.layer).set(&section, &key, &demand.new);
        }
        Ok(())
    }

    /// These positions are in data that we cannot rewrite.
    fn warn_of_renumbering(&mut self, old: &Rules, new: &Rules) {
        for kind in [Kind::Overlay, Kind::Country, Kind::Animation] {
            let mut listed =
                old.of_kind(kind).filter(|object| matches!(object.origin, Origin::Registered(_)));
            if listed.any(|object| {
                new.find(kind, &object.id).is_some_and(|now| now.position != object.position)
            }) {
                let what = kind.heading().to_lowercase();
                self.caveats.push(format!(
                    "This renumbers {what}, which maps and scripts refer to by position."
                ));
            }
        }
    }

    fn gather(&self, old: &Ai, new: &Ai, demands: &mut Demands) -> Result<(), Refusal> {
        let mut wanted = self.action_demands(old, new)?;
        for line in new.scripts.all().iter().flat_map(|script| &script.lines) {
            let Some(argument) = self.retargeted(line, old, new)? else { continue };
            let text = new.game.entry(line.loc).map_or("", |entry| entry.value);
            let is_same = argument == line.argument;
            wanted.push((
                line.loc,
                if is_same { text.into() } else { with_field(text, 1, &argument.to_string()) },
            ));
        }
        let map =
            new.game.layer(LayerId::Map).map(|map| format!(" on {}", map.name)).unwrap_or_default();
        let made_by = format!("a {}{map}", new.scenario);
        for (loc, text) in wanted {
            let (Some(layer), Some((section, entry))) =
                (new.game.layer(loc.layer), new.game.line(loc))
            else {
                continue;
            };
            let first = || Demand {
                layer: layer.clone(),
                old: entry.value.into(),
                new: text.clone(),
                made_by: made_by.clone(),
            };
            let demand = demands
                .entry((layer.file.clone(), section.into(), entry.key.into()))
                .or_insert_with(first);
            if demand.new != text {
                refuse!(
                    "[{section}] {} in {} goes by position, and after this change no one number suits: {} needs {}, but {made_by} needs {text}.",
                    entry.key,
                    layer.name,
                    demand.made_by,
                    demand.new
                );
            }
        }
        Ok(())
    }

    fn moved(
        &self,
        target: Handle,
        old: &Ai,
        new: &Ai,
        user: Loc,
        game: &Game,
    ) -> Result<Handle, Refusal> {
        let id = self.successor(target.kind, &old.head(target).id);
        let place = game.place(user).map(|place| place.to_string()).unwrap_or_default();
        let gone = || {
            format!(
                "{place} names the {} {id} by position, and a {} would no longer have it. Choose a replacement.",
                target.kind, old.scenario
            )
        };
        new.find(target.kind, &id).ok_or_else(|| Refusal(gone()))
    }

    /// A line's argument counts in the old numbering, even if this edit wrote it.
    fn retargeted(&self, line: &ScriptLine, old: &Ai, new: &Ai) -> Result<Option<i32>, Refusal> {
        let target = match line.argument_kind() {
            Some(Argument::ScriptIndex) => old.scripts.at(line.argument).map(Handle::from),
            Some(Argument::TeamIndex) => old.teams.at(line.argument).map(Handle::from),
            Some(Argument::Building) => {
                let (position, selector) = Argument::unpack(line.argument);
                let Some(building) = old.rules.at(Kind::Building, position) else {
                    return Ok(None);
                };
                return Ok(new
                    .rules
                    .find(Kind::Building, &building.id)
                    .map(|moved| Argument::pack(moved.position, selector)));
            }
            _ => None,
        };
        target
            .map(|target| Ok(self.moved(target, old, new, line.loc, &new.game)?.position as i32))
            .transpose()
    }

    /// A short parameter that would shift becomes the ID, which no later edit can shift.
    fn action_demands(&self, old: &Ai, new: &Ai) -> Result<Vec<(Loc, String)>, Refusal> {
        let mut rows = BTreeMap::new();
        for mention in old.mentions.iter().filter(|mention| {
            mention.via == Via::Position && matches!(mention.user, User::MapAction(_))
        }) {
            let row =
                old.game.entry(mention.loc).and_then(|row| new.game.map()?.get("Actions", row.key));
            let (Some(row), Some(field)) = (row, mention.field) else { continue };
            let moved = self.moved(mention.target, old, new, mention.loc, &old.game)?;
            if moved == mention.target {
                continue;
            }
            let id = &new.head(moved).id;
            let parameter = match moved.position {
                _ if !is_read_as_position(id) && value::decimal(id) != -1 => id.to_string(),
                position @ ..100 => position.to_string(),
                _ => refuse!(
                    "A map action names {id} by position, and neither its new position nor so short an ID fits there."
                ),
            };
            let text: &mut String = rows
                .entry(Loc { layer: LayerId::Map, line: row.line })
                .or_insert_with(|| row.value.into());
            *text = with_field(text, field, &parameter);
        }
        Ok(rows.into_iter().collect())
    }
}

impl super::Editor<'_> {
    /// After a merge of two `sides`, a script line that only one of them wrote names what it named there.
    pub fn follow_merge(self, sides: [&Ai; 2]) -> super::Outcome {
        let merged = self.analysis.ai();
        let mut edit = self.begin("Keep positions after a merge");
        for script in merged.scripts.all() {
            for line in &script.lines {
                let kind = match line.argument_kind() {
                    Some(Argument::TeamIndex) => AiKind::Team,
                    Some(Argument::ScriptIndex) => AiKind::Script,
                    _ => continue,
                };
                let is_alike = |other: &ScriptLine| {
                    (other.mission, other.argument) == (line.mission, line.argument)
                };
                let has_line = |side: &&&Ai| {
                    side.scripts
                        .get(&script.head.id)
                        .is_some_and(|own| own.lines.iter().any(is_alike))
                };
                let [author] = sides.iter().filter(has_line).collect::<Vec<_>>()[..] else {
                    continue;
                };
                let meant = usize::try_from(line.argument)
                    .ok()
                    .and_then(|position| author.handles(kind).nth(position));
                let now = meant.and_then(|meant| merged.find(kind, &author.head(meant).id));
                if let Some(now) = now.filter(|now| now.position as i32 != line.argument) {
                    edit.rewrite(&merged.game, line.loc, Some(1), &now.position.to_string());
                }
            }
        }
        edit.finish_as_written()
    }
}
