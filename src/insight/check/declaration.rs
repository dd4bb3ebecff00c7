//! What is known of a check before it runs.

/// How bad a problem is, the worst first.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display, clap::ValueEnum,
)]
#[strum(serialize_all = "lowercase")]
pub enum Severity {
    /// The game will crash or fail to load.
    Error,
    /// It will run, and do something other than what is written.
    Warning,
    /// It may be meant, or does no harm.
    Hint,
}

/// One kind of mistake, as the manual and the window describe it.
#[derive(Debug)]
pub struct Check {
    /// What scripts and a mod's settings know it by.
    pub code: &'static str,
    /// The worst that it can be; a harmless case is reported as less.
    pub severity: Severity,
    /// The mistake in a few words.
    pub title: &'static str,
    /// What the game does with it.
    pub explanation: &'static str,
}

/// Declares a static [`Check`] of each name, and lists them all in `checks`, so that none can be
/// missing from the manual.
macro_rules! checks {
    ($(
        $name:ident {
            code: $code:literal,
            severity: $severity:ident,
            title: $title:literal,
            explanation: $explanation:literal,
        }
    )*) => {
        $(
            static $name: super::Check = super::Check {
                code: $code,
                severity: super::Severity::$severity,
                title: $title,
                explanation: $explanation,
            };
        )*

        pub(super) fn checks() -> &'static [&'static super::Check] {
            static ALL: &[&super::Check] = &[$(&$name),*];
            ALL
        }
    };
}
pub(super) use checks;
