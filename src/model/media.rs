//! The lists of sounds, music tracks and movies. They are read at startup, so are the same in
//! every scenario.

use std::sync::{Arc, OnceLock};

use enum_map::EnumMap;

use super::game::{Game, LayerSet, Loc};
use crate::engine::MediaKind;
use crate::format::ini::{CaselessMap, value};

/// A sound, a music track or a movie.
pub struct MediaItem {
    /// Its first spelling.
    pub id: Arc<str>,
    /// The line that lists it.
    pub listed: Loc,
}

#[derive(Default)]
struct MediaList {
    items: Vec<MediaItem>,
    positions: CaselessMap<usize>,
}

/// A game's three lists, each read when it is first asked for.
pub struct Media {
    game: Game,
    lists: EnumMap<MediaKind, OnceLock<MediaList>>,
}

impl MediaList {
    fn read(game: &Game, kind: MediaKind) -> MediaList {
        let registry = kind.registry();
        let files: Vec<_> = game.layers(LayerSet::listing(kind)).collect();
        let mut list = MediaList::default();
        for (position, file) in files.iter().enumerate() {
            // Each art file's movies are added in turn. The other lists' files are read into one,
            // so that a later line takes the place of an earlier one with its key.
            let merged_over = if kind == MediaKind::Movie { &[] } else { &files[position + 1..] };
            for entry in file.document.entries(registry) {
                let is_replaced = merged_over
                    .iter()
                    .any(|later| later.document.get(registry, entry.key).is_some());
                if is_replaced
                    || value::is_none(entry.value)
                    || list.positions.contains(entry.value)
                {
                    continue;
                }
                let id: Arc<str> = entry.value.into();
                list.positions.get_or_insert(id.clone(), list.items.len());
                list.items.push(MediaItem { id, listed: file.loc(entry.line) });
            }
        }
        list
    }
}

impl Media {
    pub(super) fn of(game: &Game) -> Media {
        Media { game: game.only(LayerSet::MEDIA), lists: EnumMap::default() }
    }

    /// Whether another game has the very same files.
    pub(super) fn is_of(&self, game: &Game) -> bool {
        self.game.shares(game, LayerSet::MEDIA)
    }

    fn list(&self, kind: MediaKind) -> &MediaList {
        self.lists[kind].get_or_init(|| MediaList::read(&self.game, kind))
    }

    /// In the order of their positions.
    pub fn all(&self, kind: MediaKind) -> &[MediaItem] {
        &self.list(kind).items
    }

    /// False where the mod lacks the list, so that nothing can be said of a name or a position.
    pub fn is_known(&self, kind: MediaKind) -> bool {
        !self.all(kind).is_empty()
    }

    /// By ID, in any letter case.
    pub fn position(&self, kind: MediaKind, id: &str) -> Option<usize> {
        self.list(kind).positions.get(id).copied()
    }

    /// Whether the game is known to have no sound of this name.
    pub fn lacks_sound(&self, name: &str) -> bool {
        self.is_known(MediaKind::Sound) && self.position(MediaKind::Sound, name).is_none()
    }
}
