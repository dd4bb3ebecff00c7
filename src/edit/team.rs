//! Keys of teams, and of any AI object that has a section.

use std::sync::Arc;

use super::transaction::Edit;
use super::{Destination, Editor, Outcome, Refusal, refuse};
use crate::engine::{AiKind, Engine, TeamKey, TeamKeyType};
use crate::format::ini::{check_value, trim, value};
use crate::model::ai::{Handle, House, Team, waypoint_number};
use crate::model::analysis::AiName;
use crate::model::game::{Layer, LayerId};

/// The most letters that a waypoint is written with.
const WAYPOINT_LETTERS: usize = 2;

/// Refuses a number or a flag that the engine would read otherwise than a person does.
pub(super) fn check_team_value(key: TeamKey, text: &str) -> Result<(), Refusal> {
    check_value(text)?;
    if key.is_plain(text) {
        return Ok(());
    }
    let is_flag = key.key_type() == TeamKeyType::Flag;
    let expected = if is_flag { "yes or no" } else { "a whole number" };
    let consequence = match key.read_number(text) {
        Some(flag) if is_flag => format!("read it as {}", value::yes_no(flag != 0)),
        Some(number) => format!("read it as {number}"),
        None => "skip it".into(),
    };
    refuse!("{} takes {expected}, not \"{text}\". The game would {consequence}.", key.name())
}

fn check_waypoint(engine: &Engine, text: &str) -> Result<(), Refusal> {
    let exists = waypoint_number(text).is_some_and(|number| number <= engine.limits.last_waypoint);
    if text.len() > WAYPOINT_LETTERS || !exists {
        refuse!("A waypoint is written in letters, from A to CW, or <none>.");
    }
    Ok(())
}

/// Refuses an ID that the registry of its kind would cut.
fn check_listable(engine: &Engine, kind: AiKind, id: &str) -> Result<(), Refusal> {
    let limit = engine.limits.safe_id_length;
    let is_cut = match kind {
        // Their registry is read further than any stored ID is long.
        AiKind::Team => false,
        AiKind::TaskForce | AiKind::Script | AiKind::AiTrigger | AiKind::Tag => id.len() > limit,
    };
    if is_cut {
        let registry = kind.registry();
        refuse!("[{registry}] cannot list an ID of over {limit} characters. Change the ID first.");
    }
    Ok(())
}

