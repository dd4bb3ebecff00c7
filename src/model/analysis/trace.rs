//! One section across all layers: every line's verdict, and the value in game.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Analysis, Role, Stack};
use crate::engine::{Key, Kind, TeamKey, suggestion};
use crate::format::ini::{Entry, EntryState};
use crate::model::game::{LayerId, LayerSet, Loc};
use crate::model::rules::{BetweenGames, Ignored, Source};

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    Wins,
    Overridden(Source),
    Ignored(Ignored),
}

impl Verdict {
    pub fn word(&self) -> &'static str {
        match self {
            Verdict::Wins => "wins",
            Verdict::Overridden(_) => "overridden",
            Verdict::Ignored(_) => "ignored",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Assignment {
    pub loc: Loc,
    pub text: String,
    pub verdict: Verdict,
}

#[derive(Clone, Debug)]
pub struct KeyTrace {
    pub key: Arc<str>,
    pub schema: Option<&'static Key>,
    pub team_key: Option<TeamKey>,
    /// In INI spelling. `None` where the game has no such value, or its default is not known.
    pub value: Option<String>,
    /// `None` for a default.
    pub source: Option<Source>,
    pub between_games: BetweenGames,
    pub assignments: Vec<Assignment>,
    /// Headers of sections that reset the key by leaving it out.
    pub omissions: Vec<Loc>,
}

impl KeyTrace {
    pub(super) fn new(key: &str) -> KeyTrace {
        let (assignments, omissions) = Default::default();
        let (key, between_games) = (key.into(), BetweenGames::Resets);
        KeyTrace {
            key,
            schema: None,
            team_key: None,
            value: None,
            source: None,
            between_games,
            assignments,
            omissions,
        }
    }

    /// The line of a layer that says most about the key.
    pub fn in_layer(&self, layer: LayerId) -> Option<&Assignment> {
        let lines = self.assignments.iter().filter(|line| line.loc.layer == layer);
        lines.max_by_key(|line| !matches!(line.verdict, Verdict::Ignored(_)))
    }

    pub fn is_in_several_files(&self) -> bool {
        self.assignments.iter().any(|line| line.loc.layer != self.assignments[0].loc.layer)
    }

    pub fn help(&self) -> Option<&'static str> {
        self.team_key.map(TeamKey::help).or_else(|| self.schema?.help())
    }

    /// Gives each line that is still open its verdict: `refusal`'s, or else by whether it is the source.
    pub(super) fn judge(&mut self, refusal: impl Fn(Loc) -> Option<Ignored>) {
        for line in self.assignments.iter_mut().filter(|line| line.verdict == Verdict::Wins) {
            line.verdict = match (refusal(line.loc), self.source) {
                (Some(reason), _) => Verdict::Ignored(reason),
                (None, Some(source)) if source != Source::Line(line.loc) => {
                    Verdict::Overridden(source)
                }
                _ => Verdict::Wins,
            };
        }
    }

    /// For lists, in which every line counts and the last one is shown as the value.
    pub(super) fn take_last_line(&mut self) {
        let last = self.assignments.iter().rfind(|line| line.verdict == Verdict::Wins);
        self.value = last.map(|line| line.text.clone());
        self.source = last.map(|line| Source::Line(line.loc));
    }
}

#[derive(Clone, Debug)]
pub struct SectionTrace {
    pub name: Arc<str>,
    pub stack: Stack,
    pub role: Role,
    pub rows: Vec<KeyTrace>,
}

impl SectionTrace {
    pub fn row(&self, key: &str) -> Option<&KeyTrace> {
        self.rows.iter().find(|row| &*row.key == key)
    }
}

impl Analysis {
    /// With `defaults`, keys that no file writes get a row too.
    pub fn trace(&self, stack: Stack, section: &str, defaults: bool) -> SectionTrace {
        let role = self.role(stack, section);
        let known = match stack {
            Stack::Rules => self.rules_keys(section),
            Stack::Ai => self.ai_keys(section),
        };
        let mut rows = self.written_rows(stack, section, role, &known);
        let unwritten: Vec<_> =
            known.iter().filter(|&&key| rows.iter().all(|row| &*row.key != key)).collect();
        rows.extend(unwritten.into_iter().map(|key| KeyTrace::new(key)));
        match stack {
            Stack::Rules => self.judge_rules(section, role, &mut rows),
            Stack::Ai => self.judge_ai(section, role, &mut rows),
        }
        let is_from_first_read = |row: &KeyTrace| matches!(row.source, Some(Source::Omission(loc)) if loc.layer == LayerId::Rules);
        rows.retain(|row| {
            defaults
                || !row.assignments.is_empty()
                || row.source.is_some() && !is_from_first_read(row)
        });
        SectionTrace { name: section.into(), stack, role, rows }
    }

