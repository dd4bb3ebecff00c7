//! A country's tech tree: what unlocks what, and what it can never build.

use std::sync::Arc;

use eframe::egui::{self, Align2, Rect, Sense, Shape, Ui, vec2};
use lucide_icons::Icon;
use rustc_hash::FxHashMap;

use super::compared::{Compared, ComparisonKey};
use crate::engine::{Kind, keys};
use crate::gui::cache::Memo;
use crate::gui::context::Cx;
use crate::gui::theme::{self, Colors, GAP, RADIUS, ROW, Series, TIGHT};
use crate::gui::widgets::{self, ColumnHead, Picker};
use crate::insight::picture::Face;
use crate::insight::tech::{Hub, TechTree, building_countries};
use crate::model::analysis::Query;
use crate::model::rules::{Object, ObjectId, Rules};
use crate::model::wording::credits;

const CARD_WIDTH: f32 = 200.0;
const BETWEEN_TIERS: f32 = 28.0;
const LEAF_HEIGHT: f32 = 22.0;

/// The tree on show, with what the other side of the comparison has instead.
struct Tree {
    tree: TechTree,
    tiers: Vec<Vec<Hub>>,
    never_built: Vec<ObjectId>,
    other_ways: FxHashMap<ObjectId, String>,
}

impl Tree {
    fn of(compared: &Compared, shown: Series, country: &Object) -> Tree {
        let rules = compared.analysis(shown).rules();
        let tree = TechTree::of(compared.analysis(shown), country);
        let other = compared.analysis(shown.other());
        let mut other_ways = FxHashMap::default();
        if let Some(same_country) = other.rules().find(Kind::Country, &country.id) {
            let other_tree = TechTree::of(other, same_country);
            for object in rules.of_kinds(&Kind::TECHNOS) {
                let other_way = other_tree.way_text(other.rules(), object);
                if other_way != tree.way_text(rules, object) {
                    other_ways.insert(object.handle, other_way);
                }
            }
        }
        Tree {
            tiers: tree.chart(),
            never_built: tree.never_built().map(|entry| entry.object).collect(),
            tree,
            other_ways,
        }
    }
}

/// The Tech tree tab.
#[derive(Default)]
pub(super) struct TechPage {
    country: Option<Arc<str>>,
    /// `None` follows the top bar.
    shown: Option<Series>,
    shows_never_built: bool,
    filter: String,
    selected: Option<Arc<str>>,
    tree: Memo<(ComparisonKey, Series, Arc<str>), Arc<Tree>>,
}

impl TechPage {
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>, compared: &Compared) {
        let shown = self.shown.unwrap_or_else(|| compared.current_side(cx));
        let rules = compared.analysis(shown).rules();
        let countries = building_countries(rules);
        let chosen = countries.iter().find(|country| Some(&country.id) == self.country.as_ref());
        let Some(&country) = chosen.or(countries.first()) else {
            widgets::empty_state(ui, Icon::Network, "No country owns a construction yard.");
            return;
        };
        let key = (compared.key.clone(), shown, country.id.clone());
        let tree = self.tree.get(key, || Arc::new(Tree::of(compared, shown, country))).clone();
        let mut drawing = Drawing {
            cx,
            rules,
            country,
            tree: &tree,
            other_label: compared.label(shown.other()),
            query: Query::new(&self.filter),
            selected: self.selected.as_ref().and_then(|id| rules.find_among(&Kind::TECHNOS, id)),
            seeks_match: false,
            places: FxHashMap::default(),
        };
        widgets::toolbar(ui, |ui| {
            ui.horizontal(|ui| {
                let picker = Picker::new("Country", country.name()).width(140.0);
                if let Some(id) =
                    picker.show(ui, || widgets::choices_of_types(rules, countries.iter().copied()))
                {
                    self.country = Some(id);
                }
                let sides = Series::BOTH.map(|side| (side, format!("In {}", compared.label(side))));
                self.shown = widgets::segments(ui, &shown, sides).or(self.shown);
                let forms = [
                    (false, "Tree".into()),
                    (true, format!("Never built ({})", tree.never_built.len())),
                ];
                self.shows_never_built ^=
                    widgets::segments(ui, &self.shows_never_built, forms).is_some();
                drawing.seeks_match = widgets::filter_box(
                    ui,
                    "Name or ID",
                    &mut self.filter,
                    150.0,
                    cx.filter_focus(),
                )
                .changed();
                widgets::help(ui, "For a human player: the computer ignores prerequisites.");
            });
        });
        drawing.query = Query::new(&self.filter);
        if self.shows_never_built {
            widgets::page(ui, |ui| drawing.never_built(ui));
            return;
        }
        let frame = egui::Frame::new().fill(Colors::of(ui).panel).inner_margin(GAP);
        egui::Panel::bottom("way")
            .exact_size(78.0)
            .resizable(false)
            .frame(frame)
            .show(ui, |ui| drawing.way(ui));
        widgets::page(ui, |ui| {
            egui::ScrollArea::both().auto_shrink(false).show(ui, |ui| drawing.tiers(ui));
        });
        self.selected = drawing.selected.map(|object| object.id.clone());
    }
}

