//! One unit in both scenarios: its figures, and what its weapons do.

use std::sync::Arc;

use eframe::egui::{DragValue, RichText, Ui};
use egui_plot::{Bar, BarChart};
use strum::IntoEnumIterator;

use super::compared::Compared;
use crate::engine::{ARMORS, Kind, KnownKey, keys};
use crate::gui::context::Cx;
use crate::gui::theme::{Colors, Series};
use crate::gui::widgets::{self, Picker, type_name};
use crate::insight::balance::Fighter;
use crate::insight::balance::{Attack, Circumstances, Profile, Rank, WeaponSlot};
use crate::model::analysis::Target;
use crate::model::rules::{Object, Rules};
use crate::model::wording::credits;
use lucide_icons::Icon;

const LABEL: f32 = 170.0;
const FIGURE: f32 = 150.0;
/// A label and both figures, with the gaps between them.
const FIGURES_WIDTH: f32 = LABEL + 2.0 * FIGURE + 32.0;
/// Along an axis on which the armors are 1 apart.
const BAR_WIDTH: f64 = 0.34;
/// From an armor's mark to the middle of each of its bars.
const BAR_OFFSET: f64 = 0.19;
/// The keys that are shown as they are written.
const PLAIN_KEYS: [KnownKey; 3] =
    [keys::techno::STRENGTH.untyped, keys::object::ARMOR.untyped, keys::techno::SPEED.untyped];

/// The Duel tab.
#[derive(Default)]
pub(super) struct UnitPage {
    attacker: Option<Arc<str>>,
    /// Without one, the attacker fights its like.
    target: Option<Arc<str>>,
    circumstances: Circumstances,
}

impl UnitPage {
    /// For a unit that was picked on another tab.
    pub(super) fn choose_attacker(&mut self, id: Arc<str>) {
        self.attacker = Some(id);
    }

    /// For a cell that was picked among the matchups.
    pub(super) fn choose_duel(&mut self, attacker: Arc<str>, target: Arc<str>) {
        self.attacker = Some(attacker);
        self.target = Some(target);
    }

    /// Draws the choices above the figures.
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>, compared: &Compared) {
        let rules = compared.analysis(Series::Second).rules();
        if self.attacker.is_none() {
            self.attacker = compared.comparison.most_telling_unit();
        }
        let Some(attacker) = self.attacker.clone() else {
            widgets::page(ui, |ui| widgets::note(ui, "The rules have no armed unit."));
            return;
        };
        let target = self.target.clone().unwrap_or_else(|| attacker.clone());
        widgets::toolbar(ui, |ui| {
            let circumstances = &mut self.circumstances;
            if let Some(id) =
                party_row(ui, cx, rules, "Attacker", &attacker, &mut circumstances.rank)
            {
                self.attacker = Some(id);
            }
            if let Some(id) =
                party_row(ui, cx, rules, "Target", &target, &mut circumstances.target_rank)
            {
                self.target = Some(id);
            }
            ui.horizontal_wrapped(|ui| {
                if widgets::button(ui, Icon::ArrowUpDown, "Swap").clicked() {
                    self.attacker = Some(target.clone());
                    self.target = Some(attacker.clone());
                    std::mem::swap(&mut circumstances.rank, &mut circumstances.target_rank);
                }
                circumstance_fields(ui, circumstances);
            });
        });

        let duel = Duel {
            compared,
            attackers: Series::BOTH
                .map(|side| profile(compared, side, &attacker, self.circumstances)),
            target: &target,
            target_name: type_name(rules, &Kind::TECHNOS, &target),
        };
        widgets::scrolling_page(ui, "unit", |ui| {
            if attacker != target {
                both_ways(ui, compared, &attacker, &target);
            }
            duel.show(ui);
        });
    }
}

/// Gives the ID of the unit that was picked instead of `id`.
fn party_row(
    ui: &mut Ui,
    cx: &Cx<'_>,
    rules: &Rules,
    name: &str,
    id: &str,
    rank: &mut Rank,
) -> Option<Arc<str>> {
    widgets::labelled(ui, name, 64.0, |ui| {
        if let Some(unit) = rules.find_among(&Kind::TECHNOS, id) {
            widgets::type_face(ui, rules, unit);
        }
        let picker = Picker::new(name, type_name(rules, &Kind::TECHNOS, id)).width(240.0);
        let picked = picker.show(ui, || widgets::type_choices(rules, &Kind::TECHNOS));
        widgets::tabs(ui, rank, Rank::iter());
        cx.link(ui, id, || Target::rules(id, None));
        picked
    })
}

