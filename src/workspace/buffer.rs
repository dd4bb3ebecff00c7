//! One file's text in memory, beside what the disk holds, and the merging of the two.

use std::sync::Arc;

use super::maps::Terrain;
use crate::edit::{Conflict, Intent, Keep, merge_lines, signed};
use crate::engine::Engine;
use crate::format::ini::{Document, is_abridged};
use crate::model::game::Layer;
use crate::sync::both;

/// How the user's decisions become a text.
enum Resolution {
    /// The edit is made to `target` again, with each conflict as decided.
    Replay { intent: Intent, target: Arc<Layer> },
    /// One of two texts is taken, which have the same keys in other words.
    Wordings { mine: Arc<Layer>, theirs: Arc<Layer> },
}

/// What a merge cannot decide by itself.
pub(super) struct Question {
    resolution: Resolution,
    conflicts: Vec<Conflict>,
}

/// A file that is open or edited. Where a text is `None`, there is no file.
pub(super) struct Buffer {
    /// What the user sees: our edits, merged with any outside change.
    pub layer: Arc<Layer>,
    /// The last text on disk that was taken in.
    pub on_disk: Option<Arc<Document>>,
    /// The text that our edits were made to. It outlives the file, which may come back.
    pub base: Arc<Document>,
    /// Our text as the user last left it. Every merge starts from here, so a half-written file
    /// leaves no trace.
    pub own: Option<Arc<Document>>,
    pub question: Option<Question>,
    /// What the disk holds, while that is too damaged to be merged with our edits.
    pub unmergeable: Option<Arc<Layer>>,
}

/// A layer's own text, if its file exists.
pub(super) fn text_of(layer: &Layer) -> Option<Arc<Document>> {
    if layer.exists { Some(layer.source.clone()) } else { None }
}

/// The layer with the result of a merge, and with the digest that this needs.
fn with_merged_text(layer: &Layer, text: Document) -> Arc<Layer> {
    Arc::new(signed(layer.with_source(Arc::new(text))))
}

fn has_same_keys(engine: &'static Engine, a: &Document, b: &Document) -> bool {
    Intent::between(engine, a, b).changes().next().is_none()
}

fn count_comments(text: &Document) -> usize {
    text.text().matches(';').count()
}

impl Buffer {
    /// A buffer without edits, for a layer as it is on disk.
    pub(super) fn new(layer: Arc<Layer>) -> Buffer {
        Buffer {
            on_disk: text_of(&layer),
            base: layer.source.clone(),
            own: text_of(&layer),
            layer,
            question: None,
            unmergeable: None,
        }
    }

    /// A map that was edited while it was closed lacks its terrain.
    pub(super) fn terrain(&self) -> Terrain {
        let lacks_terrain = self.layer.id.is_map() && is_abridged(&self.base.peek());
        if lacks_terrain { Terrain::LeftOut } else { Terrain::Kept }
    }

    /// What the disk held when it was last read.
    pub(super) fn last_seen(&self) -> Option<Arc<Document>> {
        match &self.unmergeable {
            Some(damaged) => text_of(damaged),
            None => self.on_disk.clone(),
        }
    }

    /// What the user has yet to decide.
    pub(super) fn conflicts(&self) -> &[Conflict] {
        match &self.question {
            Some(question) => &question.conflicts,
            None => &[],
        }
    }

    /// Whether there is anything to save or to decide.
    pub(super) fn is_dirty(&self) -> bool {
        text_of(&self.layer) != self.on_disk || self.question.is_some()
    }

    /// Whether the user has changed something that the disk does not have.
    fn has_edits(&self) -> bool {
        self.own_or_empty() != self.base && self.is_dirty()
    }

    fn own_or_empty(&self) -> Arc<Document> {
        self.own.clone().unwrap_or_default()
    }

    /// Takes a text of the user's, which settles whatever has been merged so far.
    pub(super) fn edit(&mut self, layer: Arc<Layer>) {
        if let Some(on_disk) = &self.on_disk {
            self.base = on_disk.clone();
        } else if !self.has_edits() {
            self.base = Arc::default();
        }
        self.own = text_of(&layer);
        self.layer = layer;
        self.question = None;
        // With its last edit undone, it has nothing left to keep from a damaged file.
        if !self.has_edits()
            && let Some(damaged) = self.unmergeable.take()
        {
            *self = Buffer::new(damaged);
        }
    }

