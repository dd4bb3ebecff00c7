//! What the trials of one subject found, and how it is told to the user.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use super::mend::Mend;
use super::mended::Mended;
use super::renumber::{Renumbering, unsuited};
use super::{Baseline, Case, Proof, findings_of, maps_of};
use crate::edit::Refusal;
use crate::edit::transaction::Edit;
use crate::format::ini::LineNumber;
use crate::model::analysis::ObjectName;
use crate::model::game::file_name;
use crate::model::wording::{plural, some_of};

/// What the trials of one subject found.
#[derive(Default)]
pub(super) struct Findings {
    pub mends: Vec<Mend>,
    /// The number that each position needs, also where that is the one it has.
    pub numbers: Vec<Renumbering>,
    pub broken: Vec<Broken>,
    pub side_effects: Vec<SideEffect>,
    /// Side effects that a modder expects.
    pub notes: Vec<String>,
    pub caveats: Vec<String>,
    /// Why the change cannot be made at all.
    pub refusals: Vec<String>,
}

impl Findings {
    /// Adds what later trials of the same subject found.
    pub(super) fn extend(&mut self, later: Findings) {
        let Findings { mends, numbers, broken, side_effects, notes, caveats, refusals } = later;
        self.mends.extend(mends);
        self.numbers.extend(numbers);
        self.broken.extend(broken);
        self.side_effects.extend(side_effects);
        self.notes.extend(notes);
        self.caveats.extend(caveats);
        self.refusals.extend(refusals);
    }
}

/// A reference that will not find what it found, and cannot be mended.
pub(super) struct Broken {
    pub path: Arc<Path>,
    pub line: LineNumber,
    pub label: String,
    pub target: ObjectName,
    /// What it finds instead.
    pub instead: Option<Arc<str>>,
}

/// A value that changes without having been asked to.
pub(super) struct SideEffect {
    pub section: String,
    pub key: String,
    pub old: String,
    pub new: String,
    /// The scenario and map in which it does.
    pub occasion: Arc<str>,
}

/// For each object and file, one sentence on its names and one on its positions.
fn broken_sentences<'a>(all: impl Iterator<Item = &'a Broken>) -> Vec<String> {
    let mut groups = BTreeMap::<_, BTreeMap<LineNumber, &str>>::new();
    for Broken { path, line, label, target, instead } in all {
        groups.entry((target, path, instead)).or_default().insert(*line, label);
    }
    let mut sentences = Vec::new();
    for ((target, path, instead), lines) in groups {
        let outcome = match instead {
            Some(other) => format!("By position, that will mean {other} instead."),
            None if lines.len() == 1 => "This link will be broken.".into(),
            None => "These links will be broken.".into(),
        };
        let places = some_of(lines.values());
        sentences.push(format!("{} uses {target} in {places}. {outcome}", file_name(path)));
    }
    sentences
}

/// One sentence for each section, in the first occasion that shows it.
fn side_effect_sentences<'a>(all: impl Iterator<Item = &'a SideEffect>) -> Vec<String> {
    let mut seen = BTreeSet::new();
    let mut sections = BTreeMap::<(&str, &str), Vec<String>>::new();
    for SideEffect { section, key, old, new, occasion } in all {
        if seen.insert((section, key, old, new)) {
            let changes = sections.entry((section, occasion)).or_default();
            changes.push(format!("{key} from {old} to {new}"));
        }
    }
    let mut sentences = Vec::new();
    for ((section, occasion), changes) in sections {
        sentences
            .push(format!("In {occasion}, this also changes [{section}] {}.", some_of(changes)));
    }
    sentences
}

impl Proof<'_> {
    /// Turns what the last trials found into a refusal, or into caveats and notes.
    pub(super) fn report(
        &self,
        edit: &mut Edit<'_>,
        cases: &[Case],
        mended: &Mended,
    ) -> Result<(), Refusal> {
        let all = || findings_of(cases);
        // A text that the user brings back, or that is there already, cannot be refused.
        let can_refuse =
            matches!(self.baseline, Baseline::Edited) && self.declared.replaced_layers.is_empty();
        for refusal in all().flat_map(|found| &found.refusals) {
            if can_refuse {
                return Err(Refusal(refusal.clone()));
            }
            edit.caveats.push(refusal.clone());
        }
        edit.caveats.extend(all().flat_map(|found| found.caveats.iter().cloned()));
        edit.caveats.extend(side_effect_sentences(all().flat_map(|found| &found.side_effects)));
        edit.caveats.extend(broken_sentences(all().flat_map(|found| &found.broken)));
        edit.caveats.extend(unsuited(all().flat_map(|found| &found.numbers)));
        edit.notes.extend(all().flat_map(|found| found.notes.iter().cloned()));
        if matches!(self.baseline, Baseline::Edited) {
            self.note_followers(edit, cases);
        }
        mended.explain(edit);
        Ok(())
    }

    fn note_followers(&self, edit: &mut Edit<'_>, cases: &[Case]) {
        let heirs: Vec<String> =
            self.inherited.sections().map(|section| format!("[{section}]")).collect();
        if !heirs.is_empty() {
            edit.notes.push(format!("By inheritance, this also changes {}.", some_of(heirs)));
        }
        let mut derived = Vec::new();
        for map in maps_of(cases) {
            if map.bases().iter().any(|base| self.edits.at(&base.path).is_some()) {
                derived.push(&map.name);
            }
        }
        if !derived.is_empty() {
            let count = plural(derived.len(), "map");
            edit.notes
                .push(format!("Through BasedOn, this reaches {count}: {}.", some_of(derived)));
        }
    }
}
