//! Undo and redo. A step is replayed by its bytes where the file is as it left it, and by its intent where not.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use super::buffer::{Buffer, text_of};
use super::maps::Terrain;
use super::{Error, Result, Snapshot, Workspace};
use crate::edit::{Change, Conflict, FileChange, Intent, Keep};
use crate::format::ini::{Document, Splice, abridge, is_abridged, splice, unabridge};
use crate::model::game::{FileId, Layer};
use crate::sync::for_each_file;

/// `None` for a file that does not exist.
fn fingerprint(layer: &Layer) -> Option<u64> {
    let mut hasher = DefaultHasher::new();
    layer.source.peek().hash(&mut hasher);
    layer.exists.then(|| hasher.finish())
}

/// In each pair, the text before comes first.
enum Difference {
    /// For the open files, which are large and are edited often.
    Splices { fingerprints: [Option<u64>; 2], stages: Vec<Vec<Splice>>, intent: Intent },
    /// For closed maps, whose compressed texts the buffers and the index hold anyway.
    Texts([Option<Arc<Document>>; 2]),
}

pub(super) struct Patch {
    file: FileId,
    /// Whether the texts that it was made from had their terrain.
    terrain: Terrain,
    difference: Difference,
}

impl Patch {
    fn of_change(FileChange { before, after, stages, .. }: &FileChange) -> Patch {
        let texts = [text_of(before), text_of(after)];
        let whole = Patch::of_texts(before.file.clone(), texts);
        if whole.terrain == Terrain::LeftOut || before.is_shelved() {
            return whole;
        }
        let difference = Difference::Splices {
            fingerprints: [fingerprint(before), fingerprint(after)],
            stages: stages.clone(),
            intent: Intent::between(&before.source, &after.source),
        };
        Patch { difference, ..whole }
    }

    pub fn of_texts(file: FileId, texts: [Option<Arc<Document>>; 2]) -> Patch {
        let is_short = !matches!(file, FileId::Layer(_))
            && texts[0].as_ref().is_some_and(|before| is_abridged(&before.peek()));
        let terrain = if is_short { Terrain::LeftOut } else { Terrain::Kept };
        Patch { file, terrain, difference: Difference::Texts(texts) }
    }

    fn reversed(self) -> Patch {
        let difference = match self.difference {
            Difference::Splices { fingerprints: [before, after], stages, intent } => {
                Difference::Splices {
                    fingerprints: [after, before],
                    stages: stages.iter().rev().map(|splices| Splice::invert(splices)).collect(),
                    intent: intent.reversed(),
                }
            }
            Difference::Texts([before, after]) => Difference::Texts([after, before]),
        };
        Patch { difference, ..self }
    }

    fn intent(&self) -> Intent {
        match &self.difference {
            Difference::Splices { intent, .. } => intent.clone(),
            Difference::Texts(texts) => {
                let [before, after] = texts.each_ref().map(|text| {
                    Document::parse(text.as_deref().map(Document::peek).unwrap_or_default())
                });
                Intent::between(&before, &after)
            }
        }
    }

    /// The buffer's layer with the patch applied, if it has the very text that the patch was made for.
    fn applied_exactly(&self, buffer: &Buffer) -> Option<Layer> {
        let layer = &buffer.layer;
        let bytes = match &self.difference {
            Difference::Splices { fingerprints: [before, after], stages, .. } => {
                if fingerprint(layer) != *before {
                    return None;
                }
                let start = layer.source.peek().into_owned();
                after.map(|_| stages.iter().fold(start, |bytes, splices| splice(&bytes, splices)))
            }
            Difference::Texts([Some(before), Some(after)])
                if self.terrain == Terrain::LeftOut && buffer.terrain() == Terrain::Kept =>
            {
                let whole = layer.source.peek();
                if abridge(&whole) != *before.peek() {
                    return None;
                }
                Some(unabridge(&after.peek(), &whole)?)
            }
            Difference::Texts([before, after]) => {
                if text_of(layer) != *before {
                    return None;
                }
                after.as_ref().map(|after| after.peek().into_owned())
            }
        };
        let Some(bytes) = bytes else { return Some(layer.with_text(None)) };
        if buffer.terrain() == Terrain::LeftOut {
            return Some(layer.with_source(Arc::new(Document::parse(bytes))).shelved());
        }
        let saved = buffer.on_disk.clone().filter(|saved| *saved.peek() == bytes);
        Some(layer.with_source(saved.unwrap_or_else(|| Arc::new(Document::parse(bytes)))))
    }

    /// False if the file had changed, so that the patch was merged into it.
    fn apply(&self, buffer: &mut Buffer, at_first: Keep) -> bool {
        let Some(layer) = self.applied_exactly(buffer) else {
            buffer.edit_by_intent(self.intent(), at_first);
            return false;
        };
        buffer.edit(Arc::new(layer));
        true
    }
}

/// The patches that take the workspace one step away from where it is.
pub(super) struct Step {
    pub label: String,
    pub patches: Vec<Patch>,
    /// Whether another program has changed the mod since the step was proved.
    is_outdated: bool,
}

