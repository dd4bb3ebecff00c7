//! Undo and redo. A step is replayed by its bytes where the file is as it left it, and by its intent where not.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use super::buffer::Buffer;
use super::maps::Terrain;
use super::{Error, Result, Workspace};
use crate::edit::{Change, Conflict, FileChange, Intent, Keep};
use crate::format::ini::{Document, Splice, abridge, is_abridged, splice, unabridge};
use crate::model::game::{FileId, Layer};
use crate::sync::for_each_file;

/// `None` for a file that does not exist.
fn fingerprint(layer: &Layer, text: &[u8]) -> Option<u64> {
    let mut hasher = DefaultHasher::new();
    text.hash(&mut hasher);
    layer.exists.then(|| hasher.finish())
}

pub(super) struct Patch {
    file: FileId,
    /// Whether the texts that it was made from had their terrain.
    terrain: Terrain,
    /// Before and after.
    fingerprints: [Option<u64>; 2],
    stages: Vec<Vec<Splice>>,
    intent: Intent,
}

impl Patch {
    pub fn new(before: &Layer, after: &Layer, stages: Vec<Vec<Splice>>) -> Patch {
        let is_short =
            !matches!(before.file, FileId::Layer(_)) && is_abridged(before.source.bytes());
        Patch {
            file: before.file.clone(),
            terrain: if is_short { Terrain::LeftOut } else { Terrain::Kept },
            fingerprints: [before, after].map(|layer| fingerprint(layer, layer.source.bytes())),
            stages,
            intent: Intent::between(&before.source, &after.source),
        }
    }

    fn reversed(self) -> Patch {
        let stages = self.stages.iter().rev().map(|splices| Splice::invert(splices)).collect();
        Patch {
            file: self.file,
            terrain: self.terrain,
            fingerprints: [self.fingerprints[1], self.fingerprints[0]],
            stages,
            intent: self.intent.reversed(),
        }
    }

    /// The buffer's text with the patch applied, if it is the very text that the patch was made for.
    fn spliced(&self, buffer: &Buffer) -> Option<Vec<u8>> {
        let whole = buffer.layer.source.bytes();
        let needs_abridging = self.terrain == Terrain::LeftOut && buffer.terrain() == Terrain::Kept;
        let mut bytes = if needs_abridging { abridge(whole) } else { whole.to_vec() };
        if fingerprint(&buffer.layer, &bytes) != self.fingerprints[0] {
            return None;
        }
        for splices in &self.stages {
            bytes = splice(&bytes, splices);
        }
        if needs_abridging { unabridge(&bytes, whole) } else { Some(bytes) }
    }

    /// False if the file had changed, so that the patch was merged into it.
    fn apply(&self, buffer: &mut Buffer, at_first: Keep) -> bool {
        let Some(bytes) = self.spliced(buffer) else {
            buffer.edit_by_intent(self.intent.clone(), at_first);
            return false;
        };
        let saved = buffer.on_disk.clone().filter(|saved| saved.bytes() == bytes);
        let text =
            self.fingerprints[1].map(|_| saved.unwrap_or_else(|| Arc::new(Document::parse(bytes))));
        let layer = match text {
            Some(text) if buffer.terrain() == Terrain::LeftOut => {
                buffer.layer.with_source(Arc::new(text.unindexed())).shelved()
            }
            text => buffer.layer.with_text(text),
        };
        buffer.edit(Arc::new(layer));
        true
    }
}

/// The patches that take the workspace one step away from where it is.
pub(super) struct Step {
    pub label: String,
    pub patches: Vec<Patch>,
}

impl Step {
    fn reversed(self) -> Step {
        Step { label: self.label, patches: self.patches.into_iter().map(Patch::reversed).collect() }
    }
}

#[derive(Default)]
pub(super) struct History {
    undo: Vec<Step>,
    redo: Vec<Step>,
}

impl History {
    pub fn record(&mut self, change: &Change) {
        let patch = |file: &FileChange| {
            Patch::new(&file.before.unshelved(), &file.after.unshelved(), file.stages.clone())
        };
        let patches = for_each_file(change.files.iter().collect(), patch);
        self.push(Step { label: change.label.clone(), patches });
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
            to.push(step.reversed())
        } else {
            from.push(step)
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
        }
        Ok(())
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
