//! The keys that survive into a later game.

use eframe::egui::Ui;
use lucide_icons::Icon;
use strum::{EnumIter, IntoEnumIterator};

use crate::gui::cache::{Job, ModRevision};
use crate::gui::context::Cx;
use crate::gui::theme::Colors;
use crate::gui::widgets::{self, ColumnHead};
use crate::insight::balance::RatedLeak;
use crate::insight::check::Severity;
use crate::model::analysis::Target;
use crate::model::game::{MapSource, NO_LEAKS_WITH_CLIENT};
use crate::model::rules::Leak;
use crate::model::wording::{plural, some_of};
use crate::sync::Task;

const NO_LEAKS: &str = "Nothing leaks, from the rules files or from any map: \
    each game starts the same, whatever was played before it.";
const INTRODUCTION: &str = "Global keys are not reset between games. \
    One that only a later file sets stays in force until the player quits.";

/// The Leaks tab.
#[derive(Default)]
pub(super) struct LeaksPage {
    leaks: Job<ModRevision, Vec<RatedLeak>>,
}

impl LeaksPage {
    /// Draws the table.
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        if let Some(sentence) = cx.analysis.engine().why_nothing_leaks() {
            widgets::empty_state(ui, Icon::Check, &sentence);
            return;
        }
        let latest = self.leaks.latest(cx.workers, cx.mod_revision, || {
            let snapshot = cx.workspace.snapshot();
            move |task: &Task| RatedLeak::all(&snapshot.analysis, &snapshot.maps.index(), task)
        });
        let Some(leaks) = latest.value.filter(|leaks| latest.is_current || !leaks.is_empty())
        else {
            widgets::empty_state(ui, Icon::Droplet, "Looking through the rules and every map…");
            return;
        };
        let unread = cx.index.map_or(0, |index| index.unreadable.len());
        if unread > 0 {
            let text = format!("This leaves out {} that cannot be read.", plural(unread, "map"));
            widgets::callout(ui, Severity::Warning, |ui| ui.label(text));
        }
        if leaks.is_empty() {
            widgets::empty_state(ui, Icon::Check, NO_LEAKS);
            return;
        }
        if cx.game().has_client() {
            widgets::callout(ui, Severity::Hint, |ui| ui.label(NO_LEAKS_WITH_CLIENT));
        }
        let introduction = |ui: &mut Ui| widgets::help(ui, INTRODUCTION);
        widgets::spread(ui, introduction, |ui| close_all_button(ui, cx, leaks));
        let cell = |ui: &mut Ui, rated: &RatedLeak, column: LeakColumn| column.cell(ui, cx, rated);
        widgets::simple_table(ui, "leaks", LeakColumn::iter(), LeakColumn::head, leaks, cell);
    }
}

fn close_all_button(ui: &mut Ui, cx: &Cx<'_>, leaks: &[RatedLeak]) {
    if leaks.iter().any(RatedLeak::is_worth_closing) && widgets::wrench(ui, "Close all").clicked() {
        let wanted = leaks.iter().filter(|rated| rated.is_worth_closing());
        let leaks: Vec<Leak> = wanted.map(|rated| rated.leak.clone()).collect();
        cx.propose(move |editor| editor.close_leaks(&leaks));
    }
}

fn close_button(ui: &mut Ui, cx: &Cx<'_>, rated: &RatedLeak) {
    if !rated.can_be_closed {
        ui.weak("No safe value").on_hover_text("What a fresh game has cannot be written as text.");
    } else if widgets::wrench(ui, "Close the leak").clicked() {
        let leaks = [rated.leak.clone()];
        cx.change(move |editor| editor.close_leaks(&leaks));
    }
}

/// The columns of the table.
#[derive(Clone, Copy, EnumIter)]
enum LeakColumn {
    Key,
    SetIn,
    Harm,
    Victim,
    FreshValue,
    LeakedValue,
    Fix,
}

impl LeakColumn {
    fn head(self) -> ColumnHead<'static> {
        match self {
            LeakColumn::Key => ColumnHead::fixed("Key", 260.0),
            LeakColumn::SetIn => ColumnHead::fixed("Set in", 150.0),
            LeakColumn::Harm => ColumnHead::fixed("", 70.0),
            LeakColumn::Victim => ColumnHead::fixed("Leaks into a", 120.0),
            LeakColumn::FreshValue => ColumnHead::shared("Should be"),
            LeakColumn::LeakedValue => ColumnHead::shared("Becomes"),
            LeakColumn::Fix => ColumnHead::fixed("", 120.0),
        }
    }

    fn cell(self, ui: &mut Ui, cx: &Cx<'_>, rated: &RatedLeak) {
        let leak = &rated.leak;
        match self {
            LeakColumn::Key => {
                let text = format!("[{}] {}", leak.section, leak.key);
                cx.link(ui, &text, || Target::rules(&leak.section, Some(&leak.key)));
            }
            LeakColumn::SetIn if rated.maps.is_empty() => {
                widgets::layer_chip(ui, cx.game(), leak.loc.layer);
            }
            LeakColumn::SetIn => widgets::clipped(ui, some_of(&rated.maps)),
            LeakColumn::Harm => {
                widgets::chip(ui, widgets::leak_word(leak), Colors::of(ui).leak(leak));
            }
            LeakColumn::Victim => {
                ui.label(leak.victim()).on_hover_text(leak.story());
            }
            LeakColumn::FreshValue => widgets::clipped(ui, leak.fresh_text()),
            LeakColumn::LeakedValue => widgets::clipped(ui, &leak.leaked),
            LeakColumn::Fix => close_button(ui, cx, rated),
        }
    }
}
