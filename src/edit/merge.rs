//! The proof for text that another program changed.

use super::proof::Baseline;
use super::{Editor, Outcome, Refusal};

impl<'a> Editor<'a> {
    /// The lines that a merge of two states needs, so that each side's lines mean what they did.
    pub fn follow_merge(self, theirs: Editor<'a>, ours: Editor<'a>) -> Outcome {
        let edit = self.begin("Keep meanings after a merge");
        edit.finish_against(Baseline::Merged { theirs, ours })
    }

    /// The lines that an undo or a redo of `earlier` needs besides, because they are newer than
    /// `known`.
    pub fn follow_undo(self, earlier: Editor<'a>, known: Editor<'a>) -> Outcome {
        let edit = self.begin("Keep meanings after an undo");
        edit.finish_against(Baseline::Undone { earlier, known })
    }

    /// Renumbers the positions that have come to mean something else than they did `earlier`.
    pub fn retarget_since(self, earlier: Editor<'a>) -> Outcome {
        for editor in [self, earlier] {
            if let Some(cause) = editor.analysis.game.blind_spot() {
                return Err(Refusal::blind(&cause));
            }
        }
        let edit = self.begin("Retarget what an outside change shifted");
        edit.finish_against(Baseline::Earlier(earlier))
    }
}