    /// A row for each written key. Lines that the engine never gets to see have their verdict already.
    fn written_rows(
        &self,
        stack: Stack,
        name: &str,
        role: Role,
        known: &[&'static str],
    ) -> Vec<KeyTrace> {
        let mut rows = Vec::<KeyTrace>::new();
        let mut positions = FxHashMap::default();
        for layer in
            self.game.layers(LayerSet::ALL).filter(|layer| !LayerSet::ART.contains(layer.id))
        {
            let is_foreign = !stack.layers().contains(layer.id);
            let is_variant = |other: &str| {
                role != Role::Unread
                    && other.eq_ignore_ascii_case(name)
                    && self.role(stack, other) == Role::Unread
            };
            for section in layer
                .document
                .sections()
                .filter(|section| section.name() == name || is_variant(section.name()))
            {
                for entry in section.written_entries() {
                    let exact = known.iter().find(|&&key| key == entry.key);
                    let meant = exact
                        .or_else(|| known.iter().find(|key| key.eq_ignore_ascii_case(entry.key)))
                        .copied();
                    let reason = match meant {
                        None if is_foreign => continue,
                        _ if is_foreign => Some(Ignored::WrongStack(if stack == Stack::Ai {
                            "AI data"
                        } else {
                            "rules"
                        })),
                        _ if section.name() != name => Some(Ignored::SectionCase(name.into())),
                        Some(key) if key != entry.key => Some(Ignored::KeyCase(key)),
                        _ => self.dropped(layer.id, role, entry, section.get(entry.key)),
                    };
                    let key = meant.unwrap_or(entry.key);
                    let position = *positions.entry(key).or_insert(rows.len());
                    if position == rows.len() {
                        rows.push(KeyTrace::new(key));
                    }
                    let verdict = reason.map_or(Verdict::Wins, Verdict::Ignored);
                    rows[position].assignments.push(Assignment {
                        loc: layer.loc(entry.line),
                        text: entry.value.into(),
                        verdict,
                    });
                }
            }
        }
        rows
    }

    fn dropped(
        &self,
        layer: LayerId,
        role: Role,
        entry: Entry<'_>,
        live: Option<Entry<'_>>,
    ) -> Option<Ignored> {
        let is_read_at_startup = role == Role::Rules(Kind::Theater) && layer == LayerId::Firestorm;
        match (self.scenario.skips(layer).filter(|_| !is_read_at_startup), entry.state) {
            (Some(reason), _) => Some(Ignored::Layer(reason)),
            (_, EntryState::Empty) => Some(Ignored::EmptyValue),
            (_, EntryState::Shadowed) => live.map(|live| Ignored::Repeated(live.line)),
            (_, EntryState::Live) => None,
        }
    }

    /// One key, in whichever stack knows it.
    pub fn trace_key(&self, section: &str, key: &str) -> Result<KeyTrace, String> {
        let (mut unread, mut keys) = (None, Vec::new());
        for stack in [Stack::Rules, Stack::Ai] {
            let trace = self.trace(
                stack,
                &self.section_spelling(stack, section).unwrap_or(section.into()),
                true,
            );
            match trace.row(key) {
                Some(row)
                    if row.schema.is_some() || row.value.is_some() || row.source.is_some() =>
                {
                    return Ok(row.clone());
                }
                row => unread = unread.or(row.cloned()),
            }
            keys.extend(trace.rows.into_iter().map(|row| row.key));
        }
        unread.ok_or_else(|| match keys.is_empty() {
            true => {
                let sections = self
                    .game
                    .slots()
                    .flat_map(|layer| layer.document.sections())
                    .map(|section| section.name());
                format!("No file has a section [{section}].{}", suggestion(section, sections))
            }
            false => format!(
                "[{section}] has no key {key}.{}",
                suggestion(key, keys.iter().map(|key| &**key))
            ),
        })
    }

    /// The file in which an edit to a key takes effect in this scenario.
    pub fn layer_for(&self, trace: &SectionTrace, row: &KeyTrace) -> LayerId {
        let reader = match trace.stack {
            Stack::Rules => self
                .rules()
                .readers(&trace.name)
                .first()
                .and_then(|object| object.read_in.iter().next().or(object.created_in())),
            Stack::Ai => self
                .ai()
                .readers(&trace.name)
                .next()
                .map(|handle| self.ai().head(handle).loc().layer),
        };
        let written = row.assignments.first().map(|line| line.loc.layer);
        let first = if trace.stack == Stack::Ai { LayerId::Ai } else { LayerId::Rules };
        row.source.map(|source| source.loc().layer).or(reader).or(written).unwrap_or(first)
    }

    /// Why a line has its verdict, as a phrase.
    pub fn reason(&self, verdict: &Verdict) -> Option<String> {
        match verdict {
            Verdict::Wins => None,
            Verdict::Ignored(reason) => Some(reason.to_string()),
            Verdict::Overridden(source) => Some(self.source_text(*source)),
        }
    }

    pub fn source_text(&self, source: Source) -> String {
        let place =
            self.game.place(source.loc()).map(|place| place.to_string()).unwrap_or_default();
        match source {
            Source::Line(_) => format!("set by {place}"),
            Source::Omission(_) => {
                format!("reset by {place}, which has the section but not this key")
            }
            Source::Forced(_) => format!("forced by the engine when it reads {place}"),
            Source::Copied(_) => format!("follows {place}"),
        }
    }
}
