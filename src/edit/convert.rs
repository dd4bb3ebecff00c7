//! Rewriting a file's 8-bit lines as UTF-8, so that the engine reads what their author meant.

use super::{Editor, Outcome, refuse};
use crate::model::game::LayerId;

impl Editor<'_> {
    /// Converts a file from the mod's code page. Lines that are UTF-8 already stay as they are.
    pub fn convert_to_utf_8(self, layer: LayerId) -> Outcome {
        let game = &self.analysis.game;
        let Some(code_page) = game.code_page else {
            refuse!("Choose the mod's code page first.");
        };
        let mut edit = self.begin(format!("Convert {} to UTF-8", game.name(layer)));
        let file = edit.layer(layer)?;
        let text = &file.source;
        for line in (1..=text.line_count()).filter(|&line| text.is_8_bit(line)) {
            let Some(converted) = code_page.converted(text.raw_line(line)) else {
                refuse!("Line {line} of {} is not in the code page {code_page}.", file.name);
            };
            edit.draft(&file).replace_line(line, converted.into_bytes());
        }
        edit.finish()
    }
}
