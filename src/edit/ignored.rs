//! Whether a line that was just written counts. One that no game would read needs consent.

use strum::IntoEnumIterator;

use super::companions::scenarios_reading;
use super::transaction::Edit;
use crate::engine::{AiKind, Kind, TeamKey, is_map_data, likely_meant};
use crate::model::ai::start_position;
use crate::model::analysis::{Analysis, Role, Stack, Verdict};
use crate::model::game::LayerId;
use crate::model::rules::Ignored;
use crate::model::scripting::MapHouse;

/// One key of one file.
#[derive(Clone, Copy)]
struct Line<'a> {
    stack: Stack,
    layer: LayerId,
    section: &'a str,
    key: &'a str,
}

impl Line<'_> {
    fn verdict(self, analysis: &Analysis) -> Option<Verdict> {
        let trace = analysis.trace(self.stack, self.section, false);
        Some(trace.row(self.key)?.in_layer(self.layer)?.verdict.clone())
    }

    /// The map's own rows and houses are read, although they are neither rules nor AI.
    fn is_read_by_map(self, analysis: &Analysis) -> bool {
        let is_house = start_position(self.section).is_some()
            || analysis.rules().find(Kind::Country, self.section).is_some();
        self.layer.is_map() && (is_map_data(self.section) || is_house && MapHouse::reads(self.key))
    }

    /// `None` if it is like nothing that we know, and so may be meant for an engine extension.
    /// Otherwise a question to add to the message, which may be empty.
    fn resemblance(self, analysis: &Analysis) -> Option<String> {
        let engine = analysis.engine();
        let role = analysis.role(self.stack, self.section);
        let own_keys: Vec<&str> = match role {
            Role::Rules(kind) => engine.keys_of(kind).map(|key| key.name).collect(),
            Role::Ai(kind) => kind.named_keys(),
            Role::List | Role::AiList | Role::MapData | Role::Unread => Vec::new(),
        };
        if let Some(meant) = likely_meant(self.key, own_keys).filter(|&meant| meant != self.key) {
            return Some(format!(" Did you mean {meant}?"));
        }
        if role == Role::Unread {
            let lists = Kind::iter()
                .filter_map(Kind::registry)
                .chain(AiKind::editable().map(AiKind::registry));
            let types = analysis.rules().objects().map(|object| &*object.id);
            let known = lists.map(|name| -> &str { name }).chain(types);
            if let Some(meant) =
                likely_meant(self.section, known).filter(|&meant| meant != self.section)
            {
                return Some(format!(" Did you mean [{meant}]?"));
            }
        }
        let is_ai_key =
            self.key.parse::<TeamKey>().is_ok() || engine.slot(AiKind::Script, self.key).is_some();
        let is_ours = engine.has_key_named(self.key) || self.stack == Stack::Ai && is_ai_key;
        is_ours.then(String::new)
    }

    /// A sentence if every game that reads the file would ignore the line.
    fn objection(self, analysis: &Analysis) -> Option<String> {
        let mut reasons = Vec::new();
        for scenario in scenarios_reading(analysis, self.layer) {
            match self.verdict(&analysis.in_scenario(scenario))? {
                Verdict::Ignored(reason) => reasons.push(reason),
                Verdict::Wins | Verdict::Overridden(_) => return None,
            }
        }
        let reason = reasons.first()?;
        let question = match reason {
            Ignored::UnknownKey | Ignored::Unregistered | Ignored::ArtOnly => {
                self.resemblance(analysis)?
            }
            _ => String::new(),
        };
        let Line { section, key, .. } = self;
        let file = analysis.game.name(self.layer);
        Some(format!("The game would ignore [{section}] {key} in {file}: {reason}.{question}"))
    }
}

impl Edit<'_> {
    /// Says so if a line does not count in the current scenario, or in none at all.
    pub(super) fn note_effect(&mut self, stack: Stack, layer: LayerId, section: &str, key: &str) {
        let after = self.after();
        let line = Line { stack, layer, section, key };
        let Some(verdict) = line.verdict(&after) else { return };
        let Some(reason) = after.reason(&verdict) else { return };
        if matches!(verdict, Verdict::Ignored(_)) {
            if line.is_read_by_map(&after) {
                return;
            }
            if let Some(objection) = line.objection(&after) {
                return self.caveats.push(objection);
            }
        }
        let (word, file) = (verdict.word(), after.game.name(layer));
        self.notes.push(format!("In a {}, {key} in {file} is {word}: {reason}.", after.scenario));
    }
}
