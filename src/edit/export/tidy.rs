//! What can go from one AI file without the game noticing, and the order of what stays.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::layout::{Layout, Line, Part};
use super::{CleanedFile, Options, Unused};
use crate::engine::{AiKind, TeamGroup, TeamKey, TeamKeyType};
use crate::format::ini::{CaselessMap, DIGEST, Document, EntryState, raw_entry, value};
use crate::model::ai::{Ai, House, TaskForce, Team, waypoint_number};
use crate::model::analysis::Analysis;
use crate::model::game::{BASE_SECTION, INI_SYSTEM, Layer, LayerId, Scenario};
use crate::model::wording::plural;

const ORDER: [AiKind; 4] = [AiKind::TaskForce, AiKind::Script, AiKind::Team, AiKind::AiTrigger];

/// Lines that went, by why.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    pub defaults: usize,
    pub without_effect: usize,
    pub duplicates: usize,
    pub without_value: usize,
    pub digest: usize,
    pub unused: usize,
    pub comments: usize,
}

impl Tally {
    pub fn phrases(&self) -> Vec<String> {
        let counts = [
            (self.defaults, "key", " at the default or inherited value"),
            (self.without_effect, "key", " without effect"),
            (self.duplicates, "duplicate", ""),
            (self.without_value, "key", " without a value"),
            (self.digest, "digest", ""),
            (self.unused, "unused line", ""),
            (self.comments, "comment", ""),
        ];
        counts
            .into_iter()
            .filter(|(count, ..)| *count > 0)
            .map(|(count, noun, rest)| plural(count, noun) + rest)
            .collect()
    }
}

pub(super) struct Tidier<'a> {
    layer: &'a Arc<Layer>,
    document: &'a Arc<Document>,
    /// The AI as of this file, and as of the one before it.
    own: Arc<Ai>,
    earlier: Option<Arc<Ai>>,
    unused: &'a Unused,
    options: Options,
    /// The sections that the layer lists in any letter case, with their kinds and places.
    listed: CaselessMap<Vec<(AiKind, usize)>>,
    /// Sections that inherit or are inherited from: there a default can be an override.
    in_inheritance: FxHashSet<&'a str>,
    templates: FxHashSet<&'a str>,
    tally: Tally,
}

impl<'a> Tidier<'a> {
    pub fn new(
        analysis: &'a Analysis,
        layer: &'a Arc<Layer>,
        unused: &'a Unused,
        options: Options,
    ) -> Self {
        let engine = analysis.engine();
        let document = if options.keep_inheritance { &layer.source } else { &layer.document };
        let load = |firestorm| analysis.ai_in(Scenario { firestorm, ..analysis.scenario });
        let mut listed = CaselessMap::<Vec<_>>::default();
        for kind in AiKind::with_sections() {
            for (position, entry) in layer.document.entries(kind.registry()).enumerate() {
                let kinds = listed.get_or_insert(
                    value::cut(engine.listed_id(kind, entry.value), engine.limits.id_length),
                    Vec::new(),
                );
                kinds.extend(
                    kinds.iter().all(|(other, _)| *other != kind).then_some((kind, position)),
                );
            }
        }
        let mut in_inheritance = FxHashSet::default();
        let mut templates = FxHashSet::default();
        for block in document.blocks() {
            let section = block.section();
            let of_client = section.value(BASE_SECTION);
            let of_extensions =
                section.value("$Inherits").into_iter().flat_map(value::items).chain(block.parent());
            templates.extend(of_client.into_iter().chain(of_extensions.clone()));
            let is_flattened = layer.is_assembled() && !options.keep_inheritance;
            for parent in of_extensions.chain(of_client.filter(|_| !is_flattened)) {
                in_inheritance.extend([section.name(), parent]);
            }
        }
        let in_bases = layer
            .bases()
            .iter()
            .filter(|_| options.keep_inheritance)
            .flat_map(|base| base.document.sections());
        in_inheritance.extend(in_bases.map(|section| section.name()));
        let is_expansion = layer.id == LayerId::AiFs;
        let own = load(is_expansion);
        let earlier = is_expansion.then(|| load(false));
        Tidier {
            layer,
            document,
            own,
            earlier,
            unused,
            options,
            listed,
            in_inheritance,
            templates,
            tally: Tally::default(),
        }
    }

