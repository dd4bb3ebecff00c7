//! The archives of one game in play: those of the start, then the theater's, then the side's.

use crate::engine::{Kind, keys};
use crate::model::game::{ArtSource, Game, Holder};
use crate::model::rules::{Object, Rules};
use crate::model::wording::some_of;

/// How many archives a numbered series can have.
const SERIES_LENGTH: usize = 100;

/// What a theater's files are called.
#[derive(Clone)]
pub struct TheaterFiles {
    root: String,
    tile_root: String,
    /// The extension of its own sprites, and the end of its palettes' names.
    pub suffix: String,
    /// The second letter of its buildings' sprites.
    pub letter: Option<char>,
}

impl TheaterFiles {
    fn of(theater: &Object) -> TheaterFiles {
        let [root, tile_root, suffix, letter] = match &*theater.id.to_ascii_uppercase() {
            "TEMPERATE" => ["TEMPERAT", "ISOTEMP", "TEM", "T"],
            "SNOW" => ["SNOW", "ISOSNOW", "SNO", "A"],
            _ => [""; 4],
        };
        let written_or = |key, built_in: &str| match theater.text(key) {
            "" => built_in.to_owned(),
            written => written.to_ascii_uppercase(),
        };
        TheaterFiles {
            root: written_or(keys::theater::ROOT, root),
            tile_root: written_or(keys::theater::ISO_ROOT, tile_root),
            suffix: written_or(keys::theater::SUFFIX, suffix),
            letter: written_or(keys::theater::IMAGE_LETTER, letter).chars().next(),
        }
    }

    /// In the rules' order. There is at least one.
    pub fn all(rules: &Rules) -> Vec<TheaterFiles> {
        rules.of_kind(Kind::Theater).map(TheaterFiles::of).collect()
    }

    fn archives(&self) -> [Archive; 3] {
        [
            Archive { name: format!("{}.MIX", self.root), is_cached: true },
            Archive { name: format!("{}.MIX", self.suffix), is_cached: true },
            Archive { name: format!("{}.MIX", self.tile_root), is_cached: false },
        ]
    }
}

struct Archive {
    name: String,
    /// Whether the game holds it in memory. It takes sprites from no other.
    is_cached: bool,
}

fn is_cached_at_startup(name: &str) -> bool {
    name.starts_with("ECACHE")
        || ["PCACHE.MIX", "CACHE.MIX", "CONQUER.MIX", "SOUNDS.MIX", "SOUNDS01.MIX"].contains(&name)
}

/// A side without archives of its own gets those of the first.
fn side_archives(source: &dyn ArtSource, side: usize, has_firestorm: bool) -> Vec<Archive> {
    let has_own = source.is_archive_whole(&format!("SIDEC{:02}.MIX", side + 1)).is_some();
    let number = if has_own { side + 1 } else { 1 };
    let mut archives = Vec::new();
    for (letters, is_cached) in [("C", true), ("NC", false)] {
        if has_firestorm {
            for expansion in (0..SERIES_LENGTH).rev() {
                let name = format!("E{expansion:02}S{letters}{number:02}.MIX");
                archives.push(Archive { name, is_cached });
            }
        }
        archives.push(Archive { name: format!("SIDE{letters}{number:02}.MIX"), is_cached });
    }
    archives
}

/// The archives without which no file can be called missing, as far as they are missing or damaged.
fn unchecked_archives(game: &Game, rules: &Rules) -> Vec<String> {
    let mut needed =
        ["CACHE.MIX", "CONQUER.MIX", "LOCAL.MIX", "SIDEC01.MIX"].map(String::from).to_vec();
    for theater in TheaterFiles::all(rules) {
        needed.extend(theater.archives().map(|archive| archive.name));
    }
    if let Some(source) = &game.art_source {
        needed.retain(|name| source.is_archive_whole(name) != Some(true));
    }
    needed
}

/// A sentence if no file can be called missing.
pub fn why_files_unchecked(game: &Game, rules: &Rules) -> Option<String> {
    let lacking = unchecked_archives(game, rules);
    if lacking.is_empty() || !rules.is_loaded() {
        return None;
    }
    Some(format!(
        "Missing pictures and sounds were not looked for, since the game's own archives are not all here: {}.",
        some_of(lacking)
    ))
}

/// Where one game looks for files.
pub struct Mounts<'a> {
    /// What holds them.
    pub source: &'a dyn ArtSource,
    /// The one that it is played in.
    pub theater: TheaterFiles,
    /// Those that exist, in the order of searching.
    archives: Vec<Archive>,
}

/// The copies of one file.
#[derive(Clone, Copy, Default)]
pub struct FoundFile<'a> {
    /// Whether a searched folder has it.
    pub is_loose: bool,
    /// The first archive that has it.
    pub first_archive: Option<&'a str>,
    /// The first cached one that has it.
    pub first_cached: Option<&'a str>,
}

impl<'a> FoundFile<'a> {
    /// The copy that the game takes. For a file that it needs cached, it asks only the first archive.
    pub fn used(self, needs_cache: bool) -> Option<Holder<'a>> {
        if !needs_cache && self.is_loose {
            return Some(Holder::Loose);
        }
        if needs_cache && self.first_archive != self.first_cached {
            return None;
        }
        self.first_archive.map(Holder::Archive)
    }
}

impl<'a> Mounts<'a> {
    /// For a player of the side at this position.
    pub fn new(
        source: &'a dyn ArtSource,
        theater: TheaterFiles,
        side: usize,
        has_firestorm: bool,
    ) -> Mounts<'a> {
        let mut archives = Vec::new();
        for name in source.startup_archives() {
            archives.push(Archive { name: name.clone(), is_cached: is_cached_at_startup(name) });
        }
        archives.extend(theater.archives());
        archives.extend(side_archives(source, side, has_firestorm));
        archives.retain(|archive| source.is_archive_whole(&archive.name).is_some());
        Mounts { source, theater, archives }
    }

    /// Every place that has a file.
    pub fn find(&self, name: &str) -> FoundFile<'_> {
        let mut found =
            FoundFile { is_loose: self.source.has(Holder::Loose, name), ..FoundFile::default() };
        for archive in &self.archives {
            if self.source.has(Holder::Archive(&archive.name), name) {
                found.first_archive.get_or_insert(&archive.name);
                if archive.is_cached {
                    found.first_cached = Some(&archive.name);
                    break;
                }
            }
        }
        found
    }
}
