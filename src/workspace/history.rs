//! Undo and redo. A step is replayed by its bytes where the file is as it left it, and by its intent where not.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use super::buffer::Buffer;
use super::{Error, Result, Workspace};
use crate::edit::{Change, Conflict, Intent, Keep};
use crate::format::ini::{Document, Splice, splice};
use crate::model::game::{FileId, Layer};

/// `None` for a file that does not exist.
fn fingerprint(layer: &Layer) -> Option<u64> {
    let mut hasher = DefaultHasher::new();
    layer.source.bytes().hash(&mut hasher);
    layer.exists.then(|| hasher.finish())
}

pub(super) struct Patch {
    file: FileId,
    /// Before and after.
    fingerprints: [Option<u64>; 2],
    stages: Vec<Vec<Splice>>,
    intent: Intent,
}

impl Patch {
    pub fn new(before: &Layer, after: &Layer, stages: Vec<Vec<Splice>>) -> Patch {
        Patch {
            file: before.file.clone(),
            fingerprints: [before, after].map(fingerprint),
            stages,
            intent: Intent::between(&before.source, &after.source),
        }
    }

    fn reversed(self) -> Patch {
        let stages = self.stages.iter().rev().map(|splices| Splice::invert(splices)).collect();
        Patch {
            file: self.file,
            fingerprints: [self.fingerprints[1], self.fingerprints[0]],
            stages,
            intent: self.intent.reversed(),
        }
    }

    fn apply(&self, buffer: &mut Buffer, at_first: Keep) {
        if fingerprint(&buffer.layer) != self.fingerprints[0] {
            return buffer.edit_by_intent(self.intent.clone(), at_first);
        }
        let bytes = self
            .stages
            .iter()
            .fold(buffer.layer.source.bytes().to_vec(), |bytes, splices| splice(&bytes, splices));
        let saved = buffer.on_disk.clone().filter(|saved| saved.bytes() == bytes);
        let text =
            self.fingerprints[1].map(|_| saved.unwrap_or_else(|| Arc::new(Document::parse(bytes))));
        buffer.edit(Arc::new(buffer.layer.with_text(text)));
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
        let patches = change
            .files
            .iter()
            .map(|file| Patch::new(&file.before, &file.after, file.stages.clone()))
            .collect();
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
        result
    }

    pub(super) fn take_step(&mut self, step: &Step, at_first: Keep) -> Result<()> {
        if self.conflicts().next().is_some() {
            return Err(Error("Choose between the conflicting values first.".into()));
        }
        let closed: Vec<_> = step
            .patches
            .iter()
            .map(|patch| patch.file.clone())
            .filter(|file| !self.buffers.contains_key(file))
            .collect();
        let layers = self.read_all(&closed)?;
        self.buffers
            .extend(layers.into_iter().map(|layer| (layer.file.clone(), Buffer::new(layer))));
        for patch in &step.patches {
            if let Some(buffer) = self.buffers.get_mut(&patch.file) {
                patch.apply(buffer, at_first);
            }
        }
        self.refresh(None);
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
