//! One file's text in memory, beside what the disk holds, and the merging of the two.

use std::sync::Arc;

use crate::edit::{Conflict, Intent, Keep, signed};
use crate::game::Layer;
use crate::ini::Document;

/// A replay that ran into conflicts. It is made again once they are decided.
pub(super) struct Question {
    intent: Intent,
    target: Arc<Layer>,
    pub conflicts: Vec<Conflict>,
}

pub(super) struct Buffer {
    pub layer: Arc<Layer>,
    pub on_disk: Option<Arc<Document>>,
    /// The text that our edits were made to. It outlives the file, which may come back.
    pub base: Arc<Document>,
    /// Our text as the user last left it. Every merge starts from here, so a half-written file leaves no trace.
    pub own: Option<Arc<Document>>,
    pub question: Option<Question>,
}

pub(super) fn text_of(layer: &Layer) -> Option<Arc<Document>> {
    layer.exists.then(|| layer.source.clone())
}

impl Buffer {
    pub fn new(layer: Arc<Layer>) -> Buffer {
        Buffer { on_disk: text_of(&layer), base: layer.source.clone(), own: text_of(&layer), layer, question: None }
    }

    pub fn is_dirty(&self) -> bool {
        text_of(&self.layer) != self.on_disk || self.question.is_some()
    }

    fn has_edits(&self) -> bool {
        self.own.as_deref().map_or(&[][..], Document::bytes) != self.base.bytes() && self.is_dirty()
    }

    pub fn edit(&mut self, layer: Arc<Layer>) {
        self.base =
            self.on_disk.clone().unwrap_or_else(|| if self.has_edits() { self.base.clone() } else { Arc::default() });
        (self.own, self.layer, self.question) = (text_of(&layer), layer, None);
    }

    /// Makes an edit to a text that it was not made for. Conflicts go `at_first` one way until they are decided.
    fn replay(&mut self, intent: Intent, target: Arc<Layer>, at_first: Keep) {
        let mut conflicts = Vec::new();
        let text = intent.replay(&target.source, &mut |conflict| {
            conflicts.push(conflict);
            at_first
        });
        self.layer =
            if text == *target.source { target.clone() } else { Arc::new(signed(target.with_source(Arc::new(text)))) };
        self.question = (!conflicts.is_empty()).then_some(Question { intent, target, conflicts });
    }

    /// As an edit of the user's.
    pub fn edit_by_intent(&mut self, intent: Intent, at_first: Keep) {
        self.replay(intent, self.layer.clone(), at_first);
        let question = self.question.take();
        self.edit(self.layer.clone());
        self.question = question;
    }

    /// One decision for each conflict, in their order.
    pub fn decide(&mut self, decisions: &mut impl Iterator<Item = Keep>) {
        if let Some(Question { intent, target, .. }) = self.question.take() {
            let text = intent.replay(&target.source, &mut |_| decisions.next().unwrap_or(Keep::Mine));
            self.edit(Arc::new(signed(target.with_source(Arc::new(text)))));
        }
    }

    /// Takes in what the disk holds now.
    pub fn reload(&mut self, fresh: Arc<Layer>) {
        if !self.has_edits() {
            return *self = Buffer::new(fresh);
        }
        self.on_disk = text_of(&fresh);
        if fresh.exists && fresh.source != self.base {
            return self.replay(
                Intent::between(&self.base, self.own.as_deref().unwrap_or(&Document::default())),
                fresh,
                Keep::Mine,
            );
        }
        self.question = None;
        self.layer = Arc::new(fresh.with_text(self.own.clone()));
    }
}
