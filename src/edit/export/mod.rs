//! Cleaned copies of the AI files, proved to load as their sources do.

mod layout;
mod tidy;
mod unused;

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
pub use tidy::Tally;
use tidy::Tidier;
pub use unused::{Remark, Unused};

use crate::edit::{Basis, DiffLine, DiffMark, Editor, Outcome, Refusal};
use crate::engine::AiKind;
use crate::format::ini::{Document, Entry, Section};
use crate::model::analysis::Analysis;
use crate::model::checksum::checksum_notice;
use crate::model::game::{
    FileRole, Game, IndexedFile, Layer, LayerId, LayerSet, OtherGame, Scenario,
};
use crate::sync::Task;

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
    pub basis: Basis,
}

impl Export {
    /// The change that puts the cleaned texts in the place of the game's own.
    pub fn replace_sources(&self, editor: Editor<'_>) -> Outcome {
        let is_same_index = |version| editor.index().version == version;
        if !editor.analysis.game.has_same_text(&self.basis.game, LayerSet::ALL)
            || !self.basis.index.is_none_or(is_same_index)
        {
            return Err(Refusal(Export::STALE.into()));
        }
        let texts = self.files.iter().map(|file| (file.source.id, file.text.bytes().to_vec()));
        editor.replace_files("Clean the AI files", texts.collect())
    }

    pub const STALE: &str =
        "The mod has changed since this export was checked, so nothing was written. Export again.";
}

/// The game without a map, with its open map, and with each other file of the index in turn.
struct Contexts<'a> {
    analysis: &'a Analysis,
    others: Vec<&'a IndexedFile>,
    task: &'a Task,
}

impl Contexts<'_> {
    fn each(&self, visit: impl Fn(&Analysis) -> Result<(), Refusal> + Sync) -> Result<(), Refusal> {
        let mut maps = vec![None];
        let open = self.analysis.game.map_files();
        if open.is_some() {
            maps.push(open.as_ref());
        }
        maps.extend(self.others.iter().map(|file| Some(&file.files)));
        let visit_map = |map| {
            if self.task.is_cancelled() {
                return Err(Refusal("The export was cancelled.".into()));
            }
            self.task.advance();
            visit(&self.analysis.with_map(map))
        };
        let results: Vec<_> = maps.into_par_iter().map(visit_map).collect();
        results.into_iter().collect()
    }
}

/// Firestorm on and off, even if it is not installed: the files may be used with it elsewhere.
fn scenarios(game: &Game) -> Vec<Scenario> {
    let mut scenarios = game.scenarios();
    if !game.has_firestorm() && game.layer(LayerId::AiFs).is_some() {
        scenarios.push(Scenario { firestorm: true, ..scenarios[0] });
    }
    scenarios
}

pub fn export(editor: Editor<'_>, options: Options) -> Result<Export, Refusal> {
    let analysis = editor.analysis;
    let sources: Vec<_> = analysis.game.layers(LayerSet::AI & LayerSet::GLOBAL).collect();
    if let Some(OtherGame { message, .. }) = analysis.game.other_game() {
        return Err(Refusal(message));
    } else if sources.is_empty() {
        return Err(Refusal(format!("There is no {} to clean.", analysis.game.name(LayerId::Ai))));
    } else if let Some(cause) =
        analysis.game.blind_spot().or_else(|| sources.iter().find_map(|layer| layer.damage()))
    {
        return Err(Refusal::blind(&cause));
    }
    let index = if options.drop_unused { editor.index() } else { Arc::default() };
    if let Some(map) = index.unreadable.first() {
        return Err(Refusal(format!(
            "{map} Nothing can be called unused until every map has been read, so nothing was removed."
        )));
    }
    let others: Vec<_> =
        index.files().iter().filter(|file| !analysis.game.is_open_map(file.path())).collect();
    let other_maps = others.iter().filter(|file| file.role == FileRole::Map).count();
    // One pass finds what is unused, and one proves the result.
    editor.task.expect_steps(2 * (others.len() + 1));
    let contexts = Contexts { analysis, others, task: editor.task };
    let unused = if options.drop_unused { Unused::find(&contexts)? } else { Unused::default() };

    let global = analysis.next(analysis.game.clone().with_map(None), analysis.scenario);
    let files: Vec<_> = sources
        .par_iter()
        .map(|layer| Tidier::new(&global, layer, &unused, options).run())
        .collect();
    let as_layer = |file: &CleanedFile| {
        if options.keep_inheritance {
            file.source.with_source(file.text.clone())
        } else {
            Layer::new(
                file.source.engine,
                file.source.id,
                file.source.path.clone(),
                Some(file.text.clone()),
            )
        }
    };
    let cleaned: Vec<_> = files.iter().map(as_layer).map(Arc::new).collect();
    let with_cleaned = |game: &Game| cleaned.iter().cloned().fold(game.clone(), Game::with);
    contexts.each(|original| {
        prove(original, &original.next(with_cleaned(&original.game), original.scenario), &unused)
    })?;
    let checksum_notice = checksum_notice(&analysis.game, &with_cleaned(&analysis.game));
    Ok(Export {
        files,
        unused,
        maps_proved: other_maps + usize::from(analysis.game.map().is_some()),
        checksum_notice,
        basis: Basis {
            game: analysis.game.clone(),
            index: options.drop_unused.then_some(index.version),
        },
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
