//! Keys that the game does not read from a section that it does read.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::spelling::differ_only_in_digits;
use super::{Fix, Report, Severity, checks};
use crate::engine::{AiKind, Engine, Kind, likely_meant};
use crate::engine::{ArtSection, Key, keys};
use crate::format::ini::{Entry, Section, value};
use crate::model::analysis::Analysis;
use crate::model::game::{BASE_SECTION, Layer, LayerSet, Loc};
use crate::model::wording::plural;

checks! {
    KEY_CASE {
        code: "key-case",
        severity: Warning,
        title: "A key in another letter case",
        explanation: "Keys are case-sensitive: max=3 does not set Max.",
    }
    KEY_TYPO {
        code: "key-typo",
        severity: Warning,
        title: "A key that looks mistyped",
        explanation: "The game skips keys that it does not know, and this one is a slip away from \
            one that it does.",
    }
    UNREAD_SLOT {
        code: "unread-slot",
        severity: Warning,
        title: "A numbered line that is never read",
        explanation: "A task force has the keys 0 to 5 and a script 0 to 49, written without \
            leading zeros.",
    }
    MISPLACED_KEY {
        code: "misplaced-key",
        severity: Hint,
        title: "A key of another kind of section",
        explanation: "The game knows the key, but reads it from other sections than this one.",
    }
    UNKNOWN_KEYS {
        code: "unknown-keys",
        severity: Hint,
        title: "Keys that OpenTS does not know",
        explanation: "They resemble no known key, so they are probably for an engine extension or \
            left over from development. They are kept as they are.",
    }
}

/// What a map says of the houses that play on it; the scenario reads these, not the rules.
const HOUSE_KEYS: [&str; 14] = [
    "Credits",
    "Edge",
    "ActsLike",
    "TechLevel",
    "IQ",
    "PlayerControl",
    "Allies",
    "NodeCount",
    "PercentBuilt",
    "RatioAITriggerTeam",
    "RatioTeamAircraft",
    "RatioTeamInfantry",
    "RatioTeamUnits",
    "Country",
];

/// The message about unknown keys names this many, and this many bytes of each.
const NAMED_KEYS: usize = 12;
const SHOWN_KEY_BYTES: usize = 40;

/// What the game reads a section as. One section can be several things.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum ReadAs {
    Rules(Kind),
    Ai(AiKind),
    Art(Kind),
    Sequence,
}

impl ReadAs {
    /// The kinds of the rules come first.
    fn all_of(analysis: &Analysis, layer: &Layer, section: &str) -> SmallVec<[ReadAs; 2]> {
        let mut all = SmallVec::new();
        if LayerSet::ART.contains(layer.id) {
            for reader in analysis.rules().art_readers(section) {
                let is_sequence = reader.kind == Kind::Infantry
                    && reader.text(keys::infantry_art::SEQUENCE) == section;
                all.push(if is_sequence { ReadAs::Sequence } else { ReadAs::Art(reader.kind) });
            }
            all.dedup();
            return all;
        }
        for object in analysis.rules().named(section) {
            if &*object.id == section && object.read_in.contains(layer.id) {
                all.push(ReadAs::Rules(object.kind));
            }
        }
        let ai = analysis.ai();
        for handle in ai.readers(section) {
            if ai.head(handle).is_read_in(layer.id) {
                all.push(ReadAs::Ai(handle.kind));
            }
        }
        all
    }

    fn has_key(self, engine: &Engine, key: &str) -> bool {
        match self {
            ReadAs::Rules(kind) => engine.key(kind, key).is_some(),
            ReadAs::Ai(kind) => engine.reads(kind, key),
            ReadAs::Art(_) | ReadAs::Sequence => {
                engine.art_keys_named(key).any(|known| self.has_art_key(known))
            }
        }
    }

    fn has_art_key(self, key: &Key) -> bool {
        match self {
            ReadAs::Art(kind) => key.applies_to(kind),
            ReadAs::Sequence => key.art_section == Some(ArtSection::Sequence),
            ReadAs::Rules(_) | ReadAs::Ai(_) => false,
        }
    }