    pub fn run(mut self) -> CleanedFile {
        let mut layout = Layout::of(self.document);
        let mut drafts = Vec::new();
        let mut named = FxHashSet::default();
        layout.retain_parts(|part| self.keeps(part, &mut drafts));
        for part in &mut layout.parts {
            if self.layer.is_assembled() && !self.options.keep_inheritance {
                part.retain_lines(|line| line.entry.key != BASE_SECTION);
            }
            match (AiKind::of_registry(part.section.name()), self.kinds_of(part.section.name())) {
                (Some(kind), _) => self.tidy_registry(part, kind, &mut named),
                (None, kinds) if !kinds.is_empty() => self.tidy_object(part, &kinds),
                _ => {}
            }
        }
        let places: FxHashMap<_, _> = layout
            .parts
            .iter()
            .map(|part| (part.section.name(), self.place_of(part.section.name())))
            .collect();
        layout.parts.sort_by_key(|part| places[part.section.name()]);
        let (text, comments) =
            layout.write(self.document.line_ending(), self.options.strip_comments, |line| {
                named.contains(&line.entry.line)
            });
        CleanedFile {
            source: self.layer.clone(),
            original: self.document.clone(),
            text: Arc::new(Document::parse(text)),
            tally: Tally { comments, ..self.tally },
            drafts,
        }
    }

    fn kinds_of(&self, section: &str) -> Vec<AiKind> {
        self.listed.get(section).into_iter().flatten().map(|(kind, _)| *kind).collect()
    }

    /// Each registry, then its sections in its order; all else last.
    fn place_of(&self, section: &str) -> (usize, usize) {
        let of_object =
            || self.listed.get(section)?.first().map(|&(kind, position)| (kind, position + 1));
        let found = AiKind::of_registry(section).map(|kind| (kind, 0)).or_else(of_object);
        found.map_or((ORDER.len(), 0), |(kind, position)| {
            (ORDER.iter().take_while(|&&other| other != kind).count(), position)
        })
    }

    fn keeps(&mut self, part: &mut Part<'_>, drafts: &mut Vec<String>) -> bool {
        let name = part.section.name();
        let kinds = self.kinds_of(part.section.name());
        let is_needed = self.templates.contains(name) || self.in_inheritance.contains(name);
        let is_unused = match name {
            DIGEST if kinds.is_empty() => {
                self.tally.digest += 1;
                part.retain_lines(|_| false);
                return false;
            }
            INI_SYSTEM if self.layer.is_assembled() => return self.options.keep_inheritance,
            _ if AiKind::of_registry(name).is_some()
                || name.starts_with('$')
                || name == INI_SYSTEM =>
            {
                false
            }
            _ if kinds.is_empty() => {
                drafts.extend((part.section.exists() && !is_needed).then(|| name.into()));
                self.options.drop_unused
            }
            _ => kinds.iter().all(|&kind| self.unused.objects.contains(kind, name)),
        };
        self.tally.unused += if is_unused && !is_needed { part.lines.len() } else { 0 };
        is_needed || !is_unused
    }

    /// Drops lines that the reader drops. An empty value means something to the client, though.
    fn drop_dead_lines(&mut self, part: &mut Part<'_>, is_known: impl Fn(&str) -> bool) {
        let is_inheriting = self.in_inheritance.contains(part.section.name());
        part.retain_lines(|line| {
            let counter = match line.entry.state {
                EntryState::Shadowed if !is_inheriting => &mut self.tally.duplicates,
                EntryState::Empty if !is_inheriting && is_known(line.entry.key) => {
                    &mut self.tally.without_value
                }
                _ => return true,
            };
            *counter += 1;
            false
        });
    }

    fn tidy_registry(&mut self, part: &mut Part<'_>, kind: AiKind, named: &mut FxHashSet<u32>) {
        let engine = self.layer.engine;
        self.drop_dead_lines(part, |_| true);
        // Keys matter where another file is laid over this one.
        let keys_matter = self.in_inheritance.contains(part.section.name())
            || self.document.written_section("$Include").is_some();
        let mut seen = FxHashSet::default();
        part.retain_lines(|line| {
            let id = if kind == AiKind::AiTrigger { line.entry.key } else { line.entry.value };
            let counter = match id.len() <= engine.limits.safe_id_length && !keys_matter {
                _ if self.unused.objects.contains(kind, id) => &mut self.tally.unused,
                true if !seen.insert(id) => &mut self.tally.duplicates,
                _ => return true,
            };
            *counter += 1;
            false
        });
        for (position, line) in
            part.lines.iter_mut().enumerate().filter(|_| kind != AiKind::AiTrigger)
        {
            line.key = if keys_matter {
                std::mem::take(&mut line.key)
            } else {
                position.to_string().into_bytes()
            };
            let name = self
                .own
                .find(kind, line.entry.value)
                .map(|handle| self.own.head(handle))
                .filter(|head| head.name != head.id && line.entry.value.is_ascii());
            if let Some(head) = name.filter(|_| {
                self.options.name_comments && (line.beside.is_none() || self.options.strip_comments)
            }) {
                let own_bytes = head.name_loc.and_then(|loc| {
                    raw_entry(self.own.game.layer(loc.layer)?.document.raw_line(loc.line))
                });
                line.beside = Some(
                    [&b"; "[..], own_bytes.map_or(head.name.as_bytes(), |(_, name)| name)].concat(),
                );
                named.insert(line.entry.line);
            }
        }
    }

