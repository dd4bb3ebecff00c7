//! What each side of a comparison is: an edition of the mod, and a scenario of that.

use std::path::PathBuf;

use crate::edit::Editor;
use crate::engine::Release;
use crate::model::analysis::Analysis;
use crate::model::game::{
    Game, IndexedFile, LayerId, LayerSet, LobbyChoice, Mode, ScenarioChoice, file_name,
};
use crate::model::wording::some_of;

/// Where a side's files come from.
#[derive(Clone, Debug, PartialEq)]
pub enum Edition {
    /// The open mod, with its unsaved edits.
    Edited,
    /// The open mod without them.
    Saved,
    /// Another game or mod.
    Folder(PathBuf),
    /// The open mod's folder as git has it under a name.
    Revision(String),
}

impl std::fmt::Display for Edition {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Edition::Edited => f.write_str("This mod"),
            Edition::Saved => f.write_str("As last saved"),
            Edition::Folder(path) => f.write_str(&file_name(path)),
            Edition::Revision(name) => f.write_str(name),
        }
    }
}

/// One side of a comparison.
#[derive(Clone, Debug, PartialEq)]
pub struct SideChoice {
    /// Whose files it reads.
    pub edition: Edition,
    /// Campaign or skirmish.
    pub mode: Mode,
    /// Whether the expansion is on, where it is installed and no mission decides.
    pub firestorm: bool,
    /// A map of the open mod. Another edition reads its own map of that name.
    pub map: Option<PathBuf>,
    /// What the client merges.
    pub lobby: LobbyChoice,
    /// `None` is the one that the edition is opened with.
    pub release: Option<Release>,
}

impl SideChoice {
    /// The open mod in its current scenario.
    pub fn current(analysis: &Analysis) -> SideChoice {
        SideChoice {
            edition: Edition::Edited,
            mode: analysis.scenario.mode,
            firestorm: analysis.scenario.firestorm || !analysis.game.has_firestorm(),
            map: analysis.game.map_layer().map(|map| map.path.to_path_buf()),
            lobby: (*analysis.game.lobby_choice).clone(),
            release: None,
        }
    }

    /// Loads it from its edition's files. The error is a sentence for the user.
    pub fn load(&self, files: Editor<'_>) -> Result<Analysis, String> {
        let mut game = files.analysis.game.choosing(self.lobby.clone());
        match &self.map {
            None => game = game.with_map(None),
            Some(path) if game.is_open_map(path) => {}
            Some(path) => {
                let index = files.maps.index();
                // The more of the path's end agrees, the likelier it is the same map.
                let likeness = |map: &&IndexedFile| {
                    let pairs = map.path().iter().rev().zip(path.iter().rev());
                    pairs.take_while(|(a, b)| a.eq_ignore_ascii_case(b)).count()
                };
                let Some(map) = index.maps().max_by_key(likeness).filter(|map| likeness(map) > 0)
                else {
                    return Err(format!("{} has no map {}.", self.edition, file_name(path)));
                };
                game = game.with_map(Some(&map.files.unshelved()));
            }
        }
        if let Some(release) = self.release
            && release != game.engine.release
        {
            game = game.read_by(release.engine());
        }
        let choice = ScenarioChoice { mode: Some(self.mode), firestorm: Some(self.firestorm) };
        let scenario = game.scenario(choice);
        Ok(files.analysis.next(game, scenario))
    }

    /// What tells two loaded sides apart, in a few words for each.
    pub fn labels(choices: &[SideChoice; 2], sides: &[Analysis; 2]) -> [String; 2] {
        let is_one_edition = choices[0].edition == choices[1].edition;
        [0, 1].map(|position| {
            let own = &sides[position];
            let other = &sides[1 - position];
            let mut parts = Vec::new();
            if !is_one_edition {
                parts.push(choices[position].edition.to_string());
            }
            parts.extend(scenario_words(own, other, is_one_edition));
            if choices[0].lobby != choices[1].lobby {
                parts.extend(lobby_words(own, other));
            }
            if parts.is_empty() {
                parts.push(own.scenario.to_string());
            }
            let label = parts.join(", ");
            let mut letters = label.chars();
            let is_name = !is_one_edition
                || own.game.map_layer().is_some_and(|map| label.starts_with(&map.name));
            match letters.next() {
                Some(first) if !is_name => format!("{}{}", first.to_uppercase(), letters.as_str()),
                _ => label,
            }
        })
    }
}

fn scenario_words(own: &Analysis, other: &Analysis, is_one_edition: bool) -> Vec<String> {
    let mut parts = Vec::new();
    let map_name = |side: &Analysis| side.game.map_layer().map(|map| map.name.to_lowercase());
    let has_other_mode = own.scenario.mode != other.scenario.mode;
    if has_other_mode {
        parts.push(own.scenario.mode.to_string());
    }
    match own.game.map_layer() {
        Some(map) if map_name(own) != map_name(other) => parts.push(map.name.clone()),
        None if map_name(other).is_some() && !has_other_mode => parts.push("without a map".into()),
        Some(_) | None => {}
    }
    if own.scenario.firestorm != other.scenario.firestorm && is_one_edition {
        parts.push(if own.scenario.firestorm { "Firestorm" } else { "base game" }.into());
    }
    if own.engine() != other.engine() {
        parts.push(format!("OpenTS {}", own.engine().release));
    }
    parts
}

fn merged_labels(side: &Analysis) -> Vec<&str> {
    let merged = side.game.layers(LayerSet::LOBBY & side.scenario.layers());
    merged.map(|layer| side.game.label(layer.id)).collect()
}

