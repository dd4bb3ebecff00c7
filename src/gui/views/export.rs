//! The cleaned AI files: the choices, a preview, and where they go.

use std::sync::Arc;

use eframe::egui::{self, RichText, Ui};
use lucide_icons::Icon;
use strum::{Display, EnumIter, IntoEnumIterator};

use crate::edit::export::{CleanedFile, Export, Options, Remark, export};
use crate::edit::{Editor, Refusal};
use crate::gui::cache::{Job, ModRevision};
use crate::gui::context::Cx;
use crate::gui::controls;
use crate::gui::dialogs::{PathKind, PathPrompt};
use crate::gui::theme::GAP;
use crate::gui::widgets::{self, ColumnHead, DiffView, FoldStart};
use crate::insight::check::Severity;
use crate::model::analysis::Target;
use crate::model::wording::plural;
use crate::sync::Task;

const MOST_UNREAD_SECTIONS: usize = 300;
const NOTHING_REMOVED: &str = "Every object stays unless you tick \"Remove what nothing uses\".";

/// The pages of the preview.
#[derive(Clone, Copy, Default, PartialEq, Display, EnumIter)]
enum ExportTab {
    #[default]
    #[strum(to_string = "Dropped lines")]
    Dropped,
    #[strum(to_string = "Cleaned text")]
    Text,
    #[strum(to_string = "Removed objects")]
    Removed,
    #[strum(to_string = "Kept objects")]
    Kept,
}

/// An export with its texts ready to be shown.
struct ShownExport {
    export: Arc<Export>,
    dropped: DiffView,
    text: DiffView,
}

impl ShownExport {
    fn of(export: Export) -> ShownExport {
        let mut dropped = DiffView::default();
        let mut text = DiffView::default();
        for file in &export.files {
            dropped.add_lines(&file.source.name, file.dropped_lines());
            text.add_whole(&file.source.name, &file.text);
        }
        ShownExport { export: Arc::new(export), dropped, text }
    }

    fn proof(&self) -> String {
        let maps = match self.export.maps_proved {
            0 => String::new(),
            count => format!(", and with {}", plural(count, "map")),
        };
        let checksums = self.export.checksum_notice.as_deref().unwrap_or_default();
        format!("Loaded again, the result gives the same AI in every scenario{maps}. {checksums}")
    }

    fn show(&self, ui: &mut Ui, cx: &Cx<'_>, tab: &mut ExportTab, options: Options) {
        widgets::callout(ui, Severity::Hint, |ui| ui.label(self.proof()));
        controls::view_tabs(ui, cx, tab);
        let height = ui.available_height() - 10.0;
        match tab {
            ExportTab::Dropped => self.dropped.show(ui, height),
            ExportTab::Text => self.text.show(ui, height),
            ExportTab::Removed | ExportTab::Kept if !options.drop_unused => {
                widgets::empty_state(ui, Icon::Trash2, NOTHING_REMOVED);
            }
            ExportTab::Removed => remark_table(ui, cx, "removed", &self.export.unused.removed),
            ExportTab::Kept => remark_table(ui, cx, "kept", &self.export.unused.kept),
        }
    }
}

/// The columns of the removed and the kept objects.
#[derive(Clone, Copy, EnumIter)]
enum RemarkColumn {
    Name,
    Kind,
    Id,
    Why,
}

fn remark_table(ui: &mut Ui, cx: &Cx<'_>, name: &str, remarks: &[Remark]) {
    let reason_width = ui.available_width() * 0.34;
    let head = |column| match column {
        RemarkColumn::Name => ColumnHead::shared("Name"),
        RemarkColumn::Kind => ColumnHead::fixed("Kind", 76.0),
        RemarkColumn::Id => ColumnHead::shared("ID"),
        RemarkColumn::Why => ColumnHead::fixed("Why", reason_width),
    };
    let cell = |ui: &mut Ui, remark: &Remark, column| match column {
        RemarkColumn::Name => cx.link(ui, &remark.name, || Target::Ai(remark.object.clone(), None)),
        RemarkColumn::Kind => widgets::aside(ui, remark.object.kind.label()),
        RemarkColumn::Id => widgets::id(ui, &remark.object.id),
        RemarkColumn::Why => widgets::clipped(ui, &remark.reason),
    };
    widgets::simple_table(ui, name, RemarkColumn::iter(), head, remarks, cell);
}

