//! What an object uses, and who uses it.

use eframe::egui::{self, TextWrapMode, Ui, vec2};

use crate::gui::context::Cx;
use crate::gui::dialogs;
use crate::gui::theme::{ROW, TIGHT};
use crate::gui::widgets::{self, LARGE_FACE, Squad};
use crate::model::ai::{Ai, Handle, Mention, Team, User};
use crate::model::analysis::{AiName, Target};
use crate::model::game::file_name;
use crate::model::wording::{credits, plural};

/// In one card of the chain.
const MOST_LINES: usize = 4;
/// Of the list of users, before it scrolls.
const MOST_ROWS: usize = 10;

/// A line in one card of the chain.
enum ChainLine<'a> {
    User(&'a Mention),
    Object(Handle),
    Text(String),
    Squads(Vec<Squad>),
}

fn user_link(ui: &mut Ui, cx: &Cx<'_>, mention: &Mention) {
    let text = cx.ai().user_text(mention);
    match cx.analysis.target_of(mention.loc) {
        Some(target) => cx.link(ui, &text, || target),
        None => widgets::clipped(ui, text),
    }
}

fn chain_card(ui: &mut Ui, cx: &Cx<'_>, heading: &str, lines: &[ChainLine<'_>]) {
    let ai = cx.ai();
    // The count of the rest takes a line itself.
    let shown = if lines.len() > MOST_LINES { MOST_LINES - 1 } else { lines.len() };
    widgets::card(ui, |ui| {
        ui.set_min_height(108.0);
        ui.style_mut().wrap_mode = Some(TextWrapMode::Truncate);
        ui.spacing_mut().item_spacing.y = 3.0;
        widgets::aside(ui, heading);
        for line in &lines[..shown] {
            match line {
                ChainLine::User(mention) => {
                    if lines.len() <= MOST_LINES / 2 {
                        ui.style_mut().wrap_mode = Some(TextWrapMode::Wrap);
                    }
                    user_link(ui, cx, mention);
                }
                &ChainLine::Object(handle) => {
                    cx.link(ui, &ai.label(handle), || Target::ai(ai, handle));
                }
                ChainLine::Text(text) => widgets::clipped(ui, text),
                ChainLine::Squads(squads) => squad_pictures(ui, squads),
            }
        }
        if lines.is_empty() {
            ui.label("None");
        } else if shown < lines.len() {
            widgets::aside(ui, format!("and {} more", lines.len() - shown));
        }
    });
}

/// A picture for each member, with its count and its name below.
fn squad_pictures(ui: &mut Ui, squads: &[Squad]) {
    let share = ui.available_width() / squads.len().max(1) as f32 - TIGHT;
    let size = LARGE_FACE * (share / LARGE_FACE.x).min(1.0);
    ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing.x = TIGHT;
        for squad in squads {
            let text = format!("{}× {}", squad.count, squad.name);
            ui.allocate_ui_with_layout(
                vec2(share, 0.0),
                egui::Layout::top_down(egui::Align::Min),
                |ui| {
                    widgets::face(ui, &squad.face, size).on_hover_text(&text);
                    widgets::clipped(ui, egui::RichText::new(text).small());
                },
            );
        }
    });
}

fn force_lines(ai: &Ai, handle: Handle, team: &Team) -> Vec<ChainLine<'static>> {
    let Some(force) = team.task_force else { return Vec::new() };
    let squads = Squad::all_of(ai, handle);
    let members = if squads.is_empty() {
        ChainLine::Text(ai.summary(force.into()))
    } else {
        ChainLine::Squads(squads)
    };
    vec![ChainLine::Object(force.into()), members]
}

fn script_lines(ai: &Ai, team: &Team) -> Vec<ChainLine<'static>> {
    let Some(script) = team.script else { return Vec::new() };
    let mut lines = vec![ChainLine::Object(script.into())];
    for line in &ai[script].lines {
        lines.push(ChainLine::Text(ai.mission_text(line.mission, line.argument)));
    }
    lines
}

/// What raises a team, what it consists of, and what it does.
pub(super) fn chain(ui: &mut Ui, cx: &Cx<'_>, handle: Handle, team: &Team) {
    let ai = cx.ai();
    let raisers: Vec<ChainLine<'_>> = ai.uses(handle).iter().map(ChainLine::User).collect();
    let force_heading = match ai.force_of(team) {
        Some(force) => format!("→ Task force, {}", credits(force.cost)),
        None => "→ Task force".into(),
    };
    ui.columns_const(|[left, middle, right]| {
        chain_card(left, cx, "Raised by", &raisers);
        chain_card(middle, cx, &force_heading, &force_lines(ai, handle, team));
        chain_card(right, cx, "→ Script", &script_lines(ai, team));
    });
}

/// The lines of the open game that use an object.
pub(super) fn users(ui: &mut Ui, cx: &Cx<'_>, handle: Handle) {
    let uses = cx.ai().uses(handle);
    widgets::subheading(ui, &format!("Used in {}", plural(uses.len(), "place")));
    let height = ROW * uses.len().min(MOST_ROWS) as f32;
    ui.allocate_ui(vec2(ui.available_width(), height), |ui| {
        widgets::virtual_list(ui, "users", ROW, uses.len(), None, |ui, position| {
            ui.horizontal(|ui| user_row(ui, cx, &uses[position]));
        });
    });
}

fn user_row(ui: &mut Ui, cx: &Cx<'_>, mention: &Mention) {
    ui.set_height(ROW);
    widgets::cell(ui, 50.0, |ui| widgets::layer_chip(ui, cx.game(), mention.loc.layer));
    let User::Object(user) = mention.user else {
        widgets::cell(ui, ui.available_width(), |ui| user_link(ui, cx, mention));
        return;
    };
    widgets::cell(ui, 280.0, |ui| {
        cx.link(ui, &cx.ai().head(user).name, || {
            cx.analysis.target_of(mention.loc).unwrap_or_else(|| Target::ai(cx.ai(), user))
        });
    });
    widgets::cell(ui, 170.0, |ui| widgets::id(ui, &cx.ai().head(user).id));
    if ui.available_width() > 160.0 {
        widgets::aside(ui, cx.ai().summary(user));
    }
}

/// The lists on the page cover the open game. This says what the rest of the mod adds.
pub(super) fn uses_elsewhere(ui: &mut Ui, cx: &Cx<'_>, name: &AiName) {
    let object = name.object_name();
    ui.horizontal(|ui| {
        let Some(uses) = cx.uses(&object) else {
            widgets::aside(ui, "Looking through the maps…");
            return;
        };
        let maps = uses.all.iter().filter_map(|used| used.map.as_ref());
        let mut closed: Vec<_> = maps.filter(|map| !cx.game().is_open_map(map)).collect();
        closed.dedup();
        let text = match closed[..] {
            [] if uses.unreadable == 0 => {
                let maps = if cx.game().map().is_some() { "other map" } else { "map" };
                widgets::aside(ui, format!("No {maps} or lobby option uses it."));
                return;
            }
            [] => "Some maps cannot be read, and may use it".into(),
            [only] => format!("Also used by {}", file_name(only)),
            _ => format!("Also used by {} that are not open", plural(closed.len(), "map")),
        };
        if ui.link(text).clicked() {
            cx.open(dialogs::UsesOf::new(object));
        }
    });
}
