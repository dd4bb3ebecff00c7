//! One unit in both scenarios: its figures, and what its weapons do.

use std::sync::Arc;

use eframe::egui::{self, RichText, Ui};
use egui_plot::{Bar, BarChart};
use strum::IntoEnumIterator;

use super::Sides;
use crate::engine::{ARMORS, Kind, KnownKey, keys};
use crate::gui::context::Cx;
use crate::gui::theme::Palette;
use crate::gui::widgets::{self, Picker, type_choices, type_name};
use crate::insight::balance::{Attack, Circumstances, Profile, Rank, WEAPON_KEYS};
use crate::model::analysis::Target;
use crate::model::rules::Object;
use crate::model::wording::{credits, plural};

const LABEL: f32 = 170.0;
const FIGURE: f32 = 150.0;

#[derive(Default)]
pub struct UnitPage {
    pub id: Option<Arc<str>>,
    target: Option<Arc<str>>,
    circumstances: Circumstances,
}

/// A figure for each side. They stand out where they differ.
fn pair(ui: &mut Ui, label: &str, text: impl Fn(usize) -> Option<String>) {
    let texts = [0, 1].map(|side| text(side).unwrap_or("–".into()));
    widgets::labelled(ui, label, LABEL, |ui| {
        for (side, text) in texts.iter().enumerate() {
            let color = if texts[0] == texts[1] {
                Palette::of(ui).weak
            } else {
                Palette::of(ui).series(side)
            };
            widgets::cell(ui, FIGURE, |ui| widgets::clipped(ui, RichText::new(text).color(color)));
        }
    });
}

