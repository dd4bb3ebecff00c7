//! What an object uses, and who uses it.

use std::path::Path;
use std::sync::Arc;

use eframe::egui::Ui;

use crate::gui::context::Cx;
use crate::gui::dialogs;
use crate::gui::theme::ROW;
use crate::gui::widgets;
use crate::model::ai::{Handle, Id, Mention, Team, User};
use crate::model::analysis::{AiName, Target};
use crate::model::game::file_name;
use crate::model::wording::{credits, plural};

const LINES: usize = 3;

fn user_link(ui: &mut Ui, cx: &Cx<'_>, mention: &Mention) {
    match cx.analysis.target_of(mention.loc) {
        Some(target) => cx.link(ui, &cx.ai().user_text(mention), || target),
        None => widgets::clipped(ui, cx.ai().user_text(mention)),
    }
}

fn step(ui: &mut Ui, heading: &str, count: usize, line: impl Fn(&mut Ui, usize)) {
    widgets::card(ui, |ui| {
        ui.set_min_height(96.0);
        ui.style_mut().wrap_mode = Some(eframe::egui::TextWrapMode::Truncate);
        ui.spacing_mut().item_spacing.y = 3.0;
        widgets::aside(ui, heading);
        let shown = if count > LINES + 1 { LINES } else { count };
        for position in 0..shown {
            line(ui, position);
        }
        match count {
            0 => _ = ui.label("None"),
            _ if shown == count => {}
            _ => widgets::aside(ui, format!("and {} more", count - LINES)),
        }
    });
}

/// What raises a team, what it consists of, and what it does.
pub fn chain(ui: &mut Ui, cx: &Cx<'_>, id: Id<Team>) {
    let ai = cx.ai();
    let (team, uses) = (&ai[id], ai.uses(id));
    let title =
        |ui: &mut Ui, handle: Handle| cx.link(ui, &ai.head(handle).name, || Target::ai(ai, handle));
    let members: Vec<_> = ai.force_of(team).into_iter().flat_map(|force| force.members()).collect();
    let lines = ai.script_of(team).map_or(&[][..], |script| &script.lines);
    ui.columns_const(|[triggers, force, script]| {
        step(triggers, "Raised by", uses.len(), |ui, position| {
            if uses.len() <= 2 {
                ui.style_mut().wrap_mode = Some(eframe::egui::TextWrapMode::Wrap);
            }
            user_link(ui, cx, &uses[position]);
        });
        let heading = ai.force_of(team).map_or("→ Task force".into(), |force| {
            format!("→ Task force, {}", credits(force.cost))
        });
        step(
            force,
            &heading,
            usize::from(team.task_force.is_some()) + members.len(),
            |ui, position| match position.checked_sub(1) {
                None => {
                    if let Some(force) = team.task_force {
                        title(ui, force.into());
                    }
                }
                Some(at) => widgets::clipped(ui, ai.member_text(members[at])),
            },
        );
        step(
            script,
            "→ Script",
            usize::from(team.script.is_some()) + lines.len(),
            |ui, position| match position.checked_sub(1) {
                None => {
                    if let Some(script) = team.script {
                        title(ui, script.into());
                    }
                }
                Some(at) => {
                    widgets::clipped(ui, ai.mission_text(lines[at].mission, lines[at].argument));
                }
            },
        );
    });
}

pub fn users(ui: &mut Ui, cx: &Cx<'_>, handle: Handle) {
    let (ai, uses) = (cx.ai(), cx.ai().uses(handle));
    widgets::subheading(ui, &format!("Used in {}", plural(uses.len(), "place")));
    ui.allocate_ui(
        eframe::egui::vec2(ui.available_width(), ROW * uses.len().min(10) as f32),
        |ui| {
            widgets::virtual_list(ui, "users", ROW, uses.len(), None, |ui, position| {
                ui.horizontal(|ui| {
                    ui.set_height(ROW);
                    widgets::cell(ui, 50.0, |ui| {
                        widgets::layer_chip(ui, cx, uses[position].loc.layer)
                    });
                    widgets::cell(
                        ui,
                        if matches!(uses[position].user, User::Object(_)) {
                            280.0
                        } else {
                            ui.available_width()
                        },
                        |ui| user_link(ui, cx, &uses[position]),
                    );
                    if let User::Object(user) = uses[position].user {
                        widgets::cell(ui, 170.0, |ui| widgets::id(ui, &ai.head(user).id));
                        if ui.available_width() > 160.0 {
                            widgets::aside(ui, ai.summary(user));
                        }
                    }
                });
            });
        },
    );
}

/// The lists on the page cover the open game. This says what the rest of the mod adds.
pub fn elsewhere(ui: &mut Ui, cx: &Cx<'_>, name: &AiName) {
    let object = name.object_name();
    ui.horizontal(|ui| {
        let Some(uses) = cx.uses(&object) else {
            return widgets::aside(ui, "Looking through the maps…");
        };
        let is_closed = |map: &Arc<Path>| !cx.analysis.game.is_open_map(map);
        let mut maps: Vec<_> = uses
            .all
            .iter()
            .filter_map(|used| used.map.as_ref())
            .filter(|map| is_closed(map))
            .collect();
        maps.dedup();
        if maps.is_empty() && uses.unreadable == 0 {
            return widgets::aside(ui, "No closed map or lobby file uses it.");
        }
        let text = match maps[..] {
            [] => "Some maps cannot be read, and may use it".into(),
            [only] => format!("Also used by {}", file_name(only)),
            _ => format!("Also used by {} that are not open", plural(maps.len(), "map")),
        };
        if ui.link(text).clicked() {
            cx.open(dialogs::UsesOf::new(object));
        }
    });
}
