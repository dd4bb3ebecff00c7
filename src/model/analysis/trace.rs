//! One section across all layers: every line's verdict, and the value in game.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use strum::IntoEnumIterator;

use super::trace_art::judge_media;
use super::{Analysis, Role, Stack};
use crate::engine::{Key, Kind, TeamKey, suggestion};
use crate::format::ini::{Entry, EntryState, Section};
use crate::model::game::{LayerId, LayerSet, Loc};
use crate::model::rules::{BetweenGames, Ignored, Source};

/// What becomes of one line.
#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    /// Its value is in force.
    Wins,
    /// It is read, and then something else sets the key.
    Overridden(Source),
    /// It changes nothing.
    Ignored(Ignored),
}

impl Verdict {
    /// As the command line spells it.
    pub fn word(&self) -> &'static str {
        match self {
            Verdict::Wins => "wins",
            Verdict::Overridden(_) => "overridden",
            Verdict::Ignored(_) => "ignored",
        }
    }
}

/// One line that writes a key.
#[derive(Clone, Debug)]
pub struct Assignment {
    /// Where it is.
    pub loc: Loc,
    /// Its value, as it is written.
    pub text: String,
    /// What becomes of it.
    pub verdict: Verdict,
}

/// One key of one section across all layers: a row of the grid.
#[derive(Clone, Debug)]
pub struct KeyTrace {
    /// As the engine spells it, if it is known.
    pub key: Arc<str>,
    /// The rules key that it is.
    pub schema: Option<&'static Key>,
    /// The team's key that it is.
    pub team_key: Option<TeamKey>,
    /// In INI spelling. `None` where the game has no such value, or its default is not known.
    pub value: Option<String>,
    /// `None` for a default.
    pub source: Option<Source>,
    /// What becomes of it when the next game is loaded.
    pub between_games: BetweenGames,
    /// Its lines, in the order of reading.
    pub assignments: Vec<Assignment>,
    /// Headers of sections that reset the key by leaving it out.
    pub omissions: Vec<Loc>,
}

impl KeyTrace {
    pub(super) fn new(key: &str) -> KeyTrace {
        KeyTrace {
            key: key.into(),
            schema: None,
            team_key: None,
            value: None,
            source: None,
            between_games: BetweenGames::Resets,
            assignments: Vec::new(),
            omissions: Vec::new(),
        }
    }

    /// The line of a layer that says most about the key.
    pub fn in_layer(&self, layer: LayerId) -> Option<&Assignment> {
        let lines = self.assignments.iter().filter(|line| line.loc.layer == layer);
        lines.max_by_key(|line| !matches!(line.verdict, Verdict::Ignored(_)))
    }

    /// Whether it has one line, which is also its value in game to the letter.
    pub fn is_plain(&self) -> bool {
        matches!(&self.assignments[..], [only] if only.verdict == Verdict::Wins && self.value.as_ref() == Some(&only.text))
    }

    /// Whether more than one layer has a line for it.
    pub(in crate::model) fn is_in_several_files(&self) -> bool {
        self.assignments.iter().any(|line| line.loc.layer != self.assignments[0].loc.layer)
    }