    fn tidy_object(&mut self, part: &mut Part<'_>, kinds: &[AiKind]) {
        let engine = self.layer.engine;
        let id = part.section.name();
        self.drop_dead_lines(part, |key| kinds.iter().any(|&kind| engine.reads(kind, key)));
        let reader =
            self.own.readers(id).find(|&handle| self.own.head(handle).is_read_in(self.layer.id));
        let Some(kind) = reader.map(|handle| handle.kind).filter(|&kind| {
            kinds == [kind]
                && id.len() <= engine.limits.safe_id_length
                && !self.in_inheritance.contains(id)
        }) else {
            return;
        };
        let rank = |line: &Line| match (
            line.entry.key.parse::<TeamKey>(),
            engine.slot(kind, line.entry.key),
        ) {
            (Ok(key), _) if engine.reads(kind, line.entry.key) => (key as usize, 0),
            (_, Some(slot)) => (1, slot),
            _ => (usize::MAX, 0),
        };
        part.lines.sort_by_key(rank);
        let has_no_effect = |line: &Line| {
            kind == AiKind::Team
                && line
                    .entry
                    .key
                    .parse::<TeamKey>()
                    .is_ok_and(|key| key.group() == TeamGroup::NoEffect)
        };
        let is_needless = |line: &Line| {
            line.entry.state != EntryState::Live
                || has_no_effect(line)
                || self.is_inherited_anyway(kind, id, line)
        };
        let needless: FxHashSet<_> = part
            .lines
            .iter()
            .filter(|line| is_needless(line))
            .map(|line| line.entry.line)
            .collect();
        // A section without keys does not exist, and a later one that exists replaces a whole list.
        let last_key = part
            .lines
            .iter()
            .find(|line| line.entry.state == EntryState::Live)
            .filter(|_| needless.len() == part.lines.len())
            .map(|line| line.entry.line);
        part.retain_lines(|line| {
            let is_kept = !needless.contains(&line.entry.line)
                || last_key == Some(line.entry.line)
                || line.entry.state != EntryState::Live;
            *if has_no_effect(line) {
                &mut self.tally.without_effect
            } else {
                &mut self.tally.defaults
            } += usize::from(!is_kept);
            is_kept
        });
    }

    /// Whether a line says what the object would have without it.
    fn is_inherited_anyway(&self, kind: AiKind, id: &str, line: &Line<'_>) -> bool {
        let engine = self.layer.engine;
        let (Ok(key), text) = (line.entry.key.parse::<TeamKey>(), line.entry.value) else {
            return false;
        };
        let earlier = self.earlier.as_deref().and_then(|ai| {
            Some((ai, ai.find(kind, id).filter(|&handle| &*ai.head(handle).id == id)?))
        });
        let team = earlier.and_then(|(ai, handle)| Some(&ai[handle.typed::<Team>()?]));
        let force = earlier.and_then(|(ai, handle)| Some(&ai[handle.typed::<TaskForce>()?]));
        let earlier_text =
            || earlier.and_then(|(ai, _)| Some(ai.game.entry(team?.loc_of(key)?)?.value));
        match (key, key.key_type()) {
            _ if !engine.reads(kind, key.name()) => false,
            (TeamKey::Name, _) => text == earlier.map_or(id, |(ai, handle)| &ai.head(handle).name),
            // A start position that is left out is carried over as a country.
            (TeamKey::House, _) if matches!(self.own.house_called(text), House::Start(_)) => false,
            (TeamKey::Waypoint, _) => {
                waypoint_number(text) == team.and_then(|team| team.waypoint)
                    && !text.starts_with(char::is_numeric)
            }
            (_, TeamKeyType::Other) => earlier_text().map_or(value::is_none(text), |earlier| {
                earlier == text || value::is_none(earlier) && value::is_none(text)
            }),
            _ => {
                let inherited = team
                    .map(|team| team.number(key))
                    .or(force.map(|force| force.group))
                    .unwrap_or(key.default_number());
                key.is_plain(text) && key.read_number(text) == Some(inherited)
            }
        }
    }
}
