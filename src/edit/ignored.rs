//! Whether a line that was just written counts. One that no game would read needs consent.

use std::collections::BTreeMap;

use strum::IntoEnumIterator;

use super::rule_writing::scenarios_reading;
use super::transaction::Edit;
use crate::engine::{AiKind, Kind, TeamKey, is_map_data, likely_meant};
use crate::model::ai::start_position;
use crate::model::analysis::{Analysis, Role, Stack, Verdict};
use crate::model::game::LayerId;
use crate::model::rules::Ignored;
use crate::model::scripting::MapHouse;
use crate::model::wording::some_of;

/// One key of one file, which a change has written.
#[derive(Clone, Copy)]
pub(super) struct WrittenKey<'a> {
    pub stack: Stack,
    pub layer: LayerId,
    pub section: &'a str,
    pub key: &'a str,
}

/// What a line that nothing reads looks like.
enum Resemblance {
    /// A slip for this key, or for this section in its brackets.
    Slip(String),
    /// A key of the engine's, in a place where it is not read.
    Misplaced,
    /// Nothing that we know, so it may be meant for an engine extension.
    Foreign,
}

impl WrittenKey<'_> {
    fn verdict(self, analysis: &Analysis) -> Option<Verdict> {
        analysis.verdict_of(self.stack, self.layer, self.section, self.key)
    }

    /// The map's own rows and houses are read, although they are neither rules nor AI.
    fn is_read_by_map(self, analysis: &Analysis) -> bool {
        if !self.layer.is_map_or_lobby() {
            return false;
        }
        let is_house = start_position(self.section).is_some()
            || analysis.rules().find(Kind::Country, self.section).is_some();
        is_map_data(self.section) || (is_house && MapHouse::reads(self.key))
    }

    fn resemblance(self, analysis: &Analysis) -> Resemblance {
        let engine = analysis.engine();
        let role = analysis.role(self.stack, self.section);
        let own_keys: Vec<&str> = match role {
            Role::Rules(kind) => engine.keys_of(kind).map(|key| key.name).collect(),
            Role::Ai(kind) => kind.named_keys(),
            Role::Art(_) | Role::Sequence => {
                analysis.rules().art_keys_in(self.section).iter().map(|key| key.name).collect()
            }
            Role::List | Role::AiList | Role::Media(_) | Role::MapData | Role::Unread => Vec::new(),
        };
        if let Some(meant) = likely_meant(self.key, own_keys)
            && meant != self.key
        {
            return Resemblance::Slip(meant.into());
        }
        if role == Role::Unread
            && let Some(meant) = likely_meant(self.section, read_sections(analysis))
            && meant != self.section
        {
            return Resemblance::Slip(format!("[{meant}]"));
        }
        let is_ai_key = self.stack == Stack::Ai
            && (self.key.parse::<TeamKey>().is_ok()
                || engine.slot(AiKind::Script, self.key).is_some());
        let is_art_key =
            self.stack == Stack::Art && engine.art_keys_named(self.key).next().is_some();
        if is_ai_key || is_art_key || engine.has_key_named(self.key) {
            Resemblance::Misplaced
        } else {
            Resemblance::Foreign
        }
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
        // Art is often written before the type that is to use it.
        if *reason == Ignored::UnusedArt {
            return None;
        }
        let mut question = String::new();
        if matches!(reason, Ignored::UnknownKey | Ignored::Unregistered | Ignored::ArtOnly) {
            match self.resemblance(analysis) {
                Resemblance::Slip(meant) => question = format!(" Did you mean {meant}?"),
                Resemblance::Misplaced => {}
                Resemblance::Foreign => return None,
            }
        }
        let WrittenKey { section, key, .. } = self;
        let file = analysis.game.name(self.layer);
        Some(format!("The game would ignore [{section}] {key} in {file}: {reason}.{question}"))
    }
}

/// The names of the registries and the types.
fn read_sections(analysis: &Analysis) -> Vec<&str> {
    let mut names: Vec<&str> = Kind::iter().filter_map(Kind::registry).collect();
    for kind in AiKind::editable() {
        names.push(kind.registry());
    }
    names.extend(analysis.rules().objects().map(|object| &*object.id));
    names
}

/// A line that does not count in the current scenario, although it may in another.
struct IdleLine<'a> {
    line: WrittenKey<'a>,
    verdict: Verdict,
}

/// One note for each file and verdict, since a batch can have hundreds of such lines.
fn summarize(after: &Analysis, idle: &[IdleLine<'_>]) -> Vec<String> {
    let mut groups = BTreeMap::<(LayerId, String), Vec<String>>::new();
    for IdleLine { line, verdict } in idle {
        let outcome = match verdict {
            Verdict::Ignored(reason) => format!("ignored: {reason}"),
            Verdict::Wins | Verdict::Overridden(_) => verdict.word().into(),
        };
        let keys = groups.entry((line.layer, outcome)).or_default();
        keys.push(format!("[{}] {}", line.section, line.key));
    }
    let mut notes = Vec::new();
    for ((layer, outcome), keys) in groups {
        let verb = if keys.len() == 1 { "is" } else { "are" };
        let file = after.game.name(layer);
        notes.push(format!(
            "In a {}, {} in {file} {verb} {outcome}.",
            after.scenario,
            some_of(keys)
        ));
    }
    notes
}

impl Edit<'_> {
    /// Says so if a line does not count in the current scenario, or in none at all.
    pub(super) fn note_effect(&mut self, stack: Stack, layer: LayerId, section: &str, key: &str) {
        self.note_effects(&[WrittenKey { stack, layer, section, key }]);
    }

    /// The same for all the lines of a change.
    pub(super) fn note_effects(&mut self, lines: &[WrittenKey<'_>]) {
        let after = self.after();
        let mut idle = Vec::new();
        for &line in lines {
            match line.verdict(&after) {
                None | Some(Verdict::Wins) => {}
                Some(Verdict::Ignored(_)) if line.is_read_by_map(&after) => {}
                Some(verdict @ Verdict::Ignored(_)) => match line.objection(&after) {
                    Some(objection) => self.caveats.push(objection),
                    None => idle.push(IdleLine { line, verdict }),
                },
                Some(verdict @ Verdict::Overridden(_)) => idle.push(IdleLine { line, verdict }),
            }
        }
        if lines.len() > 1 {
            self.notes.extend(summarize(&after, &idle));
        } else if let Some(IdleLine { line, verdict }) = idle.first()
            && let Some(reason) = after.reason(verdict)
        {
            let file = after.game.name(line.layer);
            let word = verdict.word();
            self.notes.push(format!(
                "In a {}, {} in {file} is {word}: {reason}.",
                after.scenario, line.key
            ));
        }
    }
}