    /// What it does, in our words.
    pub fn help(&self) -> Option<&'static str> {
        self.team_key.map(TeamKey::help).or_else(|| self.schema?.help)
    }

    /// The value in seconds or cells, where it is written in frames, minutes or leptons.
    pub fn converted_value(&self) -> Option<String> {
        self.converted(self.value.as_deref()?)
    }

    /// The same for any text of this key.
    pub fn converted(&self, text: &str) -> Option<String> {
        let key = self.schema?;
        key.unit?.converted(&key.value_type.read(text)?.value)
    }

    /// Gives each line that has no verdict yet its own: ignored if there is a reason, and otherwise
    /// by whether it is the source.
    pub(super) fn judge(&mut self, why_ignored: impl Fn(Loc) -> Option<Ignored>) {
        for line in self.assignments.iter_mut().filter(|line| line.verdict == Verdict::Wins) {
            line.verdict = match (why_ignored(line.loc), self.source) {
                (Some(reason), _) => Verdict::Ignored(reason),
                (None, Some(source)) if source != Source::Line(line.loc) => {
                    Verdict::Overridden(source)
                }
                _ => Verdict::Wins,
            };
        }
    }

    /// Whether a file has anything to do with its value. The base rules reset a key to no effect.
    fn is_touched_by_a_file(&self) -> bool {
        if !self.assignments.is_empty() {
            return true;
        }
        match self.source {
            Some(Source::Omission(header)) => header.layer != LayerId::Rules,
            Some(Source::Line(_) | Source::Forced(_) | Source::Copied(_)) => true,
            None => false,
        }
    }

    /// For lists, in which every line counts and the last one is shown as the value.
    pub(super) fn take_last_line(&mut self) {
        let last = self.assignments.iter().rfind(|line| line.verdict == Verdict::Wins);
        self.value = last.map(|line| line.text.clone());
        self.source = last.map(|line| Source::Line(line.loc));
    }
}

/// One section across all layers.
#[derive(Clone, Debug)]
pub struct SectionTrace {
    /// Its name.
    pub name: Arc<str>,
    /// The stack that it was traced in.
    pub stack: Stack,
    /// What it is to the engine.
    pub role: Role,
    /// The written keys in the order of reading, then the others.
    pub rows: Vec<KeyTrace>,
}

impl SectionTrace {
    /// The row of a key, in exactly this spelling.
    pub fn row(&self, key: &str) -> Option<&KeyTrace> {
        self.rows.iter().find(|row| &*row.key == key)
    }
}

/// The section that is being traced.
struct Traced<'a> {
    stack: Stack,
    name: &'a str,
    role: Role,
    /// The keys that the engine reads from it.
    known_keys: Vec<&'static str>,
}

impl Traced<'_> {
    /// The known key that a written one is, or would be in another letter case.
    fn key_meant_by(&self, written: &str) -> Option<&'static str> {
        let keys = || self.known_keys.iter().copied();
        keys()
            .find(|&key| key == written)
            .or_else(|| keys().find(|key| key.eq_ignore_ascii_case(written)))
    }
}

impl Analysis {
    /// One section across all layers. With `defaults`, keys that no file writes get a row too.
    pub fn trace(&self, stack: Stack, section: &str, defaults: bool) -> SectionTrace {
        let traced = self.traced(stack, section, |_| true);
        let mut rows = self.written_rows(&traced);
        let mut unwritten = traced.known_keys.clone();
        unwritten.retain(|&key| rows.iter().all(|row| &*row.key != key));
        rows.extend(unwritten.into_iter().map(KeyTrace::new));
        self.judge_rows(&traced, &mut rows);
        if !defaults {
            rows.retain(KeyTrace::is_touched_by_a_file);
        }
        SectionTrace { name: section.into(), stack, role: traced.role, rows }
    }

    /// What becomes of one layer's line for a key. It is much quicker than tracing the section.
    pub fn verdict_of(
        &self,
        stack: Stack,
        layer: LayerId,
        section: &str,
        key: &str,
    ) -> Option<Verdict> {
        let file = self.game.layer(layer)?;
        let written = file.document.section(section)?;
        let entry = written.get(key)?;
        let traced = self.traced(stack, section, |known| known.eq_ignore_ascii_case(key));
        if let Some(reason) =
            self.why_unseen(&traced, layer, written, entry, traced.key_meant_by(key))
        {
            return Some(Verdict::Ignored(reason));
        }
        let mut row = KeyTrace::new(key);
        let loc = file.loc(entry.line);
        let verdict = self.merge_verdict(loc);
        row.assignments.push(Assignment { loc, text: entry.value.into(), verdict });
        self.judge_rows(&traced, std::slice::from_mut(&mut row));
        Some(row.assignments.pop()?.verdict)
    }

