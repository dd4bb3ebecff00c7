//! The page of a unit or a building: its picture, its keys in groups, its weapons and its art.

use eframe::egui::{self, RichText, Ui};
use lucide_icons::Icon;

use super::value_control;
use crate::engine::{Kind, keys};
use crate::gui::context::Cx;
use crate::gui::portraits::likeness;
use crate::gui::theme::{Colors, GAP, TIGHT};
use crate::gui::widgets::{self, LARGE_FACE};
use crate::gui::{controls, dialogs};
use crate::insight::check::Severity;
use crate::insight::picture::Face;
use crate::insight::type_page::{PageBlock, PageRow, TypePage, WeaponPart};
use crate::model::analysis::{Stack, Target};
use crate::model::rules::Object;
use crate::model::wording::{credits, some_of};

const LABEL: f32 = 118.0;
/// For the file's tag and a problem's mark.
const SOURCE: f32 = 58.0;
const LEAST_WIDTH_FOR_COLUMNS: f32 = 840.0;
const MOST_PROBLEMS: usize = 3;

/// Draws the page.
pub(super) fn show(ui: &mut Ui, cx: &Cx<'_>, unit: &Object, page: &TypePage) {
    widgets::notices(ui, |ui| notices(ui, cx, unit, page));
    widgets::scrolling_page(ui, &unit.id, |ui| {
        head(ui, cx, unit, page);
        widgets::tab_starts_here(ui);
        body(ui, cx, unit, page);
    });
}

fn notices(ui: &mut Ui, cx: &Cx<'_>, unit: &Object, page: &TypePage) {
    for problem in cx.problems.of_key(&unit.id, None).take(MOST_PROBLEMS) {
        controls::problem_callout(ui, cx, problem);
    }
    if page.lacks_team {
        widgets::callout(ui, Severity::Hint, |ui| {
            ui.label("The computer never attacks with it: it is in no task force.");
            if widgets::button(ui, Icon::Swords, "New attack with it…").clicked() {
                cx.open(dialogs::NewAttack::with_unit(
                    cx.layer_for_new_objects(),
                    cx.analysis.rules(),
                    unit,
                ));
            }
        });
    }
}

fn body(ui: &mut Ui, cx: &Cx<'_>, unit: &Object, page: &TypePage) {
    let blocks = |ui: &mut Ui, blocks: &[PageBlock]| {
        for block in blocks {
            ui.push_id((&block.heading, &block.section), |ui| {
                widgets::card(ui, |ui| show_block(ui, cx, unit, block));
            });
        }
    };
    if ui.available_width() < LEAST_WIDTH_FOR_COLUMNS {
        blocks(ui, &page.groups);
        blocks(ui, &page.parts);
    } else {
        widgets::split(ui, 0.5, |left, right| {
            blocks(left, &page.groups);
            blocks(right, &page.parts);
        });
    }
}

fn head(ui: &mut Ui, cx: &Cx<'_>, unit: &Object, page: &TypePage) {
    let rules = cx.analysis.rules();
    let Some(face) = Face::of(rules, unit, None) else { return };
    ui.horizontal_top(|ui| {
        widgets::face(ui, &face, LARGE_FACE * 2.0);
        ui.add_space(GAP);
        ui.vertical(|ui| {
            widgets::title(ui, unit.name());
            let owners = some_of(rules.owners(unit).map(Object::name));
            let whose = if owners.is_empty() { "no owner" } else { &owners };
            let cost = credits(unit.int(keys::techno::COST).into());
            let level = unit.int(keys::techno::TECH_LEVEL);
            widgets::aside(
                ui,
                format!("{cost} · tech level {level} · {} · {whose}", unit.kind.noun()),
            );
            ui.horizontal_wrapped(|ui| prerequisites(ui, cx, unit));
            for (label, enemies) in
                [("Counters", &page.counters.beats), ("Countered by", &page.counters.beaten_by)]
            {
                if enemies.is_empty() {
                    continue;
                }
                ui.horizontal_wrapped(|ui| {
                    ui.weak(label)
                        .on_hover_text("At equal cost, as Balance > Matchups works it out");
                    for &enemy in enemies {
                        cx.type_link(ui, &rules[enemy], None);
                    }
                });
            }
        });
    });
    if let Some(fault) = likeness(ui.ctx(), &face).fault {
        widgets::callout(ui, Severity::Warning, |ui| ui.label(fault));
    }
}

