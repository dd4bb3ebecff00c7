//! Edits to whole files.

use super::{Change, Editor, Outcome};
use crate::model::game::LayerId;

impl Editor<'_> {
    /// The game cannot load a file without a header, so a new one gets an empty section.
    pub fn create_file(self, layer: LayerId) -> Outcome {
        let stack = self.analysis.stack_of(layer, "");
        let text = format!("[{}]\r\n", stack.spec().idle_section);
        let mut edit = self.begin(format!("Create {}", self.analysis.game.name(layer)));
        let file = edit.layer(layer)?;
        edit.replace_text(&file, text.into());
        edit.finish()
    }

    /// Replaces whole files, as restoring a version or cleaning in place does. They get exactly
    /// these texts, and positions in other files follow.
    pub fn replace_files(self, label: &str, texts: Vec<(LayerId, Vec<u8>)>) -> Outcome {
        let mut edit = self.begin(label);
        let mut replaces_damage = false;
        for (layer, bytes) in texts {
            let layer = edit.layer(layer)?;
            replaces_damage |= layer.damage().is_some();
            edit.replace_text(&layer, bytes);
        }
        let change = if replaces_damage { edit.finish_repair()? } else { edit.finish()? };
        // Closing a leak would make the text another than the one asked for.
        Ok(Change { new_leaks: Vec::new(), ..change })
    }
}