fn circumstance_fields(ui: &mut Ui, circumstances: &mut Circumstances) {
    widgets::checkbox(ui, &mut circumstances.target_is_prone, "Target is prone");
    let miss = DragValue::new(&mut circumstances.miss).range(0..=512);
    ui.add(miss.prefix("Misses by ").suffix(" leptons")).accessible_name("Miss");
    let factories = DragValue::new(&mut circumstances.factories).range(1..=20);
    ui.add(factories.prefix("Factories: ")).accessible_name("Factories");
    let power = DragValue::new(&mut circumstances.power).range(0.0..=1.0).speed(0.01);
    ui.add(power.prefix("Power ratio: ")).accessible_name("Power");
}

fn profile<'a>(
    compared: &'a Compared,
    side: Series,
    id: &str,
    circumstances: Circumstances,
) -> Option<Profile<'a>> {
    let analysis = compared.analysis(side);
    let unit = analysis.rules().find_among(&Kind::TECHNOS, id)?;
    Some(Profile::of(analysis.rules(), analysis.scenario.mode, unit, circumstances))
}

/// The fight as the matchups have it, once if it is the same on both sides.
fn both_ways(ui: &mut Ui, compared: &Compared, own: &str, enemy: &str) {
    let lines = Series::BOTH.map(|side| {
        let analysis = compared.analysis(side);
        let rules = analysis.rules();
        let units =
            [rules.find_among(&Kind::TECHNOS, own)?, rules.find_among(&Kind::TECHNOS, enemy)?];
        let [ours, theirs] = units.map(|unit| Fighter::of(rules, analysis.scenario.mode, unit));
        Some(ours.against(&theirs).account(units[0].name(), units[1].name()))
    });
    for side in Series::BOTH {
        let Some([verdict, there, back]) = side.of(&lines) else { continue };
        widgets::card(ui, |ui| {
            ui.horizontal(|ui| {
                if lines[0] != lines[1] {
                    widgets::chip(ui, compared.label(side), Colors::of(ui).series(side));
                }
                widgets::caption(ui, verdict);
            });
            widgets::note(ui, format!("As rookies, {there}; {back}."));
        });
        if lines[0] == lines[1] {
            break;
        }
    }
}

/// A figure for each side. They stand out where they differ.
fn pair(ui: &mut Ui, label: &str, text_of: impl Fn(Series) -> Option<String>) {
    let texts = Series::BOTH.map(|side| text_of(side).unwrap_or_else(|| "–".into()));
    let differs = Series::First.of(&texts) != Series::Second.of(&texts);
    let colors = Colors::of(ui);
    widgets::labelled(ui, label, LABEL, |ui| {
        for side in Series::BOTH {
            let color = if differs { colors.series(side) } else { colors.weak };
            let text = RichText::new(side.of(&texts)).color(color);
            widgets::cell(ui, FIGURE, |ui| widgets::clipped(ui, text));
        }
    });
}

/// The chosen units on both sides.
struct Duel<'a> {
    compared: &'a Compared,
    /// `None` on a side that has no such unit.
    attackers: [Option<Profile<'a>>; 2],
    target: &'a str,
    target_name: &'a str,
}