    /// The kind, if its section is made of numbered lines.
    fn kind_with_slots(self) -> Option<AiKind> {
        match self {
            ReadAs::Ai(kind) if kind.has_slots() => Some(kind),
            ReadAs::Ai(_) | ReadAs::Rules(_) | ReadAs::Art(_) | ReadAs::Sequence => None,
        }
    }

    /// The key of its own for which another is probably a slip.
    fn likely_meant(self, engine: &Engine, key: &str) -> Option<&'static str> {
        let meant = match self {
            ReadAs::Rules(kind) => likely_meant(key, engine.keys_of(kind).map(|known| known.name))?,
            ReadAs::Ai(kind) => likely_meant(key, kind.named_keys())?,
            ReadAs::Art(_) | ReadAs::Sequence => {
                let own = engine.art_keys().iter().filter(|known| self.has_art_key(known));
                likely_meant(key, own.map(|known| known.name))?
            }
        };
        if meant.eq_ignore_ascii_case(key) {
            return Some(meant);
        }
        // A key of another kind of section is no slip for its lookalike.
        if differ_only_in_digits(meant, key) || is_known_anywhere(engine, key) {
            return None;
        }
        Some(meant)
    }
}

fn is_known_anywhere(engine: &Engine, key: &str) -> bool {
    engine.has_key_named(key) || engine.art_keys_named(key).next().is_some()
}

/// A line whose key the game does not read.
struct UnreadLine<'a, 'k> {
    layer: &'a Layer,
    section: Section<'a>,
    entry: Entry<'a>,
    /// Not empty.
    read_as: &'k [ReadAs],
}

impl UnreadLine<'_, '_> {
    fn loc(&self) -> Loc {
        self.layer.loc(self.entry.line)
    }

    /// Whether it is for the client, an extension or the scenario.
    fn is_read_by_others(&self) -> bool {
        let key = self.entry.key;
        if key == BASE_SECTION || key.starts_with('$') {
            return true;
        }
        let is_house =
            self.layer.id.is_map_or_lobby() && self.read_as.contains(&ReadAs::Rules(Kind::Country));
        is_house && (HOUSE_KEYS.contains(&key) || key.parse::<u32>().is_ok())
    }
}

/// A key that resembles none that the game knows.
struct UnknownKey {
    lines: usize,
    first: Loc,
}

/// What is remembered from one line to the next, since a mod repeats its keys in many sections.
#[derive(Default)]
struct SeenKeys<'a> {
    /// What each was probably meant to be.
    guesses: FxHashMap<(ReadAs, &'a str), Option<&'static str>>,
    unknown: BTreeMap<&'a str, UnknownKey>,
}

impl<'a> SeenKeys<'a> {
    fn guess(&mut self, engine: &Engine, line: &UnreadLine<'a, '_>) -> Option<&'static str> {
        let key = line.entry.key;
        line.read_as.iter().find_map(|&kind| {
            *self.guesses.entry((kind, key)).or_insert_with(|| kind.likely_meant(engine, key))
        })
    }

    fn count_unknown(&mut self, line: &UnreadLine<'a, '_>) {
        let new = UnknownKey { lines: 0, first: line.loc() };
        self.unknown.entry(line.entry.key).or_insert(new).lines += 1;
    }
}

pub(super) fn run(report: &mut Report<'_>) {
    let engine = report.analysis.engine();
    let mut seen = SeenKeys::default();
    for layer in report.layers(LayerSet::RULES_AI_AND_ART) {
        for section in layer.document.sections() {
            let read_as = ReadAs::all_of(report.analysis, layer, section.name());
            if read_as.is_empty() {
                continue;
            }
            for entry in section.entries() {
                if !read_as.iter().any(|kind| kind.has_key(engine, entry.key)) {
                    let line = UnreadLine { layer, section, entry, read_as: &read_as };
                    check_unread_line(report, &line, &mut seen);
                }
            }
        }
    }
    report_unknown_keys(report, &seen.unknown);
}

