//! Keys of teams, and of any AI object that has a section.

use std::sync::Arc;

use super::transaction::Edit;
use super::{Editor, Outcome, Refusal, refuse};
use crate::engine::{AiKind, TeamKey, TeamKeyType};
use crate::format::ini::{check_value, trim, value};
use crate::model::ai::{
    Ai, Arrival, Handle, House, Mention, Team, waypoint_letters, waypoint_number,
};
use crate::model::analysis::AiName;
use crate::model::game::{Layer, LayerId, Mode};
use crate::model::wording::plural;

pub(super) fn check_team_value(key: TeamKey, text: &str) -> Result<(), Refusal> {
    check_value(text)?;
    let (name, read) = (key.name(), key.read_number(text));
    let outcome = |spell: fn(i32) -> String| {
        read.map_or("skip it".into(), |number| format!("read it as {}", spell(number)))
    };
    match key.key_type() {
        TeamKeyType::Flag if !key.is_plain(text) => {
            refuse!(
                "{name} takes yes or no, not \"{text}\". The game would {}.",
                outcome(|flag| value::yes_no(flag != 0).into())
            )
        }
        TeamKeyType::Number if !key.is_plain(text) => {
            refuse!(
                "{name} takes a whole number, not \"{text}\". The game would {}.",
                outcome(|number| number.to_string())
            )
        }
        _ => Ok(()),
    }
}

impl Ai {
    /// Whether an object is defined in every game that reads `layer`.
    pub fn loads_with(&self, handle: Handle, layer: LayerId) -> bool {
        let needs_firestorm = layer == LayerId::Map
            && self.game.firestorm_set_by_map(self.scenario.mode) == Some(true);
        self.head(handle).read.iter().any(|loc| {
            loc.layer == LayerId::Ai
                || loc.layer == layer
                || needs_firestorm && self.scenario.mode == Mode::Campaign
        })
    }

    /// The file in which an edit to an object takes effect in this scenario.
    pub fn layer_for(&self, handle: Handle) -> LayerId {
        self.head(handle).loc().layer
    }

    /// The files that were chosen for an edit, or else the one in which it takes effect.
    pub(super) fn edited_layers(&self, handle: Handle, chosen: &[LayerId]) -> Vec<LayerId> {
        if chosen.is_empty() { vec![self.layer_for(handle)] } else { chosen.to_vec() }
    }

    /// The earlier files whose lines or members this object's last file replaces whole.
    pub fn masked_layers(&self, handle: Handle) -> Vec<LayerId> {
        let read = &self.head(handle).read;
        read.iter()
            .map(|loc| loc.layer)
            .take(if handle.kind == AiKind::Team { 0 } else { read.len().saturating_sub(1) })
            .collect()
    }
}

