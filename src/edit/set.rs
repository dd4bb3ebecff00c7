//! Setting any key of any file by name, as the command line and the grid do.

use std::sync::Arc;

use super::rule_writing::scenarios_reading;
use super::team::check_team_value;
use super::{Destination, Editor, Outcome, Refusal, refuse};
use crate::engine::{AiKind, Engine, TeamKey};
use crate::format::ini::{check_key, check_section, check_value, trim, value};
use crate::model::ai::{Handle, Script, ScriptNumbers};
use crate::model::analysis::{AiName, Role, Stack};
use crate::model::game::{LayerId, Scenario};
use crate::model::references::Content;
use crate::model::scripting;

/// Refuses a line of a task force or a script that the game would drop or misread.
fn check_slot_line(engine: &Engine, kind: AiKind, key: &str, text: &str) -> Result<(), Refusal> {
    if engine.slot(kind, key).is_none() {
        if key.parse::<i64>().is_ok() {
            refuse!("A {kind} has only the slots 0 to {}.", engine.slot_count(kind) - 1);
        }
    } else if kind == AiKind::TaskForce && scripting::member(text).is_none() {
        refuse!("A member is a count, a comma and a unit's ID.");
    } else if kind == AiKind::Script && ScriptNumbers::parse(text).argument.is_none() {
        refuse!("A script line is two numbers with a comma.");
    }
    Ok(())
}

