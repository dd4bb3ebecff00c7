//! What can go from one AI file without the game noticing, and the order of what stays.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::defaults::FileLoads;
use super::layout::{CommentedFile, CommentedLine, CommentedSection, ParagraphWriter};
use super::{CleanedFile, Options, Tally, Unused};
use crate::edit::definition::writing_order;
use crate::engine::{AiKind, Engine, TeamGroup, TeamKey};
use crate::format::ini::{CaselessMap, DIGEST, Document, Entry, EntryState, raw_entry, value};
use crate::model::analysis::Analysis;
use crate::model::game::{BASE_SECTION, INI_SYSTEM, Layer};

/// What the sections and keys of engine extensions begin with.
const EXTENSION_MARK: char = '$';
/// The key by which an engine extension fills a section from others.
const INHERITS_KEY: &str = "$Inherits";
/// The section by which an engine extension lays other files over this one.
const INCLUDE_SECTION: &str = "$Include";

/// Cleans one global AI file. `analysis` has to be without a map.
pub(super) fn clean(
    analysis: &Analysis,
    layer: &Arc<Layer>,
    unused: &Unused,
    options: Options,
) -> CleanedFile {
    let document = if options.keep_inheritance { &layer.source } else { &layer.document };
    let mut tidier = Tidier {
        layer,
        document,
        unused,
        options,
        loads: FileLoads::of(analysis, layer.id),
        registrations: registrations(layer),
        inheriting: InheritingSections::of(layer, document, options),
        tally: Tally::default(),
        drafts: Vec::new(),
    };
    let mut file = CommentedFile::of(document);
    file.retain_sections(|section| tidier.keeps(section));
    for section in &mut file.sections {
        tidier.tidy_section(section);
    }
    file.sections.sort_by_cached_key(|section| tidier.section_rank(section.name()));

    let mut writer = ParagraphWriter::new(document.line_ending(), options.strip_comments);
    writer.write_file(&file);
    CleanedFile {
        source: layer.clone(),
        original: document.clone(),
        text: Arc::new(Document::parse(writer.bytes)),
        tally: Tally { comments: writer.stripped_comments, ..tidier.tally },
        drafts: tidier.drafts,
    }
}

/// Whether the cleaned text has all that the layer inherits through the client written out.
fn is_flattened(layer: &Layer, options: Options) -> bool {
    layer.is_assembled() && !options.keep_inheritance
}

/// Where one registry first lists a section.
struct Registration {
    kind: AiKind,
    position: usize,
}

/// The sections that a layer lists, in any letter case. Several registries may list the same one.
fn registrations(layer: &Layer) -> CaselessMap<Vec<Registration>> {
    let engine = layer.engine;
    let mut all = CaselessMap::<Vec<Registration>>::default();
    for kind in AiKind::with_sections() {
        for (position, entry) in layer.document.entries(kind.registry()).enumerate() {
            let id = value::cut(engine.listed_id(kind, entry.value), engine.limits.id_length);
            let of_id = all.get_or_insert(id, Vec::new());
            if of_id.iter().all(|earlier| earlier.kind != kind) {
                of_id.push(Registration { kind, position });
            }
        }
    }
    all
}

/// The sections that take part in inheritance, by the client or by an engine extension.
#[derive(Default)]
struct InheritingSections<'a> {
    /// Those that will still inherit or be inherited from: there a default can be an override.
    live: FxHashSet<&'a str>,
    /// Those that others are based on, even if that is written out. None of them is a draft.
    templates: FxHashSet<&'a str>,
}

impl<'a> InheritingSections<'a> {
    fn of(layer: &'a Layer, document: &'a Document, options: Options) -> InheritingSections<'a> {
        let mut sections = InheritingSections::default();
        for block in document.blocks() {
            let section = block.section();
            let heir = section.name();
            for parent in value::items(section.value(INHERITS_KEY).unwrap_or_default()) {
                sections.add_live(heir, parent);
            }
            if let Some(parent) = block.parent() {
                sections.add_live(heir, parent);
            }
            let Some(parent) = section.value(BASE_SECTION) else { continue };
            if is_flattened(layer, options) {
                sections.templates.insert(parent);
            } else {
                sections.add_live(heir, parent);
            }
        }
        if options.keep_inheritance {
            for base in layer.bases() {
                sections.live.extend(base.document.sections().map(|section| section.name()));
            }
        }
        sections
    }

    fn add_live(&mut self, heir: &'a str, parent: &'a str) {
        self.live.insert(heir);
        self.live.insert(parent);
        self.templates.insert(parent);
    }

    fn needs(&self, section: &str) -> bool {
        self.templates.contains(section) || self.live.contains(section)
    }
}