impl Step {
    pub fn new(label: String, patches: Vec<Patch>) -> Step {
        Step { label, patches, is_outdated: false }
    }

    fn reversed(self) -> Step {
        Step { patches: self.patches.into_iter().map(Patch::reversed).collect(), ..self }
    }
}

#[derive(Default)]
pub(super) struct History {
    undo: Vec<Step>,
    redo: Vec<Step>,
    /// The mod before the first outside change that outdated a step.
    before_outside_changes: Option<Snapshot>,
}

impl History {
    pub fn has_current_steps(&self) -> bool {
        self.undo.iter().chain(&self.redo).any(|step| !step.is_outdated)
    }

    pub fn note_outside_change(&mut self, before: &Snapshot) {
        for step in self.undo.iter_mut().chain(&mut self.redo) {
            step.is_outdated = true;
            self.before_outside_changes.get_or_insert_with(|| before.clone());
        }
    }

    pub fn record(&mut self, change: &Change) {
        let patches = for_each_file(change.files.iter().collect(), Patch::of_change);
        self.push(Step::new(change.label.clone(), patches));
    }

    pub fn push(&mut self, made: Step) {
        if !made.patches.is_empty() {
            self.undo.push(made.reversed());
            self.redo.clear();
        }
    }
}

impl Workspace {
    pub fn undo_label(&self) -> Option<&str> {
        self.history.undo.last().map(|step| step.label.as_str())
    }

    pub fn redo_label(&self) -> Option<&str> {
        self.history.redo.last().map(|step| step.label.as_str())
    }

    pub fn undo(&mut self) -> Result<()> {
        self.travel(|history| (&mut history.undo, &mut history.redo))
    }

    pub fn redo(&mut self) -> Result<()> {
        self.travel(|history| (&mut history.redo, &mut history.undo))
    }

    /// An outside change is never reverted unasked, so conflicts go its way at first.
    fn travel(
        &mut self,
        stacks: fn(&mut History) -> (&mut Vec<Step>, &mut Vec<Step>),
    ) -> Result<()> {
        let Some(step) = stacks(&mut self.history).0.pop() else { return Ok(()) };
        let result = self.take_step(&step, Keep::Theirs);
        let (from, to) = stacks(&mut self.history);
        if result.is_ok() {
            to.push(step.reversed());
        } else {
            from.push(step);
        }
        result.and_then(|()| self.follow_merge())
    }

    pub(super) fn take_step(&mut self, step: &Step, at_first: Keep) -> Result<()> {
        if self.conflicts().next().is_some() {
            return Err(Error("Choose between the conflicting values first.".into()));
        }
        for patch in &step.patches {
            if !self.buffers.contains_key(&patch.file) {
                let layer = self.read(&patch.file, patch.terrain)?;
                self.buffers.insert(patch.file.clone(), Buffer::new(layer));
            } else if patch.terrain == Terrain::Kept {
                self.restore_terrain(&patch.file)?;
            }
        }
        let before = self.snapshot();
        let patches: BTreeMap<&FileId, &Patch> =
            step.patches.iter().map(|patch| (&patch.file, patch)).collect();
        let mut work = Vec::new();
        for (file, buffer) in &mut self.buffers {
            if let Some(&patch) = patches.get(file) {
                work.push((patch, buffer));
            }
        }
        let apply = |(patch, buffer): (&Patch, &mut Buffer)| patch.apply(buffer, at_first);
        let is_exact = !for_each_file(work, apply).contains(&false);
        self.refresh(None);
        self.merge_caveats.clear();
        if !is_exact {
            self.before_merge.get_or_insert(before);
        } else if step.is_outdated {
            self.follow_outdated_step(&before);
        }
        Ok(())
    }

    /// Lines that came from outside after a step was made are not among its patches.
    fn follow_outdated_step(&mut self, earlier: &Snapshot) {
        let Some(known) = &self.history.before_outside_changes else { return };
        if earlier.analysis.game.blind_spot().is_some() || self.analysis.game.blind_spot().is_some()
        {
            return;
        }
        self.merge_caveats = match self.editor().follow_undo(earlier.editor(), known.editor()) {
            Ok(change) => match self.put_into_buffers(&change) {
                Ok(()) => change.caveats,
                Err(error) => vec![error.0],
            },
            Err(refusal) => vec![refusal.0],
        };
    }

    /// What both we and another program changed, each with its file's name. Nothing is saved until they are decided.
    pub fn conflicts(&self) -> impl Iterator<Item = (&str, &Conflict)> {
        let questions = self
            .buffers
            .values()
            .filter_map(|buffer| Some((buffer.layer.name.as_str(), buffer.question.as_ref()?)));
        questions.flat_map(|(name, question)| {
            question.conflicts.iter().map(move |conflict| (name, conflict))
        })
    }

    /// One decision for each of [`Self::conflicts`], in order.
    pub fn decide(&mut self, decisions: &[Keep]) -> Result<()> {
        let mut decisions = decisions.iter().copied();
        for buffer in self.buffers.values_mut() {
            buffer.decide(&mut decisions);
        }
        self.refresh(None);
        self.follow_merge()
    }
}