/// One frame of a tree.
struct Drawing<'a> {
    cx: &'a Cx<'a>,
    rules: &'a Rules,
    country: &'a Object,
    tree: &'a Tree,
    other_label: &'a str,
    query: Query,
    selected: Option<&'a Object>,
    /// Set when the filter has changed, until its first match has been selected.
    seeks_match: bool,
    /// Where each type has been drawn.
    places: FxHashMap<ObjectId, Rect>,
}

impl Drawing<'_> {
    fn is_on_way(&self, object: ObjectId) -> bool {
        let entry = self.selected.and_then(|selected| self.tree.tree.get(selected.handle));
        entry.is_some_and(|entry| entry.object == object || entry.needs.contains(&object))
    }

    fn tiers(&mut self, ui: &mut Ui) {
        let under_cards = ui.painter().add(Shape::Noop);
        ui.horizontal_top(|ui| {
            ui.spacing_mut().item_spacing = vec2(BETWEEN_TIERS, GAP);
            for tier in &self.tree.tiers {
                ui.vertical(|ui| {
                    for hub in tier {
                        self.card(ui, hub);
                    }
                });
            }
        });
        ui.painter().set(under_cards, self.edges(Colors::of(ui)));
    }

    fn card(&mut self, ui: &mut Ui, hub: &Hub) {
        egui::Frame::new()
            .fill(Colors::of(ui).card)
            .stroke((1.0, Colors::of(ui).line))
            .corner_radius(RADIUS)
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                let head = self.node(ui, hub.object, ROW + TIGHT, true);
                if !hub.leaves.is_empty() {
                    ui.painter().hline(head.x_range(), head.bottom(), (1.0, Colors::of(ui).line));
                }
                for &leaf in &hub.leaves {
                    self.node(ui, leaf, LEAF_HEIGHT, false);
                }
            });
    }

    fn node(&mut self, ui: &mut Ui, handle: ObjectId, height: f32, is_hub: bool) -> Rect {
        let object = &self.rules[handle];
        let (rect, response) = ui.allocate_exact_size(vec2(CARD_WIDTH, height), Sense::click());
        self.places.insert(handle, rect);
        let is_match = self.query.matches(&[&object.id, object.name()]);
        if is_match && std::mem::take(&mut self.seeks_match) {
            response.scroll_to_me(None);
            self.selected = Some(object);
        }
        if response.clicked() {
            self.selected = Some(object);
        }
        widgets::describe(&response, || format!("Way to {}", object.id), object.name());
        if !ui.is_rect_visible(rect) {
            return rect;
        }
        let colors = Colors::of(ui);
        widgets::paint_row_background(ui, &response, self.is_on_way(handle));
        let mut line = rect.shrink2(vec2(TIGHT + 1.0, 0.0));
        let mut price = credits(object.int(keys::techno::COST).into());
        let mut price_color = colors.weak;
        if self.tree.other_ways.contains_key(&handle) {
            price = format!("≠ {price}");
            price_color = colors.warning;
        }
        line.max.x = widgets::paint_line(
            ui,
            line,
            Align2::RIGHT_CENTER,
            &price,
            theme::small(),
            price_color,
        )
        .left()
            - TIGHT;
        let color = match (is_match, is_hub) {
            (false, _) => colors.weak.gamma_multiply(0.5),
            (true, true) => colors.strong,
            (true, false) => colors.text,
        };
        widgets::paint_type(
            ui,
            line,
            Face::of(self.rules, object, Some(self.country)).as_ref(),
            object.name(),
            color,
        );
        response.on_hover_ui(|ui| {
            ui.label(format!(
                "{} [{}]: {}",
                object.name(),
                object.id,
                self.tree.tree.way_text(self.rules, object)
            ));
        });
        rect
    }

    /// From each need to the card that it unlocks, unless another of its needs takes that one already.
    fn edges(&self, colors: &Colors) -> Shape {
        let tree = &self.tree.tree;
        let mut curves = Vec::new();
        for entry in self.tree.tiers.iter().flatten().filter_map(|hub| tree.get(hub.object)) {
            for need in &entry.direct_needs {
                let is_implied = entry
                    .direct_needs
                    .iter()
                    .filter_map(|&other| tree.get(other))
                    .any(|other| other.needs.contains(need));
                let (Some(from), Some(to), false) =
                    (self.places.get(need), self.places.get(&entry.object), is_implied)
                else {
                    continue;
                };
                let stroke = if self.is_on_way(entry.object) {
                    (2.0, colors.accent)
                } else {
                    (1.0, colors.weak)
                };
                let bend = vec2(BETWEEN_TIERS * 0.7, 0.0);
                let points = [
                    from.right_center(),
                    from.right_center() + bend,
                    to.left_center() - bend,
                    to.left_center(),
                ];
                curves.push(
                    egui::epaint::CubicBezierShape::from_points_stroke(
                        points,
                        false,
                        egui::Color32::TRANSPARENT,
                        egui::Stroke::from(stroke),
                    )
                    .into(),
                );
            }
        }
        Shape::Vec(curves)
    }

    fn way(&self, ui: &mut Ui) {
        let Some(object) = self.selected else {
            widgets::note(
                ui,
                format!(
                    "Each card lists what its building unlocks last. Click a type for the cheapest way to it. ≠ marks a way that differs in {}.",
                    self.other_label
                ),
            );
            return;
        };
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().interact_size.y = 20.0;
        ui.horizontal(|ui| {
            self.cx.type_link(ui, object, None);
            widgets::clipped(ui, self.tree.tree.way_text(self.rules, object));
        });
        if let Some(entry) = self.tree.tree.get(object.handle)
            && !entry.needs.is_empty()
        {
            let names: Vec<&str> =
                entry.needs.iter().map(|&need| self.rules[need].name()).collect();
            ui.horizontal(|ui| widgets::aside(ui, format!("Cheapest way: {}", names.join(" → "))));
        }
        self.other_way(ui, object.handle);
    }

    fn other_way(&self, ui: &mut Ui, object: ObjectId) {
        if let Some(way) = self.tree.other_ways.get(&object) {
            widgets::clipped(
                ui,
                egui::RichText::new(format!("In {}: {way}", self.other_label))
                    .color(Colors::of(ui).warning),
            );
        }
    }

    fn never_built(&self, ui: &mut Ui) {
        #[derive(Clone, Copy)]
        enum Column {
            Type,
            Reason,
            OtherWay,
        }
        let mut rows: Vec<&Object> =
            self.tree.never_built.iter().map(|&object| &self.rules[object]).collect();
        rows.retain(|object| self.query.matches(&[&object.id, object.name()]));
        // A TechLevel of -1 is how a mod says that it means it.
        rows.sort_by_key(|object| {
            (!self.tree.other_ways.contains_key(&object.handle), !object.is_buildable())
        });
        let head = |column| match column {
            Column::Type => ColumnHead::fixed("Type", 300.0),
            Column::Reason => ColumnHead::shared("Why"),
            Column::OtherWay => ColumnHead::shared("What differs"),
        };
        widgets::simple_table(
            ui,
            "never built",
            [Column::Type, Column::Reason, Column::OtherWay],
            head,
            &rows,
            |ui, object, column| match column {
                Column::Type => {
                    self.cx.type_link(ui, object, None);
                    widgets::id(ui, &object.id);
                }
                Column::Reason => widgets::clipped(ui, self.tree.tree.way_text(self.rules, object)),
                Column::OtherWay => self.other_way(ui, object.handle),
            },
        );
    }
}