/// The order of sections: each registry, then its objects in its order; all else last.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum SectionRank {
    OfKind {
        kind_order: u8,
        /// `None` for the registry itself.
        position: Option<usize>,
    },
    Other,
}

/// The order of the lines in an object's section.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum LineRank {
    Name,
    Slot(usize),
    Key(TeamKey),
    Unread,
}

impl LineRank {
    fn of(engine: &Engine, kind: AiKind, key: &str) -> LineRank {
        if let Some(slot) = engine.slot(kind, key) {
            return LineRank::Slot(slot);
        }
        match key.parse::<TeamKey>() {
            Ok(TeamKey::Name) => LineRank::Name,
            Ok(key) if kind.has_key(key) => LineRank::Key(key),
            _ => LineRank::Unread,
        }
    }
}

/// Whether the engine reads a key for this kind and never consults it.
fn has_no_effect(kind: AiKind, key: &str) -> bool {
    let Ok(key) = key.parse::<TeamKey>() else { return false };
    kind.has_key(key) && key.group() == TeamGroup::NoEffect
}

/// The cleaning of one file in progress.
struct Tidier<'a> {
    layer: &'a Layer,
    /// The text that is cleaned.
    document: &'a Document,
    unused: &'a Unused,
    options: Options,
    loads: FileLoads,
    registrations: CaselessMap<Vec<Registration>>,
    inheriting: InheritingSections<'a>,
    tally: Tally,
    drafts: Vec<String>,
}

