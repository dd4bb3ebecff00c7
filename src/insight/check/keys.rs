//! Keys that the game does not read from a section that it does read.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Report, Severity, checks};
use crate::edit::Repair;
use crate::engine::{AiKind, Engine, Kind, likely_meant};
use crate::format::ini::{Entry, Section, value};
use crate::model::game::{BASE_SECTION, Layer, Loc};
use crate::model::wording::plural;

checks! {
    KEY_CASE = Warning "key-case", "A key in another letter case",
        "Keys are case-sensitive: max=3 does not set Max.";
    KEY_TYPO = Warning "key-typo", "A key that looks mistyped",
        "The game skips keys that it does not know, and this one is a slip away from one that it does.";
    UNREAD_SLOT = Warning "unread-slot", "A numbered line that is never read",
        "A task force has the keys 0 to 5 and a script 0 to 49, written without leading zeros.";
    MISPLACED_KEY = Hint "misplaced-key", "A key of another kind of section",
        "The game knows the key, but reads it from other sections than this one.";
    UNKNOWN_KEYS = Hint "unknown-keys", "Keys that OpenTS does not know",
        "They resemble no known key, so they are probably for an engine extension or left over from development. They are kept as they are.";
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

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Reader {
    Rules(Kind),
    Ai(AiKind),
}

impl Reader {
    fn reads(self, key: &str) -> bool {
        let engine = Engine::standard();
        match self {
            Reader::Rules(kind) => engine.key(kind, key).is_some(),
            Reader::Ai(kind) => engine.reads(kind, key),
        }
    }

    fn likely_meant(self, key: &str) -> Option<&'static str> {
        let engine = Engine::standard();
        let meant = match self {
            Reader::Rules(kind) => likely_meant(key, engine.keys_of(kind).map(|known| known.name)),
            Reader::Ai(kind) => likely_meant(key, kind.named_keys()),
        };
        // BurstDelay4 is no slip for BurstDelay3, and a key of another section is none for its lookalike.
        let is_slip = |meant: &&str| {
            meant.replace(char::is_numeric, "") != key.replace(char::is_numeric, "")
                && !engine.has_key_named(key)
        };
        meant.filter(|meant| meant.eq_ignore_ascii_case(key) || is_slip(meant))
    }
}

#[derive(Default)]
struct Findings<'a> {
    guesses: FxHashMap<(Reader, &'a str), Option<&'static str>>,
    unknown: BTreeMap<&'a str, (usize, Loc)>,
}

pub(super) fn run(report: &mut Report<'_>) {
    let rules = report.analysis.rules();
    let ai = report.analysis.ai();
    let mut findings = Findings::default();
    for layer in report.rules_and_ai_layers() {
        for section in layer.document.sections() {
            let of_rules = rules.named(section.name()).filter(|object| {
                &*object.id == section.name() && object.read_in.contains(layer.id)
            });
            let of_ai =
                ai.readers(section.name()).filter(|&handle| ai.head(handle).is_read_in(layer.id));
            let readers: SmallVec<[_; 2]> = of_rules
                .map(|object| Reader::Rules(object.kind))
                .chain(of_ai.map(|handle| Reader::Ai(handle.kind)))
                .collect();
            let is_house = layer.id.is_map() && readers.contains(&Reader::Rules(Kind::Country));
            let is_for_others = |key: &str| {
                key == BASE_SECTION
                    || key.starts_with('$')
                    || is_house && (HOUSE_KEYS.contains(&key) || key.parse::<u32>().is_ok())
            };
            for entry in section.entries().filter(|entry| {
                !readers.is_empty() && !readers.iter().any(|reader| reader.reads(entry.key))
            }) {
                if !is_for_others(entry.key)
                    && !report.is_key_explained(section.name(), entry.key.trim())
                {
                    check_unread_key(report, &mut findings, layer, section, entry, &readers);
                }
            }
        }
    }
    if let Some(first) = findings.unknown.values().map(|(_, loc)| *loc).min() {
        let mut keys: Vec<_> = findings.unknown.iter().collect();
        keys.sort_by_key(|(_, (count, _))| std::cmp::Reverse(*count));
        let names: Vec<_> = keys.iter().take(12).map(|(key, _)| value::cut(key, 40)).collect();
        let more = if keys.len() > names.len() { " and more" } else { "" };
        report.at(
            &UNKNOWN_KEYS,
            first,
            format!(
                "OpenTS does not know {}, which it skips: {}{more}.",
                plural(keys.len(), "key"),
                names.join(", ")
            ),
        );
    }
}

fn check_unread_key<'a>(
    report: &mut Report<'_>,
    findings: &mut Findings<'a>,
    layer: &Layer,
    section: Section<'_>,
    entry: Entry<'a>,
    readers: &[Reader],
) {
    let engine = report.analysis.engine();
    let (loc, key) = (layer.loc(entry.line), entry.key);
    let with_slots = readers.iter().find_map(|reader| {
        if let Reader::Ai(kind) = reader { (kind.has_slots()).then_some(kind) } else { None }
    });
    if let Some(kind) = with_slots.filter(|_| key.parse::<i64>().is_ok()) {
        report.at(
            &UNREAD_SLOT,
            loc,
            format!(
                "A {kind} has only the keys 0 to {}, so the game skips {key}.",
                engine.slot_count(*kind) - 1
            ),
        );
        return;
    }
    let guess = |reader: &Reader| {
        *findings.guesses.entry((*reader, key)).or_insert_with(|| reader.likely_meant(key))
    };
    let meant = readers.iter().find_map(guess);
    let written = meant.and_then(|meant| section.value(meant));
    match meant.filter(|meant| written.is_none() || meant.eq_ignore_ascii_case(key)) {
        Some(meant) => {
            let (check, cause) = if meant.eq_ignore_ascii_case(key) {
                (&KEY_CASE, "Keys are case-sensitive")
            } else {
                (&KEY_TYPO, "This looks like a typo")
            };
            let repair = report
                .own_line(loc)
                .filter(|_| written.is_none())
                .map(|line| Repair::RenameKey(layer.id, line, meant.into()));
            let problem = report.at(
                check,
                loc,
                format!("{cause}: the game reads {meant}, so it skips {key}={}.", entry.value),
            );
            problem
                .caused_by(key)
                .lower(Severity::Hint, written == Some(entry.value))
                .fix(format!("Write {meant}"), repair);
            report.explain_key(section.name(), meant);
        }
        None if engine.has_key_named(key) && matches!(readers[0], Reader::Rules(_)) => {
            report
                .at(
                    &MISPLACED_KEY,
                    loc,
                    format!(
                        "The game does not read {key} from [{}], only from other kinds of section.",
                        section.name()
                    ),
                )
                .caused_by(key);
        }
        None => findings.unknown.entry(key).or_insert((0, loc)).0 += 1,
    }
}
