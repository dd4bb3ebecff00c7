//! Telling that a file has not changed, without reading it.

use std::fs::{self, Metadata};
use std::path::Path;
use std::time::{Duration, SystemTime};

/// File times are coarse, so a file this new may change again under the same stamp.
const CLOCK_TICK: Duration = Duration::from_millis(50);

/// Changes when the file does. A missing file has the default.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Stamp {
    modified: Option<SystemTime>,
    length: u64,
    changed: ChangeTime,
}

/// The time of a file's last change of any kind, which no program can set. It is zero where the
/// system has none.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct ChangeTime {
    seconds: i64,
    nanoseconds: i64,
}

impl ChangeTime {
    #[cfg(unix)]
    fn of(metadata: &Metadata) -> ChangeTime {
        use std::os::unix::fs::MetadataExt;
        ChangeTime { seconds: metadata.ctime(), nanoseconds: metadata.ctime_nsec() }
    }

    #[cfg(not(unix))]
    fn of(_: &Metadata) -> ChangeTime {
        ChangeTime { seconds: 0, nanoseconds: 0 }
    }
}

impl Stamp {
    pub(super) fn of(path: &Path) -> Stamp {
        let Ok(metadata) = fs::metadata(path) else { return Stamp::default() };
        Stamp {
            modified: metadata.modified().ok(),
            length: metadata.len(),
            changed: ChangeTime::of(&metadata),
        }
    }

    /// Whether any further change to the file would give it another stamp.
    pub(super) fn is_settled(self) -> bool {
        let age = self.modified.and_then(|time| time.elapsed().ok());
        age.is_none_or(|age| age > CLOCK_TICK)
    }
}