/// Finds out why a key is not read.
fn check_unread_line<'a>(
    report: &mut Report<'_>,
    line: &UnreadLine<'a, '_>,
    seen: &mut SeenKeys<'a>,
) {
    let engine = report.analysis.engine();
    let key = line.entry.key;
    if line.is_read_by_others() || report.is_key_explained(line.section.name(), key.trim()) {
        return;
    }
    if let Some(kind) = line.read_as.iter().find_map(|kind| kind.kind_with_slots())
        && key.parse::<i64>().is_ok()
    {
        report_unread_slot(report, line, kind);
    } else if let Some(meant) = seen.guess(engine, line)
        // Beside the real key, one that merely resembles it is meant to be something else.
        && (line.section.value(meant).is_none() || meant.eq_ignore_ascii_case(key))
    {
        report_misspelled_key(report, line, meant);
    } else if let ReadAs::Rules(kind) = line.read_as[0]
        && engine.art_key(kind, key).is_some()
    {
        let message = format!("The game reads {key} from the art, not from the rules.");
        report.at(&MISPLACED_KEY, line.loc(), message).caused_by(key);
    } else if is_known_anywhere(engine, key) && !matches!(line.read_as[0], ReadAs::Ai(_)) {
        report_misplaced_key(report, line);
    } else {
        seen.count_unknown(line);
    }
}

fn report_unread_slot(report: &mut Report<'_>, line: &UnreadLine<'_, '_>, kind: AiKind) {
    let last = report.analysis.engine().slot_count(kind) - 1;
    let key = line.entry.key;
    let message = format!("A {kind} has only the keys 0 to {last}, so the game skips {key}.");
    report.at(&UNREAD_SLOT, line.loc(), message);
}

fn report_misspelled_key(report: &mut Report<'_>, line: &UnreadLine<'_, '_>, meant: &str) {
    let Entry { key, value, .. } = line.entry;
    let (check, cause) = if meant.eq_ignore_ascii_case(key) {
        (&KEY_CASE, "Keys are case-sensitive")
    } else {
        (&KEY_TYPO, "This looks like a typo")
    };
    let message = format!("{cause}: the game reads {meant}, so it skips {key}={value}.");
    let problem = report.at(check, line.loc(), message);
    problem.caused_by(key);

    let value_of_meant = line.section.value(meant);
    if value_of_meant.is_none() {
        problem.fix = Fix::rename_key(format!("Write {meant}"), line.layer, line.entry.line, meant);
    } else if value_of_meant == Some(value) {
        problem.lower_to(Severity::Hint);
    }
    report.explain_key(line.section.name(), meant);
}

fn report_misplaced_key(report: &mut Report<'_>, line: &UnreadLine<'_, '_>) {
    let key = line.entry.key;
    let message = format!(
        "The game does not read {key} from [{}], only from other kinds of section.",
        line.section.name()
    );
    report.at(&MISPLACED_KEY, line.loc(), message).caused_by(key);
}

/// One problem for them all, which names the commonest.
fn report_unknown_keys(report: &mut Report<'_>, unknown: &BTreeMap<&str, UnknownKey>) {
    let Some(first) = unknown.values().map(|key| key.first).min() else { return };
    let mut keys: Vec<(&&str, &UnknownKey)> = unknown.iter().collect();
    keys.sort_by_key(|(_, key)| Reverse(key.lines));
    let names: Vec<&str> =
        keys.iter().take(NAMED_KEYS).map(|(name, _)| value::cut(name, SHOWN_KEY_BYTES)).collect();
    let more = if keys.len() > NAMED_KEYS { " and more" } else { "" };
    let message = format!(
        "OpenTS does not know {}, which it skips: {}{more}.",
        plural(keys.len(), "key"),
        names.join(", ")
    );
    report.at(&UNKNOWN_KEYS, first, message);
}
