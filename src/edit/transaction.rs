//! A change in the making: drafts of the files that it touches.

use super::definition::ListedIds;
use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::proof::{Declared, DeclaredFate, Fate};
use super::{Editor, FileChange, Refusal, refuse};
use crate::engine::AiKind;
use crate::format::ini::{Document, Draft, LineNumber, Splice, splice};
use crate::model::analysis::{Analysis, ObjectName, Target};
use crate::model::game::{
    BASE_SECTION, EditedLayers, FileId, FileRole, Game, IndexVersion, Layer, LayerId, LayerList,
    LayerSet, Loc, ModIndex,
};
use crate::sync::for_each_file;

/// A change in the making, which ends in [`Edit::finish`].
///
/// Lines are written into drafts. *Settling* turns the drafts into new texts, which costs a parse
/// and whatever is loaded from them, so an edit writes all that it can before it looks again.
pub(super) struct Edit<'a> {
    pub editor: Editor<'a>,
    pub label: String,
    pub files: BTreeMap<FileId, FileChange>,
    drafts: BTreeMap<FileId, Draft>,
    /// Values in which fields have been replaced since the drafts were last settled.
    rewritten: FxHashMap<(FileId, LineNumber), String>,
    /// The next key to try, for each file and registry.
    next_keys: FxHashMap<(FileId, String), u64>,
    /// For each file and kind, the section that new ones follow.
    pub neighbours: FxHashMap<(FileId, AiKind), String>,
    /// For each file and kind that has gained an object.
    pub listed: FxHashMap<(FileId, AiKind), ListedIds>,
    /// The files as of the last time that the drafts were settled.
    pub edited: EditedLayers,
    /// The last analysis of the edited game, from which the next takes what still holds.
    latest: Option<Arc<Analysis>>,
    is_latest_current: bool,
    /// The version of the index, once something has depended on it.
    pub index_version: Option<IndexVersion>,
    /// The sections that have been given their companions.
    pub accompanied: FxHashSet<(LayerId, String)>,
    pub declared: Declared,
    /// These three are for the [`super::Change`].
    pub notes: Vec<String>,
    pub caveats: Vec<String>,
    pub select: Option<Target>,
}

/// The first registry key above all that a document uses.
pub(super) fn next_key(document: &Document, registry: &str) -> u64 {
    let mut key = 0;
    if let Some(section) = document.written_section(registry) {
        for entry in section.written_entries() {
            if let Ok(number) = entry.key.parse::<u32>() {
                key = key.max(u64::from(number) + 1);
            }
        }
    }
    while document.get(registry, &key.to_string()).is_some() {
        key += 1;
    }
    key
}

/// `line` with its n-th field replaced. As for the engine, empty fields do not count.
pub(super) fn with_field(line: &str, field: usize, text: &str) -> String {
    let mut fields: Vec<_> = line.split(',').collect();
    if let Some(old) = fields.iter_mut().filter(|old| !old.is_empty()).nth(field) {
        *old = text;
    }
    fields.join(",")
}

impl<'a> Edit<'a> {
    pub(super) fn new(editor: Editor<'a>, label: String) -> Self {
        Edit {
            editor,
            label,
            files: BTreeMap::new(),
            drafts: BTreeMap::new(),
            rewritten: FxHashMap::default(),
            next_keys: FxHashMap::default(),
            neighbours: FxHashMap::default(),
            listed: FxHashMap::default(),
            edited: EditedLayers::default(),
            latest: None,
            is_latest_current: false,
            index_version: None,
            accompanied: FxHashSet::default(),
            declared: Declared::default(),
            notes: Vec::new(),
            caveats: Vec::new(),
            select: None,
        }
    }

    /// Says what becomes of an object. The proof makes every reference to it follow.
    pub(super) fn declare(&mut self, object: ObjectName, fate: Fate) {
        let home = self.before().home_map(&object);
        Arc::make_mut(&mut self.declared.fates).add(DeclaredFate { object, fate, home });
    }

