//! The problems that another version of a mod has too.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{Problem, Severity};
use crate::model::game::file_name;

/// One problem stands for all of a file's unknown keys, so its line says nothing.
const SUMMARIZING_CHECK: &str = "unknown-keys";

/// What a problem has in common with itself in another version, where lines and folders differ.
#[derive(PartialEq, Eq, Hash)]
struct Fingerprint {
    code: &'static str,
    severity: Severity,
    file: String,
    section: Option<String>,
    key: Option<String>,
    /// Its line, or its message.
    text: String,
}

/// An edit may change a faulty line, or a name in its message, so one of the two is enough.
fn fingerprints(problem: &Problem) -> Vec<Fingerprint> {
    let folder = problem.path.parent().unwrap_or(&problem.path).to_string_lossy();
    let mut texts = vec![problem.message.replace(&*folder, "").to_lowercase()];
    if problem.check.code != SUMMARIZING_CHECK {
        texts.extend(problem.line.as_ref().map(|line| line.text.trim().to_owned()));
    }
    let fingerprint = |text| Fingerprint {
        code: problem.check.code,
        severity: problem.severity,
        file: file_name(&problem.path).to_lowercase(),
        section: problem.section.clone(),
        key: problem.key.clone(),
        text,
    };
    texts.into_iter().map(fingerprint).collect()
}

/// All that is wrong with one version.
#[derive(Default)]
pub struct KnownProblems(FxHashSet<Fingerprint>);

impl KnownProblems {
    /// From one problem for each place.
    pub fn of(problems: &[Arc<Problem>]) -> KnownProblems {
        KnownProblems(problems.iter().flat_map(|problem| fingerprints(problem)).collect())
    }

    /// Whether that version has this problem too.
    pub fn has(&self, problem: &Problem) -> bool {
        fingerprints(problem).iter().any(|fingerprint| self.0.contains(fingerprint))
    }
}
