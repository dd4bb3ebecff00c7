//! Cleaned copies of the AI files, proved to load as their sources do.

mod cleaned_file;
mod defaults;
mod every_map;
mod layout;
mod needs;
mod tidy;
mod unused;

use std::sync::Arc;

use rayon::prelude::*;

use crate::edit::{Basis, Editor, Outcome, Refusal, refuse};
use crate::model::ai::SwitchedOn;
use crate::model::analysis::Analysis;
use crate::model::checksum::checksum_notice;
use crate::model::game::{Game, Layer, LayerId, LayerSet, Scenario};
use every_map::{EveryMap, ai_around_map, scenarios};

pub use cleaned_file::{CleanedFile, Tally};
pub use unused::{Remark, Unused};

/// One pass over the maps finds what is unused, and one proves the result.
const PASSES: usize = 2;

/// What an export does besides dropping the lines that make no difference.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// Also remove what nothing uses, judged with all the game's maps.
    pub drop_unused: bool,
    /// Leave the source's comments out.
    pub strip_comments: bool,
    /// Write each object's name beside its registry entry.
    pub name_comments: bool,
    /// Clean a client-packaged layer's own source, rather than the flattened text that the client
    /// makes of it.
    pub keep_inheritance: bool,
}

/// Cleaned texts that have passed the proof, and have not been written anywhere.
pub struct Export {
    /// One for each AI file that the game has.
    pub files: Vec<CleanedFile>,
    /// Empty unless unused objects were to be dropped.
    pub unused: Unused,
    /// How many of the game's maps the result was proved with.
    pub maps_proved: usize,
    /// A warning, if a lobby would tell the cleaned files from their sources.
    pub checksum_notice: Option<String>,
    /// What it was proved with.
    pub basis: Basis,
}

impl Export {
    /// The refusal for an export whose [`Basis`] has changed.
    pub const STALE: &str =
        "The mod has changed since this export was checked, so nothing was written. Export again.";

    /// The change that puts the cleaned texts in the place of the game's own.
    pub fn replace_sources(&self, editor: Editor<'_>) -> Outcome {
        let is_current = editor.analysis.game.has_same_text(&self.basis.game, LayerSet::ALL)
            && self.basis.index.is_none_or(|version| editor.index().version == version);
        if !is_current {
            return Err(Refusal(Export::STALE.into()));
        }
        let texts = self.files.iter().map(|file| (file.source.id, file.text.bytes().to_vec()));
        editor.replace_files("Clean the AI files", texts.collect())
    }
}

/// Cleans the global AI files, and refuses unless every scenario loads the same from the result.
pub fn export(editor: Editor<'_>, options: Options) -> Result<Export, Refusal> {
    let analysis = editor.analysis;
    let game = &analysis.game;
    let sources = sources_to_clean(game)?;
    let index = if options.drop_unused { editor.index() } else { Arc::default() };
    if let Some(map) = index.unreadable.first() {
        refuse!(
            "{map} Nothing can be called unused until every map has been read, \
             so nothing was removed."
        );
    }
    let damaged_lobby_file = game.layers(LayerSet::LOBBY).find_map(|layer| layer.damage());
    if let Some(damage) = damaged_lobby_file
        && options.drop_unused
    {
        refuse!("{damage} Nothing can be called unused until it is repaired.");
    }
    let every_map = EveryMap::new(editor, &index);
    editor.task.expect_steps(PASSES * every_map.steps());
    let unused = if options.drop_unused { Unused::find(&every_map)? } else { Unused::default() };

    let without_map = every_map.analysis.with_map(None);
    let files: Vec<CleanedFile> = sources
        .par_iter()
        .map(|layer| tidy::clean(&without_map, layer, &unused, options))
        .collect();
    let cleaned_layers: Vec<_> = files.iter().map(|file| cleaned_layer(file, options)).collect();
    let cleaned_without_map =
        without_map.next(with_layers(&without_map.game, &cleaned_layers), without_map.scenario);
    every_map.visit(|original| {
        let cleaned =
            original.next(with_layers(&original.game, &cleaned_layers), original.scenario);
        if agree_around_map([original, &cleaned], [&without_map, &cleaned_without_map], &unused) {
            return Ok(());
        }
        prove(original, &cleaned, &unused)
    })?;

    let index_version = if options.drop_unused { Some(index.version) } else { None };
    Ok(Export {
        files,
        unused,
        maps_proved: every_map.map_count(),
        checksum_notice: checksum_notice(game, &with_layers(game, &cleaned_layers)),
        basis: Basis { game: game.clone(), index: index_version },
    })
}

/// The global AI files, if there are any and the game could be read in full.
fn sources_to_clean(game: &Game) -> Result<Vec<&Arc<Layer>>, Refusal> {
    if let Some(other_game) = game.other_game() {
        return Err(Refusal(other_game.message));
    }
    let sources: Vec<_> = game.layers(LayerSet::AI & LayerSet::GLOBAL).collect();
    if sources.is_empty() {
        refuse!("There is no {} to clean.", game.name(LayerId::Ai));
    }
    let cause = game.blind_spot().or_else(|| sources.iter().find_map(|layer| layer.damage()));
    if let Some(cause) = cause {
        return Err(Refusal::blind(&cause));
    }
    Ok(sources)
}

/// A cleaned text as the game would get it: over its bases if it still inherits, or else alone.
fn cleaned_layer(file: &CleanedFile, options: Options) -> Arc<Layer> {
    let source = &file.source;
    let text = file.text.clone();
    if options.keep_inheritance {
        Arc::new(source.with_source(text))
    } else {
        Arc::new(Layer::new(source.engine, source.id, source.path.clone(), Some(text)))
    }
}

fn with_layers(game: &Game, layers: &[Arc<Layer>]) -> Game {
    let mut game = game.clone();
    for layer in layers {
        game = game.with(layer.clone());
    }
    game
}

/// A short proof for a map that leaves most global objects as they are without it, where they have
/// been proved. Each pair has the original first. False says only that the long proof is needed.
fn agree_around_map(
    with_map: [&Analysis; 2],
    without_map: [&Analysis; 2],
    unused: &Unused,
) -> bool {
    scenarios(&with_map[0].game).into_iter().all(|scenario| {
        let load = |side: usize| {
            ai_around_map(with_map[side], without_map[side], scenario, SwitchedOn::Listed)
        };
        load(0).zip(load(1)).is_some_and(|(before, after)| {
            before.first_difference(&after, &unused.objects).is_none()
        })
    })
}

/// Refuses if any scenario loads anything else from the cleaned files, the unused objects aside.
fn prove(original: &Analysis, cleaned: &Analysis, unused: &Unused) -> Result<(), Refusal> {
    let difference_in = |scenario: Scenario| {
        let before = original.load_ai(scenario);
        let difference = before.first_difference(&cleaned.load_ai(scenario), &unused.objects)?;
        Some((scenario, difference))
    };
    let first = scenarios(&original.game).into_par_iter().find_map_first(difference_in);
    let Some((scenario, difference)) = first else { return Ok(()) };
    let on_map = match original.game.layer(LayerId::Map) {
        Some(map) => format!(" on {}", map.name),
        None => String::new(),
    };
    refuse!(
        "The cleaned files would not load as the originals do: in a {scenario}{on_map}, \
         {difference}. Nothing was written."
    )
}
