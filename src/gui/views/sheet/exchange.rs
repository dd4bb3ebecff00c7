//! To and from a real spreadsheet: the clipboard, and CSV files.

use eframe::egui::Ui;
use lucide_icons::Icon;

use crate::gui::context::Cx;
use crate::gui::dialogs::{PathKind, PathPrompt};
use crate::gui::widgets;
use crate::insight::table::{CellRange, Dialect, has_header, import, to_text};
use crate::model::game::LayerId;
use crate::model::wording::plural;
use crate::workspace::Error;

/// The whole sheet goes with its header and its IDs, so that it can come back in any order.
pub(super) fn copy(cx: &Cx<'_>, selected: &CellRange, sheet: &CellRange) {
    let rows =
        if selected == sheet { sheet.table(cx.analysis) } else { selected.values(cx.analysis) };
    if let Ok(text) = to_text(&rows, Dialect::Tabs) {
        cx.workers.ctx.copy_text(text);
        let status =
            format!("Copied {}", plural(selected.rows.len() * selected.columns.len(), "cell"));
        cx.run(move |_| Ok(Some(status)));
    }
}

/// A text with a header finds its own cells. Any other starts at the corner of `room`.
pub(super) fn paste(
    cx: &Cx<'_>,
    layer: LayerId,
    selected: CellRange,
    room: CellRange,
    text: String,
) {
    if has_header(&text) {
        cx.propose(move |editor| import(editor, layer, &text));
    } else {
        cx.propose(move |editor| selected.paste(editor, layer, &room, &text));
    }
}

/// Draws from the right.
pub(super) fn buttons(ui: &mut Ui, cx: &Cx<'_>, layer: LayerId, sheet: &CellRange) {
    if widgets::button(ui, Icon::FileOutput, "Export CSV…").clicked() {
        let sheet = sheet.clone();
        cx.open(PathPrompt::running(
            "Export the sheet",
            PathKind::NewFile("sheet.csv"),
            move |workspace, path| {
                let text = to_text(&sheet.table(workspace.analysis()), Dialect::Commas)
                    .map_err(|error| Error(error.to_string()))?;
                // Without the mark, Excel takes the text for the system's code page.
                workspace.write_report(path, format!("\u{feff}{text}").into_bytes())?;
                Ok(Some(format!("Wrote {}", path.display())))
            },
        ));
    }
    if widgets::button(ui, Icon::FileInput, "Import CSV…").clicked() {
        let title = format!("Import a sheet into {}", cx.game().name(layer));
        cx.open(PathPrompt::new(&title, PathKind::File, move |cx, path| {
            match cx.workspace.read_sheet(&path) {
                Ok(text) => cx.propose(move |editor| import(editor, layer, &text)),
                Err(error) => cx.run(move |_| Err(error)),
            }
        }));
    }
}