fn option_boxes(ui: &mut Ui, options: &mut Options) {
    widgets::checkbox(ui, &mut options.drop_unused, "Remove what nothing uses");
    option_help(ui, "Reads every map of the game first, and keeps what one of them needs.");
    widgets::checkbox(ui, &mut options.strip_comments, "Strip comments");
    widgets::checkbox(ui, &mut options.name_comments, "Add names to the registries");
    widgets::checkbox(ui, &mut options.keep_inheritance, "Replace the game's own files");
    option_help(ui, "An ordinary edit: you can undo it, and nothing is written until you save.");
}

/// Lined up with the text of the checkbox above it.
fn option_help(ui: &mut Ui, help: &str) {
    ui.horizontal_top(|ui| {
        ui.add_space(ui.spacing().icon_width + ui.spacing().icon_spacing);
        widgets::note(ui, RichText::new(help).small());
    });
}

fn summary(ui: &mut Ui, export: &Export, options: Options) {
    if options.drop_unused {
        let removed = plural(export.unused.removed.len(), "object");
        widgets::subheading(ui, &format!("Removes {removed}"));
        let kept = export.unused.kept.len();
        if kept > 0 {
            let text = format!("Keeps {kept} more that only seem unused. Kept objects says why.");
            widgets::note(ui, text);
        }
    }
    for file in &export.files {
        file_summary(ui, file, options);
    }
}

fn file_summary(ui: &mut Ui, file: &CleanedFile, options: Options) {
    let name = &file.source.name;
    let before = file.source.source.line_count();
    let after = file.text.line_count();
    widgets::subheading(ui, &format!("{name}: {before} lines become {after}"));
    for phrase in file.tally.phrases() {
        widgets::note(ui, format!("Drops {phrase}"));
    }
    if file.drafts.is_empty() {
        return;
    }
    let heading =
        if options.drop_unused { "Removes unread sections" } else { "Keeps unread sections" };
    ui.push_id(name, |ui| {
        widgets::fold(ui, heading, file.drafts.len(), FoldStart::Closed, |ui| {
            widgets::some_lines(ui, &file.drafts, MOST_UNREAD_SECTIONS);
        });
    });
}

/// It is greyed out until there is an export.
fn export_button(ui: &mut Ui, cx: &Cx<'_>, export: Option<&Arc<Export>>, options: Options) {
    let verb = if options.keep_inheritance { "Replace the files" } else { "Export…" };
    if ui.add_enabled(export.is_some(), widgets::primary(ui, verb)).clicked()
        && let Some(export) = export.cloned()
    {
        if options.keep_inheritance {
            cx.change(move |editor| export.replace_sources(editor));
        } else {
            cx.open(folder_prompt(export));
        }
    }
}

fn folder_prompt(export: Arc<Export>) -> PathPrompt {
    let kind = PathKind::NewFolder("cleaned");
    PathPrompt::running("Export to a folder", kind, move |workspace, folder| {
        let written = workspace.write_export(&export, folder)?;
        Ok(Some(format!("Exported {} to {}", plural(written.len(), "file"), folder.display())))
    })
}

/// The Export view.
#[derive(Default)]
pub(super) struct ExportView {
    options: Options,
    tab: ExportTab,
    job: Job<(ModRevision, Options), Result<ShownExport, Refusal>>,
}

impl ExportView {
    /// Draws it. The export is worked out in the background.
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        // The boxes may change the options, but this frame shows what these came to.
        let options = self.options;
        let progress = self.job.progress();
        let has_failed = self.job.has_failed();
        let result = self.job.current(cx.workers, (cx.mod_revision, options), || {
            let snapshot = cx.workspace.snapshot();
            move |task: &Task| {
                export(Editor { task, ..snapshot.editor() }, options).map(ShownExport::of)
            }
        });
        let export = match result {
            Some(Ok(shown)) => Some(&shown.export),
            Some(Err(_)) | None => None,
        };

        controls::side_panel(ui, cx, "export", 310.0, |ui| {
            widgets::title(ui, "Export a cleaned AI");
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                option_boxes(ui, &mut self.options);
                ui.add_space(GAP);
                export_button(ui, cx, export, options);
                if let Some(export) = export {
                    summary(ui, export, options);
                }
            });
        });
        widgets::page(ui, |ui| match result {
            Some(Ok(shown)) => shown.show(ui, cx, &mut self.tab, options),
            Some(Err(refusal)) => widgets::empty_state(ui, Icon::FileOutput, &refusal.to_string()),
            None if has_failed => {
                widgets::empty_state(ui, Icon::FileOutput, "The export could not be worked out.");
            }
            None => widgets::progress(ui, "Cleaning and checking", progress),
        });
    }
}