impl Edit<'_> {
    /// Makes a layer read an object's section without changing the object.
    pub(super) fn open_section(
        &mut self,
        handle: Handle,
        layer: LayerId,
    ) -> Result<Arc<Layer>, Refusal> {
        let ai = self.before().ai();
        let file = self.layer(layer)?;
        let head = ai.head(handle);
        if head.is_read_in(layer) {
            return Ok(file);
        }
        check_listable(ai.engine(), handle.kind, &head.id)?;
        self.place_beside_its_kind(&file, handle.kind, &head.id);
        if !head.layers().contains(layer) {
            self.register(&file, handle.kind.registry(), &head.id);
        }
        if let Some(team) = handle.typed::<Team>() {
            self.repeat_start_position(&ai[team], &file);
        }
        Ok(file)
    }

    /// A start position that a later section leaves out is carried over as a country, which can be
    /// another player's.
    fn repeat_start_position(&mut self, team: &Team, layer: &Arc<Layer>) {
        if let House::Start(_) = team.house
            && let Some(loc) = team.loc_of(TeamKey::House)
            && loc.layer < layer.id
            && let Some(entry) = self.before().ai().game.entry(loc)
        {
            self.draft(layer).set(&team.head.id, entry.key, entry.value);
        }
    }

    /// Sets one key of an object in one file, with all that keeps the rest of the object as it is.
    pub(super) fn set_object_key(
        &mut self,
        handle: Handle,
        layer: LayerId,
        key: &str,
        text: &str,
    ) -> Result<(), Refusal> {
        let head = self.before().ai().head(handle);
        let file = self.open_section(handle, layer)?;
        if !head.is_read_in(layer) {
            let mut unread = file.document.entries(&head.id);
            if unread.any(|entry| entry.key != key && file.engine.reads(handle.kind, entry.key)) {
                self.warn_of_skipped_lines(&file, &head.id);
            }
            self.repeat_slots(handle, &file);
            if handle.kind == AiKind::Team {
                self.warn_of_hollow_team(handle, &file);
            }
        }
        self.draft(&file).set(&head.id, key, text);
        Ok(())
    }

    /// For a team's new section in a layer that some games read without the team's own file.
    fn warn_of_hollow_team(&mut self, team: Handle, layer: &Layer) {
        let ai = self.before().ai();
        let head = ai.head(team);
        if !head.is_defined() || ai.loads_with(team, layer.id) {
            return;
        }
        let warning = format!(
            "{} is defined in {}. Without that file, {} makes a team with no task force or script.",
            head.id,
            ai.game.name(ai.layer_for(team)),
            layer.name
        );
        if layer.id.is_map() {
            self.notes.push(warning);
        } else {
            // The base file's AI triggers may name it, and then the game crashes.
            self.caveats.push(warning);
        }
    }

    /// The text to write for a value.
    fn team_text(
        &mut self,
        key: TeamKey,
        text: &str,
        destination: &Destination,
    ) -> Result<String, Refusal> {
        let is_optional = matches!(key, TeamKey::Waypoint | TeamKey::House | TeamKey::Tag);
        if is_optional && value::is_none(text) {
            return Ok("<none>".into());
        }
        if let Some(kind) = key.linked_kind() {
            return self.link_text(kind, text, destination);
        }
        if key == TeamKey::Waypoint {
            check_waypoint(self.before().engine(), text)?;
        }
        if key == TeamKey::House
            && let House::Unknown(_) = self.before().ai_of_all_layers().house_called(text)
        {
            self.notes.push(format!(
                "No country is called {text} here, so a map action would raise this team for \
                 nobody."
            ));
        }
        Ok(text.into())
    }

    /// A link is spelled as its target is, or the target's section would not be found.
    fn link_text(
        &mut self,
        kind: AiKind,
        text: &str,
        destination: &Destination,
    ) -> Result<String, Refusal> {
        if value::is_none(text) {
            self.notes.push(format!("A team without a {kind} crashes the game when it is used."));
            return Ok(text.into());
        }
        let ai = self.before().ai_of_all_layers();
        let defined = ai.find(kind, text).filter(|&target| ai.head(target).is_defined());
        let Some(target) = defined else {
            let limit = ai.engine().limits.safe_id_length;
            if text.len() > limit {
                refuse!("The game cuts a {kind}'s ID to {limit} characters.");
            }
            self.notes.push(format!("No loaded file defines the {kind} {text}, so it is empty."));
            return Ok(text.into());
        };
        for &layer in destination.picked_layers() {
            if !ai.loads_with(target, layer) {
                self.notes.push(format!(
                    "Only {} defines this {kind}; it is empty wherever {} is read without that.",
                    ai.game.name(ai.layer_for(target)),
                    ai.game.name(layer)
                ));
            }
        }
        Ok(ai.head(target).id.to_string())
    }

    /// Gives each of the teams the same value.
    pub(super) fn set_team_key(
        &mut self,
        teams: &[Handle],
        key: TeamKey,
        text: &str,
        destination: &Destination,
    ) -> Result<(), Refusal> {
        check_team_value(key, text)?;
        let ai = self.before().ai();
        let text = self.team_text(key, text, destination)?;
        let last_picked = destination.picked_layers().iter().max();
        for &handle in teams {
            for layer in destination.layers_for(ai, handle) {
                self.set_object_key(handle, layer, key.name(), &text)?;
            }
            if let Some(&last_picked) = last_picked
                && let Some(team) = handle.typed::<Team>()
                && let Some(winner) = ai[team].loc_of(key)
                && winner.layer > last_picked
            {
                let file_name = ai.game.name(winner.layer);
                let key = key.name();
                self.notes.push(format!("{file_name} sets {key} too, and wins in this scenario."));
            }
        }
        Ok(())
    }
}

impl Editor<'_> {
    /// Gives each of the teams the same value. It also serves for a task force's `Group`.
    pub fn set_team_key(
        self,
        teams: &[AiName],
        key: TeamKey,
        text: &str,
        destination: &Destination,
    ) -> Outcome {
        let handles = self.find_all(teams)?;
        let whose = self.analysis.ai().selection_text(&handles);
        let mut edit = self.begin(format!("Set {} of {whose}", key.name()));
        edit.set_team_key(&handles, key, trim(text), destination)?;
        edit.finish()
    }

    /// Takes a key out of one file, so that the inherited value or the default counts again.
    pub fn unset_object_key(self, object: &AiName, key: &str, layer: LayerId) -> Outcome {
        let head = self.analysis.ai().head(self.find(object)?);
        let mut edit = self.begin(format!("Reset {key} of {}", head.name));
        let file = edit.layer(layer)?;
        if file.source.get(&object.id, key).is_none() {
            refuse!("{} has no line of its own for [{}] {key}.", file.name, object.id);
        }
        edit.draft(&file).remove(&object.id, key);
        edit.finish()
    }
}
