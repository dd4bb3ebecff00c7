//! Setting any key of any file by name, as the command line and the grid do.

use super::{Editor, Outcome, refuse};
use crate::engine::{AiKind, TeamKey};
use crate::format::ini::{check_key, check_section, check_value, trim, value};
use crate::model::ai::{Script, ScriptNumbers};
use crate::model::analysis::{AiName, Role, Stack};
use crate::model::game::{LayerId, LayerSet, Scenario};
use crate::model::scripting;

impl Editor<'_> {
    pub fn set(self, layer: LayerId, section: &str, key: &str, text: &str) -> Outcome {
        let engine = self.analysis.engine();
        let (key, text) = (trim(key), trim(text));
        check_section(section).and(check_key(key)).and(check_value(text))?;
        if LayerSet::ART.contains(layer) {
            return self.set_plainly(None, layer, section, key, text);
        }
        let spelling = |stack| self.analysis.section_spelling(stack, section);
        let is_rules_key = || {
            self.analysis
                .replays()
                .of_all_layers()
                .named(section)
                .any(|object| engine.key(object.kind, key).is_some())
        };
        let is_ai = if layer == LayerId::Map {
            spelling(Stack::Ai).is_some() && !is_rules_key()
        } else {
            LayerSet::AI.contains(layer)
        };
        let (stack, other) =
            if is_ai { (Stack::Ai, Stack::Rules) } else { (Stack::Rules, Stack::Ai) };
        let is_written = self
            .analysis
            .game
            .layer(layer)
            .is_some_and(|file| file.document.written_section(section).is_some());
        let section = match spelling(stack) {
            Some(spelled) => spelled,
            None if !is_written && spelling(other).is_some() => {
                let belongs = if is_ai { "a rules section" } else { "AI data" };
                refuse!(
                    "[{section}] is {belongs}, which the game does not read from {}.",
                    self.analysis.game.name(layer)
                )
            }
            None => section.into(),
        };
        if stack == Stack::Rules {
            return self.set_rule(layer, &section, key, text);
        }
        // The file that is written has to be loaded, whatever the scenario says.
        let wants_firestorm =
            layer == LayerId::AiFs || self.analysis.ai().readers(&section).next().is_none();
        let scenario = Scenario {
            firestorm: wants_firestorm || self.analysis.scenario.firestorm,
            ..self.analysis.scenario
        };
        Editor { analysis: &self.analysis.in_scenario(scenario), ..self }
            .set_ai_key(layer, &section, key, text)
    }

    fn set_ai_key(self, layer: LayerId, section: &str, key: &str, text: &str) -> Outcome {
        let engine = self.analysis.engine();
        let ai = self.analysis.ai();
        let Some(handle) = ai.readers(section).max_by_key(|handle| engine.reads(handle.kind, key))
        else {
            if self.analysis.role(Stack::Ai, section) == Role::AiList {
                return self.set_list_entry(layer, section, key, text);
            }
            return self.set_plainly(Some(Stack::Ai), layer, section, key, text);
        };
        if let Some(meant) = handle
            .kind
            .named_keys()
            .into_iter()
            .find(|known| *known != key && known.eq_ignore_ascii_case(key))
        {
            refuse!("Keys are case-sensitive: the game reads {meant}, not {key}.");
        }
        let name = AiName::of(ai, handle);
        match (handle.kind, key.parse::<TeamKey>(), engine.slot(handle.kind, key)) {
            (_, Ok(TeamKey::Name), _) => return self.set_name(&name, text, &[layer]),
            (AiKind::Team, Ok(key), _) => return self.set_team_key(&[name], key, text, &[layer]),
            (AiKind::TaskForce, Ok(TeamKey::Group), _) => {
                super::team::check_team_value(TeamKey::Group, text)?;
            }
            (AiKind::TaskForce, _, Some(_)) if scripting::member(text).is_none() => {
                refuse!("A member is a count, a comma and a unit's ID.")
            }
            (AiKind::Script, _, Some(_)) if ScriptNumbers::parse(text).argument.is_none() => {
                refuse!("A script line is two numbers with a comma.")
            }
            (AiKind::TaskForce | AiKind::Script, _, None) if key.parse::<i64>().is_ok() => {
                refuse!(
                    "A {} has only the slots 0 to {}.",
                    handle.kind,
                    engine.slot_count(handle.kind) - 1
                )
            }
            _ => {}
        }
        let mut edit = self.begin(format!("Set [{section}] {key}"));
        edit.set_object_key(handle, layer, key, text)?;
        if let Some((script, slot)) = handle
            .typed::<Script>()
            .zip(engine.slot(handle.kind, key))
            .filter(|_| layer >= ai.layer_for(handle))
        {
            edit.keep_jumps(&ai[script], slot, layer)?;
        }
        edit.note_effect(Stack::Ai, layer, section, key);
        edit.finish()
    }

    fn set_list_entry(self, layer: LayerId, section: &str, key: &str, text: &str) -> Outcome {
        match AiKind::of_registry(section) {
            Some(AiKind::AiTrigger) => self.set_trigger_line(layer, key, text),
            Some(_) if value::is_none(text) => {
                refuse!("\"{text}\" in [{section}] crashes the game while it loads.")
            }
            _ => self.set_plainly(Some(Stack::Ai), layer, section, key, text),
        }
    }

    fn set_plainly(
        self,
        stack: Option<Stack>,
        layer: LayerId,
        section: &str,
        key: &str,
        text: &str,
    ) -> Outcome {
        let mut edit = self.begin(format!("Set [{section}] {key}"));
        let file = edit.layer(layer)?;
        edit.draft(&file).set(section, key, text);
        if let Some(stack) = stack {
            edit.note_effect(stack, layer, section, key);
        }
        edit.finish()
    }

    /// Takes a key out of one file, so that the value from before that file counts again.
    pub fn unset(self, layer: LayerId, section: &str, key: &str) -> Outcome {
        let engine = self.analysis.engine();
        let ai = self.analysis.ai();
        let reader = ai.readers(section).find(|handle| engine.reads(handle.kind, key));
        match reader.filter(|_| self.analysis.stack_of(layer, section) == Stack::Ai) {
            Some(handle) => self.unset_object_key(&AiName::of(ai, handle), key, layer),
            None => self.remove_rule(layer, section, key),
        }
    }

    /// The game cannot load a file without a header, so a new one gets an empty section.
    pub fn create_file(self, layer: LayerId) -> Outcome {
        let mut edit = self.begin(format!("Create {}", self.analysis.game.name(layer)));
        let section = if matches!(layer, LayerId::Ai | LayerId::AiFs) {
            AiKind::Team.registry()
        } else {
            "General"
        };
        edit.replace_text(&edit.layer(layer)?, format!("[{section}]\r\n").into());
        edit.finish()
    }

    /// Replaces whole files, as restoring a version or cleaning in place does. They get exactly
    /// these texts, and positions in other files follow.
    pub fn replace_files(self, label: &str, texts: Vec<(LayerId, Vec<u8>)>) -> Outcome {
        let mut edit = self.begin(label);
        let mut replaces_damage = false;
        for (layer, bytes) in texts {
            let layer = edit.layer(layer)?;
            replaces_damage |= layer.damage().is_some();
            edit.replace_text(&layer, bytes);
        }
        let change = if replaces_damage { edit.finish_repair()? } else { edit.finish()? };
        // Closing a leak would make the text another than the one asked for.
        Ok(super::Change { new_leaks: Vec::new(), ..change })
    }
}