impl<'a> Duel<'a> {
    fn attacker(&self, side: Series) -> Option<&Profile<'a>> {
        side.of(&self.attackers).as_ref()
    }

    fn weapon(&self, side: Series, slot: WeaponSlot) -> Option<&'a Object> {
        Some(self.attacker(side)?.weapons[slot].as_ref()?.weapon)
    }

    /// The weapon's attack, or why the formula does not cover it.
    fn rating(&self, side: Series, slot: WeaponSlot) -> Option<&Result<Attack<'a>, &'static str>> {
        Some(&self.attacker(side)?.weapons[slot].as_ref()?.attack)
    }

    fn attack(&self, side: Series, slot: WeaponSlot) -> Option<&Attack<'a>> {
        self.attacker(side)?.attack(slot)
    }

    fn spelled(&self, side: Series, object: &Object, key: KnownKey) -> Option<String> {
        self.compared.analysis(side).rules().spelled(object, object.key(key)?)
    }

    fn show(&self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 0.0;
        pair(ui, "", |side| Some(self.compared.label(side).into()));
        pair(ui, "Cost", |side| Some(credits(self.attacker(side)?.price.into())));
        pair(ui, "Build time", |side| Some(format!("{:.1} s", self.attacker(side)?.build_seconds)));
        for key in PLAIN_KEYS {
            pair(ui, key.name, |side| self.spelled(side, self.attacker(side)?.unit, key));
        }
        for slot in WeaponSlot::iter() {
            self.show_weapon(ui, slot);
        }
    }

    fn show_weapon(&self, ui: &mut Ui, slot: WeaponSlot) {
        let has_second = self.weapon(Series::Second, slot).is_some();
        let named_side = if has_second { Series::Second } else { Series::First };
        let Some(weapon) = self.weapon(named_side, slot) else { return };
        widgets::subheading(ui, &format!("{}: {}", slot.key().name(), weapon.id));
        if let Some(Err(reason)) = self.rating(named_side, slot)
            && self.attack(Series::First, slot).is_none()
        {
            widgets::note(ui, format!("Not rated: {reason}."));
            return;
        }
        let share = (FIGURES_WIDTH / ui.available_width()).min(0.75);
        widgets::split(ui, share, |left, right| {
            self.weapon_figures(left, slot);
            self.damage_plot(right, slot);
        });
    }

    fn weapon_figures(&self, ui: &mut Ui, slot: WeaponSlot) {
        pair(ui, "Range in cells", |side| {
            self.spelled(side, self.weapon(side, slot)?, keys::weapon::RANGE.untyped)
        });
        for (armor, name) in ARMORS.iter().enumerate() {
            pair(ui, &format!("Against armor: {name}"), |side| {
                let attack = self.attack(side, slot)?;
                let per_shot = attack.per_shot()[armor];
                if let Some(per_sortie) = attack.per_sortie() {
                    return Some(format!("{per_shot} a shot, {}/sortie", per_sortie[armor]));
                }
                let per_second = attack.per_second()[armor];
                Some(format!("{per_shot} a shot, {per_second:.1}/s"))
            });
        }
        pair(ui, &format!("Kills {}", self.target_name), |side| self.kill_text(side, slot));
    }

    fn kill_text(&self, side: Series, slot: WeaponSlot) -> Option<String> {
        let target =
            self.compared.analysis(side).rules().find_among(&Kind::TECHNOS, self.target)?;
        Some(match self.attack(side, slot)?.kill(target) {
            Ok(kill) => kill.to_string(),
            Err(reason) => reason.into(),
        })
    }

    fn damage_plot(&self, ui: &mut Ui, slot: WeaponSlot) {
        let colors = Colors::of(ui);
        let attacks = Series::BOTH.into_iter().filter_map(|side| self.attack(side, slot));
        let highest = attacks.flat_map(Attack::per_second).fold(0.0, f64::max);
        let plot = widgets::plot(ui, slot.key().name(), 210.0)
            .legend(egui_plot::Legend::default())
            .custom_y_axes(vec![widgets::y_axis("Damage per second")])
            .show_grid([false, true])
            // Room for the legend above the bars.
            .include_y(highest * 1.5)
            .x_axis_formatter(|mark, _| armor_at(mark.value).into())
            .x_grid_spacer(egui_plot::uniform_grid_spacer(|_| [1.0, 5.0, 10.0]));
        let shown = plot.show(ui, |plot| {
            for side in Series::BOTH {
                if let Some(attack) = self.attack(side, slot) {
                    let chart =
                        BarChart::new(self.compared.label(side), damage_bars(attack, side, colors));
                    plot.bar_chart(chart.color(colors.series(side)));
                }
            }
        });
        shown.response.accessible_name("Plot of the damage per second against each armor");
    }
}

/// The label of a mark on the axis. Marks between the armors have none.
fn armor_at(mark: f64) -> &'static str {
    if mark < 0.0 || mark.fract() != 0.0 {
        return "";
    }
    ARMORS.get(mark as usize).copied().unwrap_or_default()
}

fn damage_bars(attack: &Attack<'_>, side: Series, colors: &Colors) -> Vec<Bar> {
    let offset = match side {
        Series::First => -BAR_OFFSET,
        Series::Second => BAR_OFFSET,
    };
    let mut bars = Vec::new();
    for (armor, damage) in attack.per_second().into_iter().enumerate() {
        let bar = Bar::new(armor as f64 + offset, damage).width(BAR_WIDTH);
        bars.push(bar.fill(colors.series(side)).name(ARMORS[armor]));
    }
    bars
}
