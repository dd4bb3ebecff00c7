//! One file's text in memory, beside what the disk holds, and the merging of the two.

use std::sync::Arc;

use super::maps::Terrain;
use crate::edit::{Conflict, Intent, Keep, merge_lines, signed};
use crate::format::ini::{Document, is_abridged};
use crate::model::game::Layer;

enum Answers {
    /// Made again once its conflicts are decided.
    Replay(Intent, Arc<Layer>),
    /// Two texts with the same keys: in our words, and in theirs.
    Wordings([Arc<Layer>; 2]),
}

pub(super) struct Question {
    answers: Answers,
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
    /// What the disk holds, while that is too damaged to be merged with our edits.
    pub unmergeable: Option<Arc<Layer>>,
}

pub(super) fn text_of(layer: &Layer) -> Option<Arc<Document>> {
    layer.exists.then(|| layer.source.clone())
}

impl Buffer {
    pub fn new(layer: Arc<Layer>) -> Buffer {
        Buffer {
            on_disk: text_of(&layer),
            base: layer.source.clone(),
            own: text_of(&layer),
            layer,
            question: None,
            unmergeable: None,
        }
    }

    pub fn terrain(&self) -> Terrain {
        let is_short = self.layer.id.is_map() && is_abridged(&self.base.peek());
        if is_short { Terrain::LeftOut } else { Terrain::Kept }
    }

    /// What the disk held when it was last read.
    pub fn last_seen(&self) -> Option<Arc<Document>> {
        self.unmergeable.as_deref().map_or_else(|| self.on_disk.clone(), text_of)
    }

    pub fn is_dirty(&self) -> bool {
        text_of(&self.layer) != self.on_disk || self.question.is_some()
    }

    fn has_edits(&self) -> bool {
        self.own.clone().unwrap_or_default() != self.base && self.is_dirty()
    }

    pub fn edit(&mut self, layer: Arc<Layer>) {
        self.base = self
            .on_disk
            .clone()
            .unwrap_or_else(|| if self.has_edits() { self.base.clone() } else { Arc::default() });
        self.own = text_of(&layer);
        self.layer = layer;
        self.question = None;
        if !self.has_edits()
            && let Some(damaged) = self.unmergeable.take()
        {
            *self = Buffer::new(damaged);
        }
    }

    /// Makes an edit to a text that it was not made for. Conflicts go `at_first` one way until they are decided.
    fn replay(&mut self, intent: Intent, target: Arc<Layer>, at_first: Keep) {
        let mut conflicts = Vec::new();
        let text = intent.replay(&target.source, &mut |conflict| {
            conflicts.push(conflict);
            at_first
        });
        self.layer = if text == *target.source {
            target.clone()
        } else {
            Arc::new(signed(target.with_source(Arc::new(text))))
        };
        self.question = (!conflicts.is_empty())
            .then_some(Question { answers: Answers::Replay(intent, target), conflicts });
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
        let mut next = || decisions.next().unwrap_or(Keep::Mine);
        match self.question.take().map(|question| question.answers) {
            Some(Answers::Replay(intent, target)) => {
                let text = intent.replay(&target.source, &mut |_| next());
                self.edit(Arc::new(signed(target.with_source(Arc::new(text)))));
            }
            Some(Answers::Wordings([mine, theirs])) => {
                self.edit(if next() == Keep::Mine { mine } else { theirs });
            }
            None => {}
        }
    }

    /// A merge by key cannot carry edits that change no key, such as to comments. One by line can, or the user is asked.
    fn keep_wording(&mut self, ours: &Intent, own: &Arc<Document>, fresh: &Layer) {
        let by_key = ours.replay(&self.base, &mut |_| Keep::Mine);
        if by_key == **own {
            return;
        }
        let as_layer = |text| Arc::new(signed(fresh.with_source(Arc::new(text))));
        let agrees =
            |text: &Document| Intent::between(&self.layer.source, text).changes().next().is_none();
        let comments = |text: &Document| text.text().matches(';').count();
        if let Some(text) = merge_lines(&self.base, own, &fresh.source).filter(agrees) {
            self.layer = as_layer(text);
        } else if ours.changes().next().is_none() || comments(own) > comments(&by_key) {
            let [mine, on_disk] =
                ["as edited here", "as saved by the other program"].map(|text| Some(text.into()));
            let conflict = Conflict {
                section: "*".into(),
                what: "comments and layout".into(),
                mine,
                theirs: on_disk,
            };
            let theirs = Intent::between(&self.base, &fresh.source);
            let wordings = [as_layer(theirs.replay(own, &mut |_| Keep::Mine)), self.layer.clone()];
            self.layer = wordings[0].clone();
            self.question =
                Some(Question { answers: Answers::Wordings(wordings), conflicts: vec![conflict] });
        }
    }

    /// Takes in what the disk holds now.
    pub fn reload(&mut self, fresh: Arc<Layer>) {
        if !self.has_edits() {
            return *self = Buffer::new(fresh);
        }
        self.unmergeable = None;
        if fresh.source.damage().is_some() && fresh.source != self.base {
            self.unmergeable = Some(fresh);
            return;
        }
        self.on_disk = text_of(&fresh);
        if fresh.exists && fresh.source != self.base {
            let own = self.own.clone().unwrap_or_default();
            let ours = Intent::between(&self.base, &own);
            self.replay(ours.clone(), fresh.clone(), Keep::Mine);
            if self.question.is_none() && self.own.is_some() {
                self.keep_wording(&ours, &own, &fresh);
            }
            return;
        }
        self.question = None;
        self.layer = Arc::new(fresh.with_text(self.own.clone()));
    }
}
