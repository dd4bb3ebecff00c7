//! The one proof that every change passes.
//!
//! The mod is loaded before and after the change, in every scenario and with every file that the
//! change can reach, and the meanings are compared: values in force, and references by their
//! targets. What differs without having been asked for is mended, or else becomes a caveat.
//!
//! | Step | Files |
//! |---|---|
//! | What the change means to alter | `asked`, `fates` |
//! | How the lists move, and which files can notice | `shift`, `reach` |
//! | Loading each of those before and after | `trial` |
//! | Comparing | `types`, `values`, `objects`, `references` |
//! | Writing what has to follow | `mend`, `renumber`, `rewrite` |
//! | Telling the user | `findings`, `mended` |

mod asked;
mod fates;
mod findings;
mod link;
mod mend;
mod mended;
mod names;
mod objects;
mod positions;
mod reach;
mod references;
mod renumber;
mod rewrite;
mod sections;
mod shift;
mod spot;
mod trial;
mod types;
mod values;

use std::sync::Arc;

pub(super) use asked::{Declared, Keys};
use fates::Fates;
pub(super) use fates::{DeclaredFate, Fate};
use findings::Findings;
use mended::Mended;
use renumber::Round;
pub(super) use sections::reads_from;
use shift::Shift;
use trial::{Trial, TrialSubject};

use super::transaction::Edit;
use super::{Editor, Refusal, refuse};
use crate::model::analysis::Analysis;
use crate::model::game::{EditedLayers, Game, Layer, LayerList, LayerSet, ModIndex};
use crate::sync::{both, for_each_file};

/// A mend can call for another, but not this many times over.
const MAX_ROUNDS: usize = 12;

/// The state of the mod that a change has to agree with.
#[derive(Clone, Copy)]
pub(super) enum Baseline<'a> {
    /// The state that is being edited. Every position counts as it does there, even a new one.
    Edited,
    /// The edited state is a merge of these two. Each line means what it did to its author.
    Merged { theirs: Editor<'a>, ours: Editor<'a> },
    /// Another program changed this state. The positions that it left alone still count as here.
    Earlier(Editor<'a>),
    /// An undo or a redo changed `earlier`. That sees to the lines of `known`, for which its step
    /// was proved. Those that another program has added since still count as in `earlier`.
    Undone { earlier: Editor<'a>, known: Editor<'a> },
}

impl Baseline<'_> {
    /// Whether values may be whatever they have become, so that only references are kept.
    fn keeps_references_only(self) -> bool {
        matches!(self, Baseline::Earlier(_) | Baseline::Undone { .. })
    }
}

/// One of the states that the result is compared with.
struct OldState<'a> {
    editor: Editor<'a>,
    /// Its other files, once the change is known to reach any.
    index: Option<Arc<ModIndex>>,
}

/// What all trials of one change share.
struct Proof<'a> {
    baseline: Baseline<'a>,
    old_states: Vec<OldState<'a>>,
    editor: Editor<'a>,
    declared: Declared,
    /// The keys that the change writes.
    asked: Keys,
    /// The keys that follow those by inheritance.
    inherited: Keys,
    /// How the lists differ without a map.
    shift: Shift,
    /// The lobby's files that the change itself writes.
    edited_lobby: LayerList,
    /// Those, and the others that can notice the shift.
    reached_lobby: LayerList,
    /// The open game with the edits so far.
    after: Arc<Analysis>,
    /// The edits so far.
    edits: EditedLayers,
    /// The edits before any position was renumbered.
    written: EditedLayers,
    /// The open game with those.
    written_game: Game,
}

/// A subject with what its latest trials found. `None` is not tried since its files changed.
struct Case {
    subject: TrialSubject,
    findings: Option<Findings>,
}

impl Case {
    /// Whether a position in a layer below the map was found to depend on the map.
    fn has_global_positions(&self) -> bool {
        let mut numbers = self.findings.iter().flat_map(|found| &found.numbers);
        numbers.any(|number| !number.spot.layer.id.is_map())
    }
}

/// What the cases that have been tried found.
fn findings_of(cases: &[Case]) -> impl Iterator<Item = &Findings> {
    cases.iter().filter_map(|case| case.findings.as_ref())
}

/// The cases' maps, as they are before the change.
fn maps_of(cases: &[Case]) -> impl Iterator<Item = &Layer> {
    cases.iter().filter_map(|case| Some(&*case.subject.files.as_ref()?.map))
}

impl<'a> Edit<'a> {
    /// Writes what has to follow the edits so far, and notes what cannot.
    pub(super) fn prove(&mut self, baseline: Baseline<'a>) -> Result<(), Refusal> {
        let mut proof = Proof::new(self, baseline);
        if !baseline.keeps_references_only() {
            self.keep_reset_values(proof.old_states[0].editor.analysis, &proof.asked)?;
        }
        let mut mended = Mended::default();
        let mut cases = proof.open_cases();
        // A rename first shows in the open files, and only then says how far it reaches.
        proof.mend_structure(self, &mut cases, &mut mended)?;
        while proof.add_reached_cases(self, &mut cases)? {
            proof.mend_structure(self, &mut cases, &mut mended)?;
        }
        for round in Round::all_for(&cases) {
            if self.renumber(&cases, round, &mut mended)? {
                proof.take_edits(self, &mut cases, Texts::Renumbered);
                proof.try_all(&mut cases)?;
            }
        }
        proof.report(self, &cases, &mended)
    }
}

