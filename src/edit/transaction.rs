//! A change in the making: drafts of the files that it touches. Every edit ends in [`Edit::finish`].

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::proof::{Baseline, Declared, Destiny, Fate};
use super::{Basis, Change, Editor, FileChange, Outcome, Refusal, refuse};
use crate::format::ini::{DIGEST, Document, Draft, LineNumber, Splice, splice};
use crate::model::analysis::{Analysis, ObjectName, Target};
use crate::model::game::{
    BASE_SECTION, BASED_ON, Base, EditedLayers, FileId, FileRole, Game, INI_SYSTEM, IndexVersion,
    Layer, LayerId, LayerList, LayerSet, Loc, ModIndex,
};
use crate::model::rules::Leak;
use crate::sync::for_each_file;

pub(super) struct Edit<'a> {
    pub editor: Editor<'a>,
    label: String,
    files: BTreeMap<FileId, FileChange>,
    drafts: BTreeMap<FileId, Draft>,
    /// Values in which fields have been replaced since the drafts were last settled.
    rewritten: FxHashMap<(FileId, LineNumber), String>,
    next_keys: FxHashMap<(FileId, String), u64>,
    /// The files as of the last time that the drafts were settled.
    edited: EditedLayers,
    latest: Option<Arc<Analysis>>,
    is_latest_current: bool,
    /// The version of the index, once something has depended on it.
    index_version: Option<IndexVersion>,
    /// The sections that have been given their companions.
    pub accompanied: FxHashSet<(LayerId, String)>,
    pub declared: Declared,
    pub notes: Vec<String>,
    pub caveats: Vec<String>,
    pub select: Option<Target>,
}