fn damage_plot(ui: &mut Ui, key: &str, labels: &[String; 2], attacks: [Option<&Attack<'_>>; 2]) {
    let palette = Palette::of(ui);
    let armor = |at: f64| {
        ARMORS
            .get(at as usize)
            .filter(|_| at >= 0.0 && at.fract() == 0.0)
            .unwrap_or(&"")
            .to_string()
    };
    let plot = widgets::plot(ui, key, 210.0)
        .legend(egui_plot::Legend::default())
        .custom_y_axes(vec![widgets::y_axis("Damage per second")])
        .show_grid([false, true]);
    // Room for the legend above the bars.
    let top =
        attacks.iter().flatten().flat_map(|attack| attack.per_second()).fold(0.0, f64::max) * 1.5;
    plot.include_y(top)
        .x_axis_formatter(|mark, _| armor(mark.value))
        .x_grid_spacer(egui_plot::uniform_grid_spacer(|_| [1.0, 5.0, 10.0]))
        .show(ui, |plot| {
            for (side, attack) in
                attacks.iter().enumerate().filter_map(|(side, attack)| Some((side, (*attack)?)))
            {
                let bar = |(at, damage)| {
                    Bar::new(at as f64 - 0.19 + 0.38 * side as f64, damage)
                        .width(0.34)
                        .fill(palette.series(side))
                        .name(ARMORS[at])
                };
                plot.bar_chart(
                    BarChart::new(
                        &labels[side],
                        attack.per_second().into_iter().enumerate().map(bar).collect(),
                    )
                    .color(palette.series(side)),
                );
            }
        })
        .response
        .accessible_name("Plot of the damage per second against each armor");
}

impl UnitPage {
    fn controls(&mut self, ui: &mut Ui, cx: &Cx<'_>, id: &str, target: &str) {
        let rules = cx.analysis.rules();
        let circumstances = &mut self.circumstances;
        let parties = [
            ("Attacker", id, &mut self.id, &mut circumstances.rank),
            ("Target", target, &mut self.target, &mut circumstances.target_rank),
        ];
        for (name, shown, chosen, rank) in parties {
            widgets::labelled(ui, name, 64.0, |ui| {
                let picker =
                    Picker::new(name, type_name(rules, &Kind::TECHNOS, shown)).width(240.0);
                *chosen = picker
                    .show(ui, || type_choices(rules, &Kind::TECHNOS, |_| true))
                    .or(chosen.take());
                widgets::tabs(ui, rank, Rank::iter());
                cx.link(ui, shown, || Target::rules(shown, None));
            });
        }
        ui.horizontal_wrapped(|ui| {
            widgets::checkbox(ui, &mut circumstances.target_is_prone, "Target is prone");
            ui.add(
                egui::DragValue::new(&mut circumstances.miss)
                    .range(0..=512)
                    .prefix("Misses by ")
                    .suffix(" leptons"),
            )
            .accessible_name("Miss");
            ui.add(
                egui::DragValue::new(&mut circumstances.factories)
                    .range(1..=20)
                    .prefix("Factories: "),
            )
            .accessible_name("Factories");
            ui.add(
                egui::DragValue::new(&mut circumstances.power)
                    .range(0.0..=1.0)
                    .speed(0.01)
                    .prefix("Power ratio: "),
            )
            .accessible_name("Power");
        });
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>, sides: &Sides) {
        let comparison = &sides.comparison;
        let rules = cx.analysis.rules();
        let armed = || {
            rules
                .of_kinds(&Kind::UNITS)
                .find(|unit| unit.reference(keys::techno::PRIMARY).is_some())
                .map(|unit| unit.id.clone())
        };
        self.id = self
            .id
            .take()
            .or_else(|| comparison.touched_units().first().map(|&id| id.into()))
            .or_else(armed);
        let Some(id) = self.id.clone() else {
            return widgets::page(ui, |ui| widgets::note(ui, "The rules have no armed unit."));
        };
        let target = self.target.clone().unwrap_or(id.clone());
        widgets::toolbar(ui, |ui| self.controls(ui, cx, &id, &target));
        let find = |side: usize, id: &str| comparison.rules[side].find_among(&Kind::TECHNOS, id);
        let profiles = [0, 1].map(|side| {
            Some(Profile::of(
                &comparison.rules[side],
                sides.analyses[side].scenario.mode,
                find(side, &id)?,
                self.circumstances,
            ))
        });
        widgets::scrolling_page(ui, "unit", |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let profile = |side: usize| profiles[side].as_ref();
            let spelled = |side: usize, object: &Object, key: KnownKey| {
                comparison.rules[side].spelled(object, object.key(key)?)
            };
            pair(ui, "", |side| Some(comparison.labels[side].clone()));
            pair(ui, "Cost", |side| Some(credits(profile(side)?.price.into())));
            pair(ui, "Build time", |side| Some(format!("{:.1} s", profile(side)?.build_seconds)));
            for key in [
                keys::techno::STRENGTH.untyped,
                keys::object::ARMOR.untyped,
                keys::techno::SPEED.untyped,
            ] {
                pair(ui, key.name, |side| spelled(side, profile(side)?.unit, key));
            }
            for (slot, key) in WEAPON_KEYS.into_iter().enumerate() {
                let weapon = |side| profile(side)?.weapons[slot].as_ref();
                let attack = |side| weapon(side)?.1.as_ref().ok();
                let Some((named, rating)) = weapon(1).or(weapon(0)) else { continue };
                widgets::subheading(ui, &format!("{}: {}", key.name(), named.id));
                if let (Err(reason), None) = (rating, attack(0)) {
                    widgets::note(ui, format!("Not rated: {reason}."));
                    continue;
                }
                widgets::split(
                    ui,
                    ((LABEL + 2.0 * FIGURE + 32.0) / ui.available_width()).min(0.75),
                    |ui, right| {
                        pair(ui, "Range in cells", |side| {
                            spelled(side, weapon(side)?.0, keys::weapon::RANGE.untyped)
                        });
                        for (at, armor) in ARMORS.iter().enumerate() {
                            let text = |attack: &Attack<'_>| {
                                format!(
                                    "{} a shot, {:.1}/s",
                                    attack.per_shot()[at],
                                    attack.per_second()[at]
                                )
                            };
                            pair(ui, &format!("Against armor: {armor}"), |side| {
                                attack(side).map(text)
                            });
                        }
                        pair(
                            ui,
                            &format!("Kills {}", type_name(rules, &Kind::TECHNOS, &target)),
                            |side| {
                                let kill = attack(side)?.kill(find(side, &target)?);
                                Some(kill.map_or_else(String::from, |kill| {
                                    format!("{}, {:.1} s", plural(kill.shots, "shot"), kill.seconds)
                                }))
                            },
                        );
                        damage_plot(right, key.name(), &comparison.labels, [attack(0), attack(1)]);
                    },
                );
            }
        });
    }
}