/// What has changed in the texts since the last trials.
#[derive(Clone, Copy, PartialEq)]
enum Texts {
    /// Anything, so that the lists may have changed.
    Restructured,
    /// Only positions, which leaves every list as it was.
    Renumbered,
}

impl<'a> Proof<'a> {
    fn new(edit: &mut Edit<'a>, baseline: Baseline<'a>) -> Proof<'a> {
        let editors = match baseline {
            Baseline::Edited => vec![edit.editor],
            Baseline::Merged { theirs, ours } => vec![theirs, ours],
            Baseline::Earlier(earlier) | Baseline::Undone { earlier, .. } => vec![earlier],
        };
        let after = edit.after();
        let declared = edit.declared.clone();
        let before = &editors[0].analysis.game;
        let asked = declared.asked_keys(before, &after.game);
        let inherited = declared.inherited_keys(before, &after.game, &asked);
        let mut edited_lobby = LayerList::default();
        for layer in after.game.slots().filter(|layer| layer.id.is_lobby()) {
            if before.slot(layer.id).is_none_or(|old| old.document != layer.document) {
                edited_lobby.insert(layer.id);
            }
        }
        Proof {
            reached_lobby: edited_lobby.clone(),
            edited_lobby,
            baseline,
            old_states: editors
                .into_iter()
                .map(|editor| OldState { editor, index: None })
                .collect(),
            editor: edit.editor,
            declared,
            asked,
            inherited,
            shift: Shift::default(),
            written_game: after.game.clone(),
            after,
            edits: EditedLayers::default(),
            written: EditedLayers::default(),
        }
    }

    /// Takes in the edits so far, and marks the cases that have to be tried again.
    fn take_edits(&mut self, edit: &mut Edit<'a>, cases: &mut [Case], texts: Texts) {
        let after = edit.after();
        let earlier_edits = std::mem::replace(&mut self.edits, edit.edited_layers());
        let earlier_game = earlier_edits.game(&self.editor.analysis.game);
        let is_global = !earlier_game.has_same_text(&after.game, LayerSet::WITHOUT_MAP);
        for case in cases.iter_mut() {
            let has_changed = match &case.subject.files {
                None => is_global,
                Some(files) => {
                    let is_same = earlier_edits.has_same_sources(&self.edits, files);
                    let reads_global = texts == Texts::Restructured || case.has_global_positions();
                    !is_same || (is_global && reads_global)
                }
            };
            if has_changed {
                case.findings = None;
            }
        }
        self.after = after;
        if texts == Texts::Restructured {
            self.written = self.edits.clone();
            self.written_game = self.after.game.clone();
            if is_global || cases[0].findings.is_none() {
                self.shift = Shift::of_whole_game(&self.trials(&cases[0].subject));
                if self.reach_lobby_files() {
                    self.shift = Shift::of_whole_game(&self.trials(&cases[0].subject));
                }
            }
        }
    }

    /// Tries the cases that have no findings, on all cores.
    fn try_all(&self, cases: &mut [Case]) -> Result<(), Refusal> {
        let task = self.editor.task;
        let untried: Vec<&mut Case> =
            cases.iter_mut().filter(|case| case.findings.is_none()).collect();
        task.expect_steps(untried.len());
        for_each_file(untried, |case| {
            if !task.is_cancelled() {
                case.findings = Some(self.try_subject(&case.subject));
                task.advance();
            }
        });
        if task.is_cancelled() {
            refuse!("The change was cancelled.");
        }
        Ok(())
    }

    fn try_subject(&self, subject: &TrialSubject) -> Findings {
        let trials = self.trials(subject);
        let shift = if subject.is_changed { Shift::of(&trials) } else { Shift::default() };
        if subject.files.is_some() {
            return self.compare(&trials, &shift);
        }
        // Without a map all is compared, which is worth a second thread.
        let (first, second) = trials.split_at(trials.len() / 2);
        let (mut findings, later) =
            both(|| self.compare(first, &shift), || self.compare(second, &shift));
        findings.extend(later);
        findings
    }

    fn compare(&self, trials: &[Trial], shift: &Shift) -> Findings {
        let mut findings = Findings::default();
        for trial in trials {
            self.compare_references(trial, shift, &mut findings);
            if !self.baseline.keeps_references_only() {
                self.compare_types(trial, shift, &mut findings);
                self.compare_ai_objects(trial, shift, &mut findings);
            }
        }
        findings
    }

    /// Makes names follow and keeps what is still needed, until no trial asks for more.
    fn mend_structure(
        &mut self,
        edit: &mut Edit<'a>,
        cases: &mut [Case],
        mended: &mut Mended,
    ) -> Result<(), Refusal> {
        for _ in 0..MAX_ROUNDS {
            self.take_edits(edit, cases, Texts::Restructured);
            self.try_all(cases)?;
            if !edit.restructure(cases, mended)? {
                return Ok(());
            }
        }
        refuse!("The lines that have to follow this change never come to rest, so it is not made.")
    }
}
