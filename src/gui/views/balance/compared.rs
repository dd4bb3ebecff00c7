//! The two scenarios that the pages share.

use std::sync::Arc;

use crate::gui::theme::Series;
use crate::insight::balance::{Comparison, Contrast};
use crate::model::analysis::Analysis;

/// Both sides of a contrast, loaded and compared.
pub(super) struct Compared {
    /// What tells the sides apart.
    pub contrast: Contrast,
    /// How their rules differ.
    pub comparison: Arc<Comparison>,
    analyses: [Analysis; 2],
}

impl Compared {
    /// In every other respect, both sides are like `analysis`.
    pub(super) fn new(analysis: &Analysis, contrast: Contrast) -> Compared {
        let (analyses, labels) = contrast.sides(analysis);
        let comparison = Arc::new(Comparison::new(analyses.each_ref(), labels));
        Compared { contrast, comparison, analyses }
    }

    /// One side's game.
    pub(super) fn analysis(&self, side: Series) -> &Analysis {
        side.of(&self.analyses)
    }

    /// One side's name.
    pub(super) fn label(&self, side: Series) -> &str {
        side.of(&self.comparison.labels).as_str()
    }
}