    /// Makes an edit to a text that it was not made for. Conflicts go `at_first` one way until they
    /// are decided.
    fn replay(&mut self, intent: Intent, target: Arc<Layer>, at_first: Keep) {
        let mut conflicts = Vec::new();
        let text = intent.replay(&target.source, &mut |conflict| {
            conflicts.push(conflict);
            at_first
        });
        let is_unchanged = text == *target.source;
        self.layer = if is_unchanged { target.clone() } else { with_merged_text(&target, text) };
        self.question = if conflicts.is_empty() {
            None
        } else {
            Some(Question { resolution: Resolution::Replay { intent, target }, conflicts })
        };
    }

    /// Replays an edit as one of the user's. Its conflicts stay open.
    pub(super) fn edit_by_intent(&mut self, intent: Intent, at_first: Keep) {
        self.replay(intent, self.layer.clone(), at_first);
        let question = self.question.take();
        self.edit(self.layer.clone());
        self.question = question;
    }

    /// Takes one decision for each conflict, in their order. Where they run out, ours is kept.
    pub(super) fn decide(&mut self, decisions: &mut impl Iterator<Item = Keep>) {
        let Some(question) = self.question.take() else { return };
        let mut next_decision = || decisions.next().unwrap_or(Keep::Mine);
        let decided = match question.resolution {
            Resolution::Replay { intent, target } => {
                let text = intent.replay(&target.source, &mut |_| next_decision());
                with_merged_text(&target, text)
            }
            Resolution::Wordings { mine, theirs } => match next_decision() {
                Keep::Mine => mine,
                Keep::Theirs => theirs,
            },
        };
        self.edit(decided);
    }

    /// Takes in what the disk holds now.
    pub(super) fn reload(&mut self, fresh: Arc<Layer>) {
        if !self.has_edits() {
            *self = Buffer::new(fresh);
            return;
        }
        if fresh.source.damage().is_some() && fresh.source != self.base {
            self.unmergeable = Some(fresh);
            return;
        }
        self.unmergeable = None;
        self.on_disk = text_of(&fresh);
        if fresh.exists && fresh.source != self.base {
            self.merge_with(&fresh);
        } else {
            // The file is gone, or is again what we edited, so our text stands as it was.
            self.question = None;
            self.layer = Arc::new(fresh.with_text(self.own.clone()));
        }
    }

    /// Makes our edits again, key by key, to what another program has saved.
    fn merge_with(&mut self, fresh: &Arc<Layer>) {
        let own = self.own_or_empty();
        let our_edits = Intent::between(self.layer.engine, &self.base, &own);
        let base = self.base.clone();
        let ((), own_by_key) = both(
            || self.replay(our_edits.clone(), fresh.clone(), Keep::Mine),
            || our_edits.replay(&base, &mut |_| Keep::Mine),
        );
        if self.question.is_none() && self.own.is_some() && own_by_key != *own {
            self.keep_wording(&our_edits, &own, &own_by_key, fresh);
        }
    }

    /// A merge by key cannot carry edits that change no key, such as to comments. One by line can,
    /// or the user is asked.
    fn keep_wording(
        &mut self,
        our_edits: &Intent,
        own: &Arc<Document>,
        own_by_key: &Document,
        fresh: &Layer,
    ) {
        if let Some(by_line) = merge_lines(&self.base, own, &fresh.source)
            && has_same_keys(self.layer.engine, &self.layer.source, &by_line)
        {
            self.layer = with_merged_text(fresh, by_line);
            return;
        }
        let is_only_wording = our_edits.changes().next().is_none();
        if is_only_wording || count_comments(own) > count_comments(own_by_key) {
            self.ask_about_wording(own, fresh);
        }
    }

    /// Offers the merged keys in our words and in theirs, and shows ours meanwhile.
    fn ask_about_wording(&mut self, own: &Arc<Document>, fresh: &Layer) {
        let their_edits = Intent::between(self.layer.engine, &self.base, &fresh.source);
        let mine = with_merged_text(fresh, their_edits.replay(own, &mut |_| Keep::Mine));
        let theirs = std::mem::replace(&mut self.layer, mine.clone());
        let conflict = Conflict {
            section: "*".into(),
            what: "comments and layout".into(),
            mine: Some("as edited here".into()),
            theirs: Some("as saved by the other program".into()),
        };
        let resolution = Resolution::Wordings { mine, theirs };
        self.question = Some(Question { resolution, conflicts: vec![conflict] });
    }
}