    /// A section with those of its known keys that are wanted.
    fn traced<'a>(
        &self,
        stack: Stack,
        name: &'a str,
        is_wanted: impl Fn(&str) -> bool,
    ) -> Traced<'a> {
        let known_keys = match stack {
            Stack::Rules => self.rules_keys(name, is_wanted),
            Stack::Ai => self.ai_keys(name, is_wanted),
            Stack::Art => {
                let names = self.art_keys(name).into_iter().map(|key| key.name);
                names.filter(|name| is_wanted(name)).collect()
            }
            Stack::Sounds | Stack::Music => Vec::new(),
        };
        Traced { stack, name, role: self.role(stack, name), known_keys }
    }

    fn judge_rows(&self, traced: &Traced<'_>, rows: &mut [KeyTrace]) {
        match traced.stack {
            Stack::Rules => self.judge_rules(traced.name, traced.role, rows),
            Stack::Ai => self.judge_ai(traced.name, traced.role, rows),
            Stack::Art => self.judge_art(traced.name, traced.role, rows),
            Stack::Sounds | Stack::Music => judge_media(traced.role, rows),
        }
    }

    /// A row for each written key. Lines that the engine never sees have their verdict already.
    fn written_rows(&self, traced: &Traced<'_>) -> Vec<KeyTrace> {
        let mut rows = Vec::<KeyTrace>::new();
        let mut positions = FxHashMap::default();
        let can_be_mixed_up = Stack::RULES_AND_AI.contains(&traced.stack);
        let layers = if can_be_mixed_up { LayerSet::RULES_AND_AI } else { traced.stack.layers() };
        for layer in self.game.layers(layers) {
            let is_in_stack = traced.stack.layers().contains(layer.id);
            for section in layer.document.sections() {
                if !self.is_meant_as(section.name(), traced) {
                    continue;
                }
                for entry in section.written_entries() {
                    let meant = traced.key_meant_by(entry.key);
                    // The other stack can have a section of the same name, for keys of its own.
                    if !is_in_stack && meant.is_none() {
                        continue;
                    }
                    let key = meant.unwrap_or(entry.key);
                    let position = *positions.entry(key).or_insert(rows.len());
                    if position == rows.len() {
                        rows.push(KeyTrace::new(key));
                    }
                    let reason = self.why_unseen(traced, layer.id, section, entry, meant);
                    let loc = layer.loc(entry.line);
                    rows[position].assignments.push(Assignment {
                        loc,
                        text: self.game.as_meant(loc, entry.value).into(),
                        verdict: reason.map_or_else(|| self.merge_verdict(loc), Verdict::Ignored),
                    });
                }
            }
        }
        rows
    }

    /// A line wins so far unless the client has put another in its place.
    fn merge_verdict(&self, loc: Loc) -> Verdict {
        if !loc.layer.is_map_or_lobby() {
            return Verdict::Wins;
        }
        match self.rules().played_map().and_then(|map| map.replacement(loc)) {
            Some(later) => Verdict::Overridden(Source::Line(later)),
            None => Verdict::Wins,
        }
    }

    /// Whether a header is the traced section's, or would be in another letter case.
    fn is_meant_as(&self, header: &str, traced: &Traced<'_>) -> bool {
        if header == traced.name {
            return true;
        }
        traced.role != Role::Unread
            && header.eq_ignore_ascii_case(traced.name)
            && self.role(traced.stack, header) == Role::Unread
    }

    /// Why a line never reaches the code that would read its key.
    fn why_unseen(
        &self,
        traced: &Traced<'_>,
        layer: LayerId,
        section: Section<'_>,
        entry: Entry<'_>,
        meant: Option<&'static str>,
    ) -> Option<Ignored> {
        if !traced.stack.layers().contains(layer) {
            return Some(Ignored::WrongStack(traced.stack.spec().contents));
        }
        if section.name() != traced.name {
            return Some(Ignored::SectionCase(traced.name.into()));
        }
        if let Some(key) = meant
            && key != entry.key
        {
            return Some(Ignored::KeyCase(key));
        }
        let is_read_at_startup =
            traced.role == Role::Rules(Kind::Theater) && layer.spec().defines_theaters;
        if !is_read_at_startup && let Some(reason) = self.scenario.skips(layer) {
            return Some(Ignored::Layer(reason));
        }
        match entry.state {
            EntryState::Empty => Some(Ignored::EmptyValue),
            EntryState::Shadowed => section.get(entry.key).map(|live| Ignored::Repeated(live.line)),
            EntryState::Live => None,
        }
    }

    /// One key, in whichever stack knows it. The error is a sentence for the user.
    pub fn trace_key(&self, section: &str, key: &str) -> Result<KeyTrace, String> {
        let mut written_but_unread = None;
        let mut other_keys = Vec::new();
        for stack in Stack::iter() {
            if stack == Stack::Art
                && let Some(row) = self.trace_art_of(section, key)
            {
                return Ok(row);
            }
            let spelled = self.section_spelling(stack, section).unwrap_or(section.into());
            let trace = self.trace(stack, &spelled, true);
            if let Some(row) = trace.row(key) {
                if row.schema.is_some() || row.value.is_some() || row.source.is_some() {
                    return Ok(row.clone());
                }
                written_but_unread.get_or_insert(row.clone());
            }
            other_keys.extend(trace.rows.into_iter().map(|row| row.key));
        }
        if let Some(row) = written_but_unread {
            return Ok(row);
        }
        if other_keys.is_empty() {
            let sections = self.game.slots().flat_map(|layer| layer.document.sections());
            let question = suggestion(section, sections.map(Section::name));
            return Err(format!("No file has a section [{section}].{question}"));
        }
        let question = suggestion(key, other_keys.iter().map(|key| &**key));
        Err(format!("[{section}] has no key {key}.{question}"))
    }

    /// The file in which an edit to a key takes effect in this scenario.
    pub fn layer_for(&self, trace: &SectionTrace, row: &KeyTrace) -> LayerId {
        if let Some(source) = row.source {
            return source.loc().layer;
        }
        let defined_in = match trace.stack {
            Stack::Rules => {
                let readers = self.rules().readers(&trace.name);
                readers.first().and_then(|object| object.read_in.first().or(object.created_in()))
            }
            Stack::Ai => {
                let ai = self.ai();
                ai.readers(&trace.name).next().map(|handle| ai.head(handle).loc().layer)
            }
            Stack::Art | Stack::Sounds | Stack::Music => {
                let mut files = self.game.layers(trace.stack.layers() & self.scenario.layers());
                files.find(|file| file.document.section(&trace.name).is_some()).map(|file| file.id)
            }
        };
        let written_in = row.assignments.first().map(|line| line.loc.layer);
        defined_in.or(written_in).unwrap_or(trace.stack.spec().base_layer)
    }

    /// Why a line has its verdict, as a phrase.
    pub fn reason(&self, verdict: &Verdict) -> Option<String> {
        match verdict {
            Verdict::Wins => None,
            Verdict::Ignored(reason) => Some(reason.to_string()),
            Verdict::Overridden(source) => Some(self.source_text(*source)),
        }
    }

    /// What a source did to its key, as a phrase.
    pub fn source_text(&self, source: Source) -> String {
        let place =
            self.game.place(source.loc()).map(|place| place.to_string()).unwrap_or_default();
        match source {
            Source::Line(_) => format!("set by {place}"),
            Source::Omission(_) => {
                format!("reset by {place}, which has the section but not this key")
            }
            Source::Forced(_) => format!("worked out by the engine from what it reads at {place}"),
            Source::Copied(_) => format!("follows {place}"),
        }
    }
}