impl Edit<'_> {
    /// Makes a layer read an object's section without changing the object.
    pub(super) fn open_section(
        &mut self,
        handle: Handle,
        id: LayerId,
    ) -> Result<Arc<Layer>, Refusal> {
        let engine = self.before().engine();
        let safe_id_length = engine.limits.safe_id_length;
        let (ai, layer) = (self.before().ai(), self.layer(id)?);
        let head = ai.head(handle);
        if head.is_read_in(id) {
            return Ok(layer);
        }
        if head.id.len() > engine.limits.safe_id_length && handle.kind != AiKind::Team {
            refuse!(
                "[{}] cannot list an ID of over {safe_id_length} characters. Change the ID first.",
                handle.kind.registry()
            );
        }
        if !head.layers().contains(id) {
            self.register(&layer, handle.kind.registry(), &head.id);
        }
        // A start position that is left out is carried over as a country, which can be another player's.
        if let Some(team) = handle.typed::<Team>().map(|team| &ai[team])
            && let (House::Start(_), Some(loc)) = (&team.house, team.loc_of(TeamKey::House))
            && let Some(entry) = ai.game.entry(loc).filter(|_| loc.layer < id)
        {
            self.draft(&layer).set(&head.id, entry.key, entry.value);
        }
        Ok(layer)
    }

    pub(super) fn set_object_key(
        &mut self,
        handle: Handle,
        id: LayerId,
        key: &str,
        text: &str,
    ) -> Result<(), Refusal> {
        let engine = self.before().engine();
        let head = self.before().ai().head(handle);
        let layer = self.open_section(handle, id)?;
        if !head.is_read_in(id) {
            let stale = layer
                .document
                .entries(&head.id)
                .find(|entry| entry.key != key && engine.reads(handle.kind, entry.key));
            if stale.is_some() {
                self.warn_of_skipped_lines(&layer, &head.id);
            }
            self.repeat_slots(handle, &layer);
            if handle.kind == AiKind::Team
                && head.is_defined()
                && !self.before().ai().loads_with(handle, id)
            {
                let home = self.before().game.name(head.loc().layer);
                let text = format!(
                    "{} is defined in {home}. Without that file, {} makes a team with no task force or script.",
                    head.id, layer.name
                );
                // The base file's triggers may name it, and then the game crashes.
                if id.is_map() { self.notes.push(text) } else { self.caveats.push(text) }
            }
        }
        self.draft(&layer).set(&head.id, key, text);
        Ok(())
    }

    /// The text to write for a value: a link is spelled as its target is, or the target's section would not be found.
    fn team_text(
        &mut self,
        key: TeamKey,
        text: &str,
        layers: &[LayerId],
    ) -> Result<String, Refusal> {
        let engine = self.before().engine();
        let safe_id_length = engine.limits.safe_id_length;
        let ai = self.before().ai_of_all_layers();
        match key {
            TeamKey::Waypoint | TeamKey::House | TeamKey::Tag if value::is_none(text) => {
                return Ok("<none>".into());
            }
            TeamKey::Waypoint
                if text.len() > 2
                    || waypoint_number(text)
                        .is_none_or(|number| number > engine.limits.last_waypoint) =>
            {
                refuse!("A waypoint is written in letters, from A to CW, or <none>.")
            }
            TeamKey::House if matches!(ai.house_called(text), House::Unknown(_)) => {
                self.notes.push(format!(
                    "No country is called {text} here, so a map action would raise this team for nobody."
                ));
                return Ok(text.into());
            }
            _ => {}
        }
        let Some(kind) = key.linked_kind() else { return Ok(text.into()) };
        match ai.find(kind, text).filter(|&target| ai.head(target).is_defined()) {
            _ if value::is_none(text) => self
                .notes
                .push(format!("A team without a {kind} crashes the game when it is used.")),
            None if text.len() > engine.limits.safe_id_length => {
                refuse!("The game cuts a {kind}'s ID to {safe_id_length} characters.")
            }
            None => self
                .notes
                .push(format!("No loaded file defines the {kind} {text}, so it is empty.")),
            Some(target) => {
                for &layer in layers.iter().filter(|&&layer| !ai.loads_with(target, layer)) {
                    let home = ai.game.name(ai.layer_for(target));
                    let file = ai.game.name(layer);
                    self.notes.push(format!(
                        "Only {home} defines this {kind}; it is empty wherever {file} is read without that."
                    ));
                }
                return Ok(ai.head(target).id.to_string());
            }
        }
        Ok(text.into())
    }

    pub(super) fn set_team_key(
        &mut self,
        teams: &[Handle],
        key: TeamKey,
        text: &str,
        layers: &[LayerId],
    ) -> Result<(), Refusal> {
        check_team_value(key, text)?;
        let ai = self.before().ai();
        let text = self.team_text(key, text, layers)?;
        for &handle in teams {
            for layer in ai.edited_layers(handle, layers) {
                self.set_object_key(handle, layer, key.name(), &text)?;
            }
            let winner = handle.typed::<Team>().and_then(|team| ai[team].loc_of(key));
            if let Some(winner) =
                winner.filter(|winner| layers.iter().max().is_some_and(|&last| last < winner.layer))
            {
                self.notes.push(format!(
                    "{} sets {} too, and wins in this scenario.",
                    ai.game.name(winner.layer),
                    key.name()
                ));
            }
        }
        Ok(())
    }
}

impl Editor<'_> {
    /// Also for a task force's `Group`. With no layers given, each edit goes to the file in which it takes effect.
    pub fn set_team_key(
        self,
        teams: &[AiName],
        key: TeamKey,
        text: &str,
        layers: &[LayerId],
    ) -> Outcome {
        let handles = teams.iter().map(|team| self.find(team)).collect::<Result<Vec<_>, _>>()?;
        let whose = if let [team] = handles[..] {
            self.analysis.ai().head(team).name.to_string()
        } else {
            plural(teams.len(), "team")
        };
        let mut edit = self.begin(format!("Set {} of {whose}", key.name()));
        edit.set_team_key(&handles, key, trim(text), layers)?;
        edit.finish()
    }

    /// Changes where a map action with a waypoint of its own brings a team in.
    pub fn set_arrival(self, action: &Mention, waypoint: i32) -> Outcome {
        let Some(Arrival { field, .. }) = self.analysis.ai().arrival(action) else {
            refuse!("This action has no waypoint of its own.")
        };
        let mut edit = self.begin("Change where reinforcements arrive");
        edit.rewrite(&self.analysis.game, action.loc, Some(field), &waypoint_letters(waypoint));
        edit.finish()
    }

    /// Back to the inherited value, or to the default.
    pub fn unset_object_key(self, object: &AiName, key: &str, layer: LayerId) -> Outcome {
        let (ai, handle) = (self.analysis.ai(), self.find(object)?);
        let mut edit = self.begin(format!("Reset {key} of {}", ai.head(handle).name));
        let file = edit.layer(layer)?;
        if file.source.get(&object.id, key).is_none() {
            refuse!("{} has no line of its own for [{}] {key}.", file.name, object.id);
        }
        edit.draft(&file).remove(&object.id, key);
        edit.finish()
    }
}
