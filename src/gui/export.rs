//! The cleaned AI files: the choices, a preview, and where they go.

use std::sync::Arc;

use eframe::egui::{self, Ui};
use lucide_icons::Icon;

use super::cache::Job;
use super::context::Cx;
use super::dialogs::{PathKind, PathPrompt};
use super::editing::ModRevision;
use super::widgets::{self, DiffView};
use crate::edit::export::{Export, Options, Remark, export};
use crate::edit::{Editor, Refusal};
use crate::insight::check::Severity;
use crate::model::analysis::Target;
use crate::model::wording::plural;

#[derive(Clone, Copy, Default, PartialEq, strum::Display, strum::EnumIter)]
enum Tab {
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

struct Preview {
    export: Arc<Export>,
    dropped: DiffView,
    text: DiffView,
}

impl Preview {
    fn of(export: Export) -> Preview {
        let mut dropped = DiffView::default();
        let mut text = DiffView::default();
        for file in &export.files {
            dropped.add_lines(&file.source.name, file.dropped_lines());
            text.add_whole(&file.source.name, &file.text);
        }
        Preview { export: Arc::new(export), dropped, text }
    }

    fn show(&self, ui: &mut Ui, cx: &Cx<'_>, tab: &mut Tab, options: Options) {
        let export = &self.export;
        let maps = (export.maps_proved > 0)
            .then(|| format!(", and with {}", plural(export.maps_proved, "map")));
        let proof = format!(
            "Loaded again, the result gives the same AI in every scenario{}. {}",
            maps.unwrap_or_default(),
            export.checksum_notice.as_deref().unwrap_or_default()
        );
        widgets::callout(ui, Severity::Hint, |ui| ui.label(proof));
        widgets::view_tabs(ui, cx, tab);
        match tab {
            Tab::Dropped => self.dropped.show(ui, ui.available_height() - 10.0),
            Tab::Text => self.text.show(ui, ui.available_height() - 10.0),
            _ if !options.drop_unused => {
                widgets::empty_state(
                    ui,
                    Icon::Trash2,
                    "Every object stays unless you tick \"Remove what nothing uses\".",
                );
            }
            Tab::Removed => remarks(ui, cx, "removed", &export.unused.removed),
            Tab::Kept => remarks(ui, cx, "kept", &export.unused.kept),
        }
    }
}

#[derive(Default)]
pub struct ExportView {
    options: Options,
    tab: Tab,
    job: Job<(ModRevision, Options), Result<Preview, Refusal>>,
}

fn choices(ui: &mut Ui, options: &mut Options) {
    let boxes = [
        (
            &mut options.drop_unused,
            "Remove what nothing uses",
            "Reads every map of the game first, and keeps what one of them needs.",
        ),
        (&mut options.strip_comments, "Strip comments", ""),
        (&mut options.name_comments, "Add names to the registries", ""),
        (
            &mut options.keep_inheritance,
            "Replace the game's own files",
            "An ordinary edit: you can undo it, and nothing is written until you save.",
        ),
    ];
    for (is_on, text, help) in boxes {
        widgets::checkbox(ui, is_on, text);
        if !help.is_empty() {
            ui.horizontal_top(|ui| {
                ui.add_space(ui.spacing().icon_width + ui.spacing().icon_spacing);
                widgets::note(ui, egui::RichText::new(help).small());
            });
        }
    }
}

fn summary(ui: &mut Ui, export: &Export, options: Options) {
    if options.drop_unused {
        widgets::subheading(
            ui,
            &format!("Removes {}", plural(export.unused.removed.len(), "object")),
        );
        if let kept @ 1.. = export.unused.kept.len() {
            widgets::note(
                ui,
                format!("Keeps {kept} more that only seem unused. Kept objects says why."),
            );
        }
    }
    for file in &export.files {
        widgets::subheading(
            ui,
            &format!(
                "{}: {} lines become {}",
                file.source.name,
                file.source.source.line_count(),
                file.text.line_count()
            ),
        );
        for phrase in file.tally.phrases() {
            widgets::note(ui, format!("Drops {phrase}"));
        }
        if !file.drafts.is_empty() {
            let verb = if options.drop_unused { "Removes" } else { "Keeps" };
            let heading = format!("{verb} unread sections");
            ui.push_id(&file.source.name, |ui| {
                widgets::fold(ui, &heading, file.drafts.len(), false, |ui| {
                    widgets::some_lines(ui, &file.drafts, 300);
                });
            });
        }
    }
}

fn remarks(ui: &mut Ui, cx: &Cx<'_>, name: &str, remarks: &[Remark]) {
    widgets::simple_table(
        ui,
        name,
        &[("Name", 0.0), ("Kind", 76.0), ("ID", 0.0), ("Why", ui.available_width() * 0.34)],
        remarks.len(),
        |ui, row, column| match (column, &remarks[row]) {
            (0, remark) => cx.link(ui, &remark.name, || Target::Ai(remark.object.clone(), None)),
            (1, remark) => widgets::aside(ui, remark.object.kind.to_string()),
            (2, remark) => widgets::id(ui, &remark.object.id),
            (_, remark) => widgets::clipped(ui, &remark.reason),
        },
    );
}

fn finish(cx: &Cx<'_>, export: Arc<Export>, replaces: bool) {
    if replaces {
        return cx.change(move |editor| export.replace_sources(editor));
    }
    let prompt = PathPrompt::running(
        "Export to a folder",
        PathKind::NewFolder("cleaned"),
        move |workspace, folder| {
            Ok(Some(format!(
                "Exported {} to {}",
                plural(workspace.write_export(&export, folder)?.len(), "file"),
                folder.display()
            )))
        },
    );
    cx.open(prompt);
}

impl ExportView {
    pub fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        let options = self.options;
        let progress = self.job.progress();
        let has_failed = self.job.has_failed();
        let prepared = self.job.current(cx.workers, (cx.mod_revision, options), || {
            let snapshot = cx.workspace.snapshot();
            move |task: &_| export(Editor { task, ..snapshot.editor() }, options).map(Preview::of)
        });
        let export =
            prepared.and_then(|prepared| prepared.as_ref().ok()).map(|preview| &preview.export);
        widgets::side_panel(ui, cx, "export", 310.0, |ui| {
            widgets::title(ui, "Export a cleaned AI");
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                choices(ui, &mut self.options);
                ui.add_space(super::theme::GAP);
                let verb = if options.keep_inheritance { "Replace the files" } else { "Export…" };
                if let (true, Some(export)) =
                    (ui.add_enabled(export.is_some(), widgets::primary(ui, verb)).clicked(), export)
                {
                    finish(cx, export.clone(), options.keep_inheritance);
                }
                if let Some(export) = export {
                    summary(ui, export, options);
                }
            });
        });
        widgets::page(ui, |ui| match prepared {
            None if has_failed => {
                widgets::empty_state(ui, Icon::FileOutput, "The export could not be worked out.");
            }
            None => widgets::progress(ui, "Cleaning and checking", progress),
            Some(Err(refusal)) => widgets::empty_state(ui, Icon::FileOutput, &refusal.0),
            Some(Ok(preview)) => preview.show(ui, cx, &mut self.tab, options),
        });
    }
}