fn lobby_words(own: &Analysis, other: &Analysis) -> Option<String> {
    if own.game.has_client() != other.game.has_client() {
        return Some(
            if own.game.has_client() { "with the client" } else { "the engine alone" }.into(),
        );
    }
    let ours = merged_labels(own);
    let theirs = merged_labels(other);
    let only_ours: Vec<&&str> = ours.iter().filter(|label| !theirs.contains(label)).collect();
    if !only_ours.is_empty() {
        return Some(some_of(only_ours));
    }
    let only_theirs: Vec<&&str> = theirs.iter().filter(|label| !ours.contains(label)).collect();
    if only_theirs.is_empty() { None } else { Some(format!("without {}", some_of(only_theirs))) }
}

/// A folder without rules, such as an export's, is meant to be laid over the game that it is
/// compared with. `None` if that is not the case here.
pub fn filled_from(partial: &Analysis, whole: &Analysis) -> Option<Analysis> {
    if partial.game.has_rules() || !whole.game.has_rules() {
        return None;
    }
    let mut game = whole.game.clone();
    for layer in partial.game.layers(LayerSet::GLOBAL) {
        game = game.with(layer.recast(whole.engine(), layer.id));
    }
    Some(whole.next(game, whole.scenario))
}

/// A pair of sides that differ in one respect, and otherwise follow the current scenario.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Contrast {
    /// No map is played in both modes, so the open one stays with its own.
    #[default]
    Modes,
    /// Whether the expansion is on.
    Firestorm,
    /// Whether the open map is read.
    Map,
    /// Whether the client starts the game.
    Client,
    /// Whether the client merges the file at this path.
    LobbyFile(PathBuf),
    /// Another edition, and then the open mod.
    Edition(Edition),
}

impl Contrast {
    /// All that a game has both sides of, apart from other folders and revisions.
    pub fn offered(game: &Game) -> Vec<Contrast> {
        let mut contrasts = vec![Contrast::Modes];
        if game.has_firestorm() {
            contrasts.push(Contrast::Firestorm);
        }
        if game.map().is_some() {
            contrasts.push(Contrast::Map);
        }
        contrasts.push(Contrast::Edition(Edition::Saved));
        if game.lobby.is_some() {
            contrasts.push(Contrast::Client);
        }
        for layer in game.layers(LayerSet::LOBBY) {
            if game.option_of(layer.id).is_some() {
                contrasts.push(Contrast::LobbyFile(layer.path.to_path_buf()));
            }
        }
        contrasts
    }

    /// Whether a game has both sides.
    pub fn applies_to(&self, game: &Game) -> bool {
        matches!(self, Contrast::Edition(_)) || Contrast::offered(game).contains(self)
    }

    fn lobby_layer(&self, game: &Game) -> Option<LayerId> {
        let Contrast::LobbyFile(path) = self else { return None };
        game.lobby.as_ref()?.layer_at(path)
    }

    /// What the user picks it by.
    pub fn label(&self, game: &Game) -> String {
        match self {
            Contrast::Modes => "Campaign and skirmish".into(),
            Contrast::Firestorm => "Firestorm off and on".into(),
            Contrast::Map => "Without and with the map".into(),
            Contrast::Client => "Without and with the client".into(),
            Contrast::LobbyFile(path) => match self.lobby_layer(game) {
                Some(layer) => format!("Option: {}", game.label(layer)),
                None => file_name(path),
            },
            Contrast::Edition(edition) => format!("{edition}, and now"),
        }
    }

    /// The left and the right side.
    pub fn sides(&self, analysis: &Analysis) -> [SideChoice; 2] {
        let current = SideChoice::current(analysis);
        let [mut left, mut right] = [current.clone(), current.clone()];
        match self {
            Contrast::Modes => {
                for (side, mode) in [(&mut left, Mode::Campaign), (&mut right, Mode::Skirmish)] {
                    side.set_mode(mode);
                }
            }
            Contrast::Firestorm => {
                left.firestorm = false;
                right.firestorm = true;
                // A mission would decide for itself.
                if current.mode == Mode::Campaign {
                    left.map = None;
                    right.map = None;
                }
            }
            Contrast::Map => left.map = None,
            Contrast::Client => {
                left.lobby.is_off = true;
                right.lobby.is_off = false;
            }
            Contrast::LobbyFile(_) => {
                if let Some(layer) = self.lobby_layer(&analysis.game) {
                    choose_file(&analysis.game, layer, &mut left, &mut right);
                }
            }
            Contrast::Edition(edition) => left.edition = edition.clone(),
        }
        [left, right]
    }
}

impl SideChoice {
    /// Whether its files are another folder's, or a revision's.
    pub fn is_of_other_files(&self) -> bool {
        matches!(self.edition, Edition::Folder(_) | Edition::Revision(_))
    }

    /// A map stays behind in its own mode.
    pub fn set_mode(&mut self, mode: Mode) {
        if mode != self.mode {
            self.mode = mode;
            self.map = None;
        }
    }
}

/// Gives the right side an option's file, and the left another value of that option.
fn choose_file(game: &Game, layer: LayerId, left: &mut SideChoice, right: &mut SideChoice) {
    let Some(lobby) = &game.lobby else { return };
    let (Some(file), Some(option)) = (lobby.file(layer), game.option_of(layer)) else { return };
    lobby.choose_file(&mut right.lobby, file);
    right.set_mode(option.mode);
    *left = right.clone();
    let chosen = lobby.item(option, &right.lobby, None);
    let mut others = [option.default].into_iter().chain(0..option.items.len());
    if let Some(other) = others.find(|&item| item != chosen) {
        left.lobby.set(option, other);
    }
}
