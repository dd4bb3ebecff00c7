//! Cleaned copies of the AI files, proved to load as their sources do.

mod layout;
mod tidy;
mod unused;

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;
use rustc_hash::FxHashMap;
pub use tidy::Tally;
use tidy::Tidier;
pub use unused::{Remark, Unused};

use crate::edit::{DiffLine, DiffMark, Refusal};
use crate::format::ini::{Document, Entry, Section};
use crate::model::ai::AiKind;
use crate::model::analysis::Analysis;
use crate::model::checksum::Checksums;
use crate::model::game::{
    Game, Layer, LayerId, LayerSet, MapFiles, MapSource, Scenario, UnreadableMap,
};
use crate::sync::Progress;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// Also remove what nothing uses, judged with all the game's maps.
    pub drop_unused: bool,
    pub strip_comments: bool,
    /// Write each object's name beside its registry entry.
    pub name_comments: bool,
    /// Clean a client-packaged layer's own source, rather than the flattened text that the client makes of it.
    pub keep_inheritance: bool,
}

pub struct CleanedFile {
    pub source: Arc<Layer>,
    /// The text that was cleaned: the source's own, or what the client makes of it.
    original: Arc<Document>,
    pub text: Arc<Document>,
    pub tally: Tally,
    /// Sections that no registry reads. They are kept unless unused things are dropped.
    pub drafts: Vec<String>,
}

impl CleanedFile {
    /// The keys that the cleaned text lacks, each under its section's header. A plain diff would drown them in the
    /// sections that have only moved and the registry lines that have only been renumbered.
    pub fn dropped_lines(&self) -> Vec<DiffLine> {
        let (old, mut lines) = (&*self.original, Vec::new());
        let line =
            |mark, number| DiffLine { mark, number: number as usize, text: old.line_text(number) };
        for section in old.sections() {
            let is_numbered = AiKind::of_id_list(section.name()).is_some();
            let gist = |entry: Entry<'_>| {
                (if is_numbered { String::new() } else { entry.key.into() }, entry.value.to_owned())
            };
            let mut kept = FxHashMap::<_, usize>::default();
            for entry in self
                .text
                .written_section(section.name())
                .into_iter()
                .flat_map(Section::written_entries)
            {
                *kept.entry(gist(entry)).or_default() += 1;
            }
            let mut is_kept = |entry| {
                kept.get_mut(&gist(entry))
                    .filter(|left| **left > 0)
                    .map(|left| *left -= 1)
                    .is_some()
            };
            let dropped: Vec<_> =
                section.written_entries().filter(|&entry| !is_kept(entry)).collect();
            let mark = if self.text.written_section(section.name()).is_some() {
                DiffMark::Context
            } else {
                DiffMark::Removed
            };
            if !dropped.is_empty() || mark == DiffMark::Removed {
                lines.push(line(mark, section.header_line()));
                lines.extend(dropped.iter().map(|entry| line(DiffMark::Removed, entry.line)));
            }
        }
        lines
    }
}

pub struct Export {
    pub files: Vec<CleanedFile>,
    pub unused: Unused,
    /// How many of the game's maps the result was proved with.
    pub maps_proved: usize,
    pub checksum_notice: Option<String>,
}

/// The game without a map, with its open map, and with each listed map, loaded one at a time.
struct Contexts<'a> {
    analysis: &'a Analysis,
    maps: &'a dyn MapSource,
    paths: Vec<Arc<Path>>,
    progress: Progress<'a>,
    done: AtomicUsize,
}

impl Contexts<'_> {
    /// Both passes over the maps count toward the progress.
    fn each<T: Send>(
        &self,
        visit: impl Fn(&Analysis) -> Result<T, Refusal> + Sync,
    ) -> Result<Vec<T>, Refusal> {
        let with = |map: Option<&MapFiles>| {
            self.analysis.next(self.analysis.game.clone().with_map(map), self.analysis.scenario)
        };
        let own = [Some(with(None)), self.analysis.game.map_files().map(|open| with(Some(&open)))];
        let of_map = |path: &Arc<Path>| {
            let map = self.maps.load(path).map_err(unreadable)?;
            let result = visit(&with(Some(&map)));
            (self.progress)(self.done.fetch_add(1, Ordering::Relaxed) + 1, self.paths.len() * 2);
            result
        };
        own.par_iter().flatten().map(&visit).chain(self.paths.par_iter().map(of_map)).collect()
    }
}