    /// The mod's other files. The change then holds only while they stay as they are.
    pub(super) fn index(&mut self) -> Arc<ModIndex> {
        let index = self.editor.index();
        self.index_version = Some(index.version);
        index
    }

    /// The open game without any of the edits.
    pub(super) fn before(&self) -> &'a Analysis {
        self.editor.analysis
    }

    /// A layer as of the last time that the drafts were settled.
    pub(super) fn layer(&self, id: LayerId) -> Result<Arc<Layer>, Refusal> {
        let Some(layer) = self.before().game.slot(id) else { refuse!("No map is open.") };
        Ok(self.current(layer))
    }

    fn current(&self, layer: &Arc<Layer>) -> Arc<Layer> {
        self.edited.layer(layer)
    }

    /// What lines are written into.
    pub(super) fn draft(&mut self, layer: &Arc<Layer>) -> &mut Draft {
        let unchanged = || FileChange {
            before: layer.clone(),
            after: layer.clone(),
            stages: Vec::new(),
            reasons: Vec::new(),
        };
        let file = self.files.entry(layer.file.clone()).or_insert_with(unchanged);
        let code_page = self.editor.analysis.game.code_page;
        self.drafts.entry(layer.file.clone()).or_insert_with(|| {
            Draft::new(file.after.unshelved().source.clone()).with_code_page(code_page)
        })
    }

    /// Says why a file changes that the user did not name.
    pub(super) fn explain(&mut self, file: &FileId, reason: String) {
        if let Some(change) = self.files.get_mut(file)
            && !change.reasons.contains(&reason)
        {
            change.reasons.push(reason);
        }
    }

    /// Gives a file a whole new text, which the proof will not touch.
    pub(super) fn replace_text(&mut self, layer: &Arc<Layer>, bytes: Vec<u8>) {
        self.draft(layer);
        self.settle();
        if let Some(file) = self.files.get_mut(&layer.file) {
            file.stages.push(vec![Splice::between(file.after.source.bytes(), &bytes)]);
            file.after = Arc::new(file.after.with_source(Arc::new(Document::parse(bytes))));
            self.edited.insert(file.after.clone());
            self.is_latest_current = false;
        }
        self.declared.replaced_layers.insert(layer.id);
    }

    /// Makes a key count for nothing in a layer. An inherited one is overridden by an empty value.
    pub(super) fn erase(&mut self, layer: &Arc<Layer>, section: &str, key: &str) {
        let document = &layer.document;
        let is_in_base_file =
            layer.bases().iter().any(|base| base.document.get(section, key).is_some());
        let is_in_base_section = layer.is_assembled()
            && document
                .value(section, BASE_SECTION)
                .is_some_and(|base| document.get(base, key).is_some());
        if is_in_base_file || is_in_base_section {
            self.draft(layer).set(section, key, "");
        } else {
            self.draft(layer).remove(section, key);
        }
    }

    /// The texts that the client lays over a map: maps based on it, and the lobby's files.
    fn overlays(&mut self, layer: &Layer) -> Vec<Arc<Document>> {
        let mut overlays = Vec::new();
        if layer.id != LayerId::Map {
            return overlays;
        }
        let lobby = self.before().game.layers(LayerSet::LOBBY);
        overlays.extend(lobby.map(|file| file.document.clone()));
        for file in self.index().files() {
            let is_derived = file.files.map.bases().iter().any(|base| base.path == layer.path);
            if is_derived || file.role == FileRole::LobbyFile {
                overlays.push(file.files.map.unshelved().source.clone());
            }
        }
        overlays
    }

    /// A registry key that the whole layer does not use, nor any file that is laid over it as text.
    pub(super) fn free_key(&mut self, layer: &Arc<Layer>, registry: &str) -> String {
        let overlays = self.overlays(layer);
        let document = self.current(layer).unshelved().document.clone();
        let next = self
            .next_keys
            .entry((layer.file.clone(), registry.into()))
            .or_insert_with(|| next_key(&document, registry));
        loop {
            let key = next.to_string();
            *next += 1;
            if overlays.iter().all(|overlay| overlay.get(registry, &key).is_none()) {
                return key;
            }
        }
    }

    /// Lists an ID last in a registry.
    pub(super) fn register(&mut self, layer: &Arc<Layer>, registry: &str, id: &str) {
        // Any number could displace a line of some map or other option, which the ID cannot.
        let is_own_key =
            layer.id.is_lobby() && self.current(layer).document.get(registry, id).is_none();
        let key = if is_own_key { id.into() } else { self.free_key(layer, registry) };
        self.draft(layer).set(registry, &key, id);
    }

    /// Replaces a line's value, or one field of it.
    pub(super) fn rewrite(&mut self, game: &Game, loc: Loc, field: Option<usize>, text: &str) {
        let (Some(layer), Some((section, entry))) = (game.layer(loc.layer), game.line(loc)) else {
            return;
        };
        let value = self
            .rewritten
            .entry((layer.file.clone(), loc.line))
            .or_insert_with(|| entry.value.into());
        *value = match field {
            Some(field) => with_field(value, field, text),
            None => text.into(),
        };
        let value = value.clone();
        self.draft(layer).set(section, entry.key, &value);
    }

    /// Turns all drafts into their new texts.
    pub(super) fn settle(&mut self) {
        self.rewritten.clear();
        self.settle_files(|_| true);
    }

    /// Turns some files' drafts into their new texts. Line numbers in the old ones lose their meaning.
    pub(super) fn settle_files(&mut self, is_wanted: impl Fn(&FileId) -> bool) {
        let mut work = Vec::new();
        for (id, draft) in self.drafts.extract_if(.., |id, _| is_wanted(id)) {
            if let Some(file) = self.files.remove(&id) {
                work.push((file, draft));
            }
        }
        let game = &self.editor.analysis.game;
        let apply = |(mut file, draft): (FileChange, Draft)| {
            let splices = draft.splices();
            let has_changed = !splices.is_empty();
            if has_changed {
                let source = Document::parse(splice(draft.document().bytes(), &splices));
                let after = file.after.with_source(Arc::new(source));
                file.after = Arc::new(if game.is_open(&after) { after } else { after.shelved() });
                file.stages.push(splices);
            }
            (file, has_changed)
        };
        for (file, has_changed) in for_each_file(work, apply) {
            if has_changed {
                self.edited.insert(file.after.clone());
                self.is_latest_current = false;
            }
            self.files.insert(file.after.file.clone(), file);
        }
    }

    /// The edits so far.
    pub(super) fn edited_layers(&mut self) -> EditedLayers {
        self.settle();
        self.edited.clone()
    }

    /// The open game with the edits so far.
    pub(super) fn after(&mut self) -> Arc<Analysis> {
        self.settle();
        if self.is_latest_current
            && let Some(latest) = &self.latest
        {
            return latest.clone();
        }
        let game = self.edited.game(&self.before().game);
        let known = self.latest.as_deref().unwrap_or(self.editor.analysis);
        let next = Arc::new(known.next(game, self.before().scenario));
        self.is_latest_current = true;
        self.latest.insert(next).clone()
    }

    /// As of the last time that the drafts were settled.
    pub(super) fn changed_files(&self) -> impl Iterator<Item = &Arc<Layer>> {
        self.files.values().filter(|file| !file.stages.is_empty()).map(|file| &file.after)
    }

    /// The changed files that are layers of the open game.
    pub(super) fn changed_layers(&self) -> LayerList {
        let open = self.changed_files().filter(|layer| self.before().game.is_open(layer));
        open.map(|layer| layer.id).collect()
    }
}