/// The first registry key above all that a document uses.
pub(super) fn next_key(document: &Document, registry: &str) -> u64 {
    let entries = document
        .written_section(registry)
        .into_iter()
        .flat_map(|section| section.written_entries());
    let mut key = entries
        .filter_map(|entry| entry.key.parse::<u32>().ok())
        .max()
        .map_or(0, |highest| u64::from(highest) + 1);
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

fn sign(layer: &Layer, draft: &mut Draft) {
    if layer.id == LayerId::Language
        && layer.document.has_header()
        && !layer.document.has_valid_digest()
    {
        let mut keys = layer.source.entries(DIGEST).map(|entry| entry.key);
        draft.set(DIGEST, keys.next().unwrap_or("1"), &layer.document.expected_digest());
        for key in keys {
            draft.remove(DIGEST, key);
        }
    }
}

/// The layer with a correct digest, if it is the one that the game does not start without.
pub fn signed(layer: Layer) -> Layer {
    let mut draft = Draft::new(layer.source.clone());
    sign(&layer, &mut draft);
    if draft.splices().is_empty() { layer } else { layer.with_source(Arc::new(draft.finish())) }
}

impl<'a> Edit<'a> {
    pub fn new(editor: Editor<'a>, label: String) -> Self {
        Edit {
            editor,
            label,
            files: BTreeMap::new(),
            drafts: BTreeMap::new(),
            rewritten: FxHashMap::default(),
            next_keys: FxHashMap::default(),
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
    pub fn declare(&mut self, object: ObjectName, fate: Fate) {
        let home = self.before().home_map(&object);
        Arc::make_mut(&mut self.declared.fates).add(Destiny { object, fate, home });
    }

    pub fn index(&mut self) -> Arc<ModIndex> {
        let index = self.editor.index();
        self.index_version = Some(index.version);
        index
    }

    pub fn before(&self) -> &'a Analysis {
        self.editor.analysis
    }

    /// A layer as of the last time that the drafts were settled.
    pub fn layer(&self, id: LayerId) -> Result<Arc<Layer>, Refusal> {
        let Some(layer) = self.before().game.slot(id) else { refuse!("No map is open.") };
        Ok(self.current(layer))
    }

    fn current(&self, layer: &Arc<Layer>) -> Arc<Layer> {
        self.edited.layer(layer)
    }

    pub fn draft(&mut self, layer: &Arc<Layer>) -> &mut Draft {
        let unchanged = || FileChange {
            before: layer.clone(),
            after: layer.clone(),
            stages: Vec::new(),
            reasons: Vec::new(),
        };
        let file = self.files.entry(layer.file.clone()).or_insert_with(unchanged);
        self.drafts
            .entry(layer.file.clone())
            .or_insert_with(|| Draft::new(file.after.unshelved().source.clone()))
    }

    /// Says why a file changes that the user did not name.
    pub fn explain(&mut self, file: &FileId, reason: String) {
        if let Some(change) = self.files.get_mut(file)
            && !change.reasons.contains(&reason)
        {
            change.reasons.push(reason);
        }
    }

    pub fn replace_text(&mut self, layer: &Arc<Layer>, bytes: Vec<u8>) {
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

    /// Makes a key count for nothing in a layer. One that may be inherited is overridden with an empty value.
    pub fn erase(&mut self, layer: &Arc<Layer>, section: &str, key: &str) {
        let in_base = |base: &Base| base.document.get(section, key).is_some();
        let base_section =
            layer.document.value(section, BASE_SECTION).filter(|_| layer.is_assembled());
        if layer.bases().iter().any(in_base)
            || base_section.is_some_and(|base| layer.document.get(base, key).is_some())
        {
            self.draft(layer).set(section, key, "");
        } else {
            self.draft(layer).remove(section, key);
        }
    }

    /// A registry key that the whole layer does not use, nor any file that is laid over it as text.
    pub fn free_key(&mut self, layer: &Arc<Layer>, registry: &str) -> String {
        let mut overlays = Vec::new();
        if layer.id == LayerId::Map {
            for file in self.index().files() {
                let is_derived = file.files.map.bases().iter().any(|base| base.path == layer.path);
                if is_derived || file.role == FileRole::LobbyFile {
                    overlays.push(file.files.map.unshelved().source.clone());
                }
            }
        }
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

    pub fn register(&mut self, layer: &Arc<Layer>, registry: &str, id: &str) {
        let key = self.free_key(layer, registry);
        self.draft(layer).set(registry, &key, id);
    }

    /// Replaces a line's value, or one field of it.
    pub fn rewrite(&mut self, game: &Game, loc: Loc, field: Option<usize>, text: &str) {
        let (Some(layer), Some((section, entry))) = (game.layer(loc.layer), game.line(loc)) else {
            return;
        };
        let value = self
            .rewritten
            .entry((layer.file.clone(), loc.line))
            .or_insert_with(|| entry.value.into());
        *value = field.map_or_else(|| text.into(), |field| with_field(value, field, text));
        let value = value.clone();
        self.draft(layer).set(section, entry.key, &value);
    }

    fn settle(&mut self) {
        self.rewritten.clear();
        self.settle_files(|_| true);
    }

    /// Turns some files' drafts into their new texts. What was read of the old ones no longer holds.
    pub fn settle_files(&mut self, is_wanted: impl Fn(&FileId) -> bool) {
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
    pub fn edited_layers(&mut self) -> EditedLayers {
        self.settle();
        self.edited.clone()
    }

    /// The open game with the edits so far.
    pub fn after(&mut self) -> Arc<Analysis> {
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
    pub fn changed_files(&self) -> impl Iterator<Item = &Arc<Layer>> {
        self.files.values().filter(|file| !file.stages.is_empty()).map(|file| &file.after)
    }

    /// The changed files that are layers of the open game.
    pub fn changed_layers(&self) -> LayerList {
        let open = self.changed_files().filter(|layer| self.before().game.is_open(layer));
        open.map(|layer| layer.id).collect()
    }

    /// Every edit ends here, or in one of the two functions below.
    pub fn finish(self) -> Outcome {
        if let Some(cause) = self.before().game.blind_spot() {
            return Err(Refusal::blind(&cause));
        }
        self.finish_against(Baseline::Edited)
    }

    pub fn finish_against(mut self, baseline: Baseline<'a>) -> Outcome {
        self.settle();
        self.refuse_damaged_files()?;
        self.prove(baseline)?;
        self.settle();
        self.refuse_damaged_files()?;
        self.warn_of_new_bases();
        let language = FileId::Layer(LayerId::Language);
        if self.files.contains_key(&language)
            && !self.declared.replaced_layers.contains(LayerId::Language)
        {
            let layer = self.layer(LayerId::Language)?;
            sign(&layer, self.draft(&layer));
        }
        self.into_change()
    }

    /// For whole texts that take the place of what could not be read. There is no earlier meaning
    /// to compare with, and the other files' positions were written for the text that now counts.
    pub fn finish_repair(self) -> Outcome {
        self.into_change()
    }

    fn refuse_damaged_files(&self) -> Result<(), Refusal> {
        for file in self.files.values() {
            let is_replaced = self.declared.replaced_layers.contains(file.before.id);
            if !is_replaced
                && let Some(cause) = file.before.damage().or_else(|| file.after.damage())
            {
                return Err(Refusal::blind(&cause));
            }
        }
        Ok(())
    }

    /// Another base would have to be read from disk, so the proof has not seen it.
    fn warn_of_new_bases(&mut self) {
        for FileChange { before, after, .. } in self.files.values() {
            let base = |layer: &Layer| layer.source.value(INI_SYSTEM, BASED_ON).map(String::from);
            if self.editor.analysis.game.is_open(after) && base(before) != base(after) {
                self.caveats.push(format!(
                    "{} gets another base. What that changes shows only once it is saved.",
                    after.name
                ));
            }
        }
    }

    fn new_leaks(&mut self) -> Vec<Leak> {
        let (before, after) = (self.before(), self.after());
        if !self.changed_layers().has_any_of(LayerSet::RULES) {
            return Vec::new();
        }
        let is_new = |leak: &&Leak| {
            !leak.is_harmless
                && before.leaks().of(&leak.section, &leak.key).all(|old| old.is_harmless)
        };
        after.leaks().all.iter().filter(is_new).cloned().collect()
    }

    fn into_change(mut self) -> Outcome {
        if self.editor.task.is_cancelled() {
            refuse!("The change was cancelled.");
        }
        let new_leaks = self.new_leaks();
        let (before, after) = (self.before(), self.after());
        let mut files = Vec::new();
        for mut file in self.files.into_values() {
            if file.before.source == file.after.source {
                continue;
            }
            if file.before.is_read_only {
                refuse!(
                    "The map {} is in an archive or in the base game, which are never written. Copy it into the mod, or open an archived one by its file name.",
                    file.before.path.display()
                );
            }
            let open = after.game.slot(file.after.id).filter(|open| open.file == file.after.file);
            file.after = open.cloned().unwrap_or_else(|| self.edited.rebased(&file.after));
            files.push(file);
        }
        for messages in [&mut self.notes, &mut self.caveats] {
            let mut seen = FxHashSet::default();
            messages.retain(|message| seen.insert(message.clone()));
        }
        Ok(Change {
            label: self.label,
            files,
            notes: self.notes,
            caveats: self.caveats,
            new_leaks,
            select: self.select,
            basis: Basis { game: before.game.clone(), index: self.index_version },
            after,
        })
    }
}