fn unreadable(error: UnreadableMap) -> Refusal {
    Refusal(format!(
        "{error} Nothing can be called unused until every map has been read, so nothing was removed."
    ))
}

/// Firestorm on and off, even if it is not installed: the files may be used with it elsewhere.
fn scenarios(game: &Game) -> Vec<Scenario> {
    let mut scenarios = game.scenarios();
    if !game.has_firestorm() && game.layer(LayerId::AiFs).is_some() {
        scenarios.push(Scenario { firestorm: true, ..scenarios[0] });
    }
    scenarios
}

pub fn export(
    analysis: &Analysis,
    maps: &dyn MapSource,
    options: Options,
    progress: Progress<'_>,
) -> Result<Export, Refusal> {
    let sources: Vec<_> =
        analysis.game.layers(LayerSet::of(&[LayerId::Ai, LayerId::AiFs])).collect();
    if let Some((_, message)) = analysis.game.other_game() {
        return Err(Refusal(message));
    } else if sources.is_empty() {
        return Err(Refusal(format!("There is no {} to clean.", analysis.game.name(LayerId::Ai))));
    } else if let Some(notice) = sources.iter().find_map(|layer| layer.encoding_notice()) {
        return Err(Refusal(format!("{notice} Repair that first.")));
    } else if let Some(fault) = sources
        .iter()
        .flat_map(|layer| layer.inheritance_faults())
        .find(|fault| fault.is_in_chain_of_files)
    {
        return Err(Refusal(format!("{} Repair that first.", fault.message)));
    }
    let listed = if options.drop_unused { maps.list() } else { Vec::new() };
    let mut paths = listed
        .into_iter()
        .map(|facts| Ok(facts.map_err(unreadable)?.path.clone()))
        .collect::<Result<Vec<_>, Refusal>>()?;
    paths.retain(|path| !analysis.game.is_open_map(path));
    let contexts = Contexts { analysis, maps, paths, progress, done: AtomicUsize::new(0) };
    let unused = if options.drop_unused { Unused::find(&contexts)? } else { Unused::default() };

    let global = analysis.next(analysis.game.clone().with_map(None), analysis.scenario);
    let files: Vec<_> = sources
        .par_iter()
        .map(|layer| Tidier::new(&global, layer, &unused, options).run())
        .collect();
    let as_layer = |file: &CleanedFile| match options.keep_inheritance {
        true => file.source.with_source(file.text.clone()),
        false => Layer::new(file.source.id, file.source.path.clone(), Some(file.text.clone())),
    };
    let cleaned: Vec<_> = files.iter().map(as_layer).map(Arc::new).collect();
    let with_cleaned = |game: &Game| cleaned.iter().cloned().fold(game.clone(), Game::with);
    contexts.each(|original| {
        prove(original, &original.next(with_cleaned(&original.game), original.scenario), &unused)
    })?;
    let checksum_notice = Checksums::change_notice(&analysis.game, &with_cleaned(&analysis.game));
    Ok(Export {
        files,
        unused,
        maps_proved: contexts.paths.len() + usize::from(analysis.game.map().is_some()),
        checksum_notice,
    })
}

fn prove(original: &Analysis, cleaned: &Analysis, unused: &Unused) -> Result<(), Refusal> {
    let differs = |scenario: Scenario| {
        let difference = original
            .load_ai(scenario)
            .first_difference(&cleaned.load_ai(scenario), &unused.objects)?;
        let map = original
            .game
            .layer(LayerId::Map)
            .map(|map| format!(" on {}", map.name))
            .unwrap_or_default();
        Some(Refusal(format!(
            "The cleaned files would not load as the originals do: in a {scenario}{map}, {difference}. Nothing was written."
        )))
    };
    scenarios(&original.game).into_par_iter().find_map_first(differs).map_or(Ok(()), Err)
}
