//! One file's part in a step of undo. It is made by its bytes where the file is as the step left
//! it, and by its intent where not.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use super::buffer::{Buffer, text_of};
use super::maps::Terrain;
use crate::edit::{FileChange, Intent, Keep};
use crate::engine::Engine;
use crate::format::ini::{Document, Splice, abridge, is_abridged, splice, unabridge};
use crate::model::game::{FileId, Layer};

/// Something of a file on both sides of a patch. `None` is no file.
pub(super) struct BeforeAndAfter<T> {
    pub before: Option<T>,
    pub after: Option<T>,
}

impl<T> BeforeAndAfter<T> {
    fn reversed(self) -> Self {
        BeforeAndAfter { before: self.after, after: self.before }
    }
}

/// What a patch keeps of its edit.
enum PatchBody {
    /// For the open files, which are large and are edited often.
    Splices { hashes: BeforeAndAfter<u64>, stages: Vec<Vec<Splice>>, intent: Intent },
    /// For closed maps, whose compressed texts the buffers and the index hold anyway.
    Texts(BeforeAndAfter<Arc<Document>>),
}

/// What a patch makes of the very text that it is for.
enum Patched {
    Text(Vec<u8>),
    NoFile,
}

/// How a patch got into a buffer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Applied {
    Exactly,
    /// The file had changed, so the patch was merged into it.
    ByIntent,
}

/// An edit to one file, which can be reversed.
pub(super) struct Patch {
    pub file: FileId,
    /// Whether the texts that it was made from had their terrain.
    pub terrain: Terrain,
    body: PatchBody,
}

/// `None` for a file that does not exist.
fn text_hash(layer: &Layer) -> Option<u64> {
    if !layer.exists {
        return None;
    }
    let mut hasher = DefaultHasher::new();
    layer.source.peek().hash(&mut hasher);
    Some(hasher.finish())
}

fn terrain_of(file: &FileId, text: Option<&Document>) -> Terrain {
    let lacks_terrain = match file {
        FileId::Layer(_) => false,
        FileId::Map(_) | FileId::MapIni(_) => text.is_some_and(|text| is_abridged(&text.peek())),
    };
    if lacks_terrain { Terrain::LeftOut } else { Terrain::Kept }
}

/// A copy to look into, so that a compressed text stays compressed. No file is an empty text.
fn unpacked(text: Option<&Document>) -> Document {
    Document::parse(text.map(Document::peek).unwrap_or_default())
}

/// The patch of two abridged texts, made to a map that has been opened since.
fn patch_whole_map(layer: &Layer, before: &Document, after: &Document) -> Option<Patched> {
    let whole = layer.source.peek();
    if abridge(&whole) != *before.peek() {
        return None;
    }
    unabridge(&after.peek(), &whole).map(Patched::Text)
}

/// The buffer's layer with another text, held in the way that its present one is.
fn layer_with_bytes(buffer: &Buffer, bytes: Vec<u8>) -> Layer {
    let layer = &buffer.layer;
    if buffer.terrain() == Terrain::LeftOut {
        return layer.with_source(Arc::new(Document::parse(bytes))).shelved();
    }
    // Back at the saved text, there is no need to parse it again.
    if let Some(saved) = &buffer.on_disk
        && *saved.peek() == bytes
    {
        return layer.with_source(saved.clone());
    }
    layer.with_source(Arc::new(Document::parse(bytes)))
}

impl Patch {
    pub(super) fn of_change(change: &FileChange) -> Patch {
        let FileChange { before, after, stages, .. } = change;
        let texts = BeforeAndAfter { before: text_of(before), after: text_of(after) };
        let of_texts = Patch::of_texts(before.file.clone(), texts);
        if of_texts.terrain == Terrain::LeftOut || before.is_shelved() {
            return of_texts;
        }
        let body = PatchBody::Splices {
            hashes: BeforeAndAfter { before: text_hash(before), after: text_hash(after) },
            stages: stages.clone(),
            intent: Intent::between(before.engine, &before.source, &after.source),
        };
        Patch { body, ..of_texts }
    }

    pub(super) fn of_texts(file: FileId, texts: BeforeAndAfter<Arc<Document>>) -> Patch {
        let terrain = terrain_of(&file, texts.before.as_deref());
        Patch { file, terrain, body: PatchBody::Texts(texts) }
    }

    /// The patch that takes this one back.
    pub(super) fn reversed(self) -> Patch {
        let body = match self.body {
            PatchBody::Splices { hashes, stages, intent } => PatchBody::Splices {
                hashes: hashes.reversed(),
                stages: stages.iter().rev().map(|splices| Splice::invert(splices)).collect(),
                intent: intent.reversed(),
            },
            PatchBody::Texts(texts) => PatchBody::Texts(texts.reversed()),
        };
        Patch { body, ..self }
    }

    fn intent(&self, engine: &'static Engine) -> Intent {
        match &self.body {
            PatchBody::Splices { intent, .. } => intent.clone(),
            PatchBody::Texts(texts) => {
                let before = unpacked(texts.before.as_deref());
                let after = unpacked(texts.after.as_deref());
                Intent::between(engine, &before, &after)
            }
        }
    }

    /// `None` unless the buffer has the very text that the patch was made for.
    fn patched_exactly(&self, buffer: &Buffer) -> Option<Patched> {
        let layer = &buffer.layer;
        match &self.body {
            PatchBody::Splices { hashes, stages, .. } => {
                if text_hash(layer) != hashes.before {
                    return None;
                }
                if hashes.after.is_none() {
                    return Some(Patched::NoFile);
                }
                let mut bytes = layer.source.peek().into_owned();
                for splices in stages {
                    bytes = splice(&bytes, splices);
                }
                Some(Patched::Text(bytes))
            }
            PatchBody::Texts(texts) => {
                if let Some(before) = &texts.before
                    && let Some(after) = &texts.after
                    && self.terrain == Terrain::LeftOut
                    && buffer.terrain() == Terrain::Kept
                {
                    return patch_whole_map(layer, before, after);
                }
                if text_of(layer) != texts.before {
                    return None;
                }
                match &texts.after {
                    Some(after) => Some(Patched::Text(after.peek().into_owned())),
                    None => Some(Patched::NoFile),
                }
            }
        }
    }

    /// If it has to be merged, conflicts go `at_first` one way until they are decided.
    pub(super) fn apply(&self, buffer: &mut Buffer, at_first: Keep) -> Applied {
        let Some(patched) = self.patched_exactly(buffer) else {
            buffer.edit_by_intent(self.intent(buffer.layer.engine), at_first);
            return Applied::ByIntent;
        };
        let layer = match patched {
            Patched::Text(bytes) => layer_with_bytes(buffer, bytes),
            Patched::NoFile => buffer.layer.with_text(None),
        };
        buffer.edit(Arc::new(layer));
        Applied::Exactly
    }
}
