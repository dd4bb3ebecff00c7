//! The releases of OpenTS that we model, and the stretch of them for which a fact holds.

use std::sync::OnceLock;

use enum_map::{Enum, EnumMap};
use strum::{EnumIter, IntoEnumIterator};

use super::Engine;

/// A release of the engine, the oldest first. The tables in `assets/schema` and in this part say
/// since and until which one a row holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Enum, EnumIter)]
pub enum Release {
    /// The first with multiplayer rules.
    #[default]
    V0_2_0,
    /// In development. Nothing leaks in it.
    V0_3_0,
}

/// A name that is no release's.
#[derive(Debug, thiserror::Error, PartialEq)]
#[error("Rulestack does not know the engine release \"{0}\". It knows {known}.", known = Release::list())]
pub struct UnknownRelease(String);

impl Release {
    /// "0.2.0"
    pub fn name(self) -> &'static str {
        match self {
            Release::V0_2_0 => "0.2.0",
            Release::V0_3_0 => "0.3.0",
        }
    }

    /// What a modder should know when choosing it.
    pub fn summary(self) -> &'static str {
        match self {
            Release::V0_2_0 => "Global keys can leak from one game to the next",
            Release::V0_3_0 => "In development; nothing leaks",
        }
    }

    /// What it knows. The tables are read when it is first asked for.
    pub fn engine(self) -> &'static Engine {
        static ENGINES: OnceLock<EnumMap<Release, OnceLock<Engine>>> = OnceLock::new();
        ENGINES.get_or_init(EnumMap::default)[self].get_or_init(|| Engine::of(self))
    }

    fn list() -> String {
        Release::iter().map(Release::name).collect::<Vec<_>>().join(" and ")
    }
}

impl std::fmt::Display for Release {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name())
    }
}

impl std::str::FromStr for Release {
    type Err = UnknownRelease;

    fn from_str(name: &str) -> Result<Release, UnknownRelease> {
        Release::iter()
            .find(|release| release.name() == name)
            .ok_or_else(|| UnknownRelease(name.into()))
    }
}

/// A stretch of releases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Releases {
    /// The first one in it. `None` is as far back as we model.
    pub since: Option<Release>,
    /// The first one after it. `None` is all that follow.
    pub until: Option<Release>,
}

impl Releases {
    /// Every release.
    pub const ALL: Releases = Releases { since: None, until: None };

    /// Those before one.
    pub const fn until(release: Release) -> Releases {
        Releases { since: None, until: Some(release) }
    }

    /// The stretch that two cells of a table give, of which either may be empty.
    pub(super) fn from_table(since: &str, until: &str) -> Releases {
        let release =
            |cell: &str| if cell.is_empty() { None } else { Some(super::table::variant(cell)) };
        Releases { since: release(since), until: release(until) }
    }

    /// Whether a release is in it.
    pub fn contains(self, release: Release) -> bool {
        self.since.is_none_or(|first| release >= first)
            && self.until.is_none_or(|end| release < end)
    }
}