impl Tidier<'_> {
    /// The kinds whose registries list a section.
    fn kinds_of(&self, section: &str) -> Vec<AiKind> {
        let Some(registrations) = self.registrations.get(section) else { return Vec::new() };
        registrations.iter().map(|registration| registration.kind).collect()
    }

    fn section_rank(&self, section: &str) -> SectionRank {
        if let Some(kind) = AiKind::of_registry(section) {
            return SectionRank::OfKind { kind_order: writing_order(kind), position: None };
        }
        match self.registrations.get(section).and_then(|all| all.first()) {
            Some(first) => SectionRank::OfKind {
                kind_order: writing_order(first.kind),
                position: Some(first.position),
            },
            None => SectionRank::Other,
        }
    }

    /// Whether a section stays. It tallies those that go, and notes the drafts.
    fn keeps(&mut self, section: &mut CommentedSection<'_>) -> bool {
        let name = section.name();
        let kinds = self.kinds_of(name);
        if name == DIGEST && kinds.is_empty() {
            self.tally.digest += 1;
            // This saves the comments among its lines.
            section.retain_lines(|_| false);
            return false;
        }
        if name == INI_SYSTEM {
            return !is_flattened(self.layer, self.options);
        }
        if AiKind::of_registry(name).is_some()
            || name.starts_with(EXTENSION_MARK)
            || self.inheriting.needs(name)
        {
            return true;
        }
        let is_dropped = if kinds.is_empty() {
            if section.section.exists() {
                self.drafts.push(name.into());
            }
            self.options.drop_unused
        } else {
            kinds.iter().all(|&kind| self.unused.objects.contains(kind, name))
        };
        if is_dropped {
            self.tally.unused += section.lines.len();
        }
        !is_dropped
    }

    fn tidy_section(&mut self, section: &mut CommentedSection<'_>) {
        if is_flattened(self.layer, self.options) {
            section.retain_lines(|line| line.entry.key != BASE_SECTION);
        }
        if let Some(kind) = AiKind::of_registry(section.name()) {
            self.tidy_registry(section, kind);
            return;
        }
        let kinds = self.kinds_of(section.name());
        if !kinds.is_empty() {
            self.tidy_object(section, &kinds);
        }
    }

    /// Drops the lines that the engine's reader drops, but for empty ones whose keys it does not
    /// know. Where the section inherits, all of them mean something to the client.
    fn drop_dead_lines(
        &mut self,
        section: &mut CommentedSection<'_>,
        is_known: impl Fn(&str) -> bool,
    ) {
        if self.inheriting.live.contains(section.name()) {
            return;
        }
        section.retain_lines(|line| match line.entry.state {
            EntryState::Shadowed => {
                self.tally.duplicates += 1;
                false
            }
            EntryState::Empty if is_known(line.entry.key) => {
                self.tally.without_value += 1;
                false
            }
            _ => true,
        });
    }

    fn tidy_registry(&mut self, registry: &mut CommentedSection<'_>, kind: AiKind) {
        self.drop_dead_lines(registry, |_| true);
        // Keys matter where another file is laid over this one.
        let keys_matter = self.inheriting.live.contains(registry.name())
            || self.document.written_section(INCLUDE_SECTION).is_some();
        let safe_id_length = self.layer.engine.limits.safe_id_length;
        let mut seen = FxHashSet::default();
        registry.retain_lines(|line| {
            let id = if kind.has_section() { line.entry.value } else { line.entry.key };
            if self.unused.objects.contains(kind, id) {
                self.tally.unused += 1;
                return false;
            }
            // An ID that the engine cuts may make another object each time that it is listed.
            if !keys_matter && id.len() <= safe_id_length && !seen.insert(id) {
                self.tally.duplicates += 1;
                return false;
            }
            true
        });
        if !kind.has_section() {
            return;
        }
        for (position, line) in registry.lines.iter_mut().enumerate() {
            if !keys_matter {
                line.key = position.to_string().into_bytes();
            }
            let has_room = line.beside.is_none() || self.options.strip_comments;
            if self.options.name_comments && has_room {
                line.name_comment = self.name_comment(kind, line.entry.value);
            }
        }
    }

    /// A comment with an object's name, in the bytes of the file that names it.
    fn name_comment(&self, kind: AiKind, id: &str) -> Option<Vec<u8>> {
        let ai = &self.loads.own;
        let head = ai.head(ai.find(kind, id)?);
        // An ID that is not ASCII may be in another encoding than the name.
        if head.name == head.id || !id.is_ascii() {
            return None;
        }
        let mut name = head.name.as_bytes();
        if let Some(loc) = head.name_loc
            && let Some(layer) = ai.game.layer(loc.layer)
            && let Some((_, written)) = raw_entry(layer.document.raw_line(loc.line))
        {
            name = written;
        }
        Some([b"; ", name].concat())
    }

    fn tidy_object(&mut self, section: &mut CommentedSection<'_>, kinds: &[AiKind]) {
        let engine = self.layer.engine;
        self.drop_dead_lines(section, |key| kinds.iter().any(|&kind| engine.reads(kind, key)));
        let Some(kind) = self.plain_kind(section.name(), kinds) else { return };
        section.lines.sort_by_key(|line| LineRank::of(engine, kind, line.entry.key));
        self.drop_needless_keys(section, kind);
    }

    /// The kind of a section that one object alone reads, and that holds all which this file says
    /// of it. Only then is it certain what each line does.
    fn plain_kind(&self, id: &str, kinds: &[AiKind]) -> Option<AiKind> {
        let ai = &self.loads.own;
        let reader = ai.readers(id).find(|&handle| ai.head(handle).is_read_in(self.layer.id))?;
        let is_plain = kinds == [reader.kind]
            && id.len() <= self.layer.engine.limits.safe_id_length
            && !self.inheriting.live.contains(id);
        if is_plain { Some(reader.kind) } else { None }
    }

    fn drop_needless_keys(&mut self, section: &mut CommentedSection<'_>, kind: AiKind) {
        let id = section.name();
        let mut needless = Vec::new();
        let mut has_needed_key = false;
        for CommentedLine { entry, .. } in &section.lines {
            if entry.state != EntryState::Live {
                continue;
            }
            if self.is_needless(kind, id, *entry) {
                needless.push(entry.line);
            } else {
                has_needed_key = true;
            }
        }
        // A section without keys does not exist, and a later one that exists replaces a whole list.
        if !has_needed_key && !needless.is_empty() {
            needless.remove(0);
        }
        section.retain_lines(|line| {
            if !needless.contains(&line.entry.line) {
                return true;
            }
            if has_no_effect(kind, line.entry.key) {
                self.tally.without_effect += 1;
            } else {
                self.tally.defaults += 1;
            }
            false
        });
    }

    fn is_needless(&self, kind: AiKind, id: &str, entry: Entry<'_>) -> bool {
        has_no_effect(kind, entry.key) || self.loads.is_implied(kind, id, entry)
    }
}
