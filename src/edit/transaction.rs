//! A change in the making: drafts of the files that it touches. Every edit ends in [`Edit::finish`].

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Change, Editor, FileChange, Outcome, Refusal, refuse};
use crate::format::ini::{DIGEST, Document, Draft, LineNumber, Splice, splice};
use crate::model::ai::AiKind;
use crate::model::analysis::{AiName, Analysis, Target};
use crate::model::game::{
    BASE_SECTION, Base, FileId, Game, Layer, LayerId, LayerSet, Loc, MapFacts,
};
use crate::model::rules::Leak;

pub(super) struct Edit<'a> {
    pub editor: Editor<'a>,
    label: String,
    files: BTreeMap<FileId, FileChange>,
    drafts: BTreeMap<FileId, Draft>,
    /// Values in which fields have been replaced since the drafts were last settled.
    rewritten: FxHashMap<(FileId, LineNumber), String>,
    next_keys: FxHashMap<(FileId, String), u64>,
    latest: Option<Arc<Analysis>>,
    /// Objects whose references now mean another ID.
    pub successors: Vec<(AiName, Arc<str>)>,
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
        let (files, drafts, rewritten, next_keys, successors, notes, caveats) = Default::default();
        Edit {
            editor,
            label,
            files,
            drafts,
            rewritten,
            next_keys,
            latest: None,
            successors,
            notes,
            caveats,
            select: None,
        }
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
        self.files.get(&layer.file).map_or(layer, |file| &file.after).clone()
    }

    pub fn draft(&mut self, layer: &Arc<Layer>) -> &mut Draft {
        let unchanged =
            || FileChange { before: layer.clone(), after: layer.clone(), stages: Vec::new() };
        let file = self.files.entry(layer.file.clone()).or_insert_with(unchanged);
        self.drafts
            .entry(layer.file.clone())
            .or_insert_with(|| Draft::new(file.after.source.clone()))
    }

    pub fn replace_text(&mut self, layer: &Arc<Layer>, bytes: Vec<u8>) {
        self.draft(layer);
        self.settle();
        if let Some(file) = self.files.get_mut(&layer.file) {
            file.stages.push(vec![Splice::between(file.after.source.bytes(), &bytes)]);
            file.after = Arc::new(file.after.with_source(Arc::new(Document::parse(bytes))));
        }
    }

    /// Makes a key count for nothing in a layer. One that may be inherited is overridden with an empty value.
    pub fn erase(&mut self, layer: &Arc<Layer>, section: &str, key: &str) {
        let in_base = |base: &Base| base.document.get(section, key).is_some();
        let base_section =
            layer.document.value(section, BASE_SECTION).filter(|_| layer.is_assembled());
        match layer.bases().iter().any(in_base)
            || base_section.is_some_and(|base| layer.document.get(base, key).is_some())
        {
            true => self.draft(layer).set(section, key, ""),
            false => self.draft(layer).remove(section, key),
        }
    }

    /// A registry key that the whole layer does not use.
    pub fn free_key(&mut self, layer: &Arc<Layer>, registry: &str) -> String {
        let document = self.current(layer).document.clone();
        let next = self
            .next_keys
            .entry((layer.file.clone(), registry.into()))
            .or_insert_with(|| next_key(&document, registry));
        *next += 1;
        (*next - 1).to_string()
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
        for (id, draft) in std::mem::take(&mut self.drafts) {
            let splices = draft.splices();
            if let Some(file) = self.files.get_mut(&id).filter(|_| !splices.is_empty()) {
                let source = Document::parse(splice(draft.document().bytes(), &splices));
                file.after = Arc::new(file.after.with_source(Arc::new(source)));
                file.stages.push(splices);
            }
        }
    }

    /// `game` with the edits so far.
    pub fn revised(&mut self, game: &Game) -> Game {
        self.settle();
        game.slots().map(|layer| self.current(layer)).fold(game.clone(), Game::with)
    }

    pub fn after(&mut self) -> Arc<Analysis> {
        let game = self.revised(&self.before().game);
        let next = self
            .latest
            .as_deref()
            .unwrap_or(self.editor.analysis)
            .next(game, self.before().scenario);
        self.latest.insert(Arc::new(next)).clone()
    }

    pub fn changed_layers(&self) -> LayerSet {
        self.files
            .values()
            .filter(|file| !file.stages.is_empty() && self.before().game.is_open(&file.after))
            .map(|file| file.after.id)
            .collect()
    }

    /// The game with each other map that `is_wanted`. A map that cannot be read becomes a caveat.
    pub fn other_maps(&mut self, is_wanted: impl Fn(&MapFacts) -> bool) -> Vec<Analysis> {
        let (before, maps) = (self.before(), self.editor.maps);
        let is_open = |facts: &MapFacts| before.game.is_open_map(&facts.path);
        let mut games = Vec::new();
        for listed in maps.list() {
            match listed.and_then(|facts| {
                (is_wanted(&facts) && !is_open(&facts)).then(|| maps.load(&facts.path)).transpose()
            }) {
                Ok(map) => games.extend(map.map(|map| {
                    before.next(before.game.clone().with_map(Some(&map)), before.scenario)
                })),
                Err(error) => {
                    self.caveats.push(format!("{error} Its references cannot follow this change."))
                }
            }
        }
        games
    }

    pub fn successor(&self, kind: AiKind, id: &Arc<str>) -> Arc<str> {
        let found = self
            .successors
            .iter()
            .find(|(old, _)| old.kind == kind && old.id.eq_ignore_ascii_case(id));
        found.map_or(id, |(_, new)| new).clone()
    }

    pub fn finish(mut self) -> Outcome {
        self.settle();
        if let Some(notice) = self.files.values().find_map(|file| file.before.encoding_notice()) {
            refuse!("{notice} Repair that first.");
        }
        self.keep_positions()?;
        self.settle();
        if self.files.contains_key(&FileId::Layer(LayerId::Language)) {
            let layer = self.layer(LayerId::Language)?;
            sign(&layer, self.draft(&layer));
        }
        self.finish_as_written()
    }

    pub fn finish_as_written(mut self) -> Outcome {
        let (before, after) = (self.before(), self.after());
        let can_leak = self.changed_layers() & LayerSet::RULES != LayerSet::default();
        let is_new = |leak: &&Leak| {
            !leak.is_harmless
                && before.leaks().of(&leak.section, &leak.key).all(|old| old.is_harmless)
        };
        let new_leaks = if can_leak {
            after.leaks().all.iter().filter(is_new).cloned().collect()
        } else {
            Vec::new()
        };
        let mut files: Vec<_> = self
            .files
            .into_values()
            .filter(|file| file.before.source != file.after.source)
            .collect();
        for locked in files.extract_if(.., |file| file.before.is_read_only) {
            let message = format!(
                "The map {} is in an archive or in the base game, which are never written.",
                locked.before.path.display()
            );
            if before.game.slots().any(|open| open.file == locked.before.file) {
                refuse!(
                    "{message} Copy it into the mod, or open an archived one by its file name."
                );
            }
            self.caveats.push(format!("{message} Its references cannot follow this change."));
        }
        let reaches_other_maps =
            files.iter().any(|file| before.game.slots().all(|open| open.file != file.after.file));
        for messages in [&mut self.notes, &mut self.caveats] {
            let mut seen = FxHashSet::default();
            messages.retain(|message| seen.insert(message.clone()));
        }
        let Edit { label, notes, caveats, select, .. } = self;
        Ok(Change { label, files, notes, caveats, new_leaks, select, reaches_other_maps, after })
    }
}