fn prerequisites(ui: &mut Ui, cx: &Cx<'_>, unit: &Object) {
    let names = unit.names(keys::techno::PREREQUISITE);
    ui.weak(if names.is_empty() { "No prerequisites" } else { "Needs" });
    let rules = cx.analysis.rules();
    for (position, name) in names.iter().enumerate() {
        let ids = rules.prerequisite_group(name).unwrap_or(std::slice::from_ref(name));
        let buildings: Vec<&Object> =
            ids.iter().filter_map(|id| rules.find(Kind::Building, id)).collect();
        if position > 0 {
            ui.weak("and");
        }
        match buildings[..] {
            [] => {
                ui.label(&**name);
            }
            [only] => cx.type_link(ui, only, None),
            [first, ..] => {
                cx.type_link(ui, first, None);
                let others: Vec<&str> = buildings[1..].iter().map(|other| other.name()).collect();
                ui.weak("or the like")
                    .on_hover_text(format!("{name} is also met by {}.", others.join(", ")));
            }
        }
    }
}

fn show_block(ui: &mut Ui, cx: &Cx<'_>, unit: &Object, block: &PageBlock) {
    ui.spacing_mut().item_spacing.y = TIGHT;
    ui.horizontal(|ui| {
        widgets::caption(ui, &block.heading);
        if block.weapon_part.is_some() || block.stack != Stack::Rules {
            cx.link(ui, &format!("[{}]", block.section), || {
                Target::section(block.stack, &block.section, None)
            });
        }
    });
    if !block.sharers.is_empty() {
        widgets::callout(ui, Severity::Hint, |ui| sharing(ui, cx, unit, block));
    }
    for row in &block.rows {
        ui.push_id(&row.trace.key, |ui| ui.horizontal(|ui| show_row(ui, cx, block, row)));
    }
}

fn sharing(ui: &mut Ui, cx: &Cx<'_>, unit: &Object, block: &PageBlock) {
    let rules = cx.analysis.rules();
    let mut names = Vec::new();
    for &sharer in &block.sharers {
        let sharer = &rules[sharer];
        names.push(if sharer.kind.registry().is_some() {
            sharer.name().to_owned()
        } else {
            format!("a setting in [{}]", sharer.id)
        });
    }
    ui.label(format!("Shared with {}.", some_of(&names))).on_hover_text(names.join(", "));
    let Some(WeaponPart { slot, part }) = block.weapon_part else { return };
    let button = ui.add(
        egui::Button::new("Make a private copy").small().wrap_mode(egui::TextWrapMode::Extend),
    );
    if button.accessible_name(format!("Make a private copy of {}", block.section)).clicked() {
        let id = unit.id.clone();
        cx.change(move |editor| editor.private_part(&id, slot, part));
    }
}

fn show_row(ui: &mut Ui, cx: &Cx<'_>, block: &PageBlock, row: &PageRow) {
    let PageRow { trace, layer } = row;
    let key = &*trace.key;
    widgets::cell(ui, LABEL, |ui| {
        let label = ui.add(egui::Label::new(key).truncate());
        if let Some(help) = trace.help() {
            label.on_hover_text(help);
        }
    });
    let width = ui.available_width() - SOURCE - GAP;
    widgets::cell(ui, width, |ui| {
        value_control::show_in_row(ui, cx, &block.section, trace, *layer, width);
    });
    let tag = match trace.source {
        Some(source) => RichText::new(widgets::layer_tag(cx.game(), source.loc().layer))
            .color(Colors::of(ui).layer(*layer)),
        None => RichText::new("default").weak(),
    };
    let button = ui.add(egui::Button::new(tag.small()).frame_when_inactive(false).truncate());
    let tooltip = format!("Edits go to {}. Click for every file's line.", cx.game().name(*layer));
    if button
        .accessible_name(format!("Files of {} {key}", block.section))
        .on_hover_text(tooltip)
        .clicked()
    {
        cx.go(Target::section(block.stack, &block.section, Some(key)));
    }
    if let Some(problem) = cx.problems.of_key(&block.section, Some(key)).next() {
        widgets::problem_mark(ui, problem);
    }
}