impl Editor<'_> {
    /// Sets a key in one file, whatever its section turns out to be.
    pub fn set(self, layer: LayerId, section: &str, key: &str, text: &str) -> Outcome {
        let key = trim(key);
        let text = trim(text);
        check_section(section)?;
        check_key(key)?;
        check_value(text)?;
        self.check_home_of(section, layer)?;
        let stack = match layer.spec().content {
            Content::Rules | Content::Ai | Content::Art | Content::Sounds | Content::Music => {
                self.analysis.stack_of(layer, section)
            }
            Content::Map => self.stack_in_map(section, key),
        };
        let section = self.spelling_in(stack, layer, section)?;
        match stack {
            Stack::Rules => self.set_rule(layer, &section, key, text),
            Stack::Ai => {
                let analysis = self.analysis.in_scenario(self.scenario_reading(layer, &section));
                Editor { analysis: &analysis, ..self }.set_ai_key(layer, &section, key, text)
            }
            Stack::Art => self.set_art(layer, &section, key, text),
            Stack::Sounds | Stack::Music => self.set_plainly(stack, layer, &section, key, text),
        }
    }

    /// Refuses to begin one of a map's own sections in a global file.
    pub(super) fn check_home_of(self, section: &str, layer: LayerId) -> Result<(), Refusal> {
        let game = &self.analysis.game;
        let is_there =
            game.layer(layer).is_some_and(|file| file.document.written_section(section).is_some());
        if !is_there && !self.analysis.can_hold(layer, section) {
            refuse!(
                "[{section}] is a map's own section, which the game does not read from {}.",
                game.name(layer)
            );
        }
        Ok(())
    }

    /// A type and an AI object can share a section of the map, and then the key decides.
    fn stack_in_map(self, section: &str, key: &str) -> Stack {
        if self.analysis.section_spelling(Stack::Ai, section).is_none() {
            return Stack::Rules;
        }
        let rules = self.analysis.replays().of_all_layers();
        let is_rules_key =
            rules.named(section).any(|object| rules.engine().key(object.kind, key).is_some());
        if is_rules_key { Stack::Rules } else { Stack::Ai }
    }

    /// A section as the game spells it. One that belongs to another stack is not begun here.
    fn spelling_in(self, stack: Stack, layer: LayerId, section: &str) -> Result<Arc<str>, Refusal> {
        if let Some(spelled) = self.analysis.section_spelling(stack, section) {
            return Ok(spelled);
        }
        let game = &self.analysis.game;
        if game.layer(layer).is_some_and(|file| file.document.written_section(section).is_some()) {
            return Ok(section.into());
        }
        // The art names its sections after the rules' types.
        if !Stack::RULES_AND_AI.contains(&stack) {
            return Ok(section.into());
        }
        for other in Stack::RULES_AND_AI.into_iter().filter(|&other| other != stack) {
            if self.analysis.section_spelling(other, section).is_some() {
                let what = other.spec().one_section;
                let file = game.name(layer);
                refuse!("[{section}] is {what}, which the game does not read from {file}.");
            }
        }
        Ok(section.into())
    }

    /// The file and the object that are written have to be loaded, whatever the scenario says.
    fn scenario_reading(self, layer: LayerId, section: &str) -> Scenario {
        let current = self.analysis.scenario;
        let firestorm = layer.spec().needs_firestorm
            || self.analysis.ai().readers(section).next().is_none()
            || current.firestorm;
        if layer.is_lobby() && current.skips(layer).is_some() {
            return scenarios_reading(self.analysis, layer)[0];
        }
        Scenario { firestorm, ..current }
    }

    fn set_ai_key(self, layer: LayerId, section: &str, key: &str, text: &str) -> Outcome {
        let ai = self.analysis.ai();
        // Several objects can share a section. One that reads the key is the one that is meant.
        let reader = ai.readers(section).max_by_key(|handle| ai.engine().reads(handle.kind, key));
        if let Some(handle) = reader {
            self.set_object_line(handle, layer, key, text)
        } else if self.analysis.role(Stack::Ai, section) == Role::AiList {
            self.set_list_entry(layer, section, key, text)
        } else {
            self.set_plainly(Stack::Ai, layer, section, key, text)
        }
    }

    fn set_object_line(self, handle: Handle, layer: LayerId, key: &str, text: &str) -> Outcome {
        let ai = self.analysis.ai();
        let kind = handle.kind;
        for known in kind.named_keys() {
            if known != key && known.eq_ignore_ascii_case(key) {
                refuse!("Keys are case-sensitive: the game reads {known}, not {key}.");
            }
        }
        let name = AiName::of(ai, handle);
        match (kind, key.parse::<TeamKey>()) {
            (_, Ok(TeamKey::Name)) => return self.set_name(&name, text, &Destination::only(layer)),
            (AiKind::Team, Ok(key)) => {
                return self.set_team_key(&[name], key, text, &Destination::only(layer));
            }
            (AiKind::TaskForce, Ok(TeamKey::Group)) => check_team_value(TeamKey::Group, text)?,
            _ if kind.has_slots() => check_slot_line(ai.engine(), kind, key, text)?,
            _ => {}
        }
        let section = &name.id;
        let mut edit = self.begin(format!("Set [{section}] {key}"));
        edit.set_object_key(handle, layer, key, text)?;
        if let Some(script) = handle.typed::<Script>()
            && let Some(slot) = ai.engine().slot(kind, key)
            && layer >= ai.layer_for(handle)
        {
            edit.keep_jumps(&ai[script], slot, layer)?;
        }
        edit.note_effect(Stack::Ai, layer, section, key);
        edit.finish()
    }

    fn set_list_entry(self, layer: LayerId, section: &str, key: &str, text: &str) -> Outcome {
        if section == AiKind::AiTrigger.registry() {
            return self.set_trigger_line(layer, key, text);
        }
        if AiKind::of_id_list(section).is_some() && value::is_none(text) {
            refuse!("\"{text}\" in [{section}] crashes the game while it loads.");
        }
        self.set_plainly(Stack::Ai, layer, section, key, text)
    }

    /// Writes the line as it is, and says whether it counts.
    fn set_plainly(
        self,
        stack: Stack,
        layer: LayerId,
        section: &str,
        key: &str,
        text: &str,
    ) -> Outcome {
        let mut edit = self.begin(format!("Set [{section}] {key}"));
        let file = edit.layer(layer)?;
        edit.draft(&file).set(section, key, text);
        edit.note_effect(stack, layer, section, key);
        edit.finish()
    }

    /// Takes a key out of one file, so that the value from before that file counts again.
    pub fn unset(self, layer: LayerId, section: &str, key: &str) -> Outcome {
        let ai = self.analysis.ai();
        match (self.analysis.stack_of(layer, section), ai.reader_of(section, key)) {
            (Stack::Ai, Some(handle)) => self.unset_object_key(&AiName::of(ai, handle), key, layer),
            _ => self.remove_rule(layer, section, key),
        }
    }
}
